# make test-abi      the exported names, and the ABI against tests/abi/baseline.xml
# make abi-baseline  makes today's ABI the baseline: after growth, or for a new major version

.PHONY: test-abi abi-baseline

# The shared library exports what the headers declare, all of it and nothing else. The static one
# cannot hide its inner names, so they have a prefix.
test-abi: $(SHARED) $(STATIC) $(BUILD)/abi.xml
	@sed -n "s/.*<var-decl name='function_\([a-z0-9_]*\)'.*/\1/p" $(BUILD)/abi.xml | \
	    sort >$(BUILD)/declared
	nm -D --defined-only $(SHARED) | awk '{ print $$3 }' | sort | diff $(BUILD)/declared -
	! nm -g --defined-only $(STATIC) | grep -Ev '^$$|:$$| onr(ep)?_'
	tests/abi/compare tests/abi/baseline.xml $(BUILD)/abi.xml
	@tests/abi/changes

abi-baseline: $(BUILD)/abi.xml
	cp $< tests/abi/baseline.xml

$(BUILD)/abi.xml: $(wildcard include/onrep/*.h) tests/abi/describe
	@.ci/need gcc abidiff
	$(call say,ABI,$@) tests/abi/describe include >$@
