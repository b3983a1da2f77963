PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: setup demo test lint models requirements

setup: $(INSTALLED)

# torch is pinned here and not in requirements.txt, so that each platform gets its own build.
$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.14.0
	UV_FIND_LINKS="$$PIP_FIND_LINKS" $(BIN)/uv pip install --quiet --python $(BIN)/python \
		--requirements requirements.txt torch==2.13.0 --editable .
	touch $@

demo: setup
	$(BIN)/modsite demo
	@echo "A real yeast tRNA and mRNA, scanned with the shipped models:"
	$(BIN)/modsite scan src/modsite/templates/example.fa

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Retrain on the real data, and replace the models in the package with the champions.
models: setup
	$(BIN)/modsite run
	$(BIN)/modsite models export src/modsite/shipped

requirements:
	UV_FIND_LINKS="$$PIP_FIND_LINKS" $(BIN)/uv pip compile --quiet pyproject.toml --extra dev \
		--constraints <(echo torch==2.13.0) --no-emit-package torch --no-header --no-annotate \
		--output-file requirements.txt
requirements: SHELL := bash
