PYTHON ?= python3
BIN := .venv/bin

.PHONY: notes test lint benchmark

notes: .venv/runs
	$(BIN)/glass render notes -o site

test: .venv/develops
	$(BIN)/pytest -n auto

lint: .venv/develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/develops
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[sql]"
	touch $@

.venv/develops: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
