# make test-csharp  the C# binding

MCS := mcs -langversion:7 -warn:4 -warnaserror
CSHARP_BOT = mono $(BINDINGS)/ManaBot.exe

.PHONY: test-csharp
test-bindings: test-csharp
test-bindings-together: $(BINDINGS)/ManaBot.exe

test-csharp: check-bindings $(SHARED) $(BINDINGS)/Tests.exe
	$(call run_binding_tests,tests/bindings/csharp)

$(BINDINGS)/Onrep.dll: $(wildcard $(addprefix examples/bindings/csharp/Onrep/,*.cs Raw/*.cs)) \
                       | check-bindings
	@.ci/need mcs
	$(call say,MCS,$@) $(MCS) -target:library -out:$@ $^

$(BINDINGS)/ManaBot.exe: examples/bindings/csharp/ManaBot.cs
$(BINDINGS)/Tests.exe: $(wildcard tests/bindings/csharp/*.cs)
$(BINDINGS)/ManaBot.exe $(BINDINGS)/Tests.exe: $(BINDINGS)/Onrep.dll
	$(call say,MCS,$@) $(MCS) -r:$(BINDINGS)/Onrep.dll -out:$@ $(filter %.cs,$^)
