# make                 the libraries, the examples and the benchmark, in build/; installs nothing
# make run             the mana demo, after installing the packages that it needs
# make test            the tests, likewise; ONLY=link runs those of one folder
# make test-sanitized  the tests under AddressSanitizer and UndefinedBehaviorSanitizer
# make install         the headers and libraries, under PREFIX; uninstall takes them away
# make bench           the benchmark beside its baseline
# make lint            clang-format's check and clang-tidy; FILES=... limits them
# make format          clang-format, in place
#
# BUILD, CC, CPPFLAGS, CFLAGS, LDFLAGS and LDLIBS may be set. UDP=0 leaves out the socket driver, and
# with it libuv and the programs. Sources are found by their folder.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)

version_part = $(shell sed -n 's/^.define ONREP_VERSION_$(1) //p' include/onrep/version.h)
ABI_VERSION := $(call version_part,MAJOR)
VERSION := $(ABI_VERSION).$(call version_part,MINOR).$(call version_part,PATCH)

NO_UDP := $(filter 0,$(UDP))
PACKAGES := $(strip $(if $(NO_UDP),,libuv) libsodium libxxhash)
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wvla -Wundef
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

package = $(shell $(PKG_CONFIG) $(1) 2>/dev/null)
headers_of = $(patsubst -I%,-isystem %,$(call package,--cflags $(1)))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

include lib/package/target.mk
include lib/web/packages.mk
-include examples/fleet/packages.mk

BASE_FLAGS := -std=c11 -D_DEFAULT_SOURCE $(MATH_FLAGS) -Iinclude $(WARNINGS)
PACKAGE_FLAGS := $(call headers_of,$(PACKAGES))
LIB_FLAGS := -Ilib $(PACKAGE_FLAGS)
TEST_FLAGS := $(LIB_FLAGS) -DONREP_CHECKS -Itests -Iexamples -Iexamples/mana $(call headers_of,cmocka)
LIBS := $(or $(call package,--libs $(PACKAGES)),$(PACKAGES:lib%=-l%)) $(SYSTEM_LIBS)
TEST_LIBS := $(or $(call package,--libs cmocka),-lcmocka)
ENET_LIBS := $(call package,--libs libenet)
ENET_FLAGS := $(if $(ENET_LIBS),-DONREP_BENCH_ENET $(call headers_of,libenet))

STATIC := $(BUILD)/libonrep.a
# The library with its asserts and validators, which the tests and the fuzzers link.
CHECKED := $(BUILD)/libonrep-checked.a

LIB_SOURCES := $(filter-out lib/web/% $(if $(NO_UDP),lib/udp/%),$(wildcard lib/*/*.c))
CHECKED_OBJECTS := $(call objects_of,$(LIB_SOURCES:%=checked/%))
MANA_SOURCES := $(wildcard examples/mana/*.c)
BENCH_SOURCES := $(filter-out %/baseline.c tests/bench/test_%,$(wildcard tests/bench/*.c))
SOURCES := $(LIB_SOURCES) $(WEB_SOURCES) $(filter-out $(UNBUILT),$(wildcard examples/*/*.c tests/*/*.c))
FILES ?= $(SOURCES) $(wildcard include/*/*.h lib/*/*.h examples/*/*.h tests/*/*.h)

EXAMPLES := $(patsubst examples/%/,$(BUILD)/%, \
              $(filter-out examples/fleet/,$(sort $(dir $(wildcard examples/*/*.c)))))
BENCHMARKS := $(if $(BENCH_SOURCES),$(BUILD)/bench) \
              $(if $(wildcard tests/bench/baseline.c),$(BUILD)/baseline)
TESTS := $(patsubst %.c,$(BUILD)/%,$(filter-out $(SKIP) $(UNBUILT),$(wildcard tests/*/test_*.c)))
CHOSEN_TESTS := $(filter $(foreach folder,$(or $(ONLY:=/%),%),$(BUILD)/tests/$(folder)),$(TESTS))

COMPILE = $(CC) $(BASE_FLAGS) $(PART_FLAGS) $(CPPFLAGS) $(CFLAGS)$(NO_FAST_MATH)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.o %.a,$^) $(PART_LIBS) $(LIBS) $(LDLIBS)
ARCHIVE = rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# A second make sees the packages that the first one installed, and uses every core.
AGAIN = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))
# Writes a text to the target, and leaves the target's time alone if it holds that text already.
remember = @mkdir -p $(@D); echo '$(1)' | cmp -s - $@ || echo '$(1)' >$@
# V=1 shows whole commands.
say = $(if $(V),,@echo '$(1) $(2)';) mkdir -p $(@D);

.PHONY: all shared objects test run-tests test-sanitized bench lint lint-format lint-tidy format \
        clean always
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SUFFIXES:

all: $(STATIC) $(SHARED) $(if $(NO_UDP),,$(EXAMPLES) $(BENCHMARKS))

shared: $(SHARED)

objects: $(call objects_of,$(SOURCES))

test:
	@.ci/need cc pkg-config $(PACKAGES) cmocka sdl2
	@$(MAKE) $(AGAIN) --keep-going run-tests

test-sanitized:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized \
	    CPPFLAGS='$(CPPFLAGS) -DONREP_NO_POOL' CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)'

bench: $(BENCHMARKS)
	$(BUILD)/bench --compare

lint:
	@$(MAKE) $(AGAIN) --keep-going lint-format lint-tidy

format:
	@$(CLANG_FORMAT) -i $(FILES)

clean:
	rm -rf $(BUILD)

# Compiling. Other flags rebuild everything, so that no program mixes two builds.

SETTINGS := $(subst ','\'',$(COMPILE) $(TEST_FLAGS) $(ENET_FLAGS) $(LDFLAGS) $(LDLIBS))
$(BUILD)/settings: always
	$(call remember,$(SETTINGS))

$(BUILD)/obj/lib/%.o: PART_FLAGS = $(LIB_FLAGS) -fPIC -fvisibility=hidden
$(BUILD)/obj/checked/%.o tidy/lib/%.c: PART_FLAGS = $(LIB_FLAGS) -DONREP_CHECKS
$(BUILD)/obj/examples/%.o tidy/examples/%.c: PART_FLAGS = $(PACKAGE_FLAGS)
$(BUILD)/obj/tests/%.o tidy/tests/%.c: PART_FLAGS = $(TEST_FLAGS) $(ENET_FLAGS)

$(BUILD)/obj/%.o: %.c $(BUILD)/settings
	$(call say,CC,$<) $(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/obj/checked/%.o: %.c $(BUILD)/settings
	$(call say,CC,$< (checked)) $(COMPILE) -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(call objects_of,$(SOURCES)) $(CHECKED_OBJECTS))

# Linking. The list of members is a prerequisite, so that a deleted source leaves the library.

$(BUILD)/members: always
	$(call remember,$(LIB_SOURCES))

$(STATIC): $(call objects_of,$(LIB_SOURCES)) $(BUILD)/members
	$(call say,AR,$@) $(ARCHIVE)

$(CHECKED): $(CHECKED_OBJECTS) $(BUILD)/members
	$(call say,AR,$@) $(ARCHIVE)

$(BUILD)/$(SONAME): $(call objects_of,$(LIB_SOURCES)) $(BUILD)/members
	$(call say,LD,$@) $(LINK) $(SHARED_FLAGS)

$(SHARED): $(BUILD)/$(SONAME)
	@$(call link_to_shared,$@)

sources_of_example = $(wildcard examples/$(1)/*.c)
$(EXAMPLES): $(BUILD)/%: $$(call objects_of,$$(call sources_of_example,$$*)) $(STATIC)
	$(call say,LD,$@) $(LINK)

$(BUILD)/bench: PART_LIBS = $(ENET_LIBS)
$(BUILD)/bench: $(call objects_of,$(BENCH_SOURCES)) $(STATIC)
	$(call say,LD,$@) $(LINK)

$(BUILD)/baseline: $(call objects_of,tests/bench/baseline.c)
	$(call say,LD,$@) $(LINK)

# Tests. Each links the other sources of its folder and of tests/support/ from archives, and so
# takes only those that it uses. SKIP leaves sources out, by name or by pattern.

helpers_in = $(filter-out tests/$(1)/test_% %/main.c %/baseline.c $(SKIP) $(UNBUILT), \
                          $(wildcard tests/$(1)/*.c examples/$(1)/*.c))
archive_of = $(if $(call helpers_in,$(1)),$(BUILD)/obj/tests/$(1).a)
TEST_ARCHIVES := $(foreach folder,$(notdir $(wildcard tests/*)),$(call archive_of,$(folder)))

$(TEST_ARCHIVES): $(BUILD)/obj/tests/%.a: $$(call objects_of,$$(call helpers_in,$$*)) tests/%
	$(call say,AR,$@) $(ARCHIVE)

$(TESTS): PART_LIBS = $(TEST_LIBS) $(ENET_LIBS)
$(TESTS): $(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $$(call archive_of,$$(*D)) \
                            $(call archive_of,support) $(CHECKED)
	$(call say,LD,$@) $(LINK)

# A test's output is shown only if it fails, and is kept beside it. RUNNER may name an emulator.
MANA := $(abspath $(BUILD)/mana)
.PHONY: $(TESTS:=.run)
$(TESTS:=.run): %.run: %
	@if MANA=$(MANA) $(RUNNER) $< >$<.log 2>&1; \
	then echo "ok $(<:$(BUILD)/%=%) ($$(grep -c '^\[       OK \]' $<.log))"; \
	else cat $<.log; echo "FAILED $<"; exit 1; fi

$(filter $(BUILD)/tests/mana/%,$(TESTS:=.run)): $(BUILD)/mana

run-tests: $(CHOSEN_TESTS:=.run)
	$(if $^,@echo 'All $(words $^) test programs passed.',$(error No tests in tests/$(ONLY)))

# Lint

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FILES)

lint-tidy: $(patsubst %,tidy/%,$(filter %.c,$(FILES)))

# The steps that the static analyser may spend on one function. Its own 225,000 triple the time.
TIDY_STEPS ?= 50000

tidy/%: always
	@echo 'TIDY $*'; $(CLANG_TIDY) --quiet $* -- $(BASE_FLAGS) $(PART_FLAGS) \
	    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_STEPS)

include lib/package/rules.mk
include lib/web/rules.mk

# Examples with needs of their own, and checks that need heavy tools, bring their own rules.
-include $(wildcard examples/*/rules.mk tests/*/rules.mk)
