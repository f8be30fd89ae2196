"""Where things are, and how to run a program in each language against this checkout."""

import contextlib
import os
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"])
EXAMPLES = ROOT / "examples/bindings"
TESTS = ROOT / "tests/bindings"
PYTHON = [sys.executable, "-B"]
FIRST_COMMIT = "c652165"  # 0.1.0

ENVIRONMENT = os.environ | {
    "PYTHONPATH": f"{EXAMPLES}/python:{EXAMPLES}",
    "LUA_PATH": f"{EXAMPLES}/lua/?.lua;{TESTS}/lua/?.lua;;",
    "MONO_PATH": str(BUILD / "bindings"),
    "LD_LIBRARY_PATH": str(BUILD),
    "DYLD_LIBRARY_PATH": str(BUILD),
    # So that glibc spoils freed memory, and a use of it shows.
    "MALLOC_PERTURB_": "165",
}


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """Gives an empty folder outside the checkout, and removes it afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def attempt(*command, text: str = "", **options) -> subprocess.CompletedProcess[str]:
    """Runs a program on `text`. The options are subprocess.run's, such as env and cwd."""
    return subprocess.run(command, input=text, text=True, capture_output=True,
                          **{"env": ENVIRONMENT, "timeout": 120} | options)


def run(*command, text: str = "", **options) -> str:
    """Returns the output of a program that must succeed."""
    done = attempt(*command, text=text, **options)
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def first_release() -> Iterator[Path]:
    """Gives a folder with the headers, the bindings, their tests and the manual of 0.1.0."""
    if attempt("git", "-C", ROOT, "cat-file", "-e", FIRST_COMMIT).returncode:
        raise unittest.SkipTest("this copy lacks the history that holds 0.1.0")
    with scratch() as folder:
        run("git", "-C", ROOT, "archive", "-o", folder / "old.tar", FIRST_COMMIT,
            "include", "examples/bindings", "tests/bindings", "docs")
        run("tar", "-xf", "old.tar", cwd=folder)
        yield folder
