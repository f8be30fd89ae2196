# onrep-inspect reads files with the library's inner functions, so it links the static one.

INSPECT := $(BUILD)/onrep-inspect$(if $(IS_WINDOWS),.exe)
INSPECT_SOURCES := $(wildcard lib/tools/inspect/*.c)

all objects: $(INSPECT)

$(INSPECT): $(call objects_of,$(INSPECT_SOURCES)) $(STATIC)
	$(call say,LD,$@) $(LINK)

-include $(patsubst %.o,%.d,$(call objects_of,$(INSPECT_SOURCES)))

ifeq ($(origin FILES),file)
FILES += $(wildcard lib/tools/inspect/*.[ch])
lint-tidy: $(INSPECT_SOURCES:%=tidy/%)
endif

$(BUILD)/tests/tools/test_inspect.run: $(INSPECT)
# A Windows program starts it through cmd, which needs no emulator but takes no forward slash.
$(BUILD)/tests/tools/test_inspect.run: export ONREP_INSPECT = \
    $(if $(filter %.exe,$(INSPECT)),$(subst /,\,$(INSPECT)),$(RUNNER) $(INSPECT))
