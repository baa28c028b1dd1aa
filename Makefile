# Each target makes the virtual environment that it needs. Only Python 3.11+ and a C compiler
# have to be there already.
PYTHON ?= python3
VENV ?= .venv
# What is installed there. CI gives its wheel.
PACKAGE ?= --editable .
# For test-properties: the multiple of the usual examples, and any more words for pytest.
TIMES ?= 10
ONLY ?=
# For site: where it is built, and where the tools that build it are kept.
SITE ?= build/site
SITE_TOOLS ?= build/site-tools

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BUILT := $(VENV)/built
FOR_TESTS := $(BUILT) $(VENV)/with-test
export PATH := $(abspath $(BIN)):$(PATH)
KERNEL = $(wildcard solvers/*/*.pyx solvers/*/kernel/* analysis/*/*.pyx analysis/*/kernel/*)

.PHONY: app site demo test test-slow test-app test-site test-properties lab examples docs picture \
	lint sanitize bench clean

app: $(BUILT)
	$(BIN)/threetwofive serve

site: $(BUILT) $(VENV)/with-build node_modules $(SITE_TOOLS)/programs/bin/emcc
	$(BIN)/python tools/build_site.py $(SITE) --programs $(SITE_TOOLS)/programs \
		--cache $(SITE_TOOLS)/cache

demo: $(BUILT)
	$(BIN)/threetwofive solve "5:AKQ9.A8.KJ.T9 3:JT7.KQT.A98.K 2:8.J97.QT.AQJ8 trump:S"

test: $(FOR_TESTS)
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal -m "not slow"

test-slow: $(FOR_TESTS)
	$(BIN)/pytest -q -n 2 --dist worksteal -m slow --ignore tests/app --durations 5

# These run apart, since the app's long work has a low priority and would starve beside the others.
test-app: $(FOR_TESTS)
	$(BIN)/pytest -q -n 2 --dist worksteal -m slow tests/app --durations 5

# The app's browser tests again, and the site's own, on what `make site` built.
test-site: $(FOR_TESTS)
	$(BIN)/pytest -q -n 2 --dist worksteal tests/app --site $(SITE) --durations 5

test-properties: $(FOR_TESTS)
	$(BIN)/pytest -q -n auto --dist worksteal -m hypothesis --hypothesis-profile fresh \
		--times $(TIMES) $(ONLY)

lab: $(BUILT) $(VENV)/with-jupyter
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks

examples: $(FOR_TESTS)
	$(BIN)/python tools/write_docs.py --check
	$(BIN)/python tools/check_examples.py
	$(BIN)/pytest -q --nbmake --nbmake-timeout 900 notebooks

docs: $(FOR_TESTS)
	$(BIN)/python tools/write_docs.py
	$(BIN)/jupyter nbconvert --execute --inplace --ExecutePreprocessor.record_timing=False \
		--ExecutePreprocessor.store_widget_state=False notebooks/*.ipynb

picture: $(FOR_TESTS)
	PYTHONPATH=benchmarks $(BIN)/python tools/picture_app.py

lint: $(VENV)/with-lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	npx prettier --check 'src/threetwofive/*/web/*.js'
	npx eslint .
	npx tsc
	PYTHONPATH=src $(BIN)/lint-imports
	$(BIN)/cython-lint $(filter-out %.h,$(KERNEL))
	$(BIN)/mypy src

sanitize: $(FOR_TESTS) $(VENV)/with-lint
	sh tools/sanitize.sh $(BIN)/python

bench: $(FOR_TESTS) site
	set -e; for name in solver matches checker players house_rules exploiter expert advice review table_guide openspiel_bots \
		puzzles claims growth app fairest hosted; do $(BIN)/python benchmarks/$$name.py; done

clean:
	rm -rf $(VENV) node_modules build dist *.egg-info */*/_*.c */*/*.so

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

# These versions are the ones that go with the Pyodide in package.json.
$(SITE_TOOLS)/programs/bin/emcc:
	micromamba create --quiet --yes --prefix $(abspath $(SITE_TOOLS))/programs -c conda-forge \
		emscripten=4.0.9 python=3.14 libdeflate resvg font-ttf-dejavu-sans-mono

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# The package, compiled again whenever a kernel's source is newer.
$(BUILT): pyproject.toml $(KERNEL) | $(BIN)/python
	$(INSTALL) $(PACKAGE)
	touch $@

# The libraries of one extra, with nothing compiled.
$(VENV)/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python tools/requirements.py base $* >$@.txt
	$(INSTALL) --requirement $@.txt
	mv $@.txt $@
