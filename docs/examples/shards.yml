# Copy to .github/workflows/, and replace OWNER and REF with where you get suite-static from.
name: Docstrings, in shards

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: OWNER/suite-static@REF
        # The next job gives the result, and fails if a shard wrote no report.
        continue-on-error: true
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          format: json
          output: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v6
        with:
          name: suite-static-${{ matrix.shard }}
          path: ${{ runner.temp }}/shard-${{ matrix.shard }}.json
          if-no-files-found: error
          overwrite: true

  report:
    needs: scan
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: suite-static-*
          merge-multiple: true
          # Outside the workspace, where a checkout could add reports of its own.
          path: ${{ runner.temp }}/shards
      - uses: OWNER/suite-static@REF
        with:
          merge: ${{ runner.temp }}/shards
