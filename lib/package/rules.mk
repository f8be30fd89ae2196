# make install       the headers, both libraries, onrep-inspect, and the packages for pkg-config and CMake
# make uninstall     takes them away again
# make dist          the latest commit as $(BUILD)/onrep-VERSION.tar.gz
# make amalgamation  the library as onrep.c, onrep.h and onrep.hpp, in $(BUILD)/amalgamation/onrep/
#
# PREFIX, DESTDIR, LIBDIR and INCLUDEDIR may be set.

include lib/tools/rules.mk

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

HEADERS := $(wildcard include/onrep/*)
PC_FILES := onrep.pc onrep-static.pc
CMAKE_FILES := onrep-config.cmake onrep-config-version.cmake onrep-dependencies.cmake

# A path, made fit to stand between apostrophes.
escaped = $(subst ','\'',$(1))
TO_HEADERS = $(call escaped,$(DESTDIR)$(INCLUDEDIR))/onrep
TO_LIB = $(call escaped,$(DESTDIR)$(LIBDIR))
TO_BIN = $(call escaped,$(DESTDIR)$(PREFIX))/bin
TO_RUNTIME = $(if $(IS_WINDOWS),$(TO_BIN),$(TO_LIB))
TO_CMAKE = $(TO_LIB)/cmake/onrep

.PHONY: install uninstall dist amalgamation

install: $(STATIC) $(SHARED) $(INSPECT) $(addprefix $(BUILD)/package/,$(PC_FILES) $(CMAKE_FILES))
	install -d '$(TO_HEADERS)' '$(TO_BIN)' '$(TO_RUNTIME)' '$(TO_LIB)/pkgconfig' '$(TO_CMAKE)'
	install -m 644 $(HEADERS) '$(TO_HEADERS)'
	install -m 644 $(STATIC) '$(TO_LIB)'
	ln -sf $(notdir $(STATIC)) '$(TO_LIB)/libonrep-static.a'
	install -m 755 $(BUILD)/$(SONAME) '$(TO_RUNTIME)'
	install -m 755 $(INSPECT) '$(TO_BIN)'
	rm -f '$(TO_LIB)/$(notdir $(SHARED))' && cp -RP $(SHARED) '$(TO_LIB)'
	install -m 644 $(PC_FILES:%=$(BUILD)/package/%) '$(TO_LIB)/pkgconfig'
	install -m 644 $(CMAKE_FILES:%=$(BUILD)/package/%) '$(TO_CMAKE)'

uninstall:
	rm -f $(foreach file,$(notdir $(HEADERS)),'$(TO_HEADERS)/$(file)')
	rm -f $(foreach file,$(notdir $(STATIC) $(SHARED)) libonrep-static.a,'$(TO_LIB)/$(file)')
	rm -f '$(TO_RUNTIME)/$(SONAME)' '$(TO_BIN)/$(notdir $(INSPECT))'
	rm -f $(PC_FILES:%='$(TO_LIB)/pkgconfig/%') $(CMAKE_FILES:%='$(TO_CMAKE)/%')
	@rmdir '$(TO_HEADERS)' '$(TO_CMAKE)' 2>/dev/null || true

$(BUILD)/package/%: lib/package/%.in always
	@mkdir -p $(@D); rm -f $@; lib/package/fill $< \
	    $(foreach name,PREFIX LIBDIR INCLUDEDIR,'$(call escaped,$($(name)))') \
	    '$(VERSION)' '$(PACKAGES)' '$(SYSTEM_LIBS)' >$@

$(BUILD)/package/%.cmake: lib/package/%.cmake
	@mkdir -p $(@D); cp -f $< $@

dist:
	@test -e .git || { echo 'make dist needs a git checkout.' >&2; exit 1; }
	@git diff --quiet HEAD || echo 'The archive leaves out the changes that are not committed.' >&2
	@mkdir -p $(BUILD)
	git archive --prefix=onrep-$(VERSION)/ --output=$(BUILD)/onrep-$(VERSION).tar.gz HEAD

amalgamation: $(addprefix $(BUILD)/amalgamation/onrep/onrep.,c h hpp)

$(BUILD)/amalgamation/onrep/onrep.%: always
	$(call say,GEN,$@) lib/package/amalgamate $(VERSION) $* $(sort $(LIB_SOURCES)) >$@
