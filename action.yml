name: Playproof
description: Checks that a browser game can be played, and answers on the commit and its pull request.
inputs:
  target:
    description: The build's folder or zip, or the game's address.
    default: dist
  server:
    description: Your Playproof server. Without one, the game is played on the runner.
  key:
    description: An API key of that server, which may write builds and runs.
  game:
    description: The name or id of the game on that server.
  fail-on:
    description: What else fails the job, such as degraded,new-error.
  args:
    description: More flags for playproof check. Give a value that has spaces a line of its own, as --flag=value.
  github-token:
    description: For the commit's status and the comment. Empty posts neither.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action.sh"'
      env:
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_SERVER: ${{ inputs.server }}
        INPUT_GAME: ${{ inputs.game }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        PLAYPROOF_API_KEY: ${{ inputs.key }}
        PLAYPROOF_GITHUB_TOKEN: ${{ inputs.github-token }}
