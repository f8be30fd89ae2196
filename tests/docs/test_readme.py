"""The README's first snippet is the whole of readme.c, and prints what the README says."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class FirstSnippet(unittest.TestCase):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")

    def test_it_is_the_whole_program(self):
        first = re.findall(r"^```c\n(.*?)^```", self.readme, re.M | re.S)[0]
        self.assertEqual(first, (ROOT / "tests/docs/readme.c").read_text(encoding="utf-8"))

    def test_it_prints_what_the_readme_says(self):
        [promised] = re.findall(r"prints `(.*?)`", self.readme)
        printed = subprocess.check_output([os.environ["README_PROGRAM"]], text=True, timeout=60)
        self.assertEqual(printed, f"{promised}\n")
