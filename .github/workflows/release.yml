# Builds the release, tries each tarball on its own platform, and runs the tests on macOS.
# A tag vVERSION also gets a draft release, from which the action installs once it is published.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - name: Install zig, from its makers' Python package
        run: |
          python3 -m pip install --target "$RUNNER_TEMP/zig" ziglang==0.15.2
          echo "$RUNNER_TEMP/zig/ziglang" >> "$GITHUB_PATH"
      - run: scripts/release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            target/release/*
            !target/release/*-Linux-*

  bundle:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Temurin needs only an old C library, where a distribution's JDK needs that distribution's libraries.
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: target/release
      - id: bundle
        run: |
          tarball=$(scripts/bundle target/release/specsweep-*.tar.gz target/bundle)
          echo "tarball=$tarball" >> "$GITHUB_OUTPUT"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.runner }}
          path: ${{ steps.bundle.outputs.tarball }}
      - uses: ./
        with:
          tarball: ${{ steps.bundle.outputs.tarball }}
      # The example's reference is bash 5. dash and all other tools are the system's own.
      # On an Intel Mac, Homebrew may build bash from source, so the system's bash 3.2 has to do there.
      - if: matrix.runner == 'macos-15'
        run: brew install bash
      - if: runner.os == 'Linux'
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Sweep the example, with no other Java and no compiler
        env:
          JAVA_HOME: /nonexistent
          CC: /nonexistent
        run: |
          status=0
          specsweep doctor -c examples/shell || status=1
          specsweep verify --jobs 1,4 -c examples/shell || status=1
          # The record is of Debian's dash, and another build may word its errors differently.
          # So the verdicts must agree, and a cause that differs is only shown.
          specsweep run -c examples/shell
          git diff examples/shell/record
          record=examples/shell/record/verdicts.tsv
          if ((BASH_VERSINFO[0] >= 5)); then
            diff <(git show "HEAD:$record" | cut -f 1,2) <(cut -f 1,2 "$record") || status=1
          fi
          exit "$status"

  # The tests were written on Linux, and some read /proc. Those fail here, and hold up no release.
  test-on-macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Install the interpreters and the GNU tools that the tests' specs call
        run: |
          brew install bash coreutils findutils gnu-sed gnu-tar grep fish luajit quickjs tmux
          for formula in coreutils findutils gnu-sed gnu-tar grep; do
            echo "$(brew --prefix "$formula")/libexec/gnubin" >> "$GITHUB_PATH"
          done
      # Without CI=true, a test is skipped if it needs what macOS lacks, such as private views.
      - name: Run the tests of every module, whatever fails
        run: env -u CI mvn --batch-mode --no-transfer-progress -Dmaven.test.failure.ignore -Pci verify
      - name: Fail if a test failed
        run: |
          grep -h '^Tests run' ./*/target/*-reports/*.txt | tee results.txt
          if grep -E 'FAILURE|ERROR' results.txt >> "$GITHUB_STEP_SUMMARY"; then exit 1; fi
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: test-reports
          path: "*/target/*-reports"

  draft:
    if: github.ref_type == 'tag'
    needs: bundle
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          [ -f "specsweep-${GITHUB_REF_NAME#v}.tar.gz" ] || { echo "::error::the tag is not the version in pom.xml"; exit 1; }
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "" specsweep*
