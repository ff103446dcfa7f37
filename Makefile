PYTHON ?= python3
BIN := .venv/bin
# Last, so that a Redis which the system has wins over one that scripts/install-redis fetched.
export PATH := $(PATH):$(CURDIR)/.venv/redis/bin

# Or every process that a test starts would compile hexlog and its libraries again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo serve test test-long test-lowest lint format redis chromium bench chaos pdfa

demo: .venv/installed redis
	$(BIN)/hexlog demo $(ARGS)

serve: .venv/installed redis
	$(BIN)/hexlog serve $(ARGS)

test: .venv/installed redis chromium
	$(BIN)/pytest -n 3 -m 'not long' $(ARGS)

# Every test, with more and fresh examples for those that generate their input.
test-long: .venv/installed redis chromium
	FUZZ=60 $(BIN)/pytest -n 3 $(ARGS)

# The tests of `make test`, with the oldest version of each library that pyproject.toml allows.
test-lowest: .venv/installed redis chromium
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --python .venv/lowest/bin/python --resolution lowest-direct \
		--output-file .venv/lowest/versions.txt pyproject.toml
	$(BIN)/uv pip install --quiet --python .venv/lowest/bin/python \
		--constraints .venv/lowest/versions.txt --editable '.[dev]'
	.venv/lowest/bin/pytest -n 3 -m 'not long' $(ARGS)

bench: .venv/installed redis
	$(BIN)/python -m tests.bench $(ARGS)

chaos: .venv/installed redis
	$(BIN)/python -m tests.chaos $(ARGS)

# veraPDF and its Java are over 500 MB, so CI leaves this out.
pdfa: export PATH := $(PATH):$(CURDIR)/.venv/verapdf/bin
pdfa: .venv/installed
	command -v verapdf || micromamba create --yes --quiet --prefix $(CURDIR)/.venv/verapdf \
		--override-channels --channel conda-forge verapdf
	$(BIN)/python -m tests.reports.samples .venv/samples
	env verapdf --flavour 3b --format text --verbose .venv/samples/*.pdf

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

redis:
	@scripts/install-redis

chromium:
	@scripts/install-chromium

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"hexlog needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable '.[dev]'
	@touch $@
