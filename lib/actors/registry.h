/* One world's actors, peers and events: all that single player needs.
 *
 * Higher layers extend a peer, like an actor, by putting it first in a larger struct. */
#ifndef ONR_ACTORS_REGISTRY_H
#define ONR_ACTORS_REGISTRY_H

#include "actors/actor.h"
#include "actors/referrers.h"
#include "actors/table.h"
#include "base/assert.h"
#include "onrep/stats.h"

typedef enum onr_peer_state {
    ONR_PEER_PENDING, /* the game has not heard of it */
    ONR_PEER_JOINED,
    ONR_PEER_LEFT
} onr_peer_state;

typedef struct onr_peer {
    onrep_peer handle;
    uint64_t player_id;
    void *user;
    onr_list actors;    /* those that it owns: by serial, up to `unsorted` */
    onr_node *unsorted; /* the first that came out of order, or NULL */
    onr_node *bookmark; /* one of them, or NULL */
    /* Indexes of `actors`, the first without the unsorted. Each is empty until a search of the list
     * proves long. */
    onr_tree by_age, by_class;
    onr_peer_state state;
    bool is_ready;
    uint64_t *lacked_rpcs; /* by number, a bit for each that its schema lacks; or NULL for none */
} onr_peer;

static inline size_t onr_rpc_set_bytes(const onrep_schema *schema) {
    return ((size_t)schema->rpc_count + 63) / 64 * sizeof(uint64_t);
}

static inline bool onr_lacks_rpc(const onr_peer *peer, const onr_rpc *rpc) {
    return peer->lacked_rpcs && peer->lacked_rpcs[rpc->number / 64] >> rpc->number % 64 & 1;
}

/* The new value of one reference in a state. */
typedef struct onr_patch {
    uint32_t field, offset;
    uint64_t handle;
} onr_patch;

/* The OnReps of one actor that are being given, one a poll. */
typedef struct onr_report {
    onr_actor *actor;
    onr_field_set fields;
    uint32_t next_field, flags;
    ONR_VECTOR(onr_element_change) changes; /* of `next_field`, once it `is_matched` */
    uint32_t next_change;
    uint64_t next_key; /* in a collection, which `is_matched` once none of its changes is left */
    bool is_matched;
    bool has_new_role;                  /* that event comes first */
    bool has_new_owner, has_new_parent; /* and then these */
    onr_relations former;
    void *old_state;
    /* In the order of the state, if they are all that changed. The actor's `reported` then serves
     * as the old state, and gets them once the last event is over. */
    ONR_VECTOR(onr_patch) patches;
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

/* Neighbours in a class's list that are all dead. */
typedef struct onr_dead_run {
    onr_node *first, *last;
} onr_dead_run;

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
    bool has_new_relations;  /* in any of `changed` */
    bool has_references;     /* in any class */
    bool notifies_relations; /* in any class */
    bool has_children_index;
    bool has_failed; /* a client could not keep a change for want of memory */

    onr_map foreign;         /* actors whose handles did not come from `actors` */
    onr_map final_states;    /* by handle: copies for those of `ended` that were written since */
    onr_map children;        /* see children.h */
    struct onr_level *level; /* or NULL */
    onr_list *by_class;
    /* NULL unless this is a client whose server's schema differs. By field of the schema: the
     * server's that it comes from, whose condition and flags are the ones that count, or NULL. */
    const onr_field *const *sources;
    onr_dead_run *dead_runs; /* by class: the last that a listing stepped over, or zeros */
    ONR_VECTOR(uint32_t) compared_classes;
    const onr_extension *extension;
    void *extension_context;
    void (*close_track)(onr_registry *registry, onr_actor *actor);
    uint32_t allocated_actors, max_actors;
    uint64_t spawns;

    onr_table peers; /* on a server */
    onr_peer *local_peer;

    onr_map referrers;                          /* target to the first reference to it */
    ONR_VECTOR(onr_reference) found_references; /* scratch */
    uint8_t secret[16];                         /* for the maps whose keys a server chooses */

    onr_events events;
    uint8_t *warned; /* by field of the schema: the faults that have had their warning */
    onrep_world_stats stats;
    uint64_t work; /* see onr_count_work */
    onrep_log_fn log;
    void *log_context;
};

/* Set the first two members, `is_server`, `extension`, `max_actors` and the log, and zero the rest.
 * Close it even if this fails for want of memory. */
bool onr_registry_open(onr_registry *registry);

/* Higher layers must have let go of their actors, and closed the events. The level stays. */
void onr_registry_close(onr_registry *registry);

/* Counts the items that a search or a walk has looked at, so that tests can see how work grows. */
static inline void onr_count_work(onr_registry *registry, uint64_t items) {
    if (ONR_HAS_CHECKS) registry->work += items;
}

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

/* The first living actor of just this class that is younger than `after`, which may be dead or
 * NULL. */
onr_actor *onr_next_of_class(onr_registry *registry, const onr_class *type, const onr_actor *after);

/* The server tick of the actor's state. */
static inline uint64_t onr_tick_of(const onr_registry *registry, const onr_actor *actor) {
    return actor->mirror ? actor->mirror->tick : registry->tick;
}

/* Finds a peer that the game has heard of, through its "left" event. */
onr_peer *onr_find_peer(const onr_registry *registry, onrep_peer handle);

/* An onr_reference_fn whose context is the registry: null unless the target is here. */
uint64_t onr_resolve(void *context, uint32_t type, uint64_t handle);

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
