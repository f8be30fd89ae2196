# make test-interop  the handshake against dissononce, and a Python client against a real server;
#                    ONREP_SEEDS=100 has it decode the state of more matches
# make lint-interop  flake8 and mypy on that Python

# Debian's own Python is the one that sees python3-dissononce.
PYTHON ?= /usr/bin/python3
INTEROP := $(BUILD)/tests/interop

.PHONY: test-interop lint-interop

test-interop: $(INTEROP)/noise.so $(INTEROP)/server $(INTEROP)/zoo_server
	@.ci/need dissononce
	NOISE_LIBRARY=$(abspath $(INTEROP)/noise.so) SERVER_PROGRAM=$(abspath $(INTEROP)/server) \
	    ZOO_PROGRAM=$(abspath $(INTEROP)/zoo_server) \
	    $(PYTHON) -B -m unittest discover --start-directory tests/interop

lint-interop:
	@.ci/need flake8 mypy
	cd tests/interop && $(PYTHON) -m flake8 . && $(PYTHON) -m mypy .

# The library hides these functions, so Python gets a copy that shows them.
$(INTEROP)/noise.so: $(wildcard lib/link/noise.[ch] lib/link/cipher.[ch]) $(BUILD)/settings
	$(call say,CC,$<) $(COMPILE) $(LIB_FLAGS) -fPIC -shared $(LDFLAGS) -o $@ $(filter %.c,$^) $(LIBS)

$(INTEROP)/server: $(call objects_of,tests/interop/server.c) $(STATIC)
	$(call say,LD,$@) $(LINK)

$(INTEROP)/zoo_server: $(call objects_of,tests/interop/zoo_server.c tests/interop/zoo.c) $(STATIC)
	$(call say,LD,$@) $(LINK)
