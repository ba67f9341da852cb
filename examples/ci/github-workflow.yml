# Copy this to .github/workflows/conformance.yml. It takes specsweep as a submodule in tools/specsweep.
name: conformance

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  sweep:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
          fetch-depth: 0 # --against needs the commit at which the branch began
          persist-credentials: false
      # If you have a published release, specsweep's action can replace this step and the next.
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - name: Put specsweep on the PATH
        run: echo "$GITHUB_WORKSPACE/tools/specsweep" >> "$GITHUB_PATH"
      # Without this, Ubuntu 24.04 refuses private views, and runs share one tree.
      - name: Allow user namespaces
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Make sure that the record leaks nothing
        run: specsweep gate record --format github
      # Install your reference interpreter here, if you have one.
      - name: Build the interpreter
        run: make
      # With reference.version in the config, the reference's answers last from one job to the next.
      - uses: actions/cache@v6
        with:
          path: .specsweep/cache
          key: specsweep-${{ runner.os }}-${{ github.run_id }}
          restore-keys: specsweep-${{ runner.os }}-
      - name: Check the record
        run: specsweep check --format github --junit specsweep.xml --save moves.json ${BASE:+--against "origin/$BASE"}
        env:
          BASE: ${{ github.base_ref }}
      - name: Verify that no spec is unstable
        run: specsweep verify --jobs 1,4
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: specsweep
          # To record the moves, download this and run `specsweep accept --from moves.json`.
          path: |
            specsweep.xml
            moves.json
