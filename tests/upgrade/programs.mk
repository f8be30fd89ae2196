# Read in a copy of 0.1.0's tree: its own Makefile, with TODAY's shared library in place of its own.

# Its tests borrow random numbers and a faulty path from lib/base, so that much of it stays.
override LIB_SOURCES := $(wildcard lib/base/*.c)
override CFLAGS := -O0 -Werror -Wno-unused -ffunction-sections
override LDFLAGS := -Wl,--gc-sections,--no-as-needed,-rpath,$(TODAY) $(TODAY)/libonrep.so

include Makefile

# Unoptimised, the window draws too slowly to keep a connection.
$(PLAY_OBJECTS): override CFLAGS += -O2

export ONREP_SEEDS := 50
export ONREP_LIBRARY := $(TODAY)/libonrep.so

.PHONY: programs run-programs run-hello run-tutorial run-bindings

programs: $(TESTS) $(EXAMPLES) $(TUTORIAL) $(BINDINGS)/ManaBot.exe $(BINDINGS)/Tests.exe

# Its tests play mana and cards.
run-programs: run-bindings run-tutorial run-hello run-tests

run-hello:
	$(BUILD)/hello >/dev/null

run-tutorial:
	TUTORIAL=$(abspath $(BUILD)/tutorial) $(PYTHON) -B -m unittest tests/docs/test_tutorial.py

run-bindings:
	ln -sf $(TODAY)/libonrep.so $(TODAY)/libonrep.so.0 $(BUILD)
	BUILD=$(abspath $(BUILD)) PYTHONPATH=$(abspath examples/bindings/python) \
	    $(PYTHON) -B -m unittest discover --start-directory tests/bindings
