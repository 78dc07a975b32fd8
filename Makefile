PYTHON ?= python3
BIN := .venv/bin

.PHONY: notes test quick lint script benchmark

notes: .venv/runs
	$(BIN)/glass render notes -o site

test: .venv/develops
	$(BIN)/pytest -n auto

quick: .venv/develops
	$(BIN)/pytest -n auto -m "not slow"

lint: .venv/develops
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The bundle is committed, so that installing needs no esbuild. Its first line lets a test tell that it is current.
script:
	esbuild script/start.js --bundle --minify --target=es2022 --outfile=src/glass/figure.min.js \
	  --banner:js="/* $$(cat $(sort $(wildcard script/*.js)) | sha256sum | cut -c1-16) */"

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
