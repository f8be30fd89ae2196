"""api.json agrees with the C compiler."""

import re
import unittest

from languages import API, CC, HEADER, QUESTIONS, in_c
from programs import ROOT, TESTS, run


def described(bits):
    return [number for struct in API["structs"]
            for number in (struct[f"size{bits}"], *(m[f"offset{bits}"] for m in struct["members"]))]


def declare(c_type, name):
    return f"{'const ' * c_type['const']}{c_type['base']} {'*' * c_type['pointers']}{name}"


class Layouts(unittest.TestCase):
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
