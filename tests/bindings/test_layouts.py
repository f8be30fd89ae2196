"""api.json and each language agree with the C compiler."""

import ctypes
import json
import os
import re
import shlex
import unittest

from onrep import raw
from programs import BUILD, CSHARP_TESTS, LUA_TESTS, ROOT, TESTS, run

API = json.loads((ROOT / "include/onrep/api.json").read_text())
CC = [*shlex.split(os.environ["CC"]), "-std=c11", "-Werror", f"-I{ROOT}/include"]
HEADER = "#include <onrep/onrep.h>\n"

# A question is a struct and a member, for its offset, or a struct and "-", for its size.
QUESTIONS = [(struct["name"], name) for struct in API["structs"]
             for name in ("-", *(member["name"] for member in struct["members"]))]


def in_c(struct, member):
    return f"sizeof({struct})" if member == "-" else f"offsetof({struct}, {member})"


def described(bits):
    return [number for struct in API["structs"]
            for number in (struct[f"size{bits}"], *(m[f"offset{bits}"] for m in struct["members"]))]


def declare(c_type, name):
    return f"{'const ' * c_type['const']}{c_type['base']} {'*' * c_type['pointers']}{name}"


class Layouts(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        prints = "".join(f'printf("%zu\\n", {in_c(*each)});' for each in QUESTIONS)
        program = BUILD / "bindings/layouts"
        run(*CC, "-o", program, "-xc", "-",
            text=f"{HEADER}#include <stdio.h>\nint main(void) {{ {prints} }}\n")
        cls.truth = dict(zip(QUESTIONS, map(int, run(program).split()), strict=True))

    def compare(self, answers):
        self.assertEqual(dict(zip(QUESTIONS, map(int, answers), strict=True)), self.truth)

    def ask(self, *command):
        self.compare(run(*command, text="".join(f"{s} {m}\n" for s, m in QUESTIONS)).split())

    def test_python(self):
        self.compare(ctypes.sizeof(getattr(raw, struct)) if member == "-"
                     else getattr(getattr(raw, struct), member).offset
                     for struct, member in QUESTIONS)

    def test_lua(self):
        self.ask(*LUA_TESTS, "layouts")

    def test_csharp(self):
        self.ask(*CSHARP_TESTS, "layouts")

    def test_the_description_and_the_promised_offsets_hold_on_other_targets(self):
        targets = {"x86_64-linux-gnu": 64, "x86_64-windows-msvc": 64, "arm64-apple-macos": 64,
                   "i686-linux-gnu": 32, "i686-windows-msvc": 32, "armv7-linux-gnueabihf": 32}
        for target, bits in targets.items():
            with self.subTest(target):
                claims = "".join(f'_Static_assert({in_c(*each)} == {number}, "");\n'
                                 for each, number in zip(QUESTIONS, described(bits), strict=True))
                run("clang", f"--target={target}", "-ffreestanding", "-nostdlibinc",
                    "-fsyntax-only", f"-I{ROOT}/include", "-xc", "-",
                    text=(TESTS / "offsets.c").read_text() + claims)

    def test_described_types_and_values_are_the_compilers(self):
        lines = [HEADER]
        for each in API["functions"]:
            parameters = ", ".join(declare(p["type"], p["name"]) for p in each["parameters"])
            lines.append(f"{declare(each['returns'], each['name'])}({parameters or 'void'});")
        for each in API["constants"] + [v for enum in API["enums"] for v in enum["values"]]:
            if isinstance(each["value"], int):
                lines.append(f'_Static_assert({each["name"]} == {each["value"]}, "");')
        run(*CC, "-fsyntax-only", "-xc", "-", text="\n".join(lines))

    def test_every_function_is_described(self):
        declared = re.findall(r"\b(onrep_\w+)\(", run(*CC, "-E", "-P", "-xc", "-", text=HEADER))
        self.assertCountEqual([each["name"] for each in API["functions"]], declared)
