"""Unreal-style replication, through the C library onrep. `onrep.raw` has the whole C API."""

from . import raw
from ._actor import Actor, ActorSettings
from ._collection import Collection, collection
from ._event import Event
from ._keys import (Key, KeyPair, generate_keys, issue_ticket, key_bytes, key_text, printable,
                    public_key)
from ._level import Level
from ._members import Field, rpc
from ._native import Error
from ._network import Faults, Simulator, Udp
from ._peer import Peer, PeerSettings
from ._profile import Profile, ProfileRow
from ._recording import FileInfo, Marker, Part, Playback, Recording, peek_file
from ._references import actor_ref, peer_ref
from ._schema import Comparison, Schema
from ._transport import Datagram, Transport
from ._types import (Type, angle, array, blob, boolean, dvec2, dvec3, f32, f64, i8, i16, i32, i64,
                     quat, string, struct, u8, u16, u32, u64, vec2, vec3)
from ._vectors import Quat, Vec2, Vec3
from ._world import World
from .raw import (Axes, ClassFlag, Condition, EventFlag, EventType, FieldFlag, FileKind, KeyKind,
                  Mode, Override, PartKind, PlacedStatus, ProfileKind, Reason, Relevancy,
                  ResultCode, Role, RpcFlag, RpcKind, Status, UdpFlag, WorldFlag)

__all__ = [
    "Actor", "ActorSettings", "Collection", "Comparison", "Datagram", "Error", "Event", "Faults",
    "Field", "FileInfo", "Key", "KeyPair", "Level", "Marker", "Part", "Peer", "PeerSettings",
    "Playback", "Profile", "ProfileRow", "Quat", "Recording", "Schema", "Simulator", "Transport",
    "Type", "Udp", "Vec2", "Vec3", "World",
    "generate_keys", "issue_ticket", "key_bytes", "key_text", "peek_file", "printable",
    "public_key", "raw", "rpc",
    "actor_ref", "angle", "array", "blob", "boolean", "collection", "dvec2", "dvec3", "f32", "f64",
    "i8", "i16", "i32", "i64", "peer_ref", "quat", "string", "struct", "u8", "u16", "u32", "u64",
    "vec2", "vec3",
    "Axes", "ClassFlag", "Condition", "EventFlag", "EventType", "FieldFlag", "FileKind", "KeyKind",
    "Mode", "Override", "PartKind", "PlacedStatus", "ProfileKind", "Reason", "Relevancy",
    "ResultCode", "Role", "RpcFlag", "RpcKind", "Status", "UdpFlag", "WorldFlag",
]
