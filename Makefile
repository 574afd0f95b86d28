PYTHON ?= python3
BIN := .venv/bin
PACKAGES := hf_datasets metrics model_cards modeling scripts space

.PHONY: demo test lint typecheck

demo: .venv/.installed
	$(BIN)/slotscribe demo

test: .venv/.installed-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

# mypy cannot follow the folder mapping in pyproject.toml, so it reads a copy laid out as installed.
typecheck: .venv/.installed-dev
	rm -rf build/typecheck && mkdir -p build/typecheck
	cp -pR core build/typecheck/slotscribe && cp -pR $(PACKAGES) build/typecheck/slotscribe
	rm -r build/typecheck/slotscribe/model_cards/rotowire  # links to files that are checked in their own place
	$(BIN)/mypy build/typecheck/slotscribe

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ .venv/.installed
