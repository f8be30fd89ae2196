# make soak  24 simulated hours of joins, leaves and faults; SOAK_MINUTES and SOAK_SEED vary it

SOAK_MINUTES ?= 1440

.PHONY: soak

soak: $(BUILD)/tests/security/test_soak
	SOAK_MINUTES=$(SOAK_MINUTES) $<
