# Add this to .gitlab-ci.yml. It takes specsweep as a submodule in tools/specsweep.
conformance:
  image: debian:bookworm
  # Only a merge request's pipeline has the base commit that --against needs.
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  # With reference.version in the config, the reference's answers last from one job to the next.
  cache:
    key: specsweep
    paths: [.specsweep/cache]
    when: always
  variables:
    GIT_SUBMODULE_STRATEGY: normal
    GIT_DEPTH: 0 # --against needs the commit at which the branch began
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq build-essential default-jdk-headless git maven
    - export PATH="$CI_PROJECT_DIR/tools/specsweep:$PATH"
  script:
    - specsweep gate record
    - make
    - specsweep check --junit specsweep.xml --save moves.json ${CI_MERGE_REQUEST_DIFF_BASE_SHA:+--against $CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - specsweep verify --jobs 1,4
  artifacts:
    when: always
    paths: [moves.json]
    reports:
      junit: specsweep.xml
