# make nuget        the C# binding with the library, as a package for this platform, in $(BUILD)/nuget/
# make test-csharp  the binding on Mono and on .NET, installed in each way

CSHARP := examples/bindings/csharp
MCS := mcs -langversion:7 -warn:4 -warnaserror
CSHARP_BOT = mono $(BINDINGS)/ManaBot.exe
CSHARP_SOURCES := $(wildcard $(CSHARP)/Onrep/*.cs $(CSHARP)/Onrep/*/*.cs)
NUGET := $(BUILD)/nuget/Onrep.$(VERSION).nupkg

.PHONY: nuget test-csharp
test-bindings: test-csharp
test-bindings-together: $(BINDINGS)/ManaBot.exe

nuget: $(NUGET)

test-csharp: check-bindings $(NUGET) $(BINDINGS)/Tests.exe
	@.ci/need git
	$(call run_binding_tests,tests/bindings/csharp)

$(BINDINGS)/Onrep.dll: $(CSHARP_SOURCES)
	@.ci/need mcs
	$(call say,MCS,$@) $(MCS) -optimize -target:library -out:$@ $^

$(NUGET): $(SHARED) $(BINDINGS)/Onrep.dll $(wildcard $(addprefix $(CSHARP)/,*.*proj *.props *.targets Classes/*))
	@.ci/need dotnet
	$(call say,PACK,$@) rm -f $@; .ci/dotnet pack $(CSHARP)/Onrep.csproj -v:quiet -m:1 -o $(@D) \
	    -p:OnrepBuild=$(abspath $(BUILD))/ -p:OnrepLibrary=$(abspath $(SHARED)) \
	    -p:OnrepMonoAssembly=$(abspath $(BINDINGS)/Onrep.dll)

$(BINDINGS)/Mana.cs: examples/bindings/mana.json $(NUGET)
	$(call say,GEN,$@) .ci/dotnet $(BUILD)/dotnet/tools/OnrepClasses.dll $< $@

$(BINDINGS)/ManaBot.exe: $(CSHARP)/ManaBot.cs $(BINDINGS)/Mana.cs
$(BINDINGS)/Tests.exe: $(wildcard tests/bindings/csharp/*.cs)
$(BINDINGS)/ManaBot.exe $(BINDINGS)/Tests.exe: $(BINDINGS)/Onrep.dll
	$(call say,MCS,$@) $(MCS) -r:System.Numerics -r:$(BINDINGS)/Onrep.dll -out:$@ $(filter %.cs,$^)
