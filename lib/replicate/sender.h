/* A server's replication: what it has committed of each actor, and what each client holds.
 *
 * A client's actors are numbered by slot. Each slot rests on an anchor: a snapshot in the reliable
 * stream, first the spawn, and again whenever a blob, the owner, the parent or the set of fields
 * that the client receives changes. Between anchors, inline lanes travel as records in frames, each
 * a residual from ticks that the client has acknowledged. No state is copied for a client. */
#ifndef ONR_REPLICATE_SENDER_H
#define ONR_REPLICATE_SENDER_H

#include "actors/mirror.h"
#include "base/assert.h"
#include "codec/coder.h"
#include "codec/history.h"
#include "connection/connection.h"
#include "relevancy/relevancy.h"
#include "replicate/knowledge.h"

typedef struct onr_remote onr_remote;

typedef struct onr_observer {
    uint32_t slot;
    uint32_t peer_index : 31; /* observers are in this order */
    uint32_t is_away : 1;     /* it keeps the actor, but may not see it */
} onr_observer;

/* An actor as it stood at the end of the last tick. */
typedef struct onr_replica {
    onr_subject subject;
    onr_history history;
    ONR_VECTOR(onr_observer) observers;
    uint32_t stir_number; /* one more than its place in the sender's `stirring`, or 0 */
    uint32_t first_code;
    bool has_cleaned_slot; /* since its last forecast */
    uint64_t coded_tick;   /* the one that `first_code` belongs to */
    uint64_t *view_ticks;  /* when each view last changed; NULL if the class has no conditions */

    onr_blob **blobs;
    onr_field_set *inactive; /* NULL if the class has no custom field */
    onrep_peer owner;
    onrep_actor parent;
    onr_call *multicasts; /* of this tick, newest first, for peers that it becomes relevant to */
    onrep_peer caller;    /* whose RPC spawned it, if its class has ONREP_PREDICTED_SPAWN */
    uint64_t call;
    float priority;
    bool has_own_owner;
    bool is_finished; /* its end has been sent */
} onr_replica;

typedef enum onr_holding {
    ONR_UNSENT, /* the client does not have the actor */
    ONR_HELD,
    ONR_AWAY /* the client keeps the actor, out of sight */
} onr_holding;

enum {
    ONR_SLOT_NEEDS_ANCHOR = 1 << 0, /* no record is sent until it has one */
    ONR_SLOT_NEW_VIEW = 1 << 1,     /* so the anchor has every field */
    ONR_SLOT_LEAVING = 1 << 2,      /* its last state is sent, and its despawn is about to be */
    ONR_SLOT_IS_NEW = 1 << 3,
    ONR_SLOT_INITIAL = 1 << 4,         /* `synced` waits for it */
    ONR_SLOT_NEEDS_STREAMING = 1 << 5, /* a streamed field may differ */
    /* It is in a queue. These outlast the slot's actor, so that no queue has a slot twice. */
    ONR_SLOT_IN_SPAWNS = 1 << 6,
    ONR_SLOT_IN_ANCHORS = 1 << 7,
    ONR_SLOT_IN_STREAMING = 1 << 8
};

typedef struct onr_slot {
    uint64_t known_tick;  /* the newest at which the client has the actor's lanes */
    uint32_t known_bits;  /* bit i: it also has them at known_tick - i */
    uint32_t unconfirmed; /* anchors that the client has not acknowledged */
    uint64_t anchor_tick;
    uint64_t sent_tick; /* of its last record or anchor */
    uint16_t flags;
    uint8_t view;
    uint8_t holding;
    uint32_t run_ticks;     /* up to `sent_tick`: see steady.h */
    onr_replica *replica;   /* held; NULL if the slot is free or its despawn is on the way */
    uint64_t snapshot_tick; /* of its last snapshot in the stream */
    onr_blob **blobs;       /* the versions that the client has; then those that it is owed */
} onr_slot;

typedef struct onr_confirmation {
    uint64_t position; /* in the stream */
    uint32_t slot;
    bool is_despawn;
} onr_confirmation;

typedef struct onr_sent_frame {
    uint64_t packet, tick;
    uint32_t slot_count; /* its share of `sent_slots` */
    bool is_delivered, is_counted;
} onr_sent_frame;

typedef struct onr_outgoing {
    onr_call *call;
    bool awaits_ready;
} onr_outgoing;

typedef ONR_QUEUE(uint32_t) onr_slot_queue;

/* Where one client stands with the level. */
typedef struct onr_level_standing {
    uint64_t hash;      /* of the one that it has */
    bool wants_to_play; /* it says that it is ready, which counts only in the server's level */
    bool is_told;       /* that the server has another */
    bool is_open;       /* it holds the placed actors */
} onr_level_standing;

/* What a record is encoded from, and in. */
typedef struct onr_recipe {
    onr_ages ages;
    uint32_t edition;
} onr_recipe;

/* A record that was encoded in this tick, in the recipe that was forecast for the client. */
typedef struct onr_ready_record {
    uint32_t slot;
    uint32_t code; /* its place in the sender's `forecasts` */
} onr_ready_record;

/* One client's part of the sender's `ready`. */
typedef struct onr_tray {
    uint32_t next, end; /* records that find no room move `next` on too */
    uint32_t first;
    uint32_t recipe; /* its number among the sender's, or 0 for none */
} onr_tray;

/* A replica whose last change may not have reached every observer. */
typedef struct onr_stir {
    onr_replica *replica;
    uint64_t tick; /* of its last forecast */
} onr_stir;

/* A bit for each of 64 slots. */
typedef struct onr_slot_word {
    uint64_t dirty;  /* the client may lack a change */
    uint64_t clean;  /* when its dirty bit was last cleared, the client had it all */
    uint64_t steady; /* see steady.h */
} onr_slot_word;

enum { ONR_MAX_RECIPES = ONR_MAX_BASES, ONR_SHORT_GAPS = 64 };

/* A longer one goes through the stream, as an anchor. */
enum { ONR_MAX_RECORD_BITS = (ONR_MAX_PAYLOAD_BYTES - 48) * 8 };

/* One client. */
struct onr_remote {
    onr_viewer viewer;
    onr_connection connection;
    uint32_t place; /* among the sender's `remotes`, if it is there */

    ONR_VECTOR(onr_slot) slots;
    ONR_VECTOR(onr_slot_word) words;
    ONR_VECTOR(uint64_t) dirty_words; /* a bit for each of `words` that has a dirty slot */
    uint64_t framed_tick;             /* the last at which every dirty slot was looked at */
    uint64_t acked_tick;              /* the newest frame's that arrived */
    uint64_t steady_tick;             /* the last in which the steady slots were sent */
    uint64_t steady_floor;            /* their runs reach back to it */
    uint64_t whole_tick;
    uint32_t whole_bits; /* bit i: whole_tick - i is whole too */
    uint32_t gap_order;
    uint8_t awaited[ONR_KNOWN_TICKS]; /* a ring by tick: the payloads that would make it whole */
    ONR_QUEUE(onr_sent_frame) sent_frames;
    onr_slot_queue sent_slots;
    ONR_QUEUE(onr_confirmation) confirmations;
    uint32_t edition, sent_edition;
    uint64_t edition_position;

    onr_slot_queue spawns, anchors, streaming; /* fed to the stream as it drains */
    ONR_QUEUE(onr_outgoing) outbox;            /* calls, in order */
    size_t outbox_bytes;
    ONR_VECTOR(uint32_t) leaving;     /* slots whose despawn follows this tick's calls */
    ONR_VECTOR(onrep_actor) receipts; /* asked for in this tick */
    ONR_VECTOR(uint32_t) spare_slots; /* has room for every slot */
    uint64_t stream_tick;             /* of the last snapshot */
    onr_writer transfer;              /* the streamed fields of one slot, sent in chunks */
    size_t transferred;
    uint32_t transfer_slot;
    uint32_t initial_slots;
    uint64_t ready_count;   /* of the client's changes of readiness, so far */
    uint64_t watched_count; /* and when it began watching */
    uint64_t parting_call;  /* the first after its kick */
    bool must_clear;        /* it was watching, and withdrew its readiness in this tick */
    onr_level_standing level;
    bool awaits_synced;
    bool is_parting; /* it is kicked, and gets no new calls */
};

typedef struct onr_sender {
    onr_relevancy relevancy;
    onr_workspace *work;
    onr_coder *coder;
    ONR_VECTOR(onr_remote *) remotes; /* in the order that they joined */
    uint64_t tick;                    /* the last committed */
    uint32_t window;
    bool is_settling; /* relevancy is ahead of the committed state */

    uint64_t placed_count; /* in all levels so far, so that no handle repeats */

    uint64_t call_count;
    uint64_t first_waiting_call;       /* this one and later ones wait for the end of the tick */
    ONR_VECTOR(onr_call *) multicasts; /* held: those in the replicas' lists */

    /* One tick's records, each encoded once for all the clients that have the same basis. */
    ONR_VECTOR(struct onr_encoding) codes;
    onr_recipe recipes[ONR_MAX_RECIPES];
    uint32_t recipe_count;
    uint32_t deepest;           /* the age of the oldest baseline in any recipe */
    bool has_old_edition;       /* in any recipe */
    ONR_VECTOR(onr_tray) trays; /* by peer index */
    ONR_VECTOR(onr_ready_record) ready;
    ONR_VECTOR(onr_stir) stirring;
    ONR_VECTOR(onr_packed) forecasts; /* 0 where there can be none */
    onr_writer code_bits; /* for one too long to be packed, its word has its place in here */

    /* Scratch, for one client's frame. */
    ONR_VECTOR(struct onr_record) records;
    ONR_VECTOR(struct onr_record *) ranking;
    ONR_VECTOR(uint64_t) chosen;    /* a bit for each slot with a record in the frame's own ages */
    ONR_VECTOR(onr_packed) by_slot; /* and that record */
    uint8_t *filter;                /* scratch, for one record */

    /* By order, the code of each gap within a word of slots: its bits << 8 | their number. */
    uint32_t short_gaps[1 << ONR_GAP_ORDER_BITS][ONR_SHORT_GAPS];
} onr_sender;

extern const onr_extension onr_replica_extension;

static inline onr_replica *onr_as_replica(const onr_actor *actor) {
    ONR_ASSERT(actor->flags & ONR_ACTOR_REPLICA);
    return ONR_CONTAINER(actor, onr_replica, subject.actor);
}

/* Every peer of a server is one, the host included. Takes NULL. */
static inline onr_remote *onr_as_remote(const onr_registry *registry, const onr_peer *peer) {
    ONR_ASSERT(registry->is_server);
    return peer ? ONR_CONTAINER(peer, onr_remote, viewer.peer) : NULL;
}

static inline onr_remote *onr_remote_of(const onr_sender *sender, const onr_observer *observer) {
    return sender->work->registry->peers.entries.items[observer->peer_index].item;
}

/* The newest that the client has, unless the server no longer does. */
static inline uint32_t onr_usable_edition(const onr_sender *sender, const onr_remote *remote) {
    return onr_coder_has(sender->coder, remote->edition) ? remote->edition : 0;
}

/* Close it even if this fails for want of memory. */
bool onr_sender_open(onr_sender *sender, onr_workspace *work, uint32_t axes);

/* After the registry has closed. */
void onr_sender_close(onr_sender *sender);

/* Drops the client when memory runs out. */
void onr_add_remote(onr_sender *sender, onr_remote *remote);

/* Frees all that the remote holds, whether or not it was added. Not while a tick is ending. */
void onr_remove_remote(onr_sender *sender, onr_remote *remote);

/* Takes what a client says of itself, and decides whether it counts as ready. */
void onr_set_readiness(onr_sender *sender, onr_remote *remote, bool wants_to_play,
                       uint64_t level_hash);

/* Between the two halves of the registry's end of a tick. */
void onr_sender_end_tick(onr_sender *sender);

/* Makes one pass over the remote's link. */
void onr_send_to(onr_sender *sender, onr_remote *remote);

/* Puts in the stream all the state that the client still lacks, before a graceful close. */
void onr_send_final_state(onr_sender *sender, onr_remote *remote);

#endif
