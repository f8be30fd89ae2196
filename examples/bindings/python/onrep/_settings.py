"""Turns the keywords of a World into its descriptor."""

import ctypes
from enum import Enum
from typing import Any

from . import raw
from ._keys import key_bytes
from ._native import Error, address_of, describe
from .raw import Axes, KeyKind, Mode, ResultCode, WorldFlag

KEYS = {"secret_key": KeyKind.SERVER_SECRET, "pinned_key": KeyKind.SERVER_PUBLIC,
        "issuer_key": KeyKind.ISSUER_PUBLIC}
ENUMS = {"mode": Mode, "flags": WorldFlag, "axes": Axes}
SETTINGS = {"password", "ticket", *KEYS} | {
    name for name, kind, *_ in raw.onrep_world_desc._fields_
    if kind in (ctypes.c_uint32, ctypes.c_uint64, ctypes.c_double)
    and name not in ("size", "ticket_size") and not name.startswith("reserved")}


def _member(name: str, value: Any) -> Any:
    if name not in SETTINGS:
        raise Error(ResultCode.ERROR_ARGUMENT, f"{name} is no setting of a world")
    if name in KEYS and value is not None:
        return address_of(key_bytes(value, KEYS[name], name))
    if name == "ticket" and value is not None:
        if not isinstance(value, bytes):
            raise Error(ResultCode.ERROR_ARGUMENT, "ticket must be bytes")
        return address_of(value)
    is_librarys = isinstance(value, Enum) and type(value) in vars(raw).values()
    if name in ENUMS and is_librarys and not isinstance(value, ENUMS[name]):
        raise Error(ResultCode.ERROR_ARGUMENT,
                    f"{name} takes a {ENUMS[name].__name__}, not {value!r}")
    return value


def describe_settings(settings: dict[str, Any]) -> raw.onrep_world_desc:
    members = {name: _member(name, value) for name, value in settings.items()}
    return describe(raw.onrep_world_desc, ticket_size=len(settings["ticket"] or b""), **members)
