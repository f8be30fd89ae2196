/* A worker's memory, and the changes that it leaves for the sender's thread. */
#include "send/worker.h"

#include "onrep/transport.h"

static void spell_short_gaps(onr_worker *worker) {
    for (uint32_t order = 0; order < ONREP_COUNT(worker->short_gaps); order++) {
        for (uint32_t gap = 0; gap < ONR_SHORT_GAPS; gap++) {
            onr_code_word word = onr_golomb_word(gap, order);
            worker->short_gaps[order][gap] = (uint32_t)(word.bits << ONR_LENGTH_BITS | word.length);
        }
    }
}

bool onr_worker_open(onr_worker *worker, onr_heap *heap, const onr_coder *coder) {
    worker->heap = worker->message.heap = worker->payload.heap = heap;
    spell_short_gaps(worker);
    onr_encoder_open(&worker->encoder, heap, coder, 0);
    return onr_writer_reserve(&worker->payload, ONREP_MAX_DATAGRAM_BYTES);
}

void onr_worker_close(onr_worker *worker) {
    if (!worker->heap) return;
    onr_writer_release(&worker->message);
    onr_writer_release(&worker->payload);
    onr_encoder_close(&worker->encoder);
    onr_release_chosen(worker->heap, &worker->chosen);
    ONR_RELEASE(worker->heap, &worker->encoded);
    ONR_RELEASE(worker->heap, &worker->held);
    ONR_RELEASE(worker->heap, &worker->released);
    ONR_RELEASE(worker->heap, &worker->finished);
}

bool onr_replace_blob(onr_worker *worker, onr_blob **place, onr_blob *version) {
    if (*place == version) return true;
    if (!ONR_RESERVE(worker->heap, &worker->held, worker->held.count + 1) ||
        !ONR_PUSH(worker->heap, &worker->released, *place)) {
        return false;
    }
    worker->held.items[worker->held.count++] = *place = version;
    return true;
}

onr_leftovers onr_end_leftovers(onr_worker *worker) {
    onr_leftovers added = {worker->first_encoded, worker->encoded.count, worker->first_finished,
                           worker->finished.count};
    worker->first_encoded = added.end_encoded;
    worker->first_finished = added.end_finished;
    return added;
}

void onr_hold_blobs(onr_worker *worker) {
    for (uint32_t i = 0; i < worker->held.count; i++) onr_blob_hold(worker->held.items[i]);
}

void onr_clear_worker(onr_worker *worker, onrep_world_stats *stats) {
    for (uint32_t i = 0; i < worker->released.count; i++)
        onr_blob_release(worker->heap, worker->released.items[i]);
    stats->spawns_sent += worker->spawns_sent;
    stats->updates_sent += worker->updates_sent;
    stats->updates_deferred += worker->updates_deferred;
    worker->held.count = worker->released.count = 0;
    worker->encoded.count = worker->finished.count = 0;
    worker->first_encoded = worker->first_finished = 0;
    worker->spawns_sent = worker->updates_sent = worker->updates_deferred = 0;
}
