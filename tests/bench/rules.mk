# make bench-0.1.0  the games of the benchmark, beside the same on version 0.1.0, from git's history

FIRST_COMMIT := c652165
FIRST := $(BUILD)/0.1.0
# Those that the scenes need. The others use what has been added since.
SCENE_SOURCES := $(filter-out $(addprefix tests/bench/,bulk% compare% files% growth% latency% motion% threads%), \
                              $(BENCH_SOURCES))

.PHONY: bench-0.1.0
bench-0.1.0: $(BUILD)/bench $(FIRST)/bench
	$(BUILD)/bench --compare --release $(FIRST)/bench

$(FIRST)/Makefile:
	@mkdir -p $(@D)
	git archive -o $(FIRST)/source.tar $(FIRST_COMMIT)
	tar -xf $(FIRST)/source.tar -C $(@D)

$(FIRST)/build/libonrep.a: $(FIRST)/Makefile $(BUILD)/settings
	@$(MAKE) $(AGAIN) -C $(FIRST) BUILD=build build/libonrep.a

$(FIRST)/bench: $(SCENE_SOURCES) $(FIRST)/build/libonrep.a $(wildcard tests/bench/*.h)
	$(call say,LD,$@) $(CC) -I$(FIRST)/include -I$(FIRST)/lib $(BASE_FLAGS) $(PACKAGE_FLAGS) \
	    -DBENCH_SCENES_ONLY $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c %.a,$^) $(LIBS) $(LDLIBS)
