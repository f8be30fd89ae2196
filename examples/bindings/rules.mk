# make bindings       include/onrep/api.json and the raw declarations, from the headers
# make test-bindings  that those are current, test-python, test-lua, test-csharp, and a mana match
# make lint-bindings  lint-python, which reads every language's test driver too, and lint-lua

PYTHON ?= /usr/bin/python3
BINDINGS := $(BUILD)/bindings
GENERATE := PYTHONPATH=examples/bindings $(PYTHON) -B -m generator .

# Runs the test_*.py of one folder. TESTS_NAMED picks tests by a part of their name.
run_binding_tests = BUILD=$(abspath $(BUILD)) CC='$(CC)' ONREP_LIBRARY=$(abspath $(SHARED)) \
    PYTHONPATH=$(abspath examples/bindings/python):$(abspath tests/bindings) \
    $(PYTHON) -B -m unittest discover --start-directory $(1) $(TESTS_NAMED:%=-k %)

.PHONY: bindings check-bindings test-bindings test-bindings-together lint-bindings

# Each language adds to test-bindings and lint-bindings, and names the command of its mana bot.
include $(wildcard examples/bindings/*/rules.mk)

bindings:
	@.ci/need python3
	@$(GENERATE)

check-bindings:
	@.ci/need python3
	@$(GENERATE) --check

test-bindings: test-bindings-together

test-bindings-together: check-bindings $(SHARED) $(BUILD)/mana $(INSPECT)
	@.ci/need clang luajit
	PYTHON_BOT='$(PYTHON_BOT)' LUA_BOT='$(LUA_BOT)' CSHARP_BOT='$(CSHARP_BOT)' \
	    $(call run_binding_tests,tests/bindings)
