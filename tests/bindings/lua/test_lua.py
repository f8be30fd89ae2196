"""Runs the Lua suite and the manual's program, and compares Lua with C and Python."""

import unittest

from game import SCHEMA
from languages import layouts_in_c, layouts_of, snippet
from programs import BUILD, TESTS, attempt, run

SUITE = ["luajit", TESTS / "lua/main.lua"]


class Lua(unittest.TestCase):
    def test_the_suite(self):
        self.assertRegex(run(*SUITE), r"[1-9]\d* tests passed\n$")

    def test_a_schema_with_every_type_has_the_hash_that_python_gives_it(self):
        self.assertEqual(int(run(*SUITE, "hash")), SCHEMA.hash)

    def test_layouts_are_the_c_compilers(self):
        self.assertEqual(layouts_of(*SUITE, "layouts"), layouts_in_c())

    def test_the_library_is_found_by_its_system_name_or_the_error_says_what_to_do(self):
        command = ["luajit", "-e", "require('onrep')"]
        run("env", "-u", "ONREP_LIBRARY", *command)
        done = attempt("env", f"ONREP_LIBRARY={BUILD}/missing.so", *command)
        self.assertRegex(done.stderr, "missing.so.*set ONREP_LIBRARY")

    def test_the_manuals_program(self):
        self.assertEqual(run("luajit", "-", text=snippet("lua")), snippet("text"))
