"""Where things are, and how to run a program in each language against this checkout."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["BUILD"])
EXAMPLES = ROOT / "examples/bindings"
TESTS = ROOT / "tests/bindings"
PYTHON = [sys.executable, "-B"]
LUA_TESTS = ["luajit", TESTS / "lua/main.lua"]
CSHARP_TESTS = ["mono", BUILD / "bindings/Tests.exe"]

ENVIRONMENT = os.environ | {
    "PYTHONPATH": f"{EXAMPLES}/python:{EXAMPLES}",
    "LUA_PATH": f"{EXAMPLES}/lua/?.lua;{TESTS}/lua/?.lua",
    "MONO_PATH": str(BUILD / "bindings"),
    "LD_LIBRARY_PATH": str(BUILD),
    "DYLD_LIBRARY_PATH": str(BUILD),
    # So that glibc spoils freed memory, and a use of it shows.
    "MALLOC_PERTURB_": "165",
}


def attempt(*command, text=""):
    return subprocess.run(command, env=ENVIRONMENT, input=text, text=True, capture_output=True,
                          timeout=120)


def run(*command, text=""):
    """Returns the output of a program that must succeed."""
    done = attempt(*command, text=text)
    if done.returncode:
        raise AssertionError(f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout
