# Checks that a change to measured code comes with a receipt. Nothing is timed here.
name: performance receipt

on: pull_request

permissions:
  contents: read

jobs:
  receipt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          submodules: true
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - run: tools/specsweep/specsweep gate receipt --base "origin/$GITHUB_BASE_REF" --format github
