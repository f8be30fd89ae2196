"""The package finds its library, agrees with C on layouts, and runs the manual's program."""

import ctypes
import os
import unittest

from languages import QUESTIONS, by_question, layouts_in_c, snippet
from onrep import raw
from programs import BUILD, PYTHON, attempt, run, scratch


class Loading(unittest.TestCase):
    def test_layouts_are_the_c_compilers(self):
        answers = [ctypes.sizeof(getattr(raw, struct)) if member == "-"
                   else getattr(getattr(raw, struct), member).offset
                   for struct, member in QUESTIONS]
        self.assertEqual(by_question(answers), layouts_in_c())

    def test_the_library_is_found_by_its_system_name_or_the_error_says_what_to_do(self):
        command = [*PYTHON, "-c", "import onrep"]
        run("env", "-u", "ONREP_LIBRARY", *command)
        done = attempt("env", f"ONREP_LIBRARY={BUILD}/missing.so", *command)
        self.assertRegex(done.stderr, "missing.so.*set ONREP_LIBRARY")

    def test_both_of_the_names_on_windows_are_tried(self):
        for name in ("onrep.dll", "libonrep.dll"):
            with scratch() as folder:
                os.symlink(os.environ["ONREP_LIBRARY"], folder / name)
                run("env", "-u", "ONREP_LIBRARY", f"LD_LIBRARY_PATH={folder}",
                    f"DYLD_LIBRARY_PATH={folder}", *PYTHON, "-c",
                    "import ctypes, sys; sys.platform = 'win32'; import onrep")

    def test_the_manuals_program(self):
        self.assertEqual(run(*PYTHON, "-", text=snippet("python")), snippet("text"))
