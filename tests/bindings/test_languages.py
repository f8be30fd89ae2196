"""Runs the suites of Lua and C#, and the manual's programs."""

import os
import re
import tempfile
import unittest

from game import SCHEMA
from programs import BUILD, CSHARP_TESTS, LUA_TESTS, PYTHON, ROOT, attempt, run


class Suites(unittest.TestCase):
    def test_lua(self):
        self.assertRegex(run(*LUA_TESTS), r"[1-9]\d* tests passed\n$")

    def test_csharp(self):
        self.assertRegex(run(*CSHARP_TESTS), r"[1-9]\d* tests passed\n$")

    def test_a_schema_with_every_type_has_one_hash_in_all_three(self):
        self.assertEqual(int(run(*LUA_TESTS, "hash")), SCHEMA.hash)
        self.assertEqual(int(run(*CSHARP_TESTS, "hash")), SCHEMA.hash)

    def test_the_library_is_found_by_its_system_name_or_the_error_says_what_to_do(self):
        for command in ([*PYTHON, "-c", "import onrep"], ["luajit", "-e", "require('onrep')"]):
            run("env", "-u", "ONREP_LIBRARY", *command)
            done = attempt("env", f"ONREP_LIBRARY={BUILD}/missing.so", *command)
            self.assertRegex(done.stderr, "missing.so.*set ONREP_LIBRARY")

    def test_python_tries_both_of_the_names_on_windows(self):
        for name in ("onrep.dll", "libonrep.dll"):
            with tempfile.TemporaryDirectory() as folder:
                os.symlink(os.environ["ONREP_LIBRARY"], f"{folder}/{name}")
                run("env", "-u", "ONREP_LIBRARY", f"LD_LIBRARY_PATH={folder}",
                    f"DYLD_LIBRARY_PATH={folder}", *PYTHON, "-c",
                    "import ctypes, sys; sys.platform = 'win32'; import onrep")


class Manual(unittest.TestCase):
    def snippet(self, language):
        [text] = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs/bindings.md").read_text(),
                            re.M | re.S)
        return text

    def test_python(self):
        self.assertEqual(run(*PYTHON, "-", text=self.snippet("python")), self.snippet("text"))

    def test_lua(self):
        self.assertEqual(run("luajit", "-", text=self.snippet("lua")), self.snippet("text"))

    def test_csharp(self):
        source = BUILD / "bindings/Manual.cs"
        source.write_text(self.snippet("csharp"))
        run("mcs", "-warnaserror", f"-r:{BUILD}/bindings/Onrep.dll", source)
        self.assertEqual(run("mono", source.with_suffix(".exe")), self.snippet("text"))
