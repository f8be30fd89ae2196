# make tutorial   the tutorial's programs, as build/tutorial_1 and so on
# make docs       the API reference, in build/reference; fails on a public name with no comment
# make test-docs  runs the manual's code, and checks its snippets, links, names and length
# make lint-docs  flake8 and mypy on the checkers

PYTHON ?= /usr/bin/python3
TUTORIAL := $(patsubst tests/docs/%.c,$(BUILD)/%,$(wildcard tests/docs/tutorial_*.c))

.PHONY: tutorial docs test-docs lint-docs

tutorial: $(TUTORIAL)

$(TUTORIAL): $(BUILD)/%: $(BUILD)/obj/tests/docs/%.o $(BUILD)/obj/tests/docs/engine.o $(STATIC)
	$(call say,LD,$@) $(LINK)

$(BUILD)/readme: $(BUILD)/obj/tests/docs/readme.o $(STATIC)
	$(call say,LD,$@) $(LINK)

docs:
	@.ci/need python3 doxygen
	@rm -rf $(BUILD)/reference
	$(PYTHON) -B tests/docs/reference.py $(BUILD)/reference
	@echo 'Open $(BUILD)/reference/files.html.'

test-docs: $(TUTORIAL) $(BUILD)/hello $(BUILD)/readme $(filter $(BUILD)/tests/docs/%,$(TESTS:=.run))
	@.ci/need python3 doxygen
	$(BUILD)/hello >/dev/null
	TUTORIAL=$(abspath $(BUILD)/tutorial) README_PROGRAM=$(abspath $(BUILD)/readme) \
	    $(PYTHON) -B -m unittest discover -s tests/docs
	$(PYTHON) -B tests/docs/check.py

lint-docs:
	@.ci/need flake8 mypy
	$(PYTHON) -m flake8 --max-line-length 100 tests/docs
	$(PYTHON) -m mypy --strict --cache-dir /dev/null tests/docs/check.py tests/docs/reference.py
