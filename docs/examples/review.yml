# Copy to .github/workflows/, and replace OWNER and REF with where you get suite-static from.
name: Docstrings, as a review

on:
  pull_request:

permissions:
  contents: read
  pull-requests: write

# Two runs at once could each post a first review.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.head.sha }} # suggestions count lines in this commit
          fetch-depth: 0 # `diff` needs the base commit
          persist-credentials: false
      - uses: OWNER/suite-static@REF
        with:
          diff: ${{ github.event.pull_request.base.sha }}
          review: true
