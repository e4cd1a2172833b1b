PYTHON ?= python3
CONFIG ?= hoppy-trails
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: kit test quick lint lock

kit: $(VENV)/installed
	$(BIN)/boardgen build "$(CONFIG)"

test: $(VENV)/installed-for-tests
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile

quick: lint
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile -m "not (cad or outside or browser or slow)"

lint: $(VENV)/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs uv.
lock:
	uv pip compile --quiet --universal --all-extras --python-version 3.11 --no-annotate \
		--custom-compile-command "make lock" pyproject.toml --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing boardgen in $(VENV). This takes a minute or two."
	$(INSTALL) .
	touch $@

$(VENV)/installed-for-tests: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing boardgen and its test tools in $(VENV). This takes a minute or two."
	$(INSTALL) ".[test,lint]"
	touch $@ $(VENV)/installed
