"""Unreal-style replication, through the C library onrep. `onrep.raw` has the whole C API."""

from . import raw
from ._actor import Actor, Field, rpc
from ._event import Event
from ._native import Error
from ._network import Faults, Simulator, Udp
from ._peer import Peer
from ._references import actor_ref, peer_ref
from ._schema import Schema
from ._types import (Quat, Type, Vec2, Vec3, angle, array, blob, boolean, dvec2, dvec3, f32, f64,
                     i8, i16, i32, i64, quat, string, struct, u8, u16, u32, u64, vec2, vec3)
from ._world import World
from .raw import (Axes, ClassFlag, Condition, EventFlag, EventType, FieldFlag, Mode, Override,
                  Reason, Relevancy, ResultCode, Role, RpcFlag, RpcKind, Status, WorldFlag)

__all__ = [
    "Actor", "Error", "Event", "Faults", "Field", "Peer", "Quat", "Schema", "Simulator", "Type",
    "Udp", "Vec2", "Vec3", "World", "raw", "rpc",
    "actor_ref", "angle", "array", "blob", "boolean", "f32", "f64", "i8", "i16", "i32", "i64",
    "peer_ref", "quat", "string", "struct", "u8", "u16", "u32", "u64", "vec2", "vec3",
    "dvec2", "dvec3",
    "Axes", "ClassFlag", "Condition", "EventFlag", "EventType", "FieldFlag", "Mode", "Override",
    "Reason", "Relevancy", "ResultCode", "Role", "RpcFlag", "RpcKind", "Status", "WorldFlag",
]
