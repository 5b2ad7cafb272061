# Save as .github/workflows/playproof.yml. docs/pull-requests.md says which variables and secret it needs.
name: Can it be played?
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
  statuses: write
  pull-requests: write
concurrency:
  group: playproof-${{ github.ref }}
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run build
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.PLAYPROOF_SOURCE }}
          path: .playproof-action
      - uses: ./.playproof-action
        with:
          target: dist
          server: ${{ vars.PLAYPROOF_URL }}
          key: ${{ secrets.PLAYPROOF_API_KEY }}
          game: Space Hop
          fail-on: degraded,new-error
          args: --junit playproof.xml
