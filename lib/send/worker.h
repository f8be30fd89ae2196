/* What one thread needs to serve a client: scratch memory, and lists of what serving would change
 * in shared data. It changes nothing there itself. The sender does that afterwards. */
#ifndef ONR_SEND_WORKER_H
#define ONR_SEND_WORKER_H

#include "commit/encode.h"
#include "send/chosen.h"

enum { ONR_SHORT_GAPS = 64 };

/* The part of a worker's lists that one client's pass has added. */
typedef struct onr_leftovers {
    uint32_t first_encoded, end_encoded, first_finished, end_finished;
} onr_leftovers;

typedef struct onr_worker {
    onr_heap *heap;
    onr_writer message;
    onr_writer payload; /* has room for a whole one */
    onr_encoder encoder;
    onr_chosen chosen;

    ONR_VECTOR(onr_record_key) encoded; /* for the coder to learn from */
    ONR_VECTOR(onr_blob *) held, released;
    ONR_VECTOR(uint32_t) finished;          /* slots that have had their despawn, or need none */
    uint32_t first_encoded, first_finished; /* of the client at hand */
    uint64_t spawns_sent, updates_sent, updates_deferred;

    /* By order, the code of each short gap between slots, packed as a record is. */
    uint32_t short_gaps[1 << ONR_GAP_ORDER_BITS][ONR_SHORT_GAPS];
} onr_worker;

/* Takes a zeroed one. Close it even if this fails for want of memory. */
bool onr_worker_open(onr_worker *worker, onr_heap *heap, const onr_coder *coder);
void onr_worker_close(onr_worker *worker);

/* Puts `version` in a client's `place`, and leaves the counts of both blobs for later. False when
 * memory runs out, and then nothing changed. */
bool onr_replace_blob(onr_worker *worker, onr_blob **place, onr_blob *version);

/* After each pass. */
onr_leftovers onr_end_leftovers(onr_worker *worker);

/* Before any blob is released, since one client may have taken up what another has let go. */
void onr_hold_blobs(onr_worker *worker);

/* Once each pass's leftovers are collected: releases its blobs, counts, and empties its lists. */
void onr_clear_worker(onr_worker *worker, onrep_world_stats *stats);

#endif
