name: suite-static
description: Find Python functions that do not do what their docstring says, without running them.
branding:
  icon: check-square
  color: blue

inputs:
  paths:
    description: Files and folders to scan, one on each line.
    default: "."
  diff:
    description: A git ref. Check only what changed since it, and what depends on that.
    default: ""
  baseline:
    description: >-
      A baseline file, whose findings are not reported. For an untrusted pull request,
      it is read from the base commit.
    default: ""
  fail-on:
    description: proved, or suspected to fail on suspicions too.
    default: ""
  model:
    description: PROVIDER/NAME. Without it, only the static checks run and no code is sent.
    default: ""
  api-key:
    description: The key of the model's provider. Only the scan itself receives it.
    default: ""
  max-cost:
    description: The most to spend, in US dollars.
    default: ""
  shard:
    description: I/N, to check one of N parts.
    default: ""
  merge:
    description: A folder of the shards' JSON reports, to join in place of a scan.
    default: ""
  format:
    description: text, concise, json, sarif, github, junit or html.
    default: github
  output:
    description: The report's file. Without it, the report goes to the log.
    default: ""
  review:
    description: >-
      true to post the report as one review of the pull request, in place of format and output.
      Where the token cannot write, as for a fork, annotations are printed.
    default: "false"
  github-token:
    description: The token that posts the review. Only that step receives it.
    default: ${{ github.token }}
  untrusted:
    description: >-
      Ignore the tree's own settings, ignore files and suppression comments: true, false,
      or auto, which is true for a pull request from a fork.
    default: auto
  arguments:
    description: More arguments for the command, one on each line.
    default: ""
  cache-key:
    description: Tells apart the verdict stores and reviews of jobs that scan different things.
    default: default

outputs:
  exit-code:
    description: 0 nothing found, 1 a function failed, 2 bad usage, 3 something was not checked.
    value: ${{ steps.run.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install suite-static
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      # -I keeps the checkout off sys.path, where its own venv.py or pip.py would run.
      run: |
        # In a container, this Python finds its libpython only by a path that the job is not given.
        libraries="$(dirname "$PYTHON")/../lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        export LD_LIBRARY_PATH="$libraries"
        echo "libraries=$libraries" >> "$GITHUB_OUTPUT"
        venv="$RUNNER_TEMP/suite-static-venv"
        "$PYTHON" -I -m venv "$venv"
        if [ -d "$venv/Scripts" ]; then bin="$venv/Scripts"; else bin="$venv/bin"; fi
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "program=$bin/suite-static" >> "$GITHUB_OUTPUT"

    - id: restore
      name: Restore stored verdicts
      if: inputs.model != '' && inputs.merge == ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/suite-static-cache/verdicts
        # A saved entry never changes, so each run saves a new one and starts from the latest.
        key: suite-static-${{ inputs.cache-key }}-(${{ inputs.shard }})-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: |
          suite-static-${{ inputs.cache-key }}-(${{ inputs.shard }})-
          suite-static-${{ inputs.cache-key }}-(

    - id: run
      name: Run suite-static
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        LIBRARIES: ${{ steps.install.outputs.libraries }}
        FROM_FORK: ${{ github.event.pull_request != null && github.event.pull_request.head.repo.full_name != github.repository }}
        BASE: ${{ github.event.pull_request.base.sha }}
        PATHS: ${{ inputs.paths }}
        DIFF: ${{ inputs.diff }}
        BASELINE: ${{ inputs.baseline }}
        FAIL_ON: ${{ inputs.fail-on }}
        MODEL: ${{ inputs.model }}
        API_KEY: ${{ inputs.api-key }}
        MAX_COST: ${{ inputs.max-cost }}
        SHARD: ${{ inputs.shard }}
        MERGE: ${{ inputs.merge }}
        FORMAT: ${{ inputs.format }}
        OUTPUT: ${{ inputs.output }}
        REVIEW: ${{ inputs.review }}
        UNTRUSTED: ${{ inputs.untrusted }}
        ARGUMENTS: ${{ inputs.arguments }}
      run: |
        add_option() { if [ -n "$2" ]; then words+=("$1=$2"); fi; }
        add_lines() {
          while read -r line; do
            if [ -n "$line" ]; then words+=("$line"); fi
          done <<< "${1//$'\r'/}"
        }
        refuse() { echo "::error::$1"; exit 2; }
        # Point BASELINE at the base commit's copy, which the pull request cannot have rewritten.
        take_baseline_from_base() {
          local top=. file="${BASELINE//\\//}" workspace="${GITHUB_WORKSPACE//\\//}"
          file="${file#"$workspace"/}"
          # A file outside the workspace is the workflow's own.
          case "$file" in /* | ?:*) return ;; esac
          until [ -e "$top/.git" ] || [[ "$file" != */* ]]; do
            top="$top/${file%%/*}" file="${file#*/}"
          done
          git -C "$top" cat-file -e "$BASE" 2>/dev/null ||
            git -C "$top" fetch --quiet --depth=1 origin "$BASE" ||
            refuse "The baseline is read from the base commit: check out with fetch-depth: 0."
          BASELINE="$RUNNER_TEMP/suite-static-baseline.json"
          if ! git -C "$top" cat-file blob "$BASE:./$file" > "$BASELINE" 2>/dev/null; then
            echo "::notice::The base commit has no such baseline, so none is used."
            BASELINE=""
          fi
        }

        case "$UNTRUSTED" in
          auto) UNTRUSTED="$FROM_FORK" ;;
          true | false) ;;
          *) refuse "The input 'untrusted' must be true, false or auto." ;;
        esac
        case "$REVIEW:$FORMAT:$OUTPUT" in
          true:github:) FORMAT=json OUTPUT="$RUNNER_TEMP/suite-static-review.json" ;;
          false:*) ;;
          *) refuse "The input 'review' must be true or false, and true goes with no format or output." ;;
        esac

        # A stranger's pull request must not spend your money, and Dependabot's gets no secrets.
        if [ "$FROM_FORK" = true ] || [ "$GITHUB_ACTOR:$API_KEY" = "dependabot[bot]:" ]; then
          if [ -n "$MODEL" ]; then
            echo "::notice::Static checks only: no model is asked about this pull request."
          fi
          unset SUITE_STATIC_MODEL
          MODEL="" MAX_COST=""
        fi
        if [ -n "$API_KEY" ]; then
          case "$MODEL" in
            openai/*) export OPENAI_API_KEY="$API_KEY" ;;
            anthropic/*) export ANTHROPIC_API_KEY="$API_KEY" ;;
            openrouter/*) export OPENROUTER_API_KEY="$API_KEY" ;;
            ollama/*) export OLLAMA_API_KEY="$API_KEY" ;;
          esac
        fi

        if [ -n "$MERGE" ]; then
          words=(merge)
        else
          words=(scan "--cache-dir=$RUNNER_TEMP/suite-static-cache")
          add_option --diff "$DIFF"
          add_option --fail-on "$FAIL_ON"
          add_option --model "$MODEL"
          add_option --max-cost "$MAX_COST"
          add_option --shard "$SHARD"
          if [ "$UNTRUSTED" = true ]; then words+=(--untrusted); fi
        fi
        add_option --format "$FORMAT"
        add_option --output "$OUTPUT"
        add_lines "$ARGUMENTS"
        if [ -z "$MERGE" ]; then
          # A baseline may be named among the arguments too. The last one that is given counts.
          for at in "${!words[@]}"; do
            case "${words[at]}" in
              --baseline) BASELINE="${words[at + 1]}"; unset "words[at]" "words[at + 1]" ;;
              --baseline=*) BASELINE="${words[at]#*=}"; unset "words[at]" ;;
            esac
          done
          if [ "$UNTRUSTED" = true ] && [ -n "$BASE" ] && [ -n "$BASELINE" ]; then
            take_baseline_from_base
          fi
          add_option --baseline "$BASELINE"
        fi
        words+=(--)
        if [ -n "$MERGE" ]; then words+=("$MERGE"/*.json); else add_lines "$PATHS"; fi

        code=0
        LD_LIBRARY_PATH="$LIBRARIES" "$PROGRAM" "${words[@]}" || code=$?
        echo "exit-code=$code" >> "$GITHUB_OUTPUT"
        if [ -n "$MODEL" ]; then echo "judged=true" >> "$GITHUB_OUTPUT"; fi
        if [ "$REVIEW" = true ] && [ "$code" != 2 ]; then echo "report=$OUTPUT" >> "$GITHUB_OUTPUT"; fi
        exit "$code"

    - id: review
      name: Review the pull request
      if: ${{ !cancelled() && steps.run.outputs.report != '' }}
      shell: bash
      env:
        PROGRAM: ${{ steps.install.outputs.program }}
        LIBRARIES: ${{ steps.install.outputs.libraries }}
        REPORT: ${{ steps.run.outputs.report }}
        NAME: ${{ inputs.cache-key }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
      run: LD_LIBRARY_PATH="$LIBRARIES" "$PROGRAM" review "--name=$NAME" -- "$REPORT"

    - name: Keep stored verdicts
      # Also after a failing scan, whose verdicts were paid for too.
      if: always() && steps.restore.outcome == 'success' && steps.run.outputs.judged == 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/suite-static-cache/verdicts
        key: ${{ steps.restore.outputs.cache-primary-key }}
