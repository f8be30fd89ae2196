/* One recording in progress: turns what it is told of actors into deltas, adds keyframes, and keeps
 * the parts until the game takes them.
 *
 * When memory runs out it drops the delta, forgets its actors, and starts again with the next. */
#ifndef ONR_REPLAY_RECORDER_H
#define ONR_REPLAY_RECORDER_H

#include "actors/level.h"
#include "connection/workspace.h"
#include "onrep/recording.h"
#include "replay/entries.h"

typedef struct onr_waiting_part {
    uint64_t tick;
    uint32_t kind, size;
} onr_waiting_part;

/* A server's call, which waits for the state at the end of its tick. */
typedef struct onr_recorded_call {
    onrep_actor actor;
    size_t end;       /* of its body, in bits */
    bool waits;       /* for a peer that is not ready */
    bool has_reached; /* the peer, who gets it even if it loses sight of the actor in this tick */
} onr_recorded_call;

typedef struct onr_recorder {
    onr_node node;
    onr_workspace *work;
    uint32_t number;
    onrep_peer peer;
    double keyframe_ticks; /* the most between two, or 0 */

    onr_cast cast;
    onr_map by_handle;
    ONR_VECTOR(uint32_t) spare_slots;
    uint64_t level_hash; /* of the level that the cast has */
    uint32_t *lanes;     /* these two are room for a portrait */
    onr_blob **blobs;

    onr_writer body;
    bool is_in_delta;
    bool is_started; /* a delta can follow from what has been written */
    bool has_failed; /* memory ran out since the last delta ended */
    bool has_warned;
    uint64_t tick, keyframe_tick;
    uint64_t keyframe_bytes, bytes_since; /* the first is 0 after a restart */

    onr_writer out;
    ONR_QUEUE(onr_waiting_part) waiting;
    size_t taken_bytes;
    onrep_part given;

    /* On a server. */
    onr_writer call_bodies;
    ONR_VECTOR(onr_recorded_call) calls;
    ONR_VECTOR(onrep_actor) sighted; /* by its peer, at the end of the last tick */
    onrep_actor shown_first;         /* of the placed actors that its peer has, or 0 */

    /* On a client: the newest tick that it has been told of, and when. */
    uint64_t heard_tick;
    onr_time heard_at;
    uint64_t newest_state_tick; /* of any actor, which may be ahead of `tick` */
} onr_recorder;

static inline onr_recorder *onr_recorder_at(onr_node *node) {
    return ONR_CONTAINER(node, onr_recorder, node);
}

/* Its first part is this header. NULL when memory runs out. */
onr_recorder *onr_create_recorder(onr_workspace *work, onr_file_header *header);
void onr_destroy_recorder(onr_recorder *recorder);

/* Returns whether the recording starts with this delta, and so lacks all actors. */
bool onr_begin_delta(onr_recorder *recorder, uint64_t tick);
void onr_end_delta(onr_recorder *recorder);

static inline onr_recorded *onr_find_recorded(const onr_recorder *recorder, onrep_actor handle) {
    return onr_map_get(&recorder->by_handle, handle);
}

/* The next three are for within a delta. This one takes NULL for no level. */
void onr_record_level(onr_recorder *recorder, const onr_level *level);

/* NULL when memory runs out. */
onr_recorded *onr_record_spawn(onr_recorder *recorder, const onr_actor *actor,
                               const onr_portrait *portrait, uint64_t age, bool is_new);
void onr_record_end(onr_recorder *recorder, onr_recorded *recorded, onr_recorded_ending ending);

/* Copies a portrait's lanes and blobs to the recorder's room, to be changed there. */
onr_portrait onr_copy_portrait(onr_recorder *recorder, const onr_class *type,
                               const onr_portrait *portrait);

/* Gives one field of that copy another portrait's value, or its default if that is NULL. */
void onr_repaint_field(onr_recorder *recorder, const onr_class *type, const onr_field *field,
                       const onr_portrait *from);

/* False when memory runs out. No delta is in progress. */
bool onr_record_marker(onr_recorder *recorder, uint64_t tick, const char *text);

const onrep_part *onr_take_part(onr_recorder *recorder);

/* Tells two levels apart whose ranks stand for different keys. */
uint64_t onr_hash_level_keys(const onr_level *level);

#endif
