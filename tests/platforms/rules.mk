# make test-platforms  the tests on other platforms, then a match with a bot from each; needs Debian
#
# PLATFORMS chooses some. ONLY chooses folders of tests, as it does for `make test`.

PLATFORMS ?= windows aarch64 i386 s390x
PLATFORMS_BUILD := $(abspath $(BUILD)/platforms)

triplet_windows := x86_64-w64-mingw32
triplet_aarch64 := aarch64-linux-gnu
triplet_i386 := i686-linux-gnu
triplet_s390x := s390x-linux-gnu
triplet = $(or $(triplet_$(1)),$(error PLATFORMS takes windows, aarch64, i386 and s390x, not "$(1)"))
tools_for = $(call triplet,$(1))-gcc $(if $(filter windows,$(1)),wine $(MINGW_CXX),qemu-$(1))

# These start mana as a process, in POSIX's way. They run here, and start the platform's mana.
DRIVER_SOURCES = $(shell grep -l '"process.h"' tests/mana/*.c)
# That mana has no window, so the window's tests are left out.
DRIVERS = $(filter-out %/test_play,$(filter $(DRIVER_SOURCES:%.c=$(BUILD)/%),$(CHOSEN_TESTS)))
# The benchmark is a POSIX program.
skipped_on_windows := tests/bench/%

SYNTAX_ONLY = -fsyntax-only -std=c11 -Wall -Wvla -Werror $(BUILD)/amalgamation/onrep/onrep.c

.PHONY: test-platforms platforms-syntax

test-platforms:
	@.ci/need cc pkg-config $(PACKAGES) cmocka clang xz \
	    $(foreach platform,$(PLATFORMS),$(call tools_for,$(platform)))
	@$(MAKE) -s $(AGAIN) $(BUILD)/mana $(DRIVERS) $(PLATFORMS:%=$(PLATFORMS_BUILD)/%/root/ready)
	@status=0; for platform in $(PLATFORMS); do \
	    echo "== $$platform"; $(MAKE) $(AGAIN) platform-$$platform || status=1; \
	done; \
	$(MAKE) -s platforms-syntax || status=1; \
	tests/platforms/match $(BUILD)/mana $(PLATFORMS_BUILD) $(PLATFORMS) && exit $$status

$(PLATFORMS_BUILD)/%/root/ready: tests/platforms/dependencies
	CC=$(call triplet,$*)-gcc AR=$(call triplet,$*)-ar $< $* $(@D)

platform-%: HERE = $(PLATFORMS_BUILD)/$*
platform-%: always
	@printf '#!/bin/sh\nexec "%s" $* "$(HERE)/root" "$(HERE)/mana" "$$@"\n' \
	    '$(abspath tests/platforms/emulate)' >$(HERE)/run-mana && chmod +x $(HERE)/run-mana
	@$(MAKE) --no-print-directory --keep-going BUILD=$(HERE) PKG_CONFIG=false \
	    CC=$(call triplet,$*)-gcc AR=$(call triplet,$*)-ar CFLAGS='-O2 -Werror' \
	    CPPFLAGS='-isystem $(HERE)/root/include' LDFLAGS=-L$(HERE)/root/lib LDLIBS= \
	    SKIP='$(DRIVER_SOURCES) $(skipped_on_$*)' RUNNER='tests/platforms/emulate $* $(HERE)/root' \
	    shared $(HERE)/mana run-tests
	$(if $(filter windows,$*),$(MINGW_CXX) -std=c++17 -static-libgcc -static-libstdc++ -Iinclude \
	    -o $(HERE)/hello-cpp examples/hello/hello.cpp $(HERE)/libonrep.dll.a && \
	    tests/platforms/emulate $* $(HERE)/root $(HERE)/hello-cpp)
	$(if $(DRIVERS),+@MANA_PLATFORM=$* $(MAKE) -s --keep-going MANA=$(HERE)/run-mana $(DRIVERS:=.run))

# The one file meets each system's own names. MSVC is not at hand, so clang's imitation of it at
# least takes the paths that GNU compilers do not, and refuses their extensions.
platforms-syntax: amalgamation $(PLATFORMS:%=$(PLATFORMS_BUILD)/%/root/ready)
	clang $(SYNTAX_ONLY) -fms-compatibility -Wgnu -pedantic-errors -Wno-literal-range $(PACKAGE_FLAGS)
	$(foreach platform,$(PLATFORMS),$(call triplet,$(platform))-gcc $(SYNTAX_ONLY) \
	    $(if $(filter i386,$(platform)),-msse2 -mfpmath=sse) \
	    -isystem $(PLATFORMS_BUILD)/$(platform)/root/include &&) true
	$(if $(filter windows,$(PLATFORMS)),$(call triplet,windows)-gcc $(SYNTAX_ONLY) \
	    -DUNICODE -D_UNICODE -isystem $(PLATFORMS_BUILD)/windows/root/include)
