"""A level: the actors that every machine places for itself."""

import ctypes
from typing import Any

from . import raw
from ._actor import Actor
from ._native import Error, attempt, describe, unsigned
from ._schema import Schema
from .raw import ResultCode


class Level:
    """Build the same one on each machine, and give it to World.load_level."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._placements: dict[int, tuple[type[Actor], dict[str, Any]]] = {}

    def place(self, key: int, python_class: type[Actor], /, **fields: object) -> None:
        """Adds an actor, by a number that no other of the level has."""
        if unsigned(key, "a key") in self._placements:
            raise Error(ResultCode.ERROR_ARGUMENT, f'level "{self.name}" has the key {key} already')
        self._placements[key] = (python_class, fields)

    def _describe(self, schema: Schema) -> raw.onrep_level_desc:
        placements = (raw.onrep_placement_desc * len(self._placements))()
        for index, (key, (python_class, fields)) in enumerate(self._placements.items()):
            class_id, state = schema._class_id(python_class), None
            if fields:
                declared = schema._classes[class_id]
                defaults = attempt(raw.onrep_schema_class, schema.pointer, class_id)[0].defaults
                start = ctypes.string_at(defaults, declared.state.size)
                state = ctypes.cast(declared.state_with(start, fields), ctypes.c_void_p)
            placements[index] = describe(raw.onrep_placement_desc, key=key, class_id=class_id,
                                         state=state)
        return describe(raw.onrep_level_desc, name=self.name, placements=placements,
                        placement_count=len(placements))
