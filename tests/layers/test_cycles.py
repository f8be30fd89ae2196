"""Runs .ci/cycles on tiny libraries, each with one fault."""
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

CYCLES = Path(__file__).resolve().parents[2] / ".ci/cycles"
TABLE = "| `lib/low` | |\n| `lib/left`, `lib/right` | |\n"


def calling(name: str, other: str) -> str:
    return f"void {other}(void);\nvoid {name}(void) {{ {other}(); }}\n"


def complaints(files: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as root:
        Path(root, "docs").mkdir()
        Path(root, "docs/architecture.md").write_text(TABLE)
        for name, text in files.items():
            path = Path(root, "lib", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        for path in Path(root).glob("lib/*/*.c"):
            compiler = shlex.split(os.environ.get("CC", "cc"))
            subprocess.run([*compiler, "-I..", "-c", path.name], cwd=path.parent, check=True)
        run = subprocess.run([CYCLES, "."], cwd=root, capture_output=True, text=True)
    assert run.returncode == (1 if run.stderr else 0)
    return run.stderr


class Cycles(unittest.TestCase):
    def test_one_way_passes(self) -> None:
        self.assertEqual(complaints({
            "low/a.h": "",
            "low/a.c": '#include "low/a.h"\nvoid a(void) {}\n',
            "low/b.c": '#include "low/a.h"\n' + calling("b", "a"),
            "left/c.c": calling("c", "b")}), "")

    def test_an_include_of_a_later_folder_fails(self) -> None:
        self.assertIn("lib/low/a includes left/b.h, against the order",
                      complaints({"low/a.h": '#include "left/b.h"\n', "left/b.h": ""}))

    def test_a_call_across_one_row_fails(self) -> None:
        self.assertIn("lib/right/a uses b of left/b.c, against the order",
                      complaints({"right/a.c": calling("a", "b"), "left/b.c": "void b(void) {}"}))

    def test_a_cycle_of_includes_and_calls_fails_and_names_each_step(self) -> None:
        said = complaints({"low/a.c": '#include "low/b.h"\nvoid a(void) {}\n',
                           "low/b.h": "",
                           "low/b.c": calling("b", "c"),
                           "low/c.c": calling("c", "a")})
        for step in ("a includes low/b.h", "b uses c of low/c.c", "c uses a of low/a.c"):
            self.assertIn(step, said)

    def test_a_folder_that_the_table_lacks_fails(self) -> None:
        self.assertIn("lib/new is not in the table", complaints({"new/a.h": ""}))


if __name__ == "__main__":
    unittest.main()
