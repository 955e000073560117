PYTHON ?= python3
BIN := .venv/bin
PACKAGE := engine encoders cli
# A strict editable install links each file, so it is redone when the list of files changes.
FILES := $(shell find $(PACKAGE) -type f -not -path '*/__pycache__/*' | sort | cksum | cut -d' ' -f1)
INSTALL := $(BIN)/pip install -q --config-settings editable_mode=strict -e

.PHONY: example test lint bench clean

example: .venv/run-$(FILES)
	$(BIN)/reason solve examples/detective.txt --details

# Many tests start the command afresh, which is slow without cached bytecode.
test: .venv/dev-$(FILES)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest

lint: .venv/dev-$(FILES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict $(PACKAGE)

# Benchmarks time an ordinary install, with its bytecode compiled, as users have it.
bench:
	test -d .venv-bench || $(PYTHON) -m venv .venv-bench
	rm -rf build/lib
	.venv-bench/bin/pip install -q '.[bench]'
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

clean:
	rm -rf .venv .venv-bench build *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-$(FILES): pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	rm -f .venv/run-* && touch $@

.venv/dev-$(FILES): pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[test,lint]'
	rm -f .venv/run-* .venv/dev-* && touch $@ .venv/run-$(FILES)
