# make test-upgrade  0.1.0's examples and tests, from git's history, on today's shared library

.PHONY: test-upgrade

test-upgrade: $(SHARED) $(BUILD)/bindings/Onrep.dll
	@.ci/need git cmocka sdl2 python3 luajit mcs
	@CC='$(CC)' JOBS=$(JOBS) tests/upgrade/run $(FIRST_COMMIT) $(abspath $(BUILD))
