"""The C# binding on Mono: its suite, 0.1.0's programs, and that it has all of the C API."""

import re
import shutil
import unittest
from pathlib import Path

from game import SCHEMA
from languages import API, layouts_in_c, layouts_of
from programs import BUILD, ENVIRONMENT, EXAMPLES, first_release, run, scratch

SUITE = ["mono", BUILD / "bindings/Tests.exe"]
SOURCES = EXAMPLES / "csharp/Onrep"
SOURCE = "".join(path.read_text() for path in SOURCES.rglob("*.cs") if path.parent.name != "Raw")
PASSED = r"[1-9]\d* tests passed\n$"
# Mono's own assemblies that the suite loads.
FRAMEWORK = """mscorlib System System.Core System.Numerics System.Xml System.Configuration
               System.Security Mono.Security""".split()

# The functions that only Raw has, by the reason.
UNWRAPPED = {
    "IL2CPP limits callbacks, so the layer polls, and a socket has Threads":
        "dispatch run_steps set_jobs",
    "C# objects hold what a game keeps": "user_of set_user peer_user_of set_peer_user world_user",
    "the collector moves a game's structs": "bind bind_field",
    "the layer lays out its classes itself, and ToJson describes a schema":
        "schema_class_count class_rpc struct_field get_int set_int get_real set_real get_bytes "
        "set_bytes get_count set_count",
    "the language has it: `is`, an enum's name, RandomNumberGenerator":
        "is_a result_name reason_name random_bytes",
    "a call for each actor costs little in C#": "copy_actors",
    "Transport does the same": "receive next_datagram",
    "the package has its own copy of the library": "version",
}
# These serve callbacks, or are C's own objects.
NOT_GIVEN = {"allocator", "context", "log_context", "loop", "user"}


class CSharp(unittest.TestCase):
    def test_the_suite(self) -> None:
        self.assertRegex(run(*SUITE), PASSED)

    def test_the_suite_passes_compiled_ahead_of_time_with_no_jit(self) -> None:
        framework = Path(shutil.which("mono")).resolve().parents[1] / "lib/mono/4.5"
        sources = [*(framework / f"{name}.dll" for name in FRAMEWORK),
                   BUILD / "bindings/Onrep.dll", BUILD / "bindings/Tests.exe"]
        with scratch() as folder:
            options = {"env": ENVIRONMENT | {"MONO_PATH": str(folder)}, "cwd": folder}
            for assembly in [shutil.copy(source, folder) for source in sources]:
                run("mono", "--aot=full", assembly, timeout=600, **options)
            self.assertRegex(run("mono", "--full-aot", "Tests.exe", **options), PASSED)

    def test_a_schema_with_every_type_has_the_hash_that_python_gives_it(self) -> None:
        self.assertEqual(int(run(*SUITE, "hash")), SCHEMA.hash)

    def test_layouts_are_the_c_compilers(self) -> None:
        self.assertEqual(layouts_of(*SUITE, "layouts"), layouts_in_c())

    def test_each_function_is_wrapped_or_listed_with_a_reason(self) -> None:
        wrapped = set(re.findall(r"\bRaw\.(onrep_\w+)", SOURCE))
        listed = {f"onrep_{name}" for names in UNWRAPPED.values() for name in names.split()}
        self.assertEqual({each["name"] for each in API["functions"]} - wrapped, listed,
                         f"wrap it in {SOURCES}, or list it here")

    def test_each_member_of_a_descriptor_can_be_given(self) -> None:
        members = {member["name"] for struct in API["structs"] for member in struct["members"]
                   if struct["name"].endswith("_desc")
                   and not member["type"]["base"].endswith("_fn")
                   and not member["name"].startswith("reserved")}
        self.assertEqual(members - set(re.findall(r"\b(\w+) = ", SOURCE)), NOT_GIVEN)

    def test_the_suite_of_0_1_0_passes_rebuilt_or_not(self) -> None:
        with first_release() as old:
            tests = sorted(old.glob("tests/bindings/csharp/*.cs"))
            # As its manual has it, which refers to no other assembly.
            run("mcs", "-warnaserror", f"-out:{old}/Rebuilt.exe", *tests, "-recurse:Onrep/*.cs",
                cwd=SOURCES.parent)
            run("mcs", "-target:library", "-out:Onrep.dll", "-recurse:Onrep/*.cs",
                cwd=old / "examples/bindings/csharp")
            run("mcs", "-r:examples/bindings/csharp/Onrep.dll", "-out:Kept.exe", *tests, cwd=old)
            self.assertRegex(run("mono", old / "Kept.exe"), PASSED)
            self.assertRegex(run("mono", old / "Rebuilt.exe", env=ENVIRONMENT | {"MONO_PATH": ""}),
                             PASSED)
