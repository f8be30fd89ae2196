# What this machine has for libonrep-web. Where pkg-config finds its packages, it is part of every
# build. WEB=0 leaves it out, and QUIC=0 its WebTransport.

WEB_NEEDS := libwebsockets gnutls
QUIC_NEEDS := libngtcp2_crypto_gnutls libngtcp2 libnghttp3
found = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo 1)
HAS_WEB := $(if $(NO_UDP)$(IS_WINDOWS)$(filter 0,$(WEB)),,$(call found,$(WEB_NEEDS)))
HAS_QUIC := $(if $(filter 0,$(QUIC)),,$(if $(HAS_WEB),$(call found,$(QUIC_NEEDS) 'libngtcp2 >= 1')))

WEB_PACKAGES := $(if $(HAS_WEB),$(WEB_NEEDS)) $(if $(HAS_QUIC),$(QUIC_NEEDS))
WEB_FLAGS := $(if $(HAS_WEB),$(call headers_of,$(WEB_PACKAGES))) $(if $(HAS_QUIC),-DONREP_HAS_QUIC)
WEB_LIBS := $(if $(HAS_WEB),$(call package,--libs $(WEB_PACKAGES)))
QUIC_SOURCES := $(addprefix lib/web/,quic.c request.c webtransport.c) $(wildcard tests/web/*quic*.c)

# Of lib/web and tests/web, what this machine cannot build.
UNBUILT := $(if $(HAS_WEB),$(if $(HAS_QUIC),,$(QUIC_SOURCES)),lib/web/% tests/web/%)
WEB_SOURCES := $(filter-out $(UNBUILT),$(wildcard lib/web/*.c))
WEB_STATIC := $(BUILD)/libonrep-web.a
WEB_CHECKED := $(BUILD)/libonrep-web-checked.a
WEB_SONAME := $(subst libonrep,libonrep-web,$(SONAME))
WEB_SHARED := $(BUILD)/$(subst libonrep,libonrep-web,$(notdir $(SHARED)))
