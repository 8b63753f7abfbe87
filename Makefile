PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench site

run: .venv/run-ready
	@$(BIN)/python app.py $(ARGS)

test: .venv/test-ready
	$(BIN)/python -m pytest -n auto $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/test-ready
	$(BIN)/python -m benchmarks $(ARGS)

site: .venv/run-ready
	$(BIN)/python -m sitebuild $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "Python 3.11 or newer is needed.")'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/test-ready: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@
