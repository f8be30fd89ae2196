"""Recording a match, playing it back, and looking at the start of a save or a recording."""

import ctypes
from typing import NamedTuple

from . import raw
from ._native import Error, attempt, bytes_of, c_text, copy_of, describe, need, unsigned
from ._peer import Peer
from ._threads import all_exclusive, holding
from ._world import World
from .raw import FileKind, PartKind, ResultCode


class Part(NamedTuple):
    kind: PartKind
    tick: int
    data: bytes


class Marker(NamedTuple):
    tick: int
    text: str


class FileInfo(NamedTuple):
    kind: FileKind
    tick: int
    tick_rate: int
    version: int
    #: The name of its level, or "".
    level: str
    #: For Schema.from_bytes.
    schema: bytes


def peek_file(data: bytes) -> FileInfo:
    """Reads the start of a save or a recording."""
    data, info = bytes_of(data, "a file"), describe(raw.onrep_file_info)
    attempt(raw.onrep_peek_file, data, len(data), info)
    return FileInfo(FileKind(info.kind), info.tick, info.tick_rate, info.version,
                    info.level.decode(errors="replace"),
                    data[info.schema_offset:info.schema_offset + info.schema_size])


@all_exclusive
class Recording:
    """Records a world from now on: on a server all of it, or what `peer` may see."""

    def __init__(self, world: World, peer: Peer | None = None, *,
                 keyframe_interval: float = 0) -> None:
        self.world, self._world_lock = need(World, world), world._world_lock
        desc = describe(raw.onrep_recording_desc, peer=Peer._handle_in(peer, world),
                        keyframe_interval=keyframe_interval)
        with holding(self._world_lock):
            self._number: int = world._need(raw.onrep_start_recording, desc)

    def _own_number(self) -> int:
        if not self._number:
            raise Error(ResultCode.ERROR_STATE, "the recording has been stopped")
        return self._number

    def parts(self) -> list[Part]:
        """Takes the parts that wait. The recording is their data, one after another."""
        parts = []
        while found := raw.onrep_next_part(self.world.pointer, self._own_number()):
            part = found.contents
            parts.append(Part(PartKind(part.kind), part.tick,
                              ctypes.string_at(part.data, part.data_size)))
        return parts

    def add_marker(self, text: str) -> None:
        self.world._do(raw.onrep_add_marker, self._own_number(), c_text(text))

    def stop(self) -> list[Part]:
        """Ends it, and returns the parts that were not taken yet."""
        parts = self.parts()
        self.world._do(raw.onrep_stop_recording, self._number)
        self._number = 0
        return parts


@all_exclusive
class Playback:
    """Plays a recording in a client world that has never connected, as its set_time moves on."""

    def __init__(self, world: World, data: bytes = b"") -> None:
        self.world, self._world_lock = need(World, world), world._world_lock
        if data:
            self.feed(data)

    def feed(self, data: bytes) -> None:
        """Gives it the recording's next bytes, cut anywhere."""
        data = bytes_of(data, "a recording")
        self.world._do(raw.onrep_feed, data, len(data))

    def seek(self, tick: int) -> None:
        """Every actor despawns, and those of that tick spawn."""
        self.world._do(raw.onrep_seek, unsigned(tick, "a tick"))

    def set_speed(self, speed: float) -> None:
        """It starts at 1, and 0 pauses."""
        self.world._do(raw.onrep_set_playback_speed, speed)

    def status(self) -> raw.onrep_playback:
        """Returns its `tick`, `first_tick`, `last_tick`, `speed` and more."""
        return copy_of(raw.onrep_playback, self.world._need(raw.onrep_get_playback))

    def markers(self) -> list[Marker]:
        markers, tick = [], ctypes.c_uint64()
        for index in range(self.status().marker_count):
            text = self.world._need(raw.onrep_get_marker, index, tick)
            markers.append(Marker(tick.value, text.decode(errors="replace")))
        return markers
