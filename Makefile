# Each target makes the virtual environment that it needs. Only Python 3.11+ and a C compiler
# have to be there already.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
KERNEL = $(wildcard solvers/search/*.pyx solvers/search/kernel/* analysis/trained/*.pyx analysis/trained/kernel/*)

.PHONY: app demo test test-slow test-app lab examples docs picture lint sanitize bench clean

app: .venv/with-base
	$(BIN)/threetwofive serve

demo: .venv/with-base
	$(BIN)/threetwofive solve "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"

test: .venv/with-test
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not slow"

test-slow: .venv/with-test
	$(BIN)/pytest -q -n 2 -m slow --ignore tests/app/test_screens.py

test-app: .venv/with-test
	$(BIN)/pytest -q -n 2 tests/app/test_screens.py

lab: .venv/with-jupyter
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks

examples: .venv/with-test
	$(BIN)/python tools/write_docs.py --check
	$(BIN)/python tools/check_examples.py
	$(BIN)/pytest -q --nbmake --nbmake-timeout 900 -n 2 notebooks

docs: .venv/with-test
	$(BIN)/python tools/write_docs.py
	$(BIN)/jupyter nbconvert --execute --inplace --ExecutePreprocessor.record_timing=False \
		--ExecutePreprocessor.store_widget_state=False notebooks/*.ipynb

picture: .venv/with-test
	PYTHONPATH=benchmarks $(BIN)/python tools/picture_app.py

lint: .venv/with-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(filter-out %.h,$(KERNEL))
	$(BIN)/mypy src
	PYTHONPATH=src $(BIN)/lint-imports
	npx eslint .
	npx prettier --check 'src/threetwofive/*/web/*.js'
	npx tsc

sanitize: .venv/with-test .venv/with-lint
	sh tools/sanitize.sh $(BIN)/python

bench: .venv/with-test
	set -e; for name in solver matches checker players exploiter advice review table_guide openspiel_bots \
		puzzles growth app; do $(BIN)/python benchmarks/$$name.py; done

clean:
	rm -rf .venv node_modules build dist *.egg-info */*/_*.c */*/*.so

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

# An editable install, made again whenever the compiled search's source is newer.
.venv/with-%: pyproject.toml $(KERNEL) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e ".$(if $(filter base,$*),,[$*])"
	touch $@
