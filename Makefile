PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
# Our flags and variables are computed, so a stale one in our docs is only ever a suspicion.
USAGE_RULES := broken-command,unread-variable,unread-setting,missing-file,unknown-target,unresolved-name

.PHONY: demo test test-live test-tools lint bench eval ablation eval-model

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

# The sample is faulty on purpose, so the demo succeeds only if the scan exits with 1.
demo: $(READY)
	@$(BIN)/suite-static scan fixtures/cards; test $$? -eq 1

test: $(READY)
	$(BIN)/pytest -q -n auto

test-live: $(READY)
	tests/live/run

test-tools: $(READY)
	.ci/install-tools
	$(BIN)/pytest -q -m tools

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	.ci/typecheck
	$(BIN)/suite-static scan analyzer providers resolvers suite_static benchmarks README.md docs
	$(BIN)/suite-static scan suite_static README.md docs --fail-on suspected --select $(USAGE_RULES)

bench: $(READY)
	$(BIN)/python benchmarks/speed.py

eval: $(READY)
	$(BIN)/python benchmarks/accuracy.py
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python benchmarks/renames.py
	$(BIN)/python benchmarks/stale_names.py benchmarks/stale-names-unseen.jsonl

ablation: $(READY)
	$(BIN)/python benchmarks/ablation.py

eval-model: $(READY)
	$(BIN)/python benchmarks/verdicts_model.py $(or $(MODEL),$(error give MODEL=PROVIDER/NAME)) $(if $(YES),--yes)
