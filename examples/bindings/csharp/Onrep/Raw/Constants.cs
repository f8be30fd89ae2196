// Made by `make bindings` from include/onrep/api.json. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Onrep {

public static partial class Raw {
    public const uint NO_INDEX = 4294967295;
    public const uint VERSION_MAJOR = 0;
    public const uint VERSION_MINOR = 2;
    public const uint VERSION_PATCH = 0;
    public const uint VERSION = 200;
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

/// <summary>The values of onrep_result. Later versions may add codes: take any but ONREP_OK for a
/// failure.</summary>
public enum ResultCode : uint {
    /// <summary>Success.</summary>
    Ok = 0,
    /// <summary>An argument or a descriptor is invalid.</summary>
    ErrorArgument = 1,
    /// <summary>An allocation failed.</summary>
    ErrorMemory = 2,
    /// <summary>A declaration is wrong, or the other side lacks it.</summary>
    ErrorSchema = 3,
    /// <summary>The handle names nothing here.</summary>
    ErrorStale = 4,
    /// <summary>This machine's role does not allow the call.</summary>
    ErrorRole = 5,
    /// <summary>The call is not allowed at this moment.</summary>
    ErrorState = 6,
    /// <summary>A documented limit would be exceeded.</summary>
    ErrorLimit = 7,
    /// <summary>The peer's queue is full. Try again in a later tick.</summary>
    ErrorBusy = 8,
    /// <summary>A value is out of range, not finite or not UTF-8.</summary>
    ErrorValue = 9,
    /// <summary>A validator or the game refused the RPC.</summary>
    ErrorRefused = 10,
    /// <summary>The RPC was called more often than it allows.</summary>
    ErrorRate = 11,
    /// <summary>The actor is not relevant to that peer.</summary>
    ErrorNotRelevant = 12,
    /// <summary>There is no connection to send on.</summary>
    ErrorNotConnected = 13,
    /// <summary>An unreliable RPC arrived after a later one of its kind.</summary>
    ErrorLate = 14,
    /// <summary>A datagram was dropped: damaged, repeated or unexpected.</summary>
    ErrorDatagram = 15,
    /// <summary>An address cannot be read or resolved.</summary>
    ErrorAddress = 16,
    /// <summary>The operating system refused.</summary>
    ErrorSystem = 17,
    /// <summary>A save or a recording is damaged, or is from a later version.</summary>
    ErrorFile = 18,
}

/// <summary>Why a connection ended or was refused, or why an actor despawned. Later versions may
/// add more.</summary>
public enum Reason : uint {
    /// <summary>The event has no reason.</summary>
    None = 0,
    /// <summary>One side called onrep_close.</summary>
    Closed = 1,
    /// <summary>The server called onrep_kick.</summary>
    Kicked = 2,
    /// <summary>The other side was silent for too long.</summary>
    Timeout = 3,
    /// <summary>No server answered, or its name did not resolve.</summary>
    Unreachable = 4,
    /// <summary>The server has all the peers that it takes.</summary>
    ServerFull = 5,
    /// <summary>The password is missing or wrong.</summary>
    WrongPassword = 6,
    /// <summary>The ticket is missing, forged, expired or used.</summary>
    BadTicket = 7,
    /// <summary>The server's key is not the pinned one.</summary>
    WrongKey = 8,
    /// <summary>The two sides speak different protocol versions.</summary>
    Version = 9,
    /// <summary>One side has encryption turned off.</summary>
    Encryption = 10,
    /// <summary>The two sides have different schemas.</summary>
    Schema = 11,
    /// <summary>The peer could not keep up with what it must be sent.</summary>
    TooSlow = 12,
    /// <summary>The other side sent something that it must not.</summary>
    Protocol = 13,
    /// <summary>An allocation for this peer failed.</summary>
    Memory = 14,
    /// <summary>The actor was destroyed.</summary>
    Destroyed = 15,
    /// <summary>The actor lives on, but is no longer relevant here.</summary>
    Irrelevant = 16,
    /// <summary>The actor stood in for one that has now arrived.</summary>
    Replaced = 17,
    /// <summary>The actor stood in for one that the server did not spawn.</summary>
    Unconfirmed = 18,
    /// <summary>This client is not ready, or is changing levels, so all go.</summary>
    Unready = 19,
}

/// <summary>How serious a line of the log is.</summary>
public enum LogLevel : uint {
    /// <summary>A call failed.</summary>
    Error = 1,
    /// <summary>Something was clamped, put back or dropped.</summary>
    Warning = 2,
    /// <summary>A peer joined, left or was refused; or advice on the system.</summary>
    Info = 3,
}

/// <summary>What one machine is to one actor.</summary>
public enum Role : uint {
    /// <summary>The handle is stale.</summary>
    None = 0,
    /// <summary>Any actor on the server; a local actor; a torn-off actor.</summary>
    Authority = 1,
    /// <summary>On a client: an actor that this client owns.</summary>
    Autonomous = 2,
    /// <summary>On a client: any other replicated actor.</summary>
    Simulated = 3,
}

/// <summary>The bits of onrep_spawn_desc::flags.</summary>
[Flags]
public enum SpawnFlag : uint {
    /// <summary>The actor never replicates. Any world can spawn one.</summary>
    Local = 1,
    /// <summary>`state` is the game's own, writable memory, and the actor lives there as it stands:
    /// see onrep_bind.</summary>
    Bound = 2,
}

/// <summary>What an event reports. Later versions may add types: ignore those that you do not
/// know.</summary>
public enum EventType : uint {
    /// <summary>`peer` joined. A server hears of every player, a client of itself alone.</summary>
    PeerJoined = 1,
    /// <summary>`peer` left, with `reason` and `text`. On a server its actors go at the next
    /// poll.</summary>
    PeerLeft = 2,
    /// <summary>A connection ended before its peer joined, with `reason` and `text`.</summary>
    PeerRefused = 3,
    /// <summary>`peer` asks to join a server that has ONREP_WORLD_MANUAL_ADMISSION, and shows the
    /// ticket in `data`. Answer with onrep_admit or onrep_kick, now or later.</summary>
    PeerAsks = 4,
    /// <summary>`peer` called onrep_set_ready, or a change of level changed whether it counts as
    /// ready. ONREP_EVENT_IS_READY tells which way.</summary>
    PeerReady = 5,
    /// <summary>`actor` now exists here, with its role, owner and fields. See `age` and
    /// ONREP_EVENT_IS_NEW.</summary>
    Spawn = 6,
    /// <summary>`actor` is going, with `reason`. It can be read until the next poll.</summary>
    Despawn = 7,
    /// <summary>This machine's role for `actor` changed, or the actor was torn off.</summary>
    Role = 8,
    /// <summary>Field `index` of `actor` changed. See `old_value`.</summary>
    OnRep = 9,
    /// <summary>RPC `index` runs on `actor`, with its arguments in `data`. `peer` called
    /// it.</summary>
    Rpc = 10,
    /// <summary>The local player holds all that was relevant when it became ready.</summary>
    Synced = 11,
    /// <summary>Something was clamped, put back or dropped. See `code` and `text`.</summary>
    Warning = 12,
    /// <summary>`actor`, of a class that is kept when irrelevant or unready, went out of sight or
    /// came back. ONREP_EVENT_IS_RELEVANT tells which.</summary>
    Relevancy = 13,
    /// <summary>The keyed array in field `index` gained the element now at `element`. A
    /// collection's elements have no position, so here and in the next event the new one is in
    /// `data`.</summary>
    ElementAdded = 14,
    /// <summary>The element now at `element` differs from `old_value`, which had the same
    /// key.</summary>
    ElementChanged = 15,
    /// <summary>The element in `old_value`, which stood at `element`, is gone from the keyed
    /// array.</summary>
    ElementRemoved = 16,
    /// <summary>This client's level is not the server's, whose name is in `text`; "" is none. The
    /// client counts as unready until it loads that one: see onrep_load_level.</summary>
    Level = 17,
    /// <summary>From onrep_next_step: move `actor` by one tick, with the input in `data`.</summary>
    Step = 18,
    /// <summary>From onrep_next_step, on a server: `actor` is about to take its owner-written
    /// fields from the state struct in `data`, a sample of its owner's, unless the game calls
    /// onrep_refuse_call.</summary>
    Write = 19,
    /// <summary>The server turned down the reliable Server RPC `index` that this machine's player
    /// called on `actor`. `code` is ONREP_ERROR_REFUSED or ONREP_ERROR_RATE, and `text` says
    /// why.</summary>
    CallRefused = 20,
    /// <summary>The owner of `actor`, whose class has ONREP_NOTIFY_RELATIONS, is now `peer`.
    /// `old_value` points to the former onrep_peer.</summary>
    Owner = 21,
    /// <summary>Likewise, onrep_parent_of has a new answer. `old_value` points to the former
    /// onrep_actor.</summary>
    Parent = 22,
    /// <summary>From onrep_next_step, with ONREP_WORLD_PHYSICS: a tick's steps are done, so move
    /// the bodies by one tick. It comes in each tick, and with ONREP_EVENT_IS_REPLAY for each
    /// replayed one. `tick` is the server's that it stands for, or 0 while a client cannot
    /// tell.</summary>
    Physics = 23,
    /// <summary>Likewise: a replay begins. All that this client predicts is back at the server's
    /// `tick`, so set the bodies from those actors.</summary>
    Restore = 24,
}

/// <summary>The bits of onrep_event::flags.</summary>
[Flags]
public enum EventFlag : uint {
    /// <summary>On a spawn and its initial OnReps: the actor has been relevant here since it was
    /// made. Without the flag it is only newly seen, as after a late join.</summary>
    IsNew = 1,
    /// <summary>This OnRep or element event follows the spawn, and compares with the class's
    /// default.</summary>
    IsInitial = 2,
    /// <summary>This OnRep comes from a prediction, or this step runs ahead of the
    /// server.</summary>
    IsPredicted = 4,
    /// <summary>On a role change: the actor was torn off, and is now this machine's own.</summary>
    IsTornOff = 8,
    /// <summary>On ONREP_EVENT_PEER_JOINED and ONREP_EVENT_PEER_READY: the peer is ready.</summary>
    IsReady = 16,
    /// <summary>On ONREP_EVENT_RELEVANCY: the actor is relevant again, and its state is
    /// current.</summary>
    IsRelevant = 32,
    /// <summary>This step has run here before, and runs again after a correction: play no
    /// effect.</summary>
    IsReplay = 64,
    /// <summary>On ONREP_EVENT_PEER_LEFT and ONREP_EVENT_PEER_REFUSED: this machine's own
    /// onrep_close or onrep_kick ended the connection.</summary>
    IsEndedHere = 128,
    /// <summary>On ONREP_EVENT_WRITE: the owner has marked a teleport since its last accepted
    /// sample.</summary>
    IsTeleport = 256,
}

/// <summary>What this machine knows of a placed actor.</summary>
public enum PlacedStatus : uint {
    /// <summary>The level has no such key.</summary>
    Unknown = 0,
    /// <summary>On a client: it spawns once the client is ready.</summary>
    Waiting = 1,
    /// <summary>It is unchanged or, on a client, not yet seen to change.</summary>
    AsLoaded = 2,
    /// <summary>It replicates like any actor, and is in sight here.</summary>
    Current = 3,
    /// <summary>On a client: it is kept as it was last seen.</summary>
    Irrelevant = 4,
    /// <summary>It was destroyed or torn off.</summary>
    Gone = 5,
}

/// <summary>The forms in which a schema is written. Both are the same on every platform, so neither
/// has offsets or callbacks.</summary>
public enum SchemaFormat : uint {
    /// <summary>For onrep_schema_read, in this version or any later one.</summary>
    Bytes = 1,
    /// <summary>For people, tools and bindings: UTF-8, and a terminator.</summary>
    Json = 2,
}

/// <summary>What a row of a profile counts. Later versions may add kinds.</summary>
public enum ProfileKind : uint {
    /// <summary>A class's spawns, with the fields that come with them.</summary>
    Spawns = 1,
    /// <summary>A class's updates, without their fields' values.</summary>
    Updates = 2,
    /// <summary>A class's despawns.</summary>
    Despawns = 3,
    /// <summary>One field's values, after the spawn.</summary>
    Field = 4,
    /// <summary>One RPC's calls, with their arguments.</summary>
    Rpc = 5,
    /// <summary>All else: headers, encryption, acks, joining, and reliable bytes that are sent
    /// again.</summary>
    Overhead = 6,
}

/// <summary>What a part of a recording is. Later versions may add kinds: pass those on like a
/// delta.</summary>
public enum PartKind : uint {
    /// <summary>The first part.</summary>
    Header = 1,
    /// <summary>The header, and then the parts from any one of these on, are a recording
    /// too.</summary>
    Keyframe = 2,
    /// <summary>What happened in one tick.</summary>
    Delta = 3,
    /// <summary>From onrep_add_marker.</summary>
    Marker = 4,
}

/// <summary>What onrep_set_override does to one actor for one peer. Its owner always has
/// it.</summary>
public enum Override : uint {
    /// <summary>The class, or the parent, decides.</summary>
    None = 0,
    /// <summary>Relevant whenever the peer is ready.</summary>
    Show = 1,
    /// <summary>Not relevant.</summary>
    Hide = 2,
}

/// <summary>What a file holds.</summary>
public enum FileKind : uint {
    /// <summary>The bytes of onrep_save.</summary>
    Save = 1,
    /// <summary>The parts of onrep_next_part.</summary>
    Recording = 2,
}

/// <summary>The type of a field, or of each element of an array, with the C type that stores
/// it.</summary>
public enum FieldType : uint {
    /// <summary>One byte, 0 or 1.</summary>
    Bool = 1,
    /// <summary>int8_t. Each integer type takes a range: `int_min` and `int_max`.</summary>
    I8 = 2,
    /// <summary>uint8_t.</summary>
    U8 = 3,
    /// <summary>int16_t.</summary>
    I16 = 4,
    /// <summary>uint16_t.</summary>
    U16 = 5,
    /// <summary>int32_t.</summary>
    I32 = 6,
    /// <summary>uint32_t.</summary>
    U32 = 7,
    /// <summary>int64_t.</summary>
    I64 = 8,
    /// <summary>uint64_t. Its range is read as unsigned.</summary>
    U64 = 9,
    /// <summary>float. Exact, or quantised by `step` within `min` and `max`.</summary>
    F32 = 10,
    /// <summary>double, likewise.</summary>
    F64 = 11,
    /// <summary>float[2], each component like ONREP_F32.</summary>
    Vec2 = 12,
    /// <summary>float[3], each component like ONREP_F32.</summary>
    Vec3 = 13,
    /// <summary>float that wraps from `max` to `min`: by default radians, from 0 to 2 pi, in 65,536
    /// steps.</summary>
    Angle = 14,
    /// <summary>float[4], a unit quaternion as x, y, z, w. `step` is each component's; 0.001 by
    /// default.</summary>
    Quat = 15,
    /// <summary>onrep_actor. Null wherever its target is absent.</summary>
    Actor = 16,
    /// <summary>onrep_peer. Null once that peer has left.</summary>
    Peer = 17,
    /// <summary>char[N]: UTF-8 and its terminator.</summary>
    String = 18,
    /// <summary>uint8_t[N]. All of them, or as many as its count says.</summary>
    Bytes = 19,
    /// <summary>A struct that `members` describes.</summary>
    Struct = 20,
    /// <summary>double[2], each component like ONREP_F64.</summary>
    Dvec2 = 21,
    /// <summary>double[3], each component like ONREP_F64.</summary>
    Dvec3 = 22,
    /// <summary>Any number of such structs, told apart by `key`. The library stores them, so the
    /// field takes no room in the state struct, and its `offset` is zero. See
    /// onrep_set_element.</summary>
    Collection = 23,
}

/// <summary>Which clients receive a field. One that a client stops receiving keeps its last value
/// there, unless it has ONREP_RESET_WHEN_HIDDEN, and is that client's to write.</summary>
public enum Condition : uint {
    /// <summary>Every client that holds the actor.</summary>
    None = 0,
    /// <summary>Once, with each client's spawn, as it then stands.</summary>
    InitialOnly = 1,
    /// <summary>The owner.</summary>
    OwnerOnly = 2,
    /// <summary>Another name for ONREP_COND_OWNER_ONLY.</summary>
    AutonomousOnly = 2,
    /// <summary>All but the owner.</summary>
    SkipOwner = 3,
    /// <summary>Another name for ONREP_COND_SKIP_OWNER.</summary>
    SimulatedOnly = 3,
    /// <summary>Everyone with the spawn; after it, the owner.</summary>
    InitialOrOwner = 4,
    /// <summary>The peers in the actor's group.</summary>
    Group = 5,
    /// <summary>Everyone, unless onrep_set_field_active turns it off.</summary>
    Custom = 6,
    /// <summary>Nobody, and no recording: the field is only for saves.</summary>
    Never = 7,
}

/// <summary>The bits of onrep_field_desc::flags.</summary>
[Flags]
public enum FieldFlag : uint {
    /// <summary>Gives OnRep events on clients, to a game that polls. An `on_rep` callback implies
    /// it.</summary>
    Notify = 1,
    /// <summary>Gives OnRep events on the Authority as well as on clients.</summary>
    NotifyAuthority = 2,
    /// <summary>The field is big, and travels in its own time: it changes whole, but the actor's
    /// other fields and its RPCs do not wait for it.</summary>
    Streamed = 4,
    /// <summary>This vector, of floats or of doubles, is where the actor stands, for relevancy by
    /// distance.</summary>
    Position = 8,
    /// <summary>The field glides in onrep_view, and is rewound by onrep_rewind.</summary>
    Interpolate = 16,
    /// <summary>A step changes the field: on the server, and ahead of it on a client that predicts
    /// it.</summary>
    Predicted = 32,
    /// <summary>A client that owns the actor writes the field, and the server takes its
    /// word.</summary>
    OwnerWritten = 64,
    /// <summary>When a client stops receiving the field, it returns to its default there, with an
    /// OnRep.</summary>
    ResetWhenHidden = 128,
    /// <summary>The field stays out of saves, and starts afresh after a load.</summary>
    Transient = 32768,
}

/// <summary>Where an RPC runs.</summary>
public enum RpcKind : uint {
    /// <summary>On the Authority, called there or by the owner.</summary>
    Server = 1,
    /// <summary>On the owner's machine.</summary>
    Client = 2,
    /// <summary>On the Authority and on every client that the actor is relevant to.</summary>
    Multicast = 3,
}

/// <summary>The bits of onrep_rpc_desc::flags. Fields, RPCs and classes have none in common, so
/// that a flag in the wrong place is refused.</summary>
[Flags]
public enum RpcFlag : uint {
    /// <summary>Runs at most once, and never after a later call of the same RPC.</summary>
    Unreliable = 256,
    /// <summary>With ONREP_UNRELIABLE: may run after a later call.</summary>
    Unordered = 512,
    /// <summary>A Multicast that does not run for the actor's owner.</summary>
    SkipOwner = 1024,
    /// <summary>A Server RPC that carries its caller's view time, for onrep_rewind.</summary>
    Timed = 2048,
}

/// <summary>Which peers a class's actors are relevant to, besides their owner.</summary>
public enum Relevancy : uint {
    /// <summary>Every ready peer.</summary>
    ToAll = 0,
    /// <summary>Nobody else.</summary>
    ToOwner = 1,
    /// <summary>The peers in the actor's group.</summary>
    ToGroup = 2,
    /// <summary>The peers that have a viewpoint within `radius` of the ONREP_POSITION field. If the
    /// actor is in a group, only those of them that are in it too.</summary>
    Nearby = 3,
}

/// <summary>The bits of onrep_class_desc::flags.</summary>
[Flags]
public enum ClassFlag : uint {
    /// <summary>Becomes unowned when its owner leaves, and is not destroyed.</summary>
    OutlivesOwner = 65536,
    /// <summary>For code that writes without calling onrep_write.</summary>
    CompareEveryTick = 131072,
    /// <summary>A client keeps it, as it last saw it, while out of sight.</summary>
    KeepWhenIrrelevant = 262144,
    /// <summary>A client may stand in for it: see onrep_predict_spawn.</summary>
    PredictedSpawn = 524288,
    /// <summary>Its flags, relevancy, radius, priority and update rate are its own even where they
    /// are zero, and not its base's.</summary>
    OwnSettings = 1048576,
    /// <summary>Unless it is placed, a client keeps it while unready, as during a change of level,
    /// and then updates it in place. If it is no longer relevant then, it despawns before
    /// ONREP_EVENT_SYNCED.</summary>
    OutlivesLevel = 2097152,
    /// <summary>Gives ONREP_EVENT_OWNER and ONREP_EVENT_PARENT, on every machine.</summary>
    NotifyRelations = 4194304,
    /// <summary>When an update is overdue its view holds, and so never goes where the actor has not
    /// been.</summary>
    NoExtrapolation = 8388608,
    /// <summary>When an update is overdue its view goes on for 0.5 s, and not 0.1 s, which bridges
    /// a burst of losses. ONREP_NO_EXTRAPOLATION overrides it.</summary>
    LongExtrapolation = 16777216,
    /// <summary>Gives ONREP_EVENT_STEP without an input, to a game that polls. An `on_step` implies
    /// it.</summary>
    Stepped = 33554432,
    /// <summary>Its actors stay out of saves, with the children that follow them. Placed ones start
    /// afresh.</summary>
    TransientClass = 268435456,
}

/// <summary>What a key is for. A key's bytes do not tell, so each call is told.</summary>
public enum KeyKind : uint {
    /// <summary>For onrep_world_desc::secret_key. An X25519 scalar.</summary>
    ServerSecret = 1,
    /// <summary>For onrep_world_desc::pinned_key.</summary>
    ServerPublic = 2,
    /// <summary>For onrep_ticket_desc::secret_key. An Ed25519 seed.</summary>
    IssuerSecret = 3,
    /// <summary>For onrep_world_desc::issuer_key.</summary>
    IssuerPublic = 4,
}

/// <summary>The bits of onrep_udp_desc::flags.</summary>
[Flags]
public enum UdpFlag : uint {
    /// <summary>Accepts a world with ONREP_WORLD_NO_ENCRYPTION, whose traffic anyone on the path
    /// can then read and forge.</summary>
    AllowUnencrypted = 1,
}

/// <summary>What a world is.</summary>
public enum Mode : uint {
    /// <summary>A server with a local player: single player until it listens, a listen server from
    /// then on.</summary>
    Host = 0,
    /// <summary>A server without a player.</summary>
    Dedicated = 1,
    /// <summary>A player on another machine's server.</summary>
    Client = 2,
}

/// <summary>The bits of onrep_world_desc::flags.</summary>
[Flags]
public enum WorldFlag : uint {
    /// <summary>The local player is not ready until it calls onrep_set_ready.</summary>
    StartUnready = 1,
    /// <summary>The server asks the game about each client that passes its own checks: see
    /// ONREP_EVENT_PEER_ASKS.</summary>
    ManualAdmission = 2,
    /// <summary>For a transport that itself encrypts and authenticates. Both sides must set
    /// it.</summary>
    NoEncryption = 4,
    /// <summary>For debugging: compares every replicated actor in every tick, and warns, once for
    /// each field, of state that was written without onrep_write. The write then counts as
    /// announced.</summary>
    CheckWrites = 8,
    /// <summary>For a server without accounts: a client's ticket is a secret of its own choosing,
    /// of 8 bytes or more, and its player id is a hash of that, the same in every version. No
    /// ticket is id 0.</summary>
    GuestIds = 16,
    /// <summary>A peer that joins with the player id of a remote peer replaces it: the earlier one
    /// is kicked first, even from a full server.</summary>
    UniqueIds = 32,
    /// <summary>The server takes clients whose schema differs from its own, as long as they can
    /// convert between the two: see onrep_schema_compare.</summary>
    AllowPatches = 64,
    /// <summary>A client applies each change of an actor, with its events, when that actor's view
    /// reaches it, and runs RPCs at onrep_view_time. What it owns or predicts is still applied on
    /// arrival. A server accepts the flag and is unaffected.</summary>
    Timeline = 128,
    /// <summary>For a game that moves bodies after their steps, as a physics engine does: gives
    /// ONREP_EVENT_PHYSICS and ONREP_EVENT_RESTORE.</summary>
    Physics = 256,
}

/// <summary>The axes of a position along which relevancy measures distance. One of two components
/// lies in the plane that is named, or in x and y.</summary>
public enum Axes : uint {
    /// <summary>All three.</summary>
    Xyz = 0,
    /// <summary>The ground, where z is up.</summary>
    Xy = 1,
    /// <summary>The ground, where y is up.</summary>
    Xz = 2,
}

/// <summary>How a world stands with the network.</summary>
public enum Status : uint {
    /// <summary>It has not listened or connected yet.</summary>
    Offline = 0,
    /// <summary>A client on its way in.</summary>
    Connecting = 1,
    /// <summary>A server that listens, or a client that has joined.</summary>
    Online = 2,
    /// <summary>It is delivering its last words, or its connection has ended and the game has yet
    /// to poll that event: keep running frames.</summary>
    Closing = 3,
    /// <summary>Every connection has ended, and the game has been told. Its actors can still be
    /// read.</summary>
    Closed = 4,
}

}
