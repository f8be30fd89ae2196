# make test-mutants   plants each bug of tests/mutants/bugs.txt in turn; the tests must fail on each
# make check-mutants  only checks that each bug still fits the source, and compiles

MUTANT_HUNTERS := $(BUILD)/tests/world/test_guarantees $(BUILD)/tests/random/test_random
MUTATE = BUILD='$(BUILD)' COMPILE='$(COMPILE) $(LIB_FLAGS)' LINK='$(CC) $(CFLAGS) $(LDFLAGS)' \
    LIBS='$(TEST_LIBS) $(LIBS) $(LDLIBS)' tests/mutants/run tests/mutants/bugs.txt

.PHONY: test-mutants run-mutants check-mutants

test-mutants:
	@.ci/need cc pkg-config $(PACKAGES) cmocka
	@$(MAKE) $(AGAIN) run-mutants

run-mutants: $(MUTANT_HUNTERS)
	@$(MUTATE) $^

check-mutants:
	@$(MUTATE)
