"""pip installs the package outside the checkout, where it needs no variable, and 0.1.0's programs
run on it."""

import os
import shutil
import sys
import unittest
from pathlib import Path

from languages import snippet
from programs import BUILD, ENVIRONMENT, PYTHON, ROOT, attempt, first_release, run, scratch

PLAIN = {"PATH": os.environ["PATH"]}
LOADED = "import onrep; print(onrep.raw.library.library._name)"


class Package(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = self.enterContext(scratch())
        # Offline, the system's pip, setuptools and wheel stand in for those that pip would fetch.
        run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", self.folder)
        self.python = self.folder / "bin/python"

    def install_and_play(self, source: Path | str, **variables: str) -> None:
        run(self.python, "-m", "pip", "install", "--no-index", "--no-build-isolation",
            "--no-cache-dir", source, env=PLAIN | variables, cwd=self.folder, timeout=600)
        self.assertEqual(run(self.python, "-", text=snippet("python"), env={}, cwd=self.folder),
                         snippet("text"))
        loaded = run(self.python, "-c", LOADED, env={}, cwd=self.folder)
        self.assertTrue(Path(loaded).is_relative_to(self.folder.resolve()), loaded)

    def test_from_the_wheel(self) -> None:
        [wheel] = (BUILD / "bindings/wheel").glob("onrep-*-py3-none-*.whl")
        self.assertFalse(wheel.name.endswith("any.whl"))
        self.install_and_play(wheel)
        for name in ("LICENSE", "py.typed"):
            self.assertEqual(len(list(self.folder.rglob(f"site-packages/onrep/{name}"))), 1, name)

    def test_from_a_git_url(self) -> None:
        repository = self.folder / "repository"
        for part in ("lib", "include", "examples/bindings/python"):
            shutil.copytree(ROOT / part, repository / part)
        shutil.copy(ROOT / "LICENSE", repository)
        for words in ("init", "add .", "-c user.name=test -c user.email= commit -m test"):
            run("git", *words.split(), cwd=repository, env=PLAIN)
        # Without optimising, the library builds much sooner.
        self.install_and_play(f"git+{repository.as_uri()}#subdirectory=examples/bindings/python",
                              CMAKE_BUILD_TYPE="None")


class FirstRelease(unittest.TestCase):
    def test_its_tests_pass_with_the_folder_on_pythons_path(self) -> None:
        with first_release() as old:
            done = attempt(*PYTHON, "-m", "unittest", "test_python", "test_python_misuse",
                           cwd=old / "tests/bindings",
                           env=ENVIRONMENT | {"PYTHONWARNINGS": "error"})
        self.assertRegex(done.stderr, r"Ran [1-9]\d* tests.*\n\nOK\n$")
