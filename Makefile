PYTHON ?= python3
DEMO := .venv/demo/bin
TEST := .venv/test/bin

# The tests start the bot dozens of times, and would compile it for each.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: bench demo test

demo: .venv/demo/ready
	@$(DEMO)/titas demo $(ARGS)

test: .venv/test/ready
	$(TEST)/ruff check .
	$(TEST)/ruff format --check .
	$(TEST)/mypy
	$(TEST)/lint-imports
	$(TEST)/pytest -q -n auto --dist worksteal

bench: .venv/test/ready
	@$(TEST)/python -m tests.benchmarks $(ARGS)

.venv/demo/ready: EXTRAS = demo
.venv/test/ready: EXTRAS = demo,test
.venv/%/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$(EXTRAS)]'
	@touch $@
