"""Games outside the checkout take the C# binding from its package, and from a clone."""

import json
import os
import shutil
import unittest
import zipfile
from pathlib import Path

from languages import snippet
from programs import BUILD, EXAMPLES, ROOT, TESTS, attempt, run, scratch

DOTNET = ROOT / ".ci/dotnet"
WRITER = [DOTNET, BUILD / "dotnet/tools/OnrepClasses.dll"]
[*_, PACKAGE] = sorted(BUILD.glob("nuget/Onrep.*.nupkg"), key=os.path.getmtime)
VERSION = PACKAGE.stem.removeprefix("Onrep.")
FROM_PACKAGE = f'<ItemGroup><PackageReference Include="Onrep" Version="{VERSION}" /></ItemGroup>'
MANA = EXAMPLES / "mana.json"
# Nothing here says where the library is.
BARE = {name: value for name, value in os.environ.items()
        if name in ("PATH", "HOME", "XDG_CACHE_HOME") or name.startswith("CCACHE_")}


def portable(value: object) -> object:
    """Drops the names of structs, which do not travel."""
    if isinstance(value, list):
        return [portable(each) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: portable(each) for key, each in value.items()
            if not (key == "name" and "fields" in value)}


class Games(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = self.enterContext(scratch())
        self.game = self.folder / "game"
        self.game.mkdir()
        (self.folder / "nuget.config").write_text(f"""<configuration>
            <packageSources><clear /><add key="here" value="{PACKAGE.parent}" /></packageSources>
            <config><add key="globalPackagesFolder" value="packages" /></config>
            </configuration>""")

    def build(self, properties: str, items: str, **variables: str) -> Path:
        (self.game / "Game.csproj").write_text(f"""<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
            <OutputType>Exe</OutputType><UseAppHost>false</UseAppHost>
            <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
            <RunAnalyzers>false</RunAnalyzers>{properties}
            </PropertyGroup>{items}</Project>""")
        run(DOTNET, "build", "-c", "Release", "-m:1", "-warnaserror", "-o", "out", cwd=self.game,
            env=BARE | variables, timeout=900)
        return self.game / "out/Game.dll"

    def test_the_suite_passes_on_dotnet_with_and_without_dynamic_code(self) -> None:
        for source in TESTS.glob("csharp/*.cs"):
            shutil.copy(source, self.game)
        suite = self.build("", FROM_PACKAGE)
        self.assertRegex(run(DOTNET, suite, env=BARE), r"[1-9]\d* tests passed\n$")
        self.assertEqual(run(DOTNET, suite, "json", env=BARE),
                         run("mono", BUILD / "bindings/Tests.exe", "json"))

        # The switch that PublishAot sets, under which the runtime generates no code of its own.
        settings = suite.with_suffix(".runtimeconfig.json")
        options = json.loads(settings.read_text())
        options["runtimeOptions"].setdefault("configProperties", {})[
            "System.Runtime.CompilerServices.RuntimeFeature.IsDynamicCodeSupported"] = False
        settings.write_text(json.dumps(options))
        self.assertRegex(run(DOTNET, suite, env=BARE), r"[1-9]\d* tests passed\n$")

    def test_the_manuals_game_and_classes_from_json_have_no_warning_under_nullable(self) -> None:
        awkward = run("mono", BUILD / "bindings/Tests.exe", "json")
        # As an editor on Windows saves it.
        (self.game / "awkward.json").write_text(awkward, encoding="utf-8-sig", newline="\r\n")
        (self.game / "Manual.cs").write_text(snippet("csharp"))
        shutil.copy(EXAMPLES / "csharp/ManaBot.cs", self.game)
        (self.game / "Both.cs").write_text("""static class Both {
            static void Main(string[] arguments) {
                if (arguments.Length == 0) Hero.Main();
                else System.Console.Write((arguments[0] == "mana" ? ManaSchema.Create()
                                           : Odd.Names.AwkwardSchema.Create()).ToJson());
            }}""")
        game = self.build("<Nullable>enable</Nullable><StartupObject>Both</StartupObject>", f"""
            {FROM_PACKAGE}<ItemGroup><OnrepSchema Include="{MANA}" />
            <OnrepSchema Include="awkward.json" Namespace="Odd.Names" /></ItemGroup>""")
        self.assertEqual(run(DOTNET, game, env=BARE), snippet("text"))
        written = json.loads(run(DOTNET, game, "awkward", env=BARE))
        self.assertEqual(portable(written), portable(json.loads(awkward)))
        self.assertEqual(json.loads(run(DOTNET, game, "mana", env=BARE))["hash"],
                         json.loads(MANA.read_text())["hash"])
        # Mono's compiler takes the same classes.
        run("mcs", "-langversion:7", "-warnaserror", "-target:library", "-r:System.Numerics",
            f"-r:{BUILD}/bindings/Onrep.dll", *self.game.glob("obj/**/awkward.onrep.cs"))

    def test_a_project_reference_into_a_clone_builds_the_library(self) -> None:
        clone = self.folder / "onrep"
        run("git", "clone", "-q", ROOT, clone)
        # With what is not committed yet.
        shutil.rmtree(clone / "examples/bindings/csharp")
        shutil.copytree(EXAMPLES / "csharp", clone / "examples/bindings/csharp")
        (self.game / "Manual.cs").write_text(snippet("csharp"))
        game = self.build("<Nullable>enable</Nullable>", f"""<ItemGroup>
            <ProjectReference Include="../onrep/examples/bindings/csharp/Onrep.csproj" />
            <OnrepSchema Include="{MANA}" /></ItemGroup>
            <Import Project="../onrep/examples/bindings/csharp/Onrep.targets" />""", CFLAGS="-O0")
        shutil.rmtree(clone)
        self.assertEqual(run(DOTNET, game, env=BARE), snippet("text"))

    def test_mono_runs_the_manuals_game_from_the_package(self) -> None:
        with zipfile.ZipFile(PACKAGE) as package:
            for name in package.namelist():
                if name.startswith(("lib/net472/", "runtimes/")):
                    (self.game / Path(name).name).write_bytes(package.read(name))
        (self.game / "Manual.cs").write_text(snippet("csharp"))
        run("mcs", "-warnaserror", "-r:Onrep.dll", "Manual.cs", cwd=self.game, env=BARE)
        self.assertEqual(run("mono", self.game / "Manual.exe", env=BARE), snippet("text"))

    def test_the_class_writer_says_what_is_wrong_with_a_file(self) -> None:
        mana = MANA.read_text()
        causes = {
            mana[:200]: "LineNumber", "{}": "not a schema", "[]": "Object",
            mana.replace('"format": 1', '"format": 2'): "format is not 1",
            mana.replace("ONREP_VEC3", "ONREP_VEC9"): "ONREP_VEC9 is unknown",
            mana.replace('"type"', '"tipe"'): 'no "type" in {"name": ',
            mana.replace('"min": -12', '"min": "1); //"'): "is no number",
        }
        for text, cause in causes.items():
            (self.game / "bad.json").write_text(text)
            done = attempt(*WRITER, "bad.json", "bad.cs", cwd=self.game)
            self.assertRegex(done.stderr, "^bad.json: error: ")
            self.assertIn(cause, done.stderr)
            self.assertFalse((self.game / "bad.cs").exists())
