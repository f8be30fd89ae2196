# Installing. PREFIX, DESTDIR, LIBDIR and INCLUDEDIR may be set.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

HEADERS := $(wildcard include/onrep/*)
PC_FILES := onrep.pc onrep-static.pc
CMAKE_FILES := onrep-config.cmake onrep-config-version.cmake onrep-dependencies.cmake

TO_HEADERS = $(DESTDIR)$(INCLUDEDIR)/onrep
TO_LIB = $(DESTDIR)$(LIBDIR)
TO_CMAKE = $(TO_LIB)/cmake/onrep

.PHONY: install uninstall

install: $(STATIC) $(SHARED) $(addprefix $(BUILD)/package/,$(PC_FILES) $(CMAKE_FILES))
	install -d '$(TO_HEADERS)' '$(TO_LIB)/pkgconfig' '$(TO_CMAKE)'
	install -m 644 $(HEADERS) '$(TO_HEADERS)'
	install -m 644 $(STATIC) '$(TO_LIB)'
	install -m 755 $(BUILD)/$(SONAME) '$(TO_LIB)'
	ln -sf $(SONAME) '$(TO_LIB)/$(notdir $(SHARED))'
	install -m 644 $(PC_FILES:%=$(BUILD)/package/%) '$(TO_LIB)/pkgconfig'
	install -m 644 $(CMAKE_FILES:%=$(BUILD)/package/%) '$(TO_CMAKE)'

uninstall:
	rm -f $(foreach file,$(notdir $(HEADERS)),'$(TO_HEADERS)/$(file)')
	rm -f $(foreach file,$(notdir $(STATIC) $(SHARED)) $(SONAME),'$(TO_LIB)/$(file)')
	rm -f $(PC_FILES:%='$(TO_LIB)/pkgconfig/%') $(CMAKE_FILES:%='$(TO_CMAKE)/%')
	@rmdir '$(TO_HEADERS)' '$(TO_CMAKE)' 2>/dev/null || true

# CMake fills in the same templates when it installs.
$(BUILD)/package/%: lib/package/%.in always
	@mkdir -p $(@D); rm -f $@; lib/package/fill $< '$(PREFIX)' '$(LIBDIR)' '$(INCLUDEDIR)' \
	    '$(VERSION)' '$(PACKAGES)' '$(SYSTEM_LIBS)' >$@

$(BUILD)/package/%.cmake: lib/package/%.cmake
	@mkdir -p $(@D); cp -f $< $@
