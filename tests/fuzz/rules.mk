# make fuzz  the libFuzzer targets, each for FUZZ_SECONDS, from seeds that they record first
#
# A finding is saved in $(BUILD)/fuzz/. To repeat it: $(BUILD)/fuzz/fuzz_server FILE

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 20
FUZZERS := $(BUILD)/fuzz_server $(BUILD)/fuzz_client $(BUILD)/fuzz_schema \
           $(BUILD)/fuzz_save $(BUILD)/fuzz_recording
ALL_FUZZERS := $(FUZZERS) $(if $(HAS_QUIC),$(BUILD)/fuzz_web)
FUZZ_WRAPPED := onr_endpoint_create onr_noise_seal onr_noise_open
FUZZ_HELPERS := $(filter-out tests/fuzz/fuzz_%,$(wildcard tests/fuzz/*.c)) tests/support/realm.c
# Tracing comparisons takes half the time, and cannot guess values that are packed in bits. Indirect
# calls and the stack's depth only fill the corpus.
FUZZ_MAKE = $(MAKE) $(AGAIN) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) \
    CPPFLAGS='$(CPPFLAGS) -DONREP_NO_POOL' \
    CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link \
            -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth'

.PHONY: fuzz run-fuzzers $(ALL_FUZZERS:=.run)

fuzz:
	@.ci/need clang clang-runtime pkg-config $(PACKAGES)
	+@$(FUZZ_MAKE) run-fuzzers

run-fuzzers: $(ALL_FUZZERS:=.run)

$(FUZZERS): PART_LIBS = -fsanitize=fuzzer $(FUZZ_WRAPPED:%=-Wl,--wrap=%)
$(FUZZERS): $(BUILD)/%: $(BUILD)/obj/tests/fuzz/%.o $(call objects_of,$(FUZZ_HELPERS)) $(CHECKED)
	$(call say,LD,$@) $(LINK)

# With this many features, the entropic schedule takes longer than the targets themselves. The
# stacks of allocations are left out here, and shown when a finding is repeated.
$(ALL_FUZZERS:=.run): %.run: %
	@mkdir -p $<.corpus
	@if FUZZ_CORPUS=$<.corpus ASAN_OPTIONS=malloc_context_size=0 $< \
	    -max_total_time=$(FUZZ_SECONDS) -max_len=32768 -timeout=60 -entropic=0 -detect_leaks=0 \
	    -purge_allocator_interval=-1 -artifact_prefix=$<- $<.corpus >$<.log 2>&1; \
	then echo "ok $(<F) $$(grep DONE $<.log)"; \
	else tail -n 80 $<.log; echo "FAILED $<"; exit 1; fi
