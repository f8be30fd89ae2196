"""Made by `make bindings` from include/onrep/api.json. Do not edit."""

from enum import IntFlag

from .choice import Choice

NO_INDEX = 4294967295
VERSION_MAJOR = 0
VERSION_MINOR = 2
VERSION_PATCH = 0
VERSION = 200
MAX_ANCESTORS = 32
MAX_THREADS = 64
MAX_LEVEL_NAME_BYTES = 255
MAX_PLACEMENTS = 2097152
MAX_TICKET_BYTES = 4096
MAX_TEXT_BYTES = 255
MAX_MARKER_BYTES = 255
MAX_PLAYBACK_SPEED = 1000
MAX_VIEWPOINTS = 16
MAX_UNRELIABLE_BYTES = 1024
MAX_CLASSES = 16384
MAX_CLASS_FIELDS = 1024
MAX_FIELDS = 255
MAX_RPCS = 255
MAX_NAME_BYTES = 63
MAX_FORMER_NAMES_BYTES = 255
MAX_NESTING = 8
MAX_MOTION_NUMBERS = 120
MAX_WRITTEN_NUMBERS = 1024
MAX_COLLECTION_BYTES = 1073741824
MAX_STRUCT_BYTES = 16777216
KEY_BYTES = 32
KEY_TEXT_BYTES = 128
SIGNED_TICKET_BYTES = 128
MAX_DATAGRAM_BYTES = 1200
MAX_SERVER_ADDRESSES = 8
ADDRESS_HOST_BYTES = 8


class ResultCode(Choice):
    OK = 0
    ERROR_ARGUMENT = 1
    ERROR_MEMORY = 2
    ERROR_SCHEMA = 3
    ERROR_STALE = 4
    ERROR_ROLE = 5
    ERROR_STATE = 6
    ERROR_LIMIT = 7
    ERROR_BUSY = 8
    ERROR_VALUE = 9
    ERROR_REFUSED = 10
    ERROR_RATE = 11
    ERROR_NOT_RELEVANT = 12
    ERROR_NOT_CONNECTED = 13
    ERROR_LATE = 14
    ERROR_DATAGRAM = 15
    ERROR_ADDRESS = 16
    ERROR_SYSTEM = 17
    ERROR_FILE = 18


class Reason(Choice):
    NONE = 0
    CLOSED = 1
    KICKED = 2
    TIMEOUT = 3
    UNREACHABLE = 4
    SERVER_FULL = 5
    WRONG_PASSWORD = 6
    BAD_TICKET = 7
    WRONG_KEY = 8
    VERSION = 9
    ENCRYPTION = 10
    SCHEMA = 11
    TOO_SLOW = 12
    PROTOCOL = 13
    MEMORY = 14
    DESTROYED = 15
    IRRELEVANT = 16
    REPLACED = 17
    UNCONFIRMED = 18
    UNREADY = 19


class LogLevel(Choice):
    ERROR = 1
    WARNING = 2
    INFO = 3


class Role(Choice):
    NONE = 0
    AUTHORITY = 1
    AUTONOMOUS = 2
    SIMULATED = 3


class SpawnFlag(IntFlag):
    LOCAL = 1
    BOUND = 2


class EventType(Choice):
    PEER_JOINED = 1
    PEER_LEFT = 2
    PEER_REFUSED = 3
    PEER_ASKS = 4
    PEER_READY = 5
    SPAWN = 6
    DESPAWN = 7
    ROLE = 8
    ON_REP = 9
    RPC = 10
    SYNCED = 11
    WARNING = 12
    RELEVANCY = 13
    ELEMENT_ADDED = 14
    ELEMENT_CHANGED = 15
    ELEMENT_REMOVED = 16
    LEVEL = 17
    STEP = 18
    WRITE = 19
    CALL_REFUSED = 20
    OWNER = 21
    PARENT = 22
    PHYSICS = 23
    RESTORE = 24


class EventFlag(IntFlag):
    IS_NEW = 1
    IS_INITIAL = 2
    IS_PREDICTED = 4
    IS_TORN_OFF = 8
    IS_READY = 16
    IS_RELEVANT = 32
    IS_REPLAY = 64
    IS_ENDED_HERE = 128
    IS_TELEPORT = 256


class PlacedStatus(Choice):
    UNKNOWN = 0
    WAITING = 1
    AS_LOADED = 2
    CURRENT = 3
    IRRELEVANT = 4
    GONE = 5


class SchemaFormat(Choice):
    BYTES = 1
    JSON = 2


class ProfileKind(Choice):
    SPAWNS = 1
    UPDATES = 2
    DESPAWNS = 3
    FIELD = 4
    RPC = 5
    OVERHEAD = 6


class PartKind(Choice):
    HEADER = 1
    KEYFRAME = 2
    DELTA = 3
    MARKER = 4


class Override(Choice):
    NONE = 0
    SHOW = 1
    HIDE = 2


class FileKind(Choice):
    SAVE = 1
    RECORDING = 2


class FieldType(Choice):
    BOOL = 1
    I8 = 2
    U8 = 3
    I16 = 4
    U16 = 5
    I32 = 6
    U32 = 7
    I64 = 8
    U64 = 9
    F32 = 10
    F64 = 11
    VEC2 = 12
    VEC3 = 13
    ANGLE = 14
    QUAT = 15
    ACTOR = 16
    PEER = 17
    STRING = 18
    BYTES = 19
    STRUCT = 20
    DVEC2 = 21
    DVEC3 = 22
    COLLECTION = 23


class Condition(Choice):
    NONE = 0
    INITIAL_ONLY = 1
    OWNER_ONLY = 2
    AUTONOMOUS_ONLY = 2
    SKIP_OWNER = 3
    SIMULATED_ONLY = 3
    INITIAL_OR_OWNER = 4
    GROUP = 5
    CUSTOM = 6
    NEVER = 7


class FieldFlag(IntFlag):
    NOTIFY = 1
    NOTIFY_AUTHORITY = 2
    STREAMED = 4
    POSITION = 8
    INTERPOLATE = 16
    PREDICTED = 32
    OWNER_WRITTEN = 64
    RESET_WHEN_HIDDEN = 128
    TRANSIENT = 32768


class RpcKind(Choice):
    SERVER = 1
    CLIENT = 2
    MULTICAST = 3


class RpcFlag(IntFlag):
    UNRELIABLE = 256
    UNORDERED = 512
    SKIP_OWNER = 1024
    TIMED = 2048


class Relevancy(Choice):
    TO_ALL = 0
    TO_OWNER = 1
    TO_GROUP = 2
    NEARBY = 3


class ClassFlag(IntFlag):
    OUTLIVES_OWNER = 65536
    COMPARE_EVERY_TICK = 131072
    KEEP_WHEN_IRRELEVANT = 262144
    PREDICTED_SPAWN = 524288
    OWN_SETTINGS = 1048576
    OUTLIVES_LEVEL = 2097152
    NOTIFY_RELATIONS = 4194304
    NO_EXTRAPOLATION = 8388608
    LONG_EXTRAPOLATION = 16777216
    STEPPED = 33554432
    TRANSIENT_CLASS = 268435456


class KeyKind(Choice):
    SERVER_SECRET = 1
    SERVER_PUBLIC = 2
    ISSUER_SECRET = 3
    ISSUER_PUBLIC = 4


class UdpFlag(IntFlag):
    ALLOW_UNENCRYPTED = 1


class Mode(Choice):
    HOST = 0
    DEDICATED = 1
    CLIENT = 2


class WorldFlag(IntFlag):
    START_UNREADY = 1
    MANUAL_ADMISSION = 2
    NO_ENCRYPTION = 4
    CHECK_WRITES = 8
    GUEST_IDS = 16
    UNIQUE_IDS = 32
    ALLOW_PATCHES = 64
    TIMELINE = 128
    PHYSICS = 256


class Axes(Choice):
    XYZ = 0
    XY = 1
    XZ = 2


class Status(Choice):
    OFFLINE = 0
    CONNECTING = 1
    ONLINE = 2
    CLOSING = 3
    CLOSED = 4
