# Compares a pull request with its base when someone with write access comments "/perf SHA",
# naming the head commit that they have read. Its code runs only in a job that cannot write.
name: performance on request

on:
  issue_comment:
    types: [created]

permissions: {}

jobs:
  authorize:
    if: github.event.issue.pull_request && startsWith(github.event.comment.body, '/perf ')
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: read
    outputs:
      base: ${{ steps.pull.outputs.base }}
      head: ${{ steps.pull.outputs.head }}
    steps:
      - id: pull
        env:
          GH_TOKEN: ${{ github.token }}
          COMMENT: ${{ github.event.comment.body }}
          COMMENTER: ${{ github.event.comment.user.login }}
          NUMBER: ${{ github.event.issue.number }}
        run: |
          access=$(gh api "repos/$GITHUB_REPOSITORY/collaborators/$COMMENTER/permission" --jq .permission)
          [[ $access == admin || $access == write ]]
          read -r base head < <(gh api "repos/$GITHUB_REPOSITORY/pulls/$NUMBER" --jq '"\(.base.sha) \(.head.sha)"')
          [[ $COMMENT =~ ^/perf\ ([0-9a-f]{40}) && ${BASH_REMATCH[1]} == "$head" ]]
          printf 'base=%s\nhead=%s\n' "$base" "$head" >> "$GITHUB_OUTPUT"

  # This job has no secret, and uses no cache.
  compare:
    needs: authorize
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    env:
      BASE: ${{ needs.authorize.outputs.base }}
      HEAD: ${{ needs.authorize.outputs.head }}
    steps:
      # The default branch gives specsweep and the thresholds.
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
          submodules: true
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          ref: ${{ needs.authorize.outputs.head }}
          fetch-depth: 0
          path: pull
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - run: |
          git fetch ./pull HEAD
          # Exit 1 is a red verdict, which is worth posting too.
          tools/specsweep/specsweep perf compare "$BASE" "$HEAD" > report.txt || [ $? = 1 ]
      - uses: actions/upload-artifact@v7
        with:
          name: perf-report
          path: report.txt

  # This job can write, so it checks nothing out, and takes the report as untrusted text.
  post:
    needs: [authorize, compare]
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      # Without a run's id, this reaches only the artifacts of this very run.
      - uses: actions/download-artifact@v8
        with:
          name: perf-report
          path: untrusted
      - env:
          GH_TOKEN: ${{ github.token }}
          BASE: ${{ needs.authorize.outputs.base }}
          HEAD: ${{ needs.authorize.outputs.head }}
          NUMBER: ${{ github.event.issue.number }}
        run: |
          report=untrusted/report.txt
          [[ -f $report && ! -L $report && $(wc -c < "$report") -lt 30000 ]]
          grep -qx " *Base: $BASE" "$report"
          grep -qx " *Head: $HEAD" "$report"
          tail -n 1 "$report" | grep -q '^VERDICT: '
          [[ $(gh api "repos/$GITHUB_REPOSITORY/pulls/$NUMBER" --jq .head.sha) == "$HEAD" ]]
          {
            echo "Measured on a shared machine, by code from this pull request:"
            echo
            tr -d '\r' < "$report" | sed 's/^/    /'
          } > comment.md
          gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file comment.md
