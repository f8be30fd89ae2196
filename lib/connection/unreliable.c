/* A first-in, first-out queue with a limit on its bytes and on how long they wait. */
#include "connection/unreliable.h"

#include "wire/payload.h"

enum { MAX_UNRELIABLE_BYTES = 256 * 1024 };

/* What has waited this long for the budget is no longer worth its bytes. */
#define UNRELIABLE_LIFETIME ONR_SECOND

static uint32_t packed_size(const onr_call *call) {
    return call->size + ONR_PAYLOAD_CALL_HEADER_BYTES;
}

void onr_release_unreliable(onr_workspace *work, onr_unreliable *queue) {
    for (uint32_t i = 0; i < queue->calls.count; i++)
        onr_call_release(work, ONR_QUEUE_AT(&queue->calls, i).call);
    ONR_RELEASE(work->heap, &queue->calls);
    queue->decided = queue->waiting_bytes = 0;
}

bool onr_has_unreliable_room(const onr_unreliable *queue, const onr_call *call) {
    return queue->waiting_bytes + packed_size(call) <= MAX_UNRELIABLE_BYTES;
}

bool onr_queue_unreliable(onr_workspace *work, onr_unreliable *queue, onr_call *call,
                          uint32_t tag) {
    ONR_ASSERT(queue->decided == 0);
    while (!onr_has_unreliable_room(queue, call)) onr_decide_unreliable(queue, ONR_NO_ROOM);
    onr_retire_unreliable(work, queue, NULL, 0);
    if (!ONR_ENQUEUE(work->heap, &queue->calls, ((onr_unreliable_call){.call = call, .tag = tag})))
        return false;
    call->holders++;
    queue->waiting_bytes += packed_size(call);
    return true;
}

const onr_unreliable_call *onr_next_unreliable(onr_unreliable *queue, onr_time now) {
    while (queue->decided < queue->calls.count) {
        const onr_unreliable_call *next = &ONR_QUEUE_AT(&queue->calls, queue->decided);
        if (now - next->call->time <= UNRELIABLE_LIFETIME) return next;
        onr_decide_unreliable(queue, ONR_NO_ROOM);
    }
    return NULL;
}

uint32_t onr_decide_unreliable(onr_unreliable *queue, onr_fate fate) {
    ONR_ASSERT(queue->decided < queue->calls.count);
    onr_unreliable_call *next = &ONR_QUEUE_AT(&queue->calls, queue->decided++);
    next->fate = fate;
    queue->waiting_bytes -= packed_size(next->call);
    return fate == ONR_PACKED ? packed_size(next->call) : 0;
}

void onr_pack_unreliable(const onr_unreliable *queue, onr_packer *packer) {
    for (uint32_t i = 0; i < queue->decided; i++) {
        const onr_unreliable_call *next = &ONR_QUEUE_AT(&queue->calls, i);
        if (next->fate != ONR_PACKED) continue;
        onr_make_room(packer, (size_t)packed_size(next->call) * 8);
        onr_put_payload_call(packer->payload, next->call->bytes, next->call->size);
    }
}

static void warn_of_fate(onr_workspace *work, const onr_unreliable_call *dropped, onrep_peer peer) {
    onrep_event about = onr_call_event(dropped->call);
    about.peer = peer;
    onr_warn_of_call(work->registry, about, ONREP_ERROR_BUSY,
                     dropped->fate == ONR_NO_ROOM ? "the connection had no room for it"
                                                  : "the connection had no room for its actor");
}

void onr_retire_unreliable(onr_workspace *work, onr_unreliable *queue, onr_tally *tally,
                           onrep_peer peer) {
    for (; queue->decided > 0; queue->decided--) {
        onr_unreliable_call first = ONR_QUEUE_AT(&queue->calls, 0);
        ONR_DEQUEUE(&queue->calls, 1);
        if (first.call->rpc && first.fate == ONR_PACKED) onr_count_call(work, tally, first.call);
        if (first.call->rpc && first.fate != ONR_PACKED) warn_of_fate(work, &first, peer);
        onr_call_release(work, first.call);
    }
}
