/* Moves calls from stage to stage. */
#include "send/call_queue.h"

#include <stdlib.h>

enum { CALL_OVERHEAD_BYTES = 64 };

size_t onr_call_weight(const onr_call *call) {
    return (size_t)call->size + CALL_OVERHEAD_BYTES;
}

static void drop_outgoing(onr_workspace *work, onr_call_queue *queue, onr_call *call) {
    queue->waiting_bytes -= onr_call_weight(call);
    onr_call_release(work, call);
}

void onr_release_call_queue(onr_workspace *work, onr_call_queue *queue) {
    for (uint32_t i = 0; i < queue->of_tick.count; i++)
        drop_outgoing(work, queue, queue->of_tick.items[i].call);
    while (queue->waiting.count > 0) onr_drop_first_waiting(work, queue);
    for (uint32_t i = 0; i < queue->bound.count; i++)
        onr_call_release(work, ONR_QUEUE_AT(&queue->bound, i).call);
    onr_release_unreliable(work, &queue->unreliable);
    ONR_RELEASE(work->heap, &queue->of_tick);
    ONR_RELEASE(work->heap, &queue->waiting);
    ONR_RELEASE(work->heap, &queue->bound);
    ONR_RELEASE(work->heap, &queue->slots);
    *queue = (onr_call_queue){0};
}

bool onr_add_outgoing(onr_heap *heap, onr_call_queue *queue, onr_outgoing item, bool is_of_tick) {
    uint32_t count = queue->of_tick.count;
    ONR_ASSERT(is_of_tick || count == 0);
    if (is_of_tick ? !ONR_PUSH(heap, &queue->of_tick, item)
                   : !ONR_ENQUEUE(heap, &queue->waiting, item)) {
        return false;
    }
    queue->is_unsorted |= count > 0 && queue->of_tick.items[count - 1].serial > item.serial;
    queue->waiting_bytes += onr_call_weight(item.call);
    item.call->holders++;
    return true;
}

static int compare_serials(const void *left, const void *right) {
    const onr_outgoing *a = left, *b = right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

bool onr_queue_ticks_calls(onr_workspace *work, onr_call_queue *queue) {
    onr_outgoing *items = queue->of_tick.items;
    uint32_t count = queue->of_tick.count;
    bool has_room = ONR_QUEUE_RESERVE(work->heap, &queue->waiting, queue->waiting.count + count);
    if (queue->is_unsorted) qsort(items, count, sizeof *items, compare_serials);
    for (uint32_t i = 0; i < count; i++) {
        if (has_room && (i == 0 || items[i].serial != items[i - 1].serial)) {
            ONR_QUEUE_AT(&queue->waiting, queue->waiting.count++) = items[i];
        } else {
            drop_outgoing(work, queue, items[i].call);
        }
    }
    queue->of_tick.count = 0;
    queue->is_unsorted = false;
    return has_room;
}

void onr_drop_first_waiting(onr_workspace *work, onr_call_queue *queue) {
    onr_call *call = ONR_QUEUE_AT(&queue->waiting, 0).call;
    ONR_DEQUEUE(&queue->waiting, 1);
    drop_outgoing(work, queue, call);
}

bool onr_bind_call(onr_heap *heap, onr_call_queue *queue, onr_call *call, uint64_t tick) {
    if (!ONR_QUEUE_RESERVE(heap, &queue->slots, (size_t)queue->slots.count + call->actor_count) ||
        !ONR_ENQUEUE(heap, &queue->bound, ((onr_bound_call){.call = call, .tick = tick}))) {
        return false;
    }
    queue->unsent_bytes += call->size;
    call->holders++;
    return true;
}

void onr_bind_slot(onr_call_queue *queue, uint32_t slot) {
    ONR_ASSERT(queue->slots.count < queue->slots.capacity);
    ONR_QUEUE_AT(&queue->slots, queue->slots.count++) = slot;
    ONR_QUEUE_AT(&queue->bound, queue->bound.count - 1).slot_count++;
}

void onr_note_call_sent(onr_call_queue *queue) {
    uint32_t slot_count = ONR_QUEUE_AT(&queue->bound, queue->sent).slot_count;
    ONR_ASSERT(queue->fresh_slots == slot_count);
    ONR_DEQUEUE(&queue->slots, slot_count);
    queue->fresh_slots = 0;
    queue->sent++;
}

void onr_retire_calls(onr_workspace *work, onr_call_queue *queue, onr_tally *tally,
                      onrep_peer peer) {
    for (; queue->sent > 0; queue->sent--) {
        onr_call *call = ONR_QUEUE_AT(&queue->bound, 0).call;
        ONR_DEQUEUE(&queue->bound, 1);
        onr_count_call(work, tally, call);
        onr_call_release(work, call);
    }
    onr_retire_unreliable(work, &queue->unreliable, tally, peer);
}
