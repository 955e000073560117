PYTHON ?= python3
BIN := .venv/bin
PACKAGE := engine encoders cli
# A strict editable install links each file, so it is redone when the list of files changes.
FILES := $(shell find $(PACKAGE) -type f -not -path '*/__pycache__/*' | sort | cksum | cut -d' ' -f1)
INSTALL := $(BIN)/pip install -q --config-settings editable_mode=strict -e

# Pyodide's platform, as pip names it.
WASM := --platform pyemscripten_2026_0_wasm32 --python-version 3.14 --only-binary :all:

.PHONY: example test test-slow lint web serve web-test bench stance clean

example: .venv/run-$(FILES)
	$(BIN)/reason solve examples/detective.txt --details

# Many tests start the command afresh, which is slow without cached bytecode.
test: .venv/dev-$(FILES)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -m "not slow"

test-slow: .venv/dev-$(FILES)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -m slow

lint: .venv/dev-$(FILES)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict $(PACKAGE) web/bridge web/tools

# The workbench. These three targets alone need Node.
web: web/node_modules/.package-lock.json web/wheels/.fetched
	rm -rf build/lib web/wheels/reason_engine-*
	$(BIN)/pip wheel -q --no-deps -w web/wheels .
	cd web && npm run -s pack && npm run -s build

serve: web
	cd web && npm run -s serve

web-test: web .venv/run-$(FILES)
	cd web && npm run -s lint && npm test

# Benchmarks time an ordinary install, with its bytecode compiled, as users have it.
bench:
	test -d .venv-bench || $(PYTHON) -m venv .venv-bench
	rm -rf build/lib
	.venv-bench/bin/pip install -q '.[bench]'
	.venv-bench/bin/python benchmarks/run.py $(ONLY)

# The reward's weights. Fit them again after a change to their examples or to the reader's phrases.
stance: .venv/dev-$(FILES)
	$(BIN)/pip install -q scikit-learn
	$(BIN)/python stance/fit.py

clean:
	rm -rf .venv .venv-bench build *.egg-info $(addprefix web/,node_modules wheels generated dist test-results)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-$(FILES): pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	rm -f .venv/run-* && touch $@

.venv/dev-$(FILES): pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[test,lint]'
	rm -f .venv/run-* .venv/dev-* && touch $@ .venv/run-$(FILES)

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci

web/wheels/.fetched: web/requirements.txt | $(BIN)/pip
	rm -rf web/wheels
	$(BIN)/pip download -q --no-deps $(WASM) -r $< -d web/wheels
	touch $@
