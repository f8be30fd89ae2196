# make bindings       include/onrep/api.json and the raw declarations, from the headers
# make test-bindings  that those are current, their layouts, the three layers, and a mana match
# make lint-bindings  flake8, mypy and luacheck

PYTHON ?= /usr/bin/python3
BINDINGS := $(BUILD)/bindings
GENERATE := PYTHONPATH=examples/bindings $(PYTHON) -B -m generator .
MCS := mcs -langversion:7 -warn:4 -warnaserror

.PHONY: bindings check-bindings test-bindings lint-bindings

bindings:
	@.ci/need python3
	@$(GENERATE)

check-bindings:
	@.ci/need python3 luajit mcs clang
	@$(GENERATE) --check

test-bindings: check-bindings $(SHARED) $(BUILD)/mana $(BINDINGS)/ManaBot.exe $(BINDINGS)/Tests.exe
	BUILD=$(abspath $(BUILD)) CC='$(CC)' ONREP_LIBRARY=$(abspath $(SHARED)) \
	    PYTHONPATH=$(abspath examples/bindings/python) \
	    $(PYTHON) -B -m unittest discover --start-directory tests/bindings

lint-bindings:
	@.ci/need flake8 mypy luacheck
	cd examples/bindings && $(PYTHON) -m flake8 . ../../tests/bindings && \
	    $(PYTHON) -m mypy --cache-dir $(abspath $(BINDINGS)/mypy) generator python
	luacheck --quiet --no-color --std luajit --max-line-length 100 examples/bindings tests/bindings

$(BINDINGS)/Onrep.dll: $(wildcard $(addprefix examples/bindings/csharp/Onrep/,*.cs Raw/*.cs)) \
                       | check-bindings
	$(call say,MCS,$@) $(MCS) -target:library -out:$@ $^

$(BINDINGS)/ManaBot.exe: examples/bindings/csharp/ManaBot.cs
$(BINDINGS)/Tests.exe: $(wildcard tests/bindings/csharp/*.cs)
$(BINDINGS)/ManaBot.exe $(BINDINGS)/Tests.exe: $(BINDINGS)/Onrep.dll
	$(call say,MCS,$@) $(MCS) -r:$(BINDINGS)/Onrep.dll -out:$@ $(filter %.cs,$^)
