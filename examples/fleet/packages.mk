# What this machine has for mana server --metrics and --agones. Where pkg-config finds a package, its
# flag is part of every build. METRICS=0 and AGONES=0 leave them out.

has_unless_zero = $(if $(NO_UDP)$(IS_WINDOWS)$(filter 0,$(2)),,$(call found,$(1)))
HAS_METRICS := $(call has_unless_zero,libwebsockets,$(METRICS))
HAS_AGONES := $(call has_unless_zero,libcurl,$(AGONES))

UNBUILT += $(if $(HAS_METRICS),,examples/fleet/metrics_server.c) \
           $(if $(HAS_AGONES),,examples/fleet/agones.c)
