"""The generator reads what the headers say, and refuses clearly what it cannot."""

import json
import shutil
import tempfile
import unittest
from pathlib import Path

from programs import PYTHON, ROOT, attempt

REFUSALS = {
    "ONREP_API void onrep_x(int count);": "onrep_x, parameter count: int is not a type of fixed",
    "ONREP_API bool onrep_x(void);": "bool is not a type of fixed width",
    "ONREP_API void onrep_x(uint32_t);": "extra.h:2: onrep_x: cannot read `uint32_t`",
    "ONREP_API void onrep_x(const char *format, ...);": "cannot read `...`",
    "ONREP_API onrep_address onrep_x(void);": "onrep_address is passed or nested by value",
    "ONREP_API void other(void);": "other lacks the prefix",
    "void onrep_x(void);": "extra.h:2: cannot read `void onrep_x(void);`",
    "static inline int32_t onrep_x(void) { return 1; }": "extra.h:2: cannot read `static inline",
    "typedef union onrep_x { float a; } onrep_x;": "cannot read `typedef union",
    "typedef struct onrep_x {\n uint32_t a : 1;\n} onrep_x;": "extra.h:3: cannot read `uint32_t a",
    "typedef struct onrep_x { float a, b; } onrep_x;": "cannot read `float a, b;`",
    "typedef struct onrep_x { float a; double b; } onrep_x;": "padding before b on 64-bit",
    "typedef struct onrep_x { void *a; double b; } onrep_x;": "padding before b on 32-bit",
    "typedef struct onrep_x { double a; float b; } onrep_x;": "padding at its end",
    "enum onrep_x { ONREP_A, ONREP_B };": "cannot read `ONREP_A, ONREP_B`",
    "#define ONREP_X sizeof(float)": "cannot read `sizeof(float)` as an integer",
    "#ifdef _WIN32\nONREP_API void onrep_x(void);\n#endif": "onrep_x is declared under #if",
    "ONREP_API void onrep_x(uint32_t kind);": "onrep_x, parameter kind: its comment names no enum",
    "enum onrep_x { ONREP_A = 1 };": "no comment says what holds an onrep_x",
    "ONREP_API void onrep_x(void *blob);": "parameter blob: it has no length, and its name",
    "ONREP_API void onrep_x(uint8_t *key);": "parameter key: it has no length, and its comment",
    "ONREP_API const char *onrep_x(void);": "does not say whether it may return NULL",
    "/// NULL is fine.\nONREP_API void onrep_x(const char *a);": 'may be NULL in "NULL is fine."',
    "typedef struct onrep_x { const char *a; } onrep_x;": "member a: its comment does not say",
}


class Generator(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "include", self.root / "include")
        self.offsets = self.root / "tests/bindings/offsets.c"
        self.offsets.parent.mkdir(parents=True)
        shutil.copy(ROOT / "tests/bindings/offsets.c", self.offsets)

    def generate(self, *options):
        return attempt(*PYTHON, "-m", "generator", self.root, *options)

    def add_header(self, text):
        (self.root / "include/onrep/extra.h").write_text(f"#ifndef EXTRA\n{text}\n#endif\n")

    def edit(self, header, old, new):
        path = self.root / "include/onrep" / header
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def test_what_it_cannot_read_is_refused_with_its_place(self):
        for header in (self.root / "include/onrep").glob("*.h"):
            if header.name not in ("base.h", "transport.h"):
                header.unlink()
        for text, message in REFUSALS.items():
            with self.subTest(text):
                self.add_header(text)
                done = self.generate()
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertIn(message, done.stderr)

    def test_a_new_function_makes_every_language_stale_and_is_described(self):
        self.assertEqual(self.generate().returncode, 0)
        self.assertEqual(self.generate("--check").returncode, 0)
        self.add_header("/// One; {two}.\n/// Never NULL.\n"
                        "ONREP_API const char *onrep_x(onrep_world *world,\n uint32_t lambda);")
        done = self.generate("--check")
        self.assertEqual(done.returncode, 1)
        for name in ("api.json", "functions.py", "declarations.lua", "Functions.cs"):
            self.assertIn(f"{name} is stale", done.stderr)

        self.generate()
        api = json.loads((self.root / "include/onrep/api.json").read_text())
        self.assertIn({
            "name": "onrep_x", "header": "extra.h", "doc": "One; {two}. Never NULL.",
            "returns": {"base": "char", "const": True, "pointers": 1, "target": "text",
                        "nullable": False},
            "parameters": [
                {"name": "world", "type": {"base": "onrep_world", "const": False, "pointers": 1,
                                           "target": "opaque", "nullable": False}},
                {"name": "lambda", "type": {"base": "uint32_t", "const": False, "pointers": 0}}],
        }, api["functions"])

    def test_an_appended_member_only_adds_an_assertion(self):
        before = self.offsets.read_text()
        self.edit("transport.h", "} onrep_address;", "uint8_t extra[8];\n} onrep_address;")
        self.assertEqual(self.generate().returncode, 0)
        self.assertEqual(self.offsets.read_text(),
                         before + "MEMBER(onrep_address, extra, 32, 8, 32, 8);\n")

    def test_swapped_members_stop_both_the_generator_and_the_compiler(self):
        before = self.offsets.read_text()
        for old, new in (("delay;", "spare;"), ("jitter;", "delay;"), ("spare;", "jitter;")):
            self.edit("simulator.h", f"double {old}", f"double {new}")
        done = self.generate()
        self.assertEqual(done.returncode, 1)
        self.assertIn("MEMBER(onrep_faults, delay,", done.stderr)
        self.assertEqual(self.offsets.read_text(), before)
        done = attempt("clang", "-fsyntax-only", f"-I{self.root}/include", self.offsets)
        self.assertIn("delay has moved", done.stderr)

    def test_a_changed_enum_value_is_refused(self):
        self.edit("actor.h", "ONREP_ROLE_SIMULATED = 3", "ONREP_ROLE_SIMULATED = 4")
        self.assertIn("VALUE(ONREP_ROLE_SIMULATED, 3)", self.generate().stderr)
