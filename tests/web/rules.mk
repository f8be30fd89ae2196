# make test-web  mana and a game from outside in headless Chromium, after installing all that takes
# make lint-web  clang-tidy and TypeScript's checker on a page's code, and flake8 and mypy
#
# CHROMIUM may name the browser. The driver's tests in C are part of make test, and its fuzzer of
# make fuzz, wherever its packages are. Screenshots are left in $(BUILD)/browser/.

PYTHON ?= /usr/bin/python3
WEB_TESTS := $(filter $(BUILD)/tests/web/%,$(TESTS))

$(BUILD)/obj/tests/web/%.o tidy/tests/web/%.c: CPPFLAGS += $(WEB_FLAGS)
$(WEB_TESTS): $(WEB_CHECKED)
# It comes last in the link, so the core must follow once more.
$(WEB_TESTS): PART_LIBS += $(CHECKED) $(WEB_LIBS)

$(BUILD)/fuzz_web: PART_LIBS = -fsanitize=fuzzer $(WEB_LIBS)
$(BUILD)/fuzz_web: $(call objects_of,tests/web/fuzz_quic_request.c) $(WEB_CHECKED) $(CHECKED)
	$(call say,LD,$@) $(LINK)

.PHONY: test-web run-web-tests lint-web

test-web:
	@.ci/need cc c++ pkg-config $(PACKAGES) $(WEB_NEEDS) ngtcp2 emcc python3 openssl $(if $(CHROMIUM),,chromium)
	@$(MAKE) --no-print-directory mana-page
	@$(MAKE) $(AGAIN) run-web-tests

$(BUILD)/tests/web/owner: tests/web/owner.cpp $(wildcard include/onrep/*.h*) $(WEB_STATIC) $(STATIC)
	$(call say,CXX,$@) $(CXX) $(CPP_TEST_FLAGS) -Werror -o $@ $< $(WEB_STATIC) $(STATIC) \
	    $(WEB_LIBS) $(LIBS)

run-web-tests: $(BUILD)/mana build-web $(BUILD)/tests/web/owner
	$(BUILD)/tests/web/owner
	BUILT=$(abspath $(BUILD)) CHROMIUM='$(CHROMIUM)' \
	    $(PYTHON) -B -m unittest discover --verbose --start-directory tests/web

check_scripts = npx --yes --package typescript@5.6.3 tsc --noEmit --allowJs --checkJs --strict \
    --noUnusedLocals --noUnusedParameters --target es2020 tests/web/emscripten.d.ts $(1)

# The C that only emcc, or only a game from outside, compiles.
PAGE_FILES := $(wildcard lib/web/browser/*.c examples/mana/page/*.c) examples/hello/web/client.c
$(PAGE_FILES:%=tidy/%): PART_FLAGS = -Ilib -Iexamples/mana --target=wasm32-unknown-emscripten \
    --sysroot=$$(em-config CACHE)/sysroot
ifeq ($(origin FILES),file)
FILES += $(wildcard lib/web/browser/*.c examples/mana/page/*.[ch] examples/hello/web/*.[ch]) \
         tests/web/owner.cpp
endif

lint-web: $(PAGE_FILES:%=tidy/%) tidy/examples/hello/web/server.c
	@.ci/need npx flake8 mypy
	$(call check_scripts,$(BROWSER_SCRIPTS) $(wildcard examples/mana/page/*.js))
	$(PYTHON) -m flake8 --max-line-length 100 tests/web
	$(PYTHON) -m mypy --strict --cache-dir /dev/null tests/web/*.py
