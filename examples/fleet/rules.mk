# make fleet  build/mana with --metrics and --agones, after installing the packages that they need
#
# This folder is no program: its sources join mana.

FLEET_NEEDS := libwebsockets libcurl
FLEET_PACKAGES := $(strip $(if $(HAS_METRICS),libwebsockets) $(if $(HAS_AGONES),libcurl))
FLEET_LIBS := $(if $(FLEET_PACKAGES),$(call package,--libs $(FLEET_PACKAGES)))
FLEET_FLAGS := -Iexamples $(if $(FLEET_PACKAGES),$(call headers_of,$(FLEET_PACKAGES))) \
               $(if $(HAS_METRICS),-DMANA_HAS_METRICS) $(if $(HAS_AGONES),-DMANA_HAS_AGONES)
FLEET_SOURCES := $(filter-out $(UNBUILT),$(wildcard examples/fleet/*.c))
FLEET_USERS := $(FLEET_SOURCES) examples/mana/metrics_port.c examples/mana/sidecar.c

$(BUILD)/fleet-settings: always
	$(call remember,$(FLEET_FLAGS))

$(call objects_of,$(FLEET_USERS)): $(BUILD)/fleet-settings
$(call objects_of,$(FLEET_USERS)) $(FLEET_USERS:%=tidy/%): PART_FLAGS += $(FLEET_FLAGS)

$(BUILD)/mana: $(call objects_of,$(FLEET_SOURCES))

.PHONY: fleet
fleet:
	@.ci/need cc pkg-config $(PACKAGES) $(FLEET_NEEDS)
	@$(MAKE) $(AGAIN) $(BUILD)/mana
