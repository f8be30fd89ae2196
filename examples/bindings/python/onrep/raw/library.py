"""Loads the shared library: the file that ONREP_LIBRARY names, or else the system's."""

import ctypes
import os
import sys
from typing import Any

from .constants import VERSION_MAJOR

SYSTEM_NAME = {"win32": "onrep.dll", "darwin": f"libonrep.{VERSION_MAJOR}.dylib"}.get(
    sys.platform, f"libonrep.so.{VERSION_MAJOR}")

try:
    library = ctypes.CDLL(os.environ.get("ONREP_LIBRARY") or SYSTEM_NAME)
except OSError as error:
    raise ImportError(f"{error}; install onrep, or set ONREP_LIBRARY to its file") from error


def bind(symbol: str, result: Any, /, **parameters: Any) -> Any:
    function = library[symbol]
    function.restype = result
    function.argtypes = list(parameters.values())
    return function
