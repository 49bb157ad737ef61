ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test test-oldest lint bench

demo: .venv/installed
	@$(BIN)/python scripts/demo.py

test: lint
	$(BIN)/pytest -q -n auto --dist loadfile

# With the oldest dependencies that pyproject.toml allows. They come last, so that no test tool can raise them.
# check-jsonschema shares click with us, so it goes back to a release that runs on the oldest one.
test-oldest:
	$(PYTHON) -m venv .venv/oldest
	.venv/oldest/bin/python -m pip install --quiet --disable-pip-version-check -e '.[dev]' uv
	.venv/oldest/bin/uv pip compile --quiet --upgrade --resolution lowest-direct pyproject.toml -o .venv/oldest/pins.txt
	.venv/oldest/bin/uv pip install --python .venv/oldest -r .venv/oldest/pins.txt 'check-jsonschema<0.34'
	.venv/oldest/bin/pytest -q -n auto --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/zizmor --offline --quiet action.yml .github/workflows
	$(BIN)/check-jsonschema --builtin-schema vendor.github-actions action.yml
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows .github/workflows/ci.yml

# In an environment of its own: an editable install starts more slowly, and so does one with many packages.
bench:
	$(PYTHON) -m venv .venv/bench
	.venv/bench/bin/python -m pip install --quiet --disable-pip-version-check .
	.venv/bench/bin/python benchmarks/bench.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) -e '.[dev]'
	touch $@
