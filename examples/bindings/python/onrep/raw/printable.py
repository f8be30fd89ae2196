"""A struct that shows its numbers when it is printed."""

import ctypes


class Printable(ctypes.Structure):
    def __repr__(self) -> str:
        shown = [f"{name}={getattr(self, name)}" for name in type(self).__annotations__
                 if name != "size"]
        return f"{type(self).__name__}({', '.join(shown)})"
