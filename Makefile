# `make test PYTHON=python3.15` picks the Python. The default is the first of these that is 3.14 or later.
PYTHON ?= python3 python3.14 python3.15
VENV ?= .venv

BIN := $(VENV)/bin
DESCRIBE := -c 'import sys; assert sys.version_info >= (3, 14); print("%d.%d" % sys.version_info[:2], sys.executable)'
# A pyenv that lacks the version in .python-version runs no Python in this folder, so each is also tried outside it.
FOUND := $(shell for python in $(PYTHON); do { $$python $(DESCRIBE) || (cd / && $$python $(DESCRIBE)); } 2>/dev/null && break; done)
VERSION := $(firstword $(FOUND))
STAMP := $(VENV)/.installed-$(VERSION)

.PHONY: demo test lint typecheck environment

demo: $(STAMP)
	$(BIN)/slotscribe demo

test: $(STAMP)-dev
	OMP_NUM_THREADS=1 $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(STAMP)-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo

typecheck: $(STAMP)-dev
	$(BIN)/mypy

# An environment of another Python, or of one that is gone, is made anew.
ifneq ($(firstword $(shell $(BIN)/python $(DESCRIBE) 2>/dev/null)),$(or $(VERSION),none))
$(STAMP) $(STAMP)-dev: environment
endif

environment:
	$(if $(FOUND),,$(error slotscribe needs Python 3.14 or later, and found none among: $(PYTHON). Give its path as PYTHON))
	"$(wordlist 2,$(words $(FOUND)),$(FOUND))" -m venv --clear $(VENV)

# uv is several times as fast as pip, but does not read pip's settings, such as a mirror.
define install
	test -x $(BIN)/uv || { $(BIN)/python -m ensurepip >/dev/null && $(BIN)/python -m pip install --quiet uv; }
	$(BIN)/uv pip install --quiet --python $(BIN)/python -e '$(1)' || $(BIN)/python -m pip install --quiet -e '$(1)'
	touch $@ $(STAMP)
endef

$(STAMP): pyproject.toml
	$(call install,.)

$(STAMP)-dev: pyproject.toml
	$(call install,.[dev])
