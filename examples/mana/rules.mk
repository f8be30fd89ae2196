.PHONY: run

run:
	@.ci/need cc pkg-config $(PACKAGES)
	@$(MAKE) $(AGAIN) $(BUILD)/mana
	$(BUILD)/mana demo
