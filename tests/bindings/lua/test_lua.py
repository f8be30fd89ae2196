"""Runs the Lua suite and the manual's program, and compares Lua with C and Python."""

import unittest

from game import SCHEMA
from languages import CC, layouts_in_c, layouts_of, snippet
from programs import BUILD, ENVIRONMENT, EXAMPLES, TESTS, attempt, first_release, run, scratch

SUITE = ["luajit", TESTS / "lua/main.lua"]


class Lua(unittest.TestCase):
    def test_the_suite(self):
        self.assertRegex(run(*SUITE), r"[1-9]\d* tests passed\n$")

    def test_the_suite_of_0_1_0_passes(self) -> None:
        with first_release() as old:
            output = run("luajit", "main.lua", cwd=old / "tests/bindings/lua",
                         env=ENVIRONMENT | {"LUA_PATH": f"{EXAMPLES}/lua/?.lua;./?.lua"})
        self.assertRegex(output, r"[1-9]\d* tests passed\n$")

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

    def test_it_can_be_required_again(self) -> None:
        self.assertEqual(run("luajit", TESTS / "lua/reload.lua"), "(1, 2, 3)\ttrue\n")

    def test_the_state_may_close_during_a_name_lookup(self) -> None:
        program = """
            local ffi, onrep = require("ffi"), require("onrep")
            local world = onrep.world(onrep.schema(onrep.class("a")), {mode = "client"})
            onrep.udp(world, {address = "slow.invalid:7777"})
            ffi.cdef("void await_lookup(void);")
            ffi.C.await_lookup()"""
        with scratch() as folder:
            run(*CC, "-D_DEFAULT_SOURCE", "-shared", "-fPIC", "-o", folder / "resolver.so",
                TESTS / "lua/slow_lookup.c")
            # Unlike the Makefile's, this one can be unloaded, as on macOS and Windows.
            run(*CC, "-shared", "-o", folder / "libonrep.so", "-Wl,--whole-archive",
                BUILD / "libonrep.a", "-Wl,--no-whole-archive",
                *run("pkg-config", "--libs", "libuv", "libsodium", "libxxhash").split(), "-lm")
            output = run("env", f"LD_PRELOAD={folder}/resolver.so",
                         f"ONREP_LIBRARY={folder}/libonrep.so", "luajit", "-e", program)
        self.assertEqual(output, "the lookup ends\n")

    def test_json_as_text_says_what_it_needs(self) -> None:
        done = attempt("luajit", "-e", """local onrep = require("onrep")
                                          package.path = ""
                                          onrep.classes("{}")""")
        self.assertRegex(done.stderr, r"command line\):3: .*needs the module dkjson")
