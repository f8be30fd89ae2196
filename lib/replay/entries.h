/* The entries that keyframes and deltas consist of. Writing or reading one changes the cast.
 *
 *   slot   = 1:1 | 0:1 gap:s4
 *   MOVE   = slot steps
 *   CHANGE = slot has_teleported:1 relations? steps blobs
 *   SPAWN  = slot class:g2 handle:number age:number is_new:1 relations runs blobs
 *   END    = slot ending:2
 *   CALL   = slot rpc:g0 blob...
 *   LEVEL  = name:text first:number keys_hash:64
 *   LEAD   = ticks:g2, and then a MOVE, a CHANGE or a SPAWN */
#ifndef ONR_REPLAY_ENTRIES_H
#define ONR_REPLAY_ENTRIES_H

#include "replay/cast.h"

typedef enum onr_entry_kind {
    ONR_ENTRY_MOVE,
    ONR_ENTRY_CHANGE,
    ONR_ENTRY_SPAWN,
    ONR_ENTRY_END,
    ONR_ENTRY_CALL,
    ONR_ENTRY_LEVEL,
    ONR_ENTRY_LEAD /* a reader gives only the entry that follows it */
} onr_entry_kind;

typedef enum onr_recorded_ending {
    ONR_RECORDED_DESTROYED,
    ONR_RECORDED_IRRELEVANT,
    ONR_RECORDED_TORN_OFF,
    ONR_RECORDED_KEPT /* it is away until its next CHANGE, and keeps its slot */
} onr_recorded_ending;

enum { ONR_ENTRY_SLOT_ORDER = 4, ONR_ENTRY_CLASS_ORDER = 2, ONR_ENTRY_ENDING_BITS = 2 };
enum { ONR_ENTRY_LEAD_ORDER = 2, ONR_MAX_ENTRY_LEAD = 65535 };

/* ---- Writing ---- */

/* An actor as it is to be recorded. */
typedef struct onr_portrait {
    onr_recorded_relations relations;
    const uint32_t *lanes;
    onr_blob *const *blobs; /* NULL is the field's default */
    uint64_t tick;          /* of a client's state, or 0 */
    bool has_teleported;
    bool follows_rest; /* a client knows that it has missed no change since the last */
} onr_portrait;

/* Makes an actor that was just added to the cast the portrait. */
void onr_adopt_portrait(onr_cast *cast, onr_recorded *recorded, const onr_portrait *portrait);

/* Writes the actor as the cast has it. */
void onr_put_spawn_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded,
                         uint64_t tick, bool is_new);

/* Writes a MOVE, a CHANGE, or nothing if the cast has the portrait already. After a rest,
 * a MOVE that changes nothing comes first. */
void onr_put_change_entry(onr_writer *writer, onr_cast *cast, onr_recorded *recorded,
                          const onr_portrait *portrait, uint64_t tick);

/* The caller then removes the actor, or marks it as away. */
void onr_put_end_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded,
                       onr_recorded_ending ending);

/* A CALL is these two, which may be written at different times. */
void onr_put_call_entry(onr_writer *writer, onr_cast *cast, const onr_recorded *recorded);
void onr_put_call_body(onr_writer *writer, onr_cast *cast, const onr_rpc *rpc, const void *args);

void onr_put_level_entry(onr_writer *writer, const onr_cast *cast);

/* ---- Reading ---- */

typedef struct onr_entry {
    onr_entry_kind kind;
    onr_recorded *recorded; /* NULL for a LEVEL, and after an END that frees the slot */
    const onr_class *type;
    uint32_t slot;
    bool is_new, has_teleported;
    onr_recorded_ending ending;
    const onr_rpc *rpc; /* its arguments are in the entry reader's `args` */
} onr_entry;

/* The bits that a recording spends, for a tool. */
typedef struct onr_entry_tally {
    uint64_t *lanes;  /* numbered like the cast's costs */
    uint64_t *fields; /* those that are blobs, by their number in the schema */
} onr_entry_tally;

typedef struct onr_entry_reader {
    onr_cast cast;
    onr_reader part; /* what is left of the present one */
    uint64_t tick;
    uint32_t max_actors;
    void *args;
    onr_entry_tally tally; /* optional */
    onrep_error error;     /* its code is ONREP_OK until it has failed */
} onr_entry_reader;

/* Close it even if this fails for want of memory. */
bool onr_open_entry_reader(onr_entry_reader *reader, onr_heap *heap, const onrep_schema *schema,
                           uint32_t max_actors);
void onr_close_entry_reader(onr_entry_reader *reader);

void onr_begin_entries(onr_entry_reader *reader, onr_reader part, uint64_t tick);

/* False at the end of the part, or after leaving an error. */
bool onr_next_entry(onr_entry_reader *reader, onr_entry *entry);

#endif
