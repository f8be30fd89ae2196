"""Loads the shared library: that which ONREP_LIBRARY names, the wheel's own, or the system's."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any

from .constants import VERSION_MAJOR

# MSVC and MinGW name it differently.
SYSTEM_NAMES = {"win32": ["onrep.dll", "libonrep.dll"],
                "darwin": [f"libonrep.{VERSION_MAJOR}.dylib"]}.get(
                    sys.platform, [f"libonrep.so.{VERSION_MAJOR}"])


def load() -> ctypes.CDLL:
    chosen = os.environ.get("ONREP_LIBRARY")
    carried = [str(path) for name in SYSTEM_NAMES
               if (path := Path(__file__).resolve().with_name(name)).exists()]
    failures = []
    for name in [chosen] if chosen else carried or SYSTEM_NAMES:
        try:
            return ctypes.CDLL(name)
        except OSError as error:
            failures.append(str(error))
    wanted = "libuv, libsodium and xxHash" if carried and not chosen else "onrep"
    raise ImportError(f"{'; '.join(failures)}; install {wanted}, or set ONREP_LIBRARY to a file "
                      "of onrep's shared library")


library = load()


def bind(symbol: str, result: Any, /, **parameters: Any) -> Any:
    function = library[symbol]
    function.restype = result
    function.argtypes = list(parameters.values())
    return function
