# Checks the record with four machines. The interpreter is built once, since all shards must have one binary.
name: conformance, sharded

on: pull_request

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      # An artifact loses the modes of its files, and a tar archive in it does not.
      - run: make && tar -cf build.tar build
      - uses: actions/upload-artifact@v7
        with:
          name: build
          path: build.tar

  shard:
    needs: build
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
      - uses: actions/download-artifact@v8
        with:
          name: build
      - run: tar -xf build.tar
      # Without this, Ubuntu 24.04 refuses private views, and runs share one tree.
      - run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      # With reference.version in the config, the reference's answers last from one job to the next.
      - uses: actions/cache@v6
        with:
          path: .specsweep/cache
          key: specsweep-shard-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: specsweep-shard-${{ matrix.shard }}-
      - run: tools/specsweep/specsweep run --no-build --shard ${{ matrix.shard }}/${{ strategy.job-total }} --out shard
      # Specs may have names that an artifact refuses.
      - run: tar -cf shard.tar -C shard .
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard.tar

  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          submodules: true
          fetch-depth: 0 # --against needs the commit at which the branch began
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - run: for shard in shards/*; do tar -xf "$shard/shard.tar" -C "$shard"; done
      - run: tools/specsweep/specsweep merge --check --format github --save moves.json ${BASE:+--against "origin/$BASE"} shards/*
        env:
          BASE: ${{ github.base_ref }}
      - uses: actions/upload-artifact@v7
        if: ${{ failure() }}
        with:
          name: moves
          path: moves.json
