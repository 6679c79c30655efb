PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test audit lint install

demo: install
	$(BIN)/mlkata demo

test: install
	$(BIN)/pytest -n auto --dist loadfile

audit: install
	$(BIN)/mlkata audit

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy autograder/mlkata hatch_build.py benchmarks/*.py data/*.py solutions/*/reference/*.py

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@
