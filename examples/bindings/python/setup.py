"""Puts the C library in the wheel: built by CMake, or else the file that ONREP_LIBRARY names."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent.joinpath("../../..").resolve()
if not (ROOT / "lib/CMakeLists.txt").exists():
    sys.exit("onrep's wheel is built within a whole checkout, with pip or `python -m build -w`")
VERSION = re.findall(r"#define ONREP_VERSION_\w+ (\d+)",
                     (ROOT / "include/onrep/version.h").read_text())
# The first that onrep/raw/library.py looks for.
LIBRARY = {"win32": "onrep.dll", "darwin": f"libonrep.{VERSION[0]}.dylib"}.get(
    sys.platform, f"libonrep.so.{VERSION[0]}")


def build_library(folder: Path) -> Path:
    if not shutil.which("cmake"):
        sys.exit("building onrep needs CMake, a C compiler, libuv, libsodium and xxHash")
    kind = os.environ.get("CMAKE_BUILD_TYPE", "Release")
    subprocess.run(["cmake", "-S", ROOT / "lib", "-B", folder, f"-DCMAKE_BUILD_TYPE={kind}",
                    "-DONREP_SHARED=ON", "-DONREP_INSTALL=OFF"], check=True)
    subprocess.run(["cmake", "--build", folder, "--config", kind, "--target", "onrep",
                    "--parallel", str(os.cpu_count() or 1)], check=True)
    return next(folder.rglob(f"*{LIBRARY}"))


class BuildLibrary(build_ext):
    def run(self) -> None:
        library = os.environ.get("ONREP_LIBRARY") or build_library(Path(self.build_temp))
        is_editable = self.inplace or getattr(self, "editable_mode", False)
        package = Path("." if is_editable else self.build_lib, "onrep")
        shutil.copyfile(library, package / "raw" / LIBRARY)
        shutil.copyfile(ROOT / "LICENSE", package / "LICENSE")


class NativeDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AnyPythonWheel(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        """ctypes ties the wheel to a platform, but to no version of Python."""
        return "py3", "none", super().get_tag()[2]


setup(version=".".join(VERSION), distclass=NativeDistribution,
      cmdclass={"build_ext": BuildLibrary, "bdist_wheel": AnyPythonWheel})
