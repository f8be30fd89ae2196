"""An enum that also holds the values which a later library adds."""

from enum import IntEnum


class Choice(IntEnum):
    @classmethod
    def _missing_(cls, value: object) -> "Choice | None":
        if not isinstance(value, int):
            return None
        unknown = int.__new__(cls, value)
        unknown._name_, unknown._value_ = f"UNKNOWN_{value}", value
        return unknown
