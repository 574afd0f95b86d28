PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint typecheck

demo: .venv/.installed
	$(BIN)/slotscribe demo

test: .venv/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

typecheck: .venv/.installed-dev
	$(BIN)/mypy

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@ .venv/.installed
