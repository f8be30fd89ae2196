/// @file
/// Declaring classes, fields and RPCs, and reading a schema back.
///
/// Every descriptor starts with its own size. In an array of descriptors that size is also the
/// stride, so it is the same in each. The macros at the end fill in sizes, names and offsets.
#ifndef ONREP_SCHEMA_H
#define ONREP_SCHEMA_H

#include "event.h"

ONREP_BEGIN

/// The limits of a schema.
enum onrep_schema_limit {
    ONREP_MAX_CLASSES = 16384,     ///< Classes in a schema.
    ONREP_MAX_CLASS_FIELDS = 1024, ///< Fields in a class.
    /// Fields in a nested struct, an input or an RPC.
    ONREP_MAX_FIELDS = 255,
    ONREP_MAX_RPCS = 255,               ///< RPCs in a class.
    ONREP_MAX_NAME_BYTES = 63,          ///< Bytes in a name.
    ONREP_MAX_FORMER_NAMES_BYTES = 255, ///< Bytes in a list of former names.
    ONREP_MAX_NESTING = 8,              ///< Structs within structs.
    ONREP_MAX_MOTION_NUMBERS = 120,     ///< Numbers in an input. One of 64 bits counts twice.
    ONREP_MAX_WRITTEN_NUMBERS = 1024,   ///< Likewise, in a class's owner-written fields.
    /// Bytes in a collection, where an element counts as 64, and 8 more for each 32-bit number.
    ONREP_MAX_COLLECTION_BYTES = 1073741824,
    ONREP_MAX_STRUCT_BYTES = 16777216 ///< Bytes in a state struct or an argument struct.
};

/// The type of a field, or of each element of an array, with the C type that stores it.
enum onrep_type {
    ONREP_BOOL = 1,  ///< One byte, 0 or 1.
    ONREP_I8 = 2,    ///< int8_t. Each integer type takes a range: `int_min` and `int_max`.
    ONREP_U8 = 3,    ///< uint8_t.
    ONREP_I16 = 4,   ///< int16_t.
    ONREP_U16 = 5,   ///< uint16_t.
    ONREP_I32 = 6,   ///< int32_t.
    ONREP_U32 = 7,   ///< uint32_t.
    ONREP_I64 = 8,   ///< int64_t.
    ONREP_U64 = 9,   ///< uint64_t. Its range is read as unsigned.
    ONREP_F32 = 10,  ///< float. Exact, or quantised by `step` within `min` and `max`.
    ONREP_F64 = 11,  ///< double, likewise.
    ONREP_VEC2 = 12, ///< float[2], each component like ONREP_F32.
    ONREP_VEC3 = 13, ///< float[3], each component like ONREP_F32.
    /// float that wraps from `max` to `min`: by default radians, from 0 to 2 pi, in 65,536 steps.
    ONREP_ANGLE = 14,
    /// float[4], a unit quaternion as x, y, z, w. `step` is each component's; 0.001 by default.
    ONREP_QUAT = 15,
    ONREP_ACTOR = 16,  ///< onrep_actor. Null wherever its target is absent.
    ONREP_PEER = 17,   ///< onrep_peer. Null once that peer has left.
    ONREP_STRING = 18, ///< char[N]: UTF-8 and its terminator.
    ONREP_BYTES = 19,  ///< uint8_t[N]. All of them, or as many as its count says.
    ONREP_STRUCT = 20, ///< A struct that `members` describes.
    ONREP_DVEC2 = 21,  ///< double[2], each component like ONREP_F64.
    ONREP_DVEC3 = 22,  ///< double[3], each component like ONREP_F64.
    /// Any number of such structs, told apart by `key`. The library stores them, so the field takes
    /// no room in the state struct, and its `offset` is zero. See onrep_set_element.
    ONREP_COLLECTION = 23
};

/// Which clients receive a field. One that a client stops receiving keeps its last value there,
/// unless it has ONREP_RESET_WHEN_HIDDEN, and is that client's to write.
enum onrep_condition {
    ONREP_COND_NONE = 0,             ///< Every client that holds the actor.
    ONREP_COND_INITIAL_ONLY = 1,     ///< Once, with each client's spawn, as it then stands.
    ONREP_COND_OWNER_ONLY = 2,       ///< The owner.
    ONREP_COND_AUTONOMOUS_ONLY = 2,  ///< Another name for ONREP_COND_OWNER_ONLY.
    ONREP_COND_SKIP_OWNER = 3,       ///< All but the owner.
    ONREP_COND_SIMULATED_ONLY = 3,   ///< Another name for ONREP_COND_SKIP_OWNER.
    ONREP_COND_INITIAL_OR_OWNER = 4, ///< Everyone with the spawn; after it, the owner.
    ONREP_COND_GROUP = 5,            ///< The peers in the actor's group.
    ONREP_COND_CUSTOM = 6,           ///< Everyone, unless onrep_set_field_active turns it off.
    ONREP_COND_NEVER = 7             ///< Nobody, and no recording: the field is only for saves.
};

/// The bits of onrep_field_desc::flags.
enum onrep_field_flag {
    /// Gives OnRep events on clients, to a game that polls. An `on_rep` callback implies it.
    ONREP_NOTIFY = 1,
    /// Gives OnRep events on the Authority as well as on clients.
    ONREP_NOTIFY_AUTHORITY = 2,
    /// The field is big, and travels in its own time: it changes whole, but the actor's other
    /// fields and its RPCs do not wait for it.
    ONREP_STREAMED = 4,
    /// This vector, of floats or of doubles, is where the actor stands, for relevancy by distance.
    ONREP_POSITION = 8,
    /// The field glides in onrep_view, and is rewound by onrep_rewind.
    ONREP_INTERPOLATE = 16,
    /// A step changes the field: on the server, and ahead of it on a client that predicts it.
    ONREP_PREDICTED = 32,
    /// A client that owns the actor writes the field, and the server takes its word.
    ONREP_OWNER_WRITTEN = 64,
    /// When a client stops receiving the field, it returns to its default there, with an OnRep.
    ONREP_RESET_WHEN_HIDDEN = 128,
    /// The field stays out of saves, and starts afresh after a load.
    ONREP_TRANSIENT = 1 << 15
};

/// The fields of one struct: an actor's state, an RPC's arguments, or a nested struct.
typedef struct onrep_struct_desc {
    uint32_t size;                         ///< sizeof(onrep_struct_desc).
    uint32_t struct_size;                  ///< sizeof the struct that is described.
    uint32_t field_count;                  ///< May be zero.
    uint32_t reserved;                     ///< Zero.
    const struct onrep_field_desc *fields; ///< Members that are left out stay on each machine.
    const char *name;                      ///< Optional, for tools. It does not travel.
} onrep_struct_desc;

/// One field, argument or nested member. Conditions, flags, callbacks and keys are for a class's
/// own fields only.
typedef struct onrep_field_desc {
    uint32_t size;    ///< sizeof(onrep_field_desc).
    uint32_t type;    ///< An onrep_type.
    double min;       ///< The least value of a real. With `max`, zero means no range.
    double max;       ///< The greatest.
    double step;      ///< The precision of a real; needs a range. Zero sends it exactly.
    int64_t int_min;  ///< The least value of an integer. With `int_max`, zero means no range.
    int64_t int_max;  ///< The greatest.
    const char *name; ///< Required: unique within its struct.
    /// Optional. Runs when the field changed here, and with a `key` also for each element event.
    onrep_event_fn on_rep;
    const onrep_struct_desc *members; ///< NULL but for ONREP_STRUCT and ONREP_COLLECTION.
    /// Makes a counted array of structs a keyed one: the name of the integer member that tells its
    /// elements apart. An insert or a removal then costs one element, and gives element events.
    /// A collection always has one. NULL is none.
    const char *key;
    uint32_t offset;       ///< Where the value starts in its struct.
    uint32_t element_size; ///< The bytes of one value. Zero means the type's own, if it has one.
    uint32_t capacity;     ///< Makes the field an array of so many values. Zero means one value.
    uint32_t count_offset; ///< Where the struct holds how many elements, or bytes, are in use.
    uint32_t count_size;   ///< That integer's size: 1, 2, 4 or 8. Zero means that all are in use.
    uint32_t condition;    ///< An onrep_condition.
    uint32_t flags;        ///< A set of onrep_field_flag.
    uint32_t reserved;     ///< Zero.
    /// Optional: what it was called before, with commas between, so that an
    /// older schema's field is taken for it. No other field of its struct may use those names.
    const char *former_names;
    void *reserved_ptr; ///< NULL.
} onrep_field_desc;

/// Where an RPC runs.
enum onrep_rpc_kind {
    ONREP_RPC_SERVER = 1,   ///< On the Authority, called there or by the owner.
    ONREP_RPC_CLIENT = 2,   ///< On the owner's machine.
    ONREP_RPC_MULTICAST = 3 ///< On the Authority and on every client that the actor is relevant to.
};

/// The bits of onrep_rpc_desc::flags. Fields, RPCs and classes have none in common, so that a flag
/// in the wrong place is refused.
enum onrep_rpc_flag {
    ONREP_UNRELIABLE = 1 << 8, ///< Runs at most once, and never after a later call of the same RPC.
    ONREP_UNORDERED = 1 << 9,  ///< With ONREP_UNRELIABLE: may run after a later call.
    ONREP_SKIP_OWNER = 1 << 10, ///< A Multicast that does not run for the actor's owner.
    ONREP_TIMED = 1 << 11 ///< A Server RPC that carries its caller's view time, for onrep_rewind.
};

/// Judges an RPC before it runs. Zero drops the call, and kicks nobody. To say why, call
/// onrep_refuse_call first.
typedef int32_t (*onrep_validate_fn)(onrep_world *world, const onrep_event *event);

/// One RPC. Its index in the class's table is its id.
typedef struct onrep_rpc_desc {
    uint32_t size; ///< sizeof(onrep_rpc_desc).
    uint32_t kind; ///< An onrep_rpc_kind.
    /// For a Server RPC: how often each client may call it, with a second's worth at once. Zero
    /// leaves only the world's limit for each peer.
    double max_per_second;
    const char *name;              ///< Required: unique within its class.
    const onrep_struct_desc *args; ///< NULL if it has no arguments.
    onrep_event_fn handler;        ///< NULL for a game that polls.
    onrep_validate_fn validate;    ///< Optional. Runs wherever the RPC does.
    uint32_t flags;                ///< A set of onrep_rpc_flag.
    uint32_t reserved;             ///< Zero.
    const char *former_names;      ///< Optional: see onrep_field_desc::former_names.
    void *reserved_ptr;            ///< NULL.
} onrep_rpc_desc;

/// Which peers a class's actors are relevant to, besides their owner.
enum onrep_relevancy {
    ONREP_RELEVANT_TO_ALL = 0,   ///< Every ready peer.
    ONREP_RELEVANT_TO_OWNER = 1, ///< Nobody else.
    ONREP_RELEVANT_TO_GROUP = 2, ///< The peers in the actor's group.
    /// The peers that have a viewpoint within `radius` of the ONREP_POSITION field. If the actor is
    /// in a group, only those of them that are in it too.
    ONREP_RELEVANT_NEARBY = 3
};

/// The bits of onrep_class_desc::flags.
enum onrep_class_flag {
    /// Becomes unowned when its owner leaves, and is not destroyed.
    ONREP_OUTLIVES_OWNER = 1 << 16,
    /// For code that writes without calling onrep_write.
    ONREP_COMPARE_EVERY_TICK = 1 << 17,
    /// A client keeps it, as it last saw it, while out of sight.
    ONREP_KEEP_WHEN_IRRELEVANT = 1 << 18,
    /// A client may stand in for it: see onrep_predict_spawn.
    ONREP_PREDICTED_SPAWN = 1 << 19,
    /// Its flags, relevancy, radius, priority and update rate are its own even where they are zero,
    /// and not its base's.
    ONREP_OWN_SETTINGS = 1 << 20,
    /// Unless it is placed, a client keeps it while unready, as during a change of level, and then
    /// updates it in place. If it is no longer relevant then, it despawns before
    /// ONREP_EVENT_SYNCED.
    ONREP_OUTLIVES_LEVEL = 1 << 21,
    /// Gives ONREP_EVENT_OWNER and ONREP_EVENT_PARENT, on every machine.
    ONREP_NOTIFY_RELATIONS = 1 << 22,
    /// When an update is overdue its view holds, and so never goes where the actor has not been.
    ONREP_NO_EXTRAPOLATION = 1 << 23,
    /// When an update is overdue its view goes on for 0.5 s, and not 0.1 s, which bridges a burst
    /// of losses. ONREP_NO_EXTRAPOLATION overrides it.
    ONREP_LONG_EXTRAPOLATION = 1 << 24,
    /// Gives ONREP_EVENT_STEP without an input, to a game that polls. An `on_step` implies it.
    ONREP_STEPPED = 1 << 25,
    /// Its actors stay out of saves, with the children that follow them. Placed ones start afresh.
    ONREP_TRANSIENT_CLASS = 1 << 28
};

/// One class. Its index in the schema is its id.
typedef struct onrep_class_desc {
    uint32_t size;      ///< sizeof(onrep_class_desc).
    uint32_t flags;     ///< A set of onrep_class_flag.
    double radius;      ///< For ONREP_RELEVANT_NEARBY.
    double priority;    ///< Its share of a peer's budget when not everything fits. Zero means 1.
    double update_rate; ///< The most updates a second. Zero means one in every tick.
    const char *name;   ///< Required: unique within the schema.
    const onrep_struct_desc *state; ///< NULL if it has no state.
    const void *defaults;           ///< A state struct that new actors copy. NULL means zeros.
    const onrep_rpc_desc *rpcs;     ///< `rpc_count` of them.
    onrep_event_fn on_spawn;        ///< Optional.
    onrep_event_fn on_despawn;      ///< Optional.
    onrep_event_fn on_role;         ///< Optional.
    onrep_event_fn on_relevancy;    ///< Optional.
    uint32_t rpc_count;             ///< May be zero.
    uint32_t relevancy;             ///< An onrep_relevancy.
    /// What the owner gives in each tick: see onrep_give_input. May be NULL.
    const onrep_struct_desc *input;
    onrep_event_fn on_step;           ///< Moves the actor by one tick. NULL for a game that polls.
    onrep_validate_fn validate_write; ///< Optional. Judges each ONREP_EVENT_WRITE.
    void *reserved_ptr;               ///< NULL.
    /// Optional: the name of an earlier class, whose state struct comes first in this one's. Its
    /// fields and RPCs come first too, under the same ids, and one that is declared again here
    /// overrides it. Each other member that this class leaves zero is the base's, and flags add up.
    const char *base;
    const char *former_names; ///< Optional: see onrep_field_desc::former_names. Never inherited.
} onrep_class_desc;

/// A whole schema.
typedef struct onrep_schema_desc {
    uint32_t size;                    ///< sizeof(onrep_schema_desc).
    uint32_t class_count;             ///< At least one.
    const onrep_class_desc *classes;  ///< Required: `class_count` of them.
    const onrep_allocator *allocator; ///< NULL means malloc and free.
} onrep_schema_desc;

/// Checks the descriptors and builds a schema from copies of them, or returns NULL. A schema never
/// changes, so worlds on any threads can share it.
ONREP_API onrep_schema *onrep_schema_create(const onrep_schema_desc *desc, onrep_error *error);

/// Gives up a schema, which is freed once no world uses it. Does nothing with NULL.
ONREP_API void onrep_schema_destroy(onrep_schema *schema);

/// Returns a hash of all that travels: names, types, ranges, conditions and defaults, but no offset
/// or callback. It is the same on every platform. A client joins only a server with the same hash,
/// or with ONREP_WORLD_ALLOW_PATCHES.
ONREP_API uint64_t onrep_schema_hash(const onrep_schema *schema);

/// Returns the number of classes.
ONREP_API uint32_t onrep_schema_class_count(const onrep_schema *schema);

/// Returns the schema's own copy of a class's descriptor, or NULL if there is no such class. Its
/// `state`, and each RPC's `args`, is never NULL. Sizes, defaults and all that it inherits are
/// filled in.
ONREP_API const onrep_class_desc *onrep_schema_class(const onrep_schema *schema, uint32_t class_id,
                                                     onrep_error *error);

/// Returns one of a class's RPCs, or NULL. Use it in place of indexing `rpcs`, whose stride may be
/// a later version's. `type` comes from onrep_schema_class.
ONREP_API const onrep_rpc_desc *onrep_class_rpc(const onrep_class_desc *type, uint32_t index,
                                                onrep_error *error);

/// Returns one of a struct's fields, or NULL, likewise. `layout` comes from a schema.
ONREP_API const onrep_field_desc *onrep_struct_field(const onrep_struct_desc *layout,
                                                     uint32_t index, onrep_error *error);

ONREP_END

/// The size of a struct's member.
#define ONREP_SIZE_OF(owner, member) ((uint32_t)sizeof(((owner *)0)->member))

/// Declares `member` of the struct `owner`. Its type follows, then any other members of
/// onrep_field_desc: `ONREP_FIELD(enemy, life, ONREP_I32, .int_max = 100)`.
#define ONREP_FIELD(owner, member, ...)                                                            \
    {                                                                                              \
        .size = sizeof(onrep_field_desc), .name = #member, .offset = offsetof(owner, member),      \
        .element_size = ONREP_SIZE_OF(owner, member), .type = __VA_ARGS__                          \
    }

/// Like ONREP_FIELD, for a member that is an array of the type.
#define ONREP_ARRAY(owner, member, ...)                                                            \
    {                                                                                              \
        .size = sizeof(onrep_field_desc), .name = #member, .offset = offsetof(owner, member),      \
        .element_size = (uint32_t)sizeof(((owner *)0)->member[0]),                                 \
        .capacity = ONREP_COUNT(((owner *)0)->member), .type = __VA_ARGS__                         \
    }

/// Declares a collection of the struct `element`, from an array of its fields. Its key follows,
/// then any other members: `ONREP_COLLECTION_OF("edits", edit, edit_fields, .key = "at")`.
#define ONREP_COLLECTION_OF(field_name, element, list, ...)                                        \
    {                                                                                              \
        .size = sizeof(onrep_field_desc), .type = ONREP_COLLECTION, .name = (field_name),          \
        .members = ONREP_LAYOUT(element, list), __VA_ARGS__                                        \
    }

/// Within ONREP_ARRAY, or ONREP_FIELD of bytes: names the member that counts what is in use.
#define ONREP_COUNTED_BY(owner, member)                                                            \
    .count_offset = offsetof(owner, member), .count_size = ONREP_SIZE_OF(owner, member)

/// A pointer to the descriptor of the struct `owner`, made from an array of its fields.
#define ONREP_LAYOUT(owner, list)                                                                  \
    ONREP_DESC(onrep_struct_desc, .struct_size = sizeof(owner), .field_count = ONREP_COUNT(list),  \
               .fields = (list), .name = #owner)

/// Within a field of type ONREP_STRUCT: gives the nested struct and its fields.
#define ONREP_MEMBERS(owner, list) .members = ONREP_LAYOUT(owner, list)

/// Declares an RPC. Its kind follows the name, then any other members of onrep_rpc_desc.
#define ONREP_RPC(rpc_name, ...)                                                                   \
    { .size = sizeof(onrep_rpc_desc), .name = (rpc_name), .kind = __VA_ARGS__ }

/// Overrides a field of the base, and changes only the members that follow its name:
/// `ONREP_OVERRIDE_FIELD("life", .on_rep = show_boss_bar)`. That is what a type of zero means.
#define ONREP_OVERRIDE_FIELD(...)                                                                  \
    { .size = sizeof(onrep_field_desc), .name = __VA_ARGS__ }

/// Overrides an RPC of the base likewise, with a kind of zero.
#define ONREP_OVERRIDE_RPC(...)                                                                    \
    { .size = sizeof(onrep_rpc_desc), .name = __VA_ARGS__ }

/// Within ONREP_RPC: gives the argument struct and its fields.
#define ONREP_ARGS(owner, list) .args = ONREP_LAYOUT(owner, list)

/// Declares a class: `ONREP_CLASS("enemy", ONREP_STATE(enemy, enemy_fields))`.
#define ONREP_CLASS(...)                                                                           \
    { .size = sizeof(onrep_class_desc), .name = __VA_ARGS__ }

/// Within ONREP_CLASS: gives the state struct and its fields.
#define ONREP_STATE(owner, list) .state = ONREP_LAYOUT(owner, list)

/// Within ONREP_CLASS: gives the input struct and its fields.
#define ONREP_INPUT(owner, list) .input = ONREP_LAYOUT(owner, list)

/// Within ONREP_CLASS: gives the array of RPCs.
#define ONREP_RPCS(list) .rpcs = (list), .rpc_count = ONREP_COUNT(list)

/// A pointer to the descriptor of a schema, made from an array of classes.
#define ONREP_SCHEMA(list)                                                                         \
    ONREP_DESC(onrep_schema_desc, .classes = (list), .class_count = ONREP_COUNT(list))

#endif
