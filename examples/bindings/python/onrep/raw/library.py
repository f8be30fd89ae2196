"""Loads the shared library: the file that ONREP_LIBRARY names, or else the system's."""

import ctypes
import os
import sys
from typing import Any

from .constants import VERSION_MAJOR

# MSVC and MinGW name it differently.
SYSTEM_NAMES = {"win32": ["onrep.dll", "libonrep.dll"],
                "darwin": [f"libonrep.{VERSION_MAJOR}.dylib"]}.get(
                    sys.platform, [f"libonrep.so.{VERSION_MAJOR}"])


def load() -> ctypes.CDLL:
    chosen = os.environ.get("ONREP_LIBRARY")
    failures = []
    for name in [chosen] if chosen else SYSTEM_NAMES:
        try:
            return ctypes.CDLL(name)
        except OSError as error:
            failures.append(str(error))
    raise ImportError(f"{'; '.join(failures)}; install onrep, or set ONREP_LIBRARY to its file")


library = load()


def bind(symbol: str, result: Any, /, **parameters: Any) -> Any:
    function = library[symbol]
    function.restype = result
    function.argtypes = list(parameters.values())
    return function
