PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: setup demo test test-stack lint models requirements

setup: $(INSTALLED)

# torch is pinned here and not in requirements.txt, so that each platform gets its own build.
$(INSTALLED): pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv==0.14.0
	UV_FIND_LINKS="$$PIP_FIND_LINKS" $(BIN)/uv pip install --quiet --python $(BIN)/python \
		--compile-bytecode --requirements requirements.txt torch==2.13.0 --editable .
	touch $@

demo: setup
	$(BIN)/modsite demo
	@echo "A real yeast tRNA and mRNA, scanned with the shipped models:"
	$(BIN)/modsite scan src/modsite/templates/example.fa

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The heavy checks, against real servers in a network namespace that has only loopback. They need
# Linux, micromamba, strace and MODSITE_MIRROR; the image check also needs root, buildah and debootstrap.
test-stack: setup .tools/installed
	PATH="$$PATH:$(CURDIR)/.tools/bin" unshare --map-root-user --net --mount \
		sh -c 'ip link set lo up && $(BIN)/pytest -m stack $(PYTEST_ARGS)'
	tests/stack/check-install
	tests/stack/check-image

# KServe's SDK needs an older pandas, so it gets an environment of its own.
.tools/installed: | setup
	micromamba create --quiet --yes --prefix $(CURDIR)/.tools --channel conda-forge seaweedfs=4.18 \
		postgresql kubernetes-server=1.34.3 kubernetes-client etcd kustomize docker-compose
	$(BIN)/uv venv --quiet --python $(BIN)/python .tools/kserve
	$(BIN)/uv pip install --quiet --python .tools/kserve/bin/python kserve==0.21.0
	touch $@

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Retrain on the real data, and replace the models in the package with the champions.
models: setup
	$(BIN)/modsite run
	$(BIN)/modsite models export src/modsite/shipped

requirements:
	UV_FIND_LINKS="$$PIP_FIND_LINKS" $(BIN)/uv pip compile --quiet pyproject.toml --all-extras \
		--constraints <(echo torch==2.13.0) --no-emit-package torch --no-header --no-annotate \
		--output-file requirements.txt
requirements: SHELL := bash
