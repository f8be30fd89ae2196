"""Shows that `make docs` fails on each kind of public name that has no comment."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOP = "/// @file\n/// A header.\n\n"


class Reference(unittest.TestCase):
    def build(self, header):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "include/onrep").mkdir(parents=True)
            Path(folder, "include/onrep/a.h").write_text(header + "\n")
            command = [sys.executable, Path(__file__).resolve().with_name("reference.py"), "out"]
            return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    def test_a_documented_header_passes(self):
        self.assertEqual(self.build(TOP + "/// Kinds.\nenum e {\nA ///< One.\n};").returncode, 0)

    def test_each_bare_name_fails(self):
        for header, name in [
            (TOP + "ONREP_API int bare(void);", "bare"),
            (TOP + "#define BARE 1", "BARE"),
            (TOP + "typedef int bare;", "bare"),
            (TOP + "typedef struct bare {\nint a; ///< One.\n} bare;", "bare"),
            (TOP + "/// A struct.\ntypedef struct s {\nint bare;\n} s;", "bare"),
            (TOP + "enum bare {\nA ///< One.\n};", "bare"),
            (TOP + "/// Kinds.\nenum e {\nA, ///< One.\nBARE\n};", "BARE"),
            ("int bare(void);", "@file"),
        ]:
            with self.subTest(header):
                result = self.build(header)
                self.assertEqual(result.returncode, 1)
                self.assertIn(name, result.stderr)
