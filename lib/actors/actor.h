/* What an actor consists of. Higher layers extend it by putting it first in a larger struct. */
#ifndef ONR_ACTORS_ACTOR_H
#define ONR_ACTORS_ACTOR_H

#include "actors/field_sets.h"
#include "actors/jumps.h"
#include "base/list.h"
#include "base/tree.h"
#include "base/vector.h"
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
    ONR_ACTOR_DORMANT = 1 << 10,   /* placed, and nothing has been sent of it */
    ONR_ACTOR_ONLY_DIED = 1 << 11, /* its destruction was all that changed its relations */
    ONR_ACTOR_ROUNDED = 1 << 12,   /* its predicted fields lack their remainders */
    ONR_ACTOR_JUMPED = 1 << 13     /* a client's view has yet to pass a teleport of its state */
};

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
    void *reported;     /* the state that OnReps last told of; NULL if the class has none */
    uint64_t *inactive; /* the set of custom fields that are off, or NULL */
    void *user;
    struct onr_actor *parent; /* held */
    onr_list children;
    onr_node child_node, class_node, owner_node, ended_node;
    ONR_VECTOR(struct onr_reference) references;
    struct onr_collection *collections;
    uint64_t serial; /* counts this machine's spawns */
    uint64_t spawn_tick;
    uint64_t checked_round;
    struct onr_track *track; /* its motion, once it has any */
    onr_jumps jumps;
    uint32_t epoch; /* counts its changes of owner and of Authority */
    uint16_t end_reason;
    uint16_t most_generations; /* no descendant is further below it, though none may be so far */
    onr_task check_task, end_task; /* within it, so that writing and destroying cannot fail */
} onr_actor;

/* The owner and the parent that events last told of. */
typedef struct onr_relations {
    onrep_peer owner;
    onrep_actor parent;
} onr_relations;

/* Only for a class with ONREP_NOTIFY_RELATIONS. They lie just before the reported state. */
static inline onr_relations *onr_reported_relations(const onr_actor *actor) {
    return (onr_relations *)actor->reported - 1;
}

/* What a client knows of an actor beside its fields. */
typedef struct onr_standing {
    onrep_peer owner;
    onrep_actor parent;
    /* The set of the server's custom fields that are off, or NULL. A client's is a whole
     * onr_field_set, since the server's class may be wider than its own. */
    uint64_t *inactive;
    uint32_t audience;
    bool has_own_owner;
} onr_standing;

/* Gives a standing on a client a set of its own. False, leaving it none, when memory runs out. */
bool onr_own_standing(onr_heap *heap, onr_standing *standing);

static inline void onr_release_standing(onr_heap *heap, const onr_standing *standing) {
    if (standing->inactive) onr_free(heap, standing->inactive, sizeof(onr_field_set));
}

/* What the open predictions have touched in a keyed field. */
typedef struct onr_guesses {
    onr_blob *keys;      /* a trie: for each, the number of the newest prediction that did */
    onr_list by_age;     /* of those leaves, oldest prediction first */
    uint64_t reordering; /* the newest that changed an array's order, or 0 */
} onr_guesses;

/* What a client keeps beside the state of an actor that the server replicates. */
typedef struct onr_mirror {
    uint64_t tick;
    onr_standing standing;
    const onr_field *const *sources; /* its class's part of the registry's, or NULL */
    uint64_t prediction;             /* the one that unexamined writes belong to, or 0 */
    uint64_t last_call; /* the number of this client's last reliable RPC that named it */
    uint32_t slot;
    bool is_written;       /* since it was last examined */
    bool is_ending;        /* it shows its last state, so no receipt can end a prediction */
    bool is_away;          /* kept while irrelevant */
    bool is_lingering;     /* away, and kept only because it outlives the level */
    bool is_added;         /* to what this client predicts, which its own actors need not be */
    bool wants_full_check; /* more may have changed than the targets of `woken` */
    onr_tree woken;        /* by position: those of its references whose targets came or went */
    void *expected;        /* the state as the library last left it */
    uint64_t *tags;        /* by field: 0 if it shows the server's value, or what shows instead */
    onr_guesses **guesses; /* by blob; NULL until its first guess */
    onr_blob **blobs;
    uint32_t *lanes;
} onr_mirror;

/* A mirror of the class's defaults, or NULL when memory runs out. */
onr_mirror *onr_mirror_create(onr_heap *heap, const onr_class *type);

/* Takes NULL. */
void onr_mirror_destroy(onr_heap *heap, const onr_class *type, onr_mirror *mirror);

#endif
