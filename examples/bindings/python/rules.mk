# make test-python  the Python binding
# make lint-python  flake8 and mypy

PYTHON_BOT = $(PYTHON) -B examples/bindings/python/mana_bot.py

.PHONY: test-python lint-python
test-bindings: test-python
lint-bindings: lint-python

test-python: check-bindings $(SHARED)
	$(call run_binding_tests,tests/bindings/python)

lint-python:
	@.ci/need flake8 mypy
	cd examples/bindings && $(PYTHON) -m flake8 . ../../tests/bindings && \
	    $(PYTHON) -m mypy --cache-dir $(abspath $(BINDINGS)/mypy) generator python
