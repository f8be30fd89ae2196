# make test-abi      the exported names, and the ABI against tests/abi/baseline.xml
# make abi-baseline  makes today's ABI the baseline: after growth, or for a new major version

.PHONY: test-abi abi-baseline

exports_of = nm -D --defined-only $(1) | awk '{ print $$3 }' | sort

# A shared library exports what its headers declare, all of it and nothing else. A static one cannot
# hide its inner names, so they have a prefix.
test-abi: $(SHARED) $(STATIC) $(if $(HAS_WEB),$(WEB_SHARED)) $(BUILD)/abi.xml
	@sed -n "s/.*<var-decl name='function_\([a-z0-9_]*\)'.*/\1/p" $(BUILD)/abi.xml | \
	    sort >$(BUILD)/declared
	@grep -v ^onrep_web_ $(BUILD)/declared >$(BUILD)/declared-core
	@grep ^onrep_web_ $(BUILD)/declared >$(BUILD)/declared-web
	$(call exports_of,$(SHARED)) | diff $(BUILD)/declared-core -
	$(if $(HAS_WEB),$(call exports_of,$(WEB_SHARED)) | diff $(BUILD)/declared-web -)
	! nm -g --defined-only $(STATIC) $(if $(HAS_WEB),$(WEB_STATIC)) | grep -Ev '^$$|:$$| onr(ep)?_'
	tests/abi/compare tests/abi/baseline.xml $(BUILD)/abi.xml
	@tests/abi/changes

abi-baseline: $(BUILD)/abi.xml
	cp $< tests/abi/baseline.xml

$(BUILD)/abi.xml: $(wildcard include/onrep/*.h) tests/abi/describe
	@.ci/need gcc abidiff
	$(call say,ABI,$@) tests/abi/describe include >$@
