# make web          libonrep-web, for a server, after installing the packages that it needs
# make install-web  that library and its package for pkg-config, beside what make install puts there
# make browser      the library for a page, by emscripten, and $(BUILD)/browser/flags for emcc

.PHONY: web need-web build-web install-web uninstall-web browser

need-web:
	@.ci/need cc pkg-config $(PACKAGES) $(WEB_NEEDS)
	@$(if $(filter 0,$(QUIC)),,.ci/need ngtcp2 || echo 'Going on without WebTransport.')

web: need-web
	@$(MAKE) $(AGAIN) build-web

build-web: $(WEB_STATIC) $(WEB_SHARED)
all: $(if $(HAS_WEB),build-web)

WEB_OBJECTS := $(call objects_of,$(WEB_SOURCES))
WEB_CHECKED_OBJECTS := $(call objects_of,$(WEB_SOURCES:%=checked/%))
$(WEB_OBJECTS) $(WEB_CHECKED_OBJECTS): $(BUILD)/web-settings
$(WEB_OBJECTS) $(WEB_CHECKED_OBJECTS) $(WEB_SOURCES:%=tidy/%): PART_FLAGS += $(WEB_FLAGS)
-include $(WEB_CHECKED_OBJECTS:.o=.d)

$(BUILD)/web-settings: always
	$(call remember,$(WEB_FLAGS) $(WEB_SOURCES))

$(WEB_STATIC): $(WEB_OBJECTS) $(BUILD)/web-settings
	$(if $(HAS_WEB),,$(error libonrep-web needs $(WEB_NEEDS) and libuv: run make web))
	$(if $(HAS_QUIC),,@echo 'Without ngtcp2 1.x, libonrep-web has WebSocket alone.')
	$(call say,AR,$@) $(ARCHIVE)

$(WEB_CHECKED): $(WEB_CHECKED_OBJECTS) $(BUILD)/web-settings
	$(call say,AR,$@) $(ARCHIVE)

# It calls the core's public functions, and has hidden copies of the few inner helpers that it uses.
$(BUILD)/$(WEB_SONAME): $(WEB_OBJECTS) $(SHARED) $(STATIC) $(WEB_STATIC)
	$(call say,LD,$@) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(WEB_OBJECTS) $(SHARED) $(STATIC) $(WEB_LIBS) \
	    $(LIBS) $(LDLIBS) $(subst package/exports,web/exports,$(subst $(SONAME),$(WEB_SONAME),$(SHARED_FLAGS)))

$(WEB_SHARED): $(BUILD)/$(WEB_SONAME)
	@ln -sf $(WEB_SONAME) $@

$(BUILD)/package/onrep-web.pc: lib/web/onrep-web.pc.in always
	@mkdir -p $(@D); rm -f $@; lib/package/fill $< \
	    $(foreach name,PREFIX LIBDIR INCLUDEDIR,'$(call escaped,$($(name)))') \
	    '$(VERSION)' '$(strip $(WEB_PACKAGES))' '' >$@

install-web: install build-web $(BUILD)/package/onrep-web.pc
	install -m 644 $(WEB_STATIC) '$(TO_LIB)'
	install -m 755 $(BUILD)/$(WEB_SONAME) '$(TO_LIB)'
	ln -sf $(WEB_SONAME) '$(TO_LIB)/$(notdir $(WEB_SHARED))'
	install -m 644 $(BUILD)/package/onrep-web.pc '$(TO_LIB)/pkgconfig'

uninstall: uninstall-web
uninstall-web:
	rm -f $(foreach file,$(notdir $(WEB_STATIC) $(WEB_SHARED)) $(WEB_SONAME),'$(TO_LIB)/$(file)')
	rm -f '$(TO_LIB)/pkgconfig/onrep-web.pc'

# For a page. A make of its own builds the core with emcc, and with it the names that are given.

BROWSER := $(BUILD)/browser
BROWSER_CFLAGS ?= -Oz
# Debian's emcc needs Debian's packages for Node, which another maker's Node does not look for.
in_browser = NODE_PATH=$$NODE_PATH:/usr/share/nodejs \
    $(MAKE) $(AGAIN) BUILD=$(BROWSER) BROWSER=$(BROWSER) CC=emcc AR=emar UDP=0 \
    PKG_CONFIG=false CFLAGS='$(BROWSER_CFLAGS)' CPPFLAGS='-isystem $(BROWSER)/include' LDFLAGS= LDLIBS= $(1)

.PHONY: need-browser
need-browser:
	@.ci/need cc pkg-config libxxhash emcc
	@test -e $(BROWSER)/libdependencies.a || { echo 'CC libsodium and xxHash, for a page'; \
	    JOBS=$(JOBS) lib/web/browser/dependencies $(BROWSER); }

browser: need-browser
	+@$(call in_browser,$(BROWSER)/flags)

BROWSER_OBJECTS := $(call objects_of,lib/web/settings.c lib/web/browser/client.c)
BROWSER_SCRIPTS := $(wildcard lib/web/browser/*.js)
-include $(BROWSER_OBJECTS:.o=.d)

ifeq ($(BUILD),$(BROWSER))
$(BROWSER)/libonrep-browser.a: $(BROWSER_OBJECTS)
	$(call say,AR,$@) $(ARCHIVE)

quoted = "$(abspath $(1))"
$(BROWSER)/flags: $(BROWSER)/libonrep-browser.a $(STATIC) $(BROWSER_SCRIPTS) lib/web/rules.mk
	$(call say,GEN,$@) printf '%s\n' '$(call escaped,-I$(call quoted,include) \
	    $(foreach name,onrep-browser onrep dependencies,$(call quoted,$(BROWSER)/lib$(name).a)) \
	    $(foreach name,text address channels line,--pre-js $(call quoted,lib/web/browser/$(name).js)) \
	    --js-library $(call quoted,lib/web/browser/glue.js)) -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB' >$@
endif
