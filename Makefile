# Each target builds the environment that it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin
OLDEST := .venv/oldest
IN_PARALLEL := --numprocesses 2 --dist worksteal
NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
# An environment is made again if its Python is too old, or gone.
UNLESS_USABLE := $(shell $(BIN)/python $(NEW_ENOUGH) 2>/dev/null || echo environment)

.PHONY: run test test-screens test-site test-engines test-hosting test-oldest test-install lint types bench contact-sheet environment

# The app starts even if Python for the browser cannot be fetched.
run: .venv/run.stamp
	@$(BIN)/python -m marginlab runtime || true
	$(BIN)/python -m streamlit run app.py $(ARGS)

test: .venv/dev.stamp node_modules
	$(BIN)/pytest $(IN_PARALLEL) -m "not thorough" $(ARGS)

test-screens: .venv/dev.stamp
	$(BIN)/pytest $(IN_PARALLEL) -m thorough tests/browser $(ARGS)

test-site: .venv/dev.stamp
	$(BIN)/pytest tests/site $(ARGS)

test-engines: .venv/dev.stamp
	$(BIN)/pytest tests/engines $(ARGS)

test-hosting: .venv/dev.stamp
	$(BIN)/pytest tests/hosting $(ARGS)

# Exactly the lower bounds of requirements.txt. One browser test starts the app on them.
test-oldest: .venv/dev.stamp
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	sed 's/>=/==/' requirements.txt > $(OLDEST)/bounds.txt
	$(BIN)/uv pip install --quiet --python $(OLDEST) -r requirements-dev.txt -c $(OLDEST)/bounds.txt
	$(OLDEST)/bin/pytest $(IN_PARALLEL) --ignore=tests/browser --disable-warnings
	$(OLDEST)/bin/pytest tests/browser/test_old_browsers.py --disable-warnings

test-install: .venv/dev.stamp
	$(BIN)/python -m tests.installed

lint: .venv/dev.stamp node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

types: .venv/dev.stamp
	$(BIN)/python -m tests.typedefs

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

contact-sheet: .venv/dev.stamp
	$(BIN)/python -m tests.contact_sheet $(ARGS)

environment:
	@$(PYTHON) $(NEW_ENOUGH) || { \
	  echo "Margin Lab needs Python 3.11 or later, and $(PYTHON) is not that." >&2; \
	  echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv --clear .venv

.venv/run.stamp: requirements.txt $(UNLESS_USABLE)
	$(BIN)/python -m ensurepip >/dev/null
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/dev.stamp: .venv/run.stamp requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --silent
	touch $@
