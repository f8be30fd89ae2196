"""Runs the C# suite and the manual's program, and compares C# with C and Python."""

import unittest

from game import SCHEMA
from languages import layouts_in_c, layouts_of, snippet
from programs import BUILD, run

SUITE = ["mono", BUILD / "bindings/Tests.exe"]


class CSharp(unittest.TestCase):
    def test_the_suite(self):
        self.assertRegex(run(*SUITE), r"[1-9]\d* tests passed\n$")

    def test_a_schema_with_every_type_has_the_hash_that_python_gives_it(self):
        self.assertEqual(int(run(*SUITE, "hash")), SCHEMA.hash)

    def test_layouts_are_the_c_compilers(self):
        self.assertEqual(layouts_of(*SUITE, "layouts"), layouts_in_c())

    def test_the_manuals_program(self):
        source = BUILD / "bindings/Manual.cs"
        source.write_text(snippet("csharp"))
        run("mcs", "-warnaserror", f"-r:{BUILD}/bindings/Onrep.dll", source)
        self.assertEqual(run("mono", source.with_suffix(".exe")), snippet("text"))
