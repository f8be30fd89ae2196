"""Shows that the manual's checker finds each kind of fault, and passes what is right."""

import tempfile
import unittest
from pathlib import Path

import check

FILES = {
    "include/onrep/a.h": "// onrep_old\nstruct onrep_desc {\n int size;\n};\nvoid onrep_go(void);",
    "tests/docs/a.c": "int main(void) {\n    one();\n\n    two();\n    onrep_go();\n}\n",
    "tests/other/b.c": "elsewhere();\n",
    "docs/page.md": "# The `first` page\n```sh\n# A comment\n```\n",
    "docs/protocol.md": "A specification is not counted.",
}


class Checker(unittest.TestCase):
    def faults(self, readme):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in {**FILES, "README.md": readme}.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text)
            return list(check.check(Path(folder)))

    def test_what_is_right_passes(self):
        for readme in [
            "```c\none();\ntwo();\n```\n",
            "- item\n  ```c\n  one();\n  /* ... */\n  onrep_go();\n  ```\n",
            "[a](docs/page.md#the-first-page) [b](docs/) [c](https://example.com) `d[0](e)`",
            "`onrep_go`, `onrep_desc::size`",
        ]:
            with self.subTest(readme):
                self.assertEqual(self.faults(readme), [])

    def test_one_word_too_many_fails(self):
        room = check.MAX_WORDS - len(FILES["docs/page.md"].split())
        self.assertEqual(self.faults("word\n" * room), [])
        [fault] = self.faults("word\n" * (room + 1))
        self.assertIn(f"has {check.MAX_WORDS + 1} words", fault)

    def test_each_fault_is_named_with_its_line(self):
        for readme, words in [
            ("```c\nthree();\n```", "none has `three();`"),
            ("```C\nne();\n```", "none has `ne();`"),
            ("```c\nelsewhere();\n```", "none has `elsewhere();`"),
            ("```c\none();\nonrep_go();\n```", "in this order"),
            ("```c\ntwo();\n/* ... */\none();\n```", "in this order"),
            ("```\nonrep_go();\n```", "looks like C"),
            ("[a](docs/gone.md)", "no file"),
            ("![a](gone.png)", "no file"),
            ("[a](docs/page.md#a-comment)", "no heading"),
            ("`onrep_old`", "no onrep_old"),
            ("`ONREP_GO_`", "no ONREP_GO_"),
            ("`onrep_desc::colour`", "no onrep_desc::colour"),
        ]:
            with self.subTest(readme):
                [fault] = self.faults(f"Title\n{readme}\n")
                self.assertTrue(fault.startswith("README.md:2: "), fault)
                self.assertIn(words, fault)
