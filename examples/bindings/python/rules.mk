# make wheel         the Python package, with this build's library, in $(BUILD)/bindings/wheel
# make test-python   the binding, and that pip installs it
# make lint-python   flake8 and mypy
# make bench-python  reading 1,000 actors in one call, against one by one

PYTHON_BOT = $(PYTHON) -B examples/bindings/python/mana_bot.py

.PHONY: wheel test-python lint-python bench-python
test-bindings: test-python
lint-bindings: lint-python

wheel: $(SHARED)
	@.ci/need python3 python3-pip python3-setuptools python3-wheel
	@rm -rf $(BINDINGS)/wheel $(addprefix examples/bindings/python/,build onrep.egg-info)
	ONREP_LIBRARY=$(abspath $(SHARED)) $(PYTHON) -m pip wheel --quiet --no-build-isolation \
	    --no-index --wheel-dir $(BINDINGS)/wheel ./examples/bindings/python
	@rm -rf $(addprefix examples/bindings/python/,build onrep.egg-info)

# Python's debugging allocator spoils freed memory, such as a descriptor's that ctypes let go.
test-python: check-bindings wheel
	@.ci/need python3-venv python3-numpy cmake git
	PYTHONMALLOC=debug $(call run_binding_tests,tests/bindings/python)

lint-python:
	@.ci/need flake8 mypy
	cd examples/bindings && $(PYTHON) -m flake8 . ../../tests/bindings && \
	    $(PYTHON) -m mypy --cache-dir $(abspath $(BINDINGS)/mypy) generator python \
	    ../../tests/bindings/python/typed.py

bench-python: $(SHARED)
	@.ci/need python3 python3-numpy
	ONREP_LIBRARY=$(abspath $(SHARED)) PYTHONPATH=examples/bindings/python \
	    $(PYTHON) -B tests/bindings/python/bench.py
