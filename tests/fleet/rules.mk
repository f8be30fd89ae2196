# make test-fleet  mana under Prometheus and a stand-in for Agones, after installing all that takes
# make lint-fleet  flake8 and mypy on those tests, and on the matchmaker
#
# FLEET_FILES=test_log.py runs one file. The test in C is part of make test.

PYTHON ?= /usr/bin/python3
FLEET_TESTS := $(BUILD)/tests/fleet
FLEET_PROBES := $(addprefix $(FLEET_TESTS)/,odd_names publisher reporter)

.PHONY: test-fleet run-fleet-tests lint-fleet

test-fleet:
	@.ci/need cc pkg-config $(PACKAGES) $(FLEET_NEEDS) prometheus openssl pynacl pyyaml
	@$(MAKE) $(AGAIN) run-fleet-tests

# The files run side by side, since most of their time is spent waiting.
run-fleet-tests: $(BUILD)/mana $(FLEET_PROBES) $(FLEET_TESTS)/full_buffer.so
	cd tests/fleet && echo $(or $(FLEET_FILES),test_*.py) | \
	    BUILT=$(abspath $(BUILD)) xargs -n 1 -P 8 $(PYTHON) -B -m unittest

$(FLEET_PROBES): PART_LIBS = $(FLEET_LIBS)
$(FLEET_PROBES): $(FLEET_TESTS)/%: $(BUILD)/obj/tests/fleet/%.o \
                                   $(call objects_of,$(FLEET_SOURCES)) $(STATIC)
	$(call say,LD,$@) $(LINK)

$(FLEET_TESTS)/full_buffer.so: tests/fleet/preload/full_buffer.c
	$(call say,CC,$<) $(CC) -std=c11 $(WARNINGS) -fPIC -shared -o $@ $<

ifeq ($(origin FILES),file)
FILES += tests/fleet/preload/full_buffer.c
endif

lint-fleet:
	@.ci/need flake8 mypy pynacl
	$(PYTHON) -m flake8 --max-line-length 100 examples/fleet tests/fleet
	$(PYTHON) -m mypy --strict --cache-dir /dev/null examples/fleet/*.py tests/fleet/*.py
