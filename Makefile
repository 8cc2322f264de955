# Each target builds the environment that it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-install lint bench

run: .venv/run.stamp
	$(BIN)/streamlit run app.py $(ARGS)

test: .venv/dev.stamp
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

test-install: .venv/dev.stamp
	$(BIN)/python -m tests.installed

lint: .venv/dev.stamp node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks $(ARGS)

.venv/run.stamp: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/dev.stamp: .venv/run.stamp requirements-dev.txt
	$(BIN)/pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package.json
	npm install --silent
	touch $@
