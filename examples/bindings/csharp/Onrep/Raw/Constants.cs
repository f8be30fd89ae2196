// Made by `make bindings` from include/onrep/api.json. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

public static partial class Raw {
    public const uint NO_INDEX = 4294967295;
    public const uint VERSION_MAJOR = 0;
    public const uint VERSION_MINOR = 1;
    public const uint VERSION_PATCH = 0;
    public const uint VERSION = 100;
    public const uint MAX_ANCESTORS = 32;
    public const uint MAX_THREADS = 64;
    public const uint MAX_LEVEL_NAME_BYTES = 255;
    public const uint MAX_PLACEMENTS = 2097152;
    public const uint MAX_TICKET_BYTES = 4096;
    public const uint MAX_TEXT_BYTES = 255;
    public const uint MAX_MARKER_BYTES = 255;
    public const uint MAX_PLAYBACK_SPEED = 1000;
    public const uint MAX_VIEWPOINTS = 16;
    public const uint MAX_UNRELIABLE_BYTES = 1024;
    public const uint MAX_CLASSES = 16384;
    public const uint MAX_CLASS_FIELDS = 1024;
    public const uint MAX_FIELDS = 255;
    public const uint MAX_RPCS = 255;
    public const uint MAX_NAME_BYTES = 63;
    public const uint MAX_FORMER_NAMES_BYTES = 255;
    public const uint MAX_NESTING = 8;
    public const uint MAX_MOTION_NUMBERS = 120;
    public const uint MAX_WRITTEN_NUMBERS = 1024;
    public const uint MAX_COLLECTION_BYTES = 1073741824;
    public const uint MAX_STRUCT_BYTES = 16777216;
    public const uint KEY_BYTES = 32;
    public const uint KEY_TEXT_BYTES = 128;
    public const uint SIGNED_TICKET_BYTES = 128;
    public const uint MAX_DATAGRAM_BYTES = 1200;
    public const uint MAX_SERVER_ADDRESSES = 8;
    public const uint ADDRESS_HOST_BYTES = 8;
}

public enum ResultCode : uint {
    Ok = 0,
    ErrorArgument = 1,
    ErrorMemory = 2,
    ErrorSchema = 3,
    ErrorStale = 4,
    ErrorRole = 5,
    ErrorState = 6,
    ErrorLimit = 7,
    ErrorBusy = 8,
    ErrorValue = 9,
    ErrorRefused = 10,
    ErrorRate = 11,
    ErrorNotRelevant = 12,
    ErrorNotConnected = 13,
    ErrorLate = 14,
    ErrorDatagram = 15,
    ErrorAddress = 16,
    ErrorSystem = 17,
    ErrorFile = 18,
}

public enum Reason : uint {
    None = 0,
    Closed = 1,
    Kicked = 2,
    Timeout = 3,
    Unreachable = 4,
    ServerFull = 5,
    WrongPassword = 6,
    BadTicket = 7,
    WrongKey = 8,
    Version = 9,
    Encryption = 10,
    Schema = 11,
    TooSlow = 12,
    Protocol = 13,
    Memory = 14,
    Destroyed = 15,
    Irrelevant = 16,
    Replaced = 17,
    Unconfirmed = 18,
    Unready = 19,
}

public enum LogLevel : uint {
    Error = 1,
    Warning = 2,
    Info = 3,
}

public enum Role : uint {
    None = 0,
    Authority = 1,
    Autonomous = 2,
    Simulated = 3,
}

[Flags]
public enum SpawnFlag : uint {
    Local = 1,
    Bound = 2,
}

public enum EventType : uint {
    PeerJoined = 1,
    PeerLeft = 2,
    PeerRefused = 3,
    PeerAsks = 4,
    PeerReady = 5,
    Spawn = 6,
    Despawn = 7,
    Role = 8,
    OnRep = 9,
    Rpc = 10,
    Synced = 11,
    Warning = 12,
    Relevancy = 13,
    ElementAdded = 14,
    ElementChanged = 15,
    ElementRemoved = 16,
    Level = 17,
    Step = 18,
    Write = 19,
    CallRefused = 20,
    Owner = 21,
    Parent = 22,
    Physics = 23,
    Restore = 24,
}

[Flags]
public enum EventFlag : uint {
    IsNew = 1,
    IsInitial = 2,
    IsPredicted = 4,
    IsTornOff = 8,
    IsReady = 16,
    IsRelevant = 32,
    IsReplay = 64,
    IsEndedHere = 128,
    IsTeleport = 256,
}

public enum PlacedStatus : uint {
    Unknown = 0,
    Waiting = 1,
    AsLoaded = 2,
    Current = 3,
    Irrelevant = 4,
    Gone = 5,
}

public enum SchemaFormat : uint {
    Bytes = 1,
    Json = 2,
}

public enum ProfileKind : uint {
    Spawns = 1,
    Updates = 2,
    Despawns = 3,
    Field = 4,
    Rpc = 5,
    Overhead = 6,
}

public enum PartKind : uint {
    Header = 1,
    Keyframe = 2,
    Delta = 3,
    Marker = 4,
}

public enum Override : uint {
    None = 0,
    Show = 1,
    Hide = 2,
}

public enum FileKind : uint {
    Save = 1,
    Recording = 2,
}

public enum FieldType : uint {
    Bool = 1,
    I8 = 2,
    U8 = 3,
    I16 = 4,
    U16 = 5,
    I32 = 6,
    U32 = 7,
    I64 = 8,
    U64 = 9,
    F32 = 10,
    F64 = 11,
    Vec2 = 12,
    Vec3 = 13,
    Angle = 14,
    Quat = 15,
    Actor = 16,
    Peer = 17,
    String = 18,
    Bytes = 19,
    Struct = 20,
    Dvec2 = 21,
    Dvec3 = 22,
    Collection = 23,
}

public enum Condition : uint {
    None = 0,
    InitialOnly = 1,
    OwnerOnly = 2,
    AutonomousOnly = 2,
    SkipOwner = 3,
    SimulatedOnly = 3,
    InitialOrOwner = 4,
    Group = 5,
    Custom = 6,
    Never = 7,
}

[Flags]
public enum FieldFlag : uint {
    Notify = 1,
    NotifyAuthority = 2,
    Streamed = 4,
    Position = 8,
    Interpolate = 16,
    Predicted = 32,
    OwnerWritten = 64,
    ResetWhenHidden = 128,
    Transient = 32768,
}

public enum RpcKind : uint {
    Server = 1,
    Client = 2,
    Multicast = 3,
}

[Flags]
public enum RpcFlag : uint {
    Unreliable = 256,
    Unordered = 512,
    SkipOwner = 1024,
    Timed = 2048,
}

public enum Relevancy : uint {
    ToAll = 0,
    ToOwner = 1,
    ToGroup = 2,
    Nearby = 3,
}

[Flags]
public enum ClassFlag : uint {
    OutlivesOwner = 65536,
    CompareEveryTick = 131072,
    KeepWhenIrrelevant = 262144,
    PredictedSpawn = 524288,
    OwnSettings = 1048576,
    OutlivesLevel = 2097152,
    NotifyRelations = 4194304,
    NoExtrapolation = 8388608,
    TransientClass = 268435456,
}

public enum KeyKind : uint {
    ServerSecret = 1,
    ServerPublic = 2,
    IssuerSecret = 3,
    IssuerPublic = 4,
}

[Flags]
public enum UdpFlag : uint {
    AllowUnencrypted = 1,
}

public enum Mode : uint {
    Host = 0,
    Dedicated = 1,
    Client = 2,
}

[Flags]
public enum WorldFlag : uint {
    StartUnready = 1,
    ManualAdmission = 2,
    NoEncryption = 4,
    CheckWrites = 8,
    GuestIds = 16,
    UniqueIds = 32,
    AllowPatches = 64,
    Timeline = 128,
    Physics = 256,
}

public enum Axes : uint {
    Xyz = 0,
    Xy = 1,
    Xz = 2,
}

public enum Status : uint {
    Offline = 0,
    Connecting = 1,
    Online = 2,
    Closing = 3,
    Closed = 4,
}

}
