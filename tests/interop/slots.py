"""What a client keeps for one actor. Written from "State" in docs/messages.md alone."""

from typing import Optional

from bits import Bits
from blobs import Collection, read_blob, read_edits, read_lanes, trimmed
from values import Field, Json, Lanes, Struct

MOTION = {"ONREP_INTERPOLATE", "ONREP_PREDICTED", "ONREP_OWNER_WRITTEN"}


class Class:
    def __init__(self, desc: Json) -> None:
        self.flags: list[str] = desc.get("flags", [])
        self.fields = [Field(field) for field in desc["state"]["fields"]]
        self.inline = Struct([field for field in self.fields if not field.is_blob])
        self.has_motion = any(MOTION.intersection(field.flags) for field in self.fields)

    def fields_with(self, condition: str) -> list[str]:
        return [field.name for field in self.fields if field.condition == condition]


class Slot:
    def __init__(self, kind: Class, handle: int) -> None:
        self.kind, self.handle = kind, handle
        self.owner = self.parent = self.anchor_tick = 0
        self.is_in_group = self.is_out_of_sight = False
        self.fields_off: list[str] = []
        self.history = {0: [lane for field in kind.inline.fields for lane in field.default()]}
        self.collections: dict[Field, Collection] = {
            field: {} for field in kind.fields if field.is_collection}
        self.blobs = {field: trimmed(field.default()) for field in kind.fields
                      if field.is_blob and not field.is_collection}

    @property
    def newest_tick(self) -> int:
        return max(self.history)

    def lanes_at(self, tick: int) -> Optional[Lanes]:
        if tick not in self.history:
            tick = max((entry for entry in self.history if entry < tick), default=-1)
        return self.history.get(tick)

    def state_at(self, tick: int) -> Json:
        """`tick` is that of an entry."""
        state = self.kind.inline.value(self.history[tick])
        for field, lanes in self.blobs.items():
            state[field.name] = field.value(lanes)
        for field, elements in self.collections.items():
            state[field.name] = [field.value(elements[key]) for key in sorted(elements)]
        return state

    def read_absolute(self, bits: Bits) -> Lanes:
        inline, lanes = self.kind.inline, []
        for field, kept in zip(inline.fields, inline.cut(self.history[self.newest_tick])):
            lanes += read_lanes(bits, field.shape) if bits.get(1) else kept
        return lanes

    def read_blobs(self, bits: Bits, is_streamed: bool) -> None:
        for field in self.kind.fields:
            if not field.is_blob or field.is_streamed != is_streamed or not bits.get(1):
                continue
            if field.is_collection:
                read_edits(bits, field, self.collections[field])
            else:
                self.blobs[field] = read_blob(bits, field, self.blobs[field])

    def read_anchor(self, bits: Bits, tick: int) -> None:
        """Reads the end of a SPAWN or an ANCHOR, from its standing on."""
        self.owner, self.parent = bits.get_handle(), bits.get_handle()
        if self.parent:
            bits.get(1)  # whether it has an owner of its own
        self.is_in_group = bool(self.kind.fields_with("ONREP_COND_GROUP") and bits.get(1))
        self.fields_off = [name for name in self.kind.fields_with("ONREP_COND_CUSTOM")
                           if bits.get(1)]
        self.history = {tick: self.read_absolute(bits)}
        self.read_blobs(bits, is_streamed=False)
        self.anchor_tick, self.is_out_of_sight = tick, False
