# make tutorial   the tutorial's programs, as build/tutorial_1 and so on
# make test-docs  runs the manual's code, and checks its snippets, links and names
# make lint-docs  flake8 and mypy on the checker

PYTHON ?= /usr/bin/python3
TUTORIAL := $(patsubst tests/docs/%.c,$(BUILD)/%,$(wildcard tests/docs/tutorial_*.c))

.PHONY: tutorial test-docs lint-docs

tutorial: $(TUTORIAL)

$(TUTORIAL): $(BUILD)/%: $(BUILD)/obj/tests/docs/%.o $(BUILD)/obj/tests/docs/engine.o $(STATIC)
	$(call say,LD,$@) $(LINK)

test-docs: $(TUTORIAL) $(BUILD)/hello $(filter $(BUILD)/tests/docs/%,$(TESTS:=.run))
	@.ci/need python3
	$(BUILD)/hello >/dev/null
	TUTORIAL=$(abspath $(BUILD)/tutorial) $(PYTHON) -B -m unittest discover -s tests/docs
	$(PYTHON) -B tests/docs/check.py

lint-docs:
	@.ci/need flake8 mypy
	$(PYTHON) -m flake8 --max-line-length 100 tests/docs
	$(PYTHON) -m mypy --strict --cache-dir /dev/null tests/docs/check.py
