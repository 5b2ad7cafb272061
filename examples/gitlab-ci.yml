# Add to .gitlab-ci.yml. docs/pull-requests.md says which variables it needs.
playproof:
  image: node:22
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  resource_group: playproof-$CI_COMMIT_REF_SLUG
  script:
    - npm ci && npm run build
    - npm install --global "$PLAYPROOF_URL/api/cli.tgz"
    - playproof check dist/ --server "$PLAYPROOF_URL" --game "Space Hop" --fail-on degraded,new-error --junit playproof.xml
  artifacts:
    when: always
    reports:
      junit: playproof.xml
