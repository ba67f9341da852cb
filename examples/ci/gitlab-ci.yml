# Add this to .gitlab-ci.yml. It takes specsweep as a submodule in tools/specsweep.
conformance:
  image: debian:bookworm
  variables:
    GIT_SUBMODULE_STRATEGY: normal
  before_script:
    - apt-get update -qq
    - apt-get install -y -qq build-essential default-jdk-headless git maven
    - export PATH="$CI_PROJECT_DIR/tools/specsweep:$PATH"
  script:
    - specsweep gate
    - make
    - specsweep check --junit specsweep.xml
    - specsweep verify --jobs 1,4
  artifacts:
    when: always
    reports:
      junit: specsweep.xml
