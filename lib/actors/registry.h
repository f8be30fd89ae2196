/* One world's actors, peers and events: all that single player needs.
 *
 * Higher layers extend an actor or a peer by putting it first in a larger struct. */
#ifndef ONR_ACTORS_REGISTRY_H
#define ONR_ACTORS_REGISTRY_H

#include "actors/table.h"
#include "base/list.h"
#include "base/map.h"
#include "onrep/stats.h"
#include "schema/lanes.h"

enum { ONR_STATE_ALIGNMENT = 16 };

typedef struct onr_registry onr_registry;
typedef struct onr_task onr_task;

/* A change that waits to be applied, or an event to be given. */
typedef struct onr_task_type {
    /* Returns whether it gave an event. */
    bool (*run)(onr_registry *registry, onr_task *task);
    /* Optional: what happens once the game is done with that event. */
    void (*finish)(onr_registry *registry, onr_task *task);
    /* Optional: frees the task, whether or not it ran. */
    void (*release)(onr_registry *registry, onr_task *task);
} onr_task_type;

struct onr_task {
    onr_node node;
    const onr_task_type *type; /* NULL unless it waits */
};

typedef struct onr_field_set {
    uint64_t words[4];
} onr_field_set;

static inline bool onr_set_has(const onr_field_set *set, uint32_t field) {
    return set && set->words[field / 64] >> field % 64 & 1;
}

static inline void onr_set_put(onr_field_set *set, uint32_t field, bool is_member) {
    uint64_t bit = (uint64_t)1 << field % 64;
    set->words[field / 64] = (set->words[field / 64] & ~bit) | (is_member ? bit : 0);
}

enum {
    ONR_ACTOR_REPLICA = 1 << 0,   /* spawned on a server to replicate, and extended for that */
    ONR_ACTOR_CHANGED = 1 << 1,   /* in the registry's `changed` */
    ONR_ACTOR_RELATIONS = 1 << 2, /* in this tick, whatever decides who sees what of it changed */
    ONR_ACTOR_DEAD = 1 << 3,
    ONR_ACTOR_TORN_OFF = 1 << 4,
    ONR_ACTOR_OWN_OWNER = 1 << 5,  /* its owner is not its parent's */
    ONR_ACTOR_NOTIFIES = 1 << 6,   /* a write must be checked at the next poll */
    ONR_ACTOR_UNFINISHED = 1 << 7, /* memory ran out at the end of this tick, so it stays changed */
    ONR_ACTOR_DEFERRED = 1 << 8,   /* its check waits for the round after `checked_round` */
    ONR_ACTOR_PLACED = 1 << 9,     /* every machine loads it from the level */
    ONR_ACTOR_DORMANT = 1 << 10    /* placed, and nothing has been sent of it */
};

/* The ticks in which an actor teleported: bit i stands for `tick` - i. */
typedef struct onr_jumps {
    uint64_t tick, bits;
} onr_jumps;

static inline void onr_add_jump(onr_jumps *jumps, uint64_t tick) {
    jumps->bits = (tick - jumps->tick < 64 ? jumps->bits << (tick - jumps->tick) : 0) | 1;
    jumps->tick = tick;
}

/* Whether there was one after tick `after`, and by tick `last`. */
static inline bool onr_has_jump(const onr_jumps *jumps, uint64_t after, uint64_t last) {
    uint64_t back = jumps->tick > last ? jumps->tick - last : 0;
    uint64_t bits = back < 64 ? jumps->bits >> back : 0;
    return bits && jumps->tick - back - onr_lowest_bit(bits) > after;
}

typedef struct onr_binding {
    void *value, *count;
} onr_binding;

typedef struct onr_actor {
    onrep_actor handle;
    const onr_class *type;
    void *state; /* `own_state`, or the game's memory */
    uint32_t flags;
    uint32_t holders;          /* it is freed when none is left */
    onr_binding *bindings;     /* by field, or NULL */
    struct onr_mirror *mirror; /* on a client, unless this machine is the Authority */
    onrep_peer owner;
    uint64_t group;

    void *own_state;
    void *reported;          /* the state that OnReps last told of; NULL if the class has none */
    onr_field_set *inactive; /* custom fields that are off, or NULL */
    void *user;
    struct onr_actor *parent; /* held */
    onr_list children;
    onr_node child_node, class_node, owner_node, ended_node;
    ONR_VECTOR(struct onr_reference) references;
    uint64_t serial; /* counts this machine's spawns */
    uint64_t spawn_tick;
    uint64_t checked_round;
    struct onr_track *track; /* its motion, once it has any */
    onr_jumps jumps;
    uint32_t epoch; /* counts its changes of owner and of Authority */
    uint32_t end_reason;
    onr_task check_task, end_task; /* within it, so that writing and destroying cannot fail */
} onr_actor;

typedef enum onr_peer_state {
    ONR_PEER_PENDING, /* the game has not heard of it */
    ONR_PEER_JOINED,
    ONR_PEER_LEFT
} onr_peer_state;

typedef struct onr_peer {
    onrep_peer handle;
    uint64_t player_id;
    void *user;
    onr_list actors;    /* those that it owns, by serial */
    onr_node *bookmark; /* one of them, or NULL */
    onr_peer_state state;
    bool is_ready;
} onr_peer;

/* The OnReps of one actor that are being given, one a poll. */
typedef struct onr_report {
    onr_actor *actor;
    onr_field_set fields;
    uint32_t next_field, flags;
    ONR_VECTOR(onr_element_change) changes; /* of `next_field`, once it `is_matched` */
    uint32_t next_change;
    bool is_matched;
    bool has_new_role; /* that event comes first */
    void *old_state;
} onr_report;

typedef struct onr_events {
    onr_list urgent; /* what follows from the last change, before any other */
    onr_list inbox;
    onr_list deferred; /* for the next round */
    uint64_t round;    /* counts the times that the queue ran empty */
    onr_task *current;
    const onr_task_type *current_type;
    onrep_event event;
    onr_actor *departed; /* the event's actor, if it is dead and so readable by grace */
    bool is_refused;     /* the event is an RPC that the game has refused */
    uint64_t call;       /* if the event is a client's reliable RPC, that client's count of them */
    onr_report report;
    uint32_t waiting_warnings;
} onr_events;

/* How a higher layer extends the actors that a server replicates. */
typedef struct onr_extension {
    size_t (*size)(const onr_class *type); /* onr_actor included */
    void (*open)(onr_registry *registry, onr_actor *actor);
    void (*close)(onr_registry *registry, onr_actor *actor);
} onr_extension;

struct onr_registry {
    onr_heap *heap;
    const onrep_schema *schema;
    onr_table actors;
    ONR_VECTOR(onr_actor *) changed; /* held; has room for every actor, so writing cannot fail */
    onr_list ended; /* held: replicas destroyed or torn off in this tick, in that order */
    uint64_t tick;  /* the one that writes belong to */
    bool is_server;
    bool has_new_relations; /* in any of `changed` */
    bool has_references;    /* in any class */
    bool has_failed;        /* a client could not keep a change for want of memory */

    onr_map foreign;         /* actors whose handles did not come from `actors` */
    onr_map final_states;    /* by handle: copies for those of `ended` that were written since */
    struct onr_level *level; /* or NULL */
    onr_list *by_class;
    ONR_VECTOR(uint32_t) compared_classes;
    const onr_extension *extension;
    void *extension_context;
    void (*close_track)(onr_registry *registry, onr_actor *actor);
    uint32_t allocated_actors, max_actors;
    uint64_t spawns;

    onr_table peers; /* on a server */
    onr_peer *local_peer;

    onr_map referrers;            /* target to the first reference to it */
    ONR_VECTOR(uint64_t) targets; /* scratch */
    uint8_t secret[16];           /* for the maps whose keys a server chooses */

    onr_events events;
    uint8_t *warned; /* by field of the schema: the faults that have had their warning */
    onrep_world_stats stats;
    onrep_log_fn log;
    void *log_context;
};

/* Set the first two members, `is_server`, `extension`, `max_actors` and the log, and zero the rest.
 * Close it even if this fails for want of memory. */
bool onr_registry_open(onr_registry *registry);

/* Higher layers must have let go of their actors, and closed the events. */
void onr_registry_close(onr_registry *registry);

/* A NULL blob stands for the field's default. */
static inline const onr_blob *onr_blob_or_default(const onr_class *type, const onr_field *field,
                                                  const onr_blob *blob) {
    return blob ? blob : type->default_blobs[field->first];
}

/* Finds an actor that is dead too, until its despawn event has passed. */
static inline onr_actor *onr_find_any(const onr_registry *registry, onrep_actor handle) {
    onr_actor *actor = onr_table_find(&registry->actors, handle);
    return actor ? actor : onr_map_get(&registry->foreign, handle);
}

static inline onr_actor *onr_find(const onr_registry *registry, onrep_actor handle) {
    onr_actor *actor = onr_find_any(registry, handle);
    return actor && !(actor->flags & ONR_ACTOR_DEAD) ? actor : NULL;
}

/* Finds a peer that the game has heard of, through its "left" event. */
onr_peer *onr_find_peer(const onr_registry *registry, onrep_peer handle);

static inline bool onr_is_local_peer(const onr_registry *registry, onrep_peer handle) {
    return registry->local_peer && registry->local_peer->handle == handle;
}

/* Whether the server sends this actor, or will at the end of the tick. */
static inline bool onr_replicates(const onr_actor *actor) {
    return (actor->flags & (ONR_ACTOR_REPLICA | ONR_ACTOR_TORN_OFF)) == ONR_ACTOR_REPLICA;
}

/* The same, or it was torn off in this tick, whose news of it still goes out. */
static inline bool onr_is_still_sent(const onr_registry *registry, const onr_actor *actor) {
    return onr_replicates(actor) || onr_list_has(&registry->ended, &actor->ended_node);
}

/* Lists an actor with its class's defaults, and gives no event. A `handle` of 0 makes one. NULL
 * when memory runs out. */
onr_actor *onr_create_actor(onr_registry *registry, const onr_class *type, onrep_actor handle,
                            uint32_t flags);

/* Frees the actor's entry in `final_states`, if it has one. */
void onr_drop_final_state(onr_registry *registry, onr_actor *actor);

/* After its despawn event: the handle names nothing any more. */
void onr_forget_actor(onr_registry *registry, onr_actor *actor);

static inline onr_actor *onr_hold(onr_actor *actor) {
    actor->holders++;
    return actor;
}

void onr_let_go(onr_registry *registry, onr_actor *actor);

/* Puts an actor of this Authority among those that the end of the tick looks at. */
static inline void onr_mark_changed(onr_registry *registry, onr_actor *actor, uint32_t flags) {
    if (!(actor->flags & ONR_ACTOR_CHANGED))
        registry->changed.items[registry->changed.count++] = onr_hold(actor);
    actor->flags |= ONR_ACTOR_CHANGED | flags;
    if (flags & ONR_ACTOR_RELATIONS) registry->has_new_relations = true;
}

#endif
