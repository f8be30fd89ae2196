/* What one thread needs to serve a client: scratch memory, and lists of what serving would change
 * in shared data. It changes nothing there itself. The sender does that afterwards. */
#ifndef ONR_SEND_WORKER_H
#define ONR_SEND_WORKER_H

#include "commit/encode.h"

enum { ONR_MAX_RECORD_SLOT = (1 << 30) - 1 };

/* A record that is to go in this pass. */
typedef struct onr_record {
    onr_packed packed;
    uint32_t slot : 30;
    uint32_t is_private : 1;   /* the worker encoded it, and not the cache */
    uint32_t names_anchor : 1; /* its slot's anchor is unconfirmed */
    onr_ages ages;
} onr_record;

typedef ONR_VECTOR(onr_record) onr_records;

enum { ONR_SHORT_GAPS = 64 };

typedef struct onr_worker {
    onr_heap *heap;
    onr_writer message;
    onr_writer payload; /* has room for a whole one */
    onr_encoder encoder;
    onr_records plain;          /* with the batch's own baseline */
    onr_records odd;            /* the others */
    ONR_VECTOR(uint64_t) known; /* by rate, for one word of slots: those that have its baseline */

    ONR_VECTOR(onr_record_key) encoded; /* for the coder to learn from */
    ONR_VECTOR(onr_blob *) held, released;
    ONR_VECTOR(uint32_t) finished; /* slots that have had their despawn, or need none */
    uint64_t spawns_sent, updates_sent, updates_deferred;

    /* By order, the code of each short gap between slots: its bits << 8 | their number. */
    uint32_t short_gaps[1 << ONR_GAP_ORDER_BITS][ONR_SHORT_GAPS];
} onr_worker;

/* Takes a zeroed one. Close it even if this fails for want of memory. */
bool onr_worker_open(onr_worker *worker, onr_heap *heap, const onrep_schema *schema,
                     const onr_coder *coder, uint32_t rate_count);
void onr_worker_close(onr_worker *worker);

/* Puts `version` in a client's `place`, and leaves the counts of both blobs for later. False when
 * memory runs out, and then nothing changed. */
bool onr_replace_blob(onr_worker *worker, onr_blob **place, onr_blob *version);

/* Makes the changes that the worker has listed, but for its finished slots. */
void onr_apply_worker(onr_worker *worker, onr_coder *coder, onrep_world_stats *stats);

#endif
