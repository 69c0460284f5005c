# Copy to .github/workflows/, and replace OWNER and REF with where you get suite-static from.
name: Docstrings

on:
  pull_request:
  # Pull requests start from the verdicts that this branch has stored.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  scan:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # `diff` needs the base commit
          persist-credentials: false
      - uses: OWNER/suite-static@REF
        with:
          # Empty on a push, which checks everything.
          diff: ${{ github.event.pull_request.base.sha }}
          # Until this repository variable is set, only the static checks run.
          model: ${{ vars.SUITE_STATIC_MODEL }}
          api-key: ${{ secrets.SUITE_STATIC_API_KEY }}
          max-cost: "2"
