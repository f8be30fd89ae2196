/* What a client has received so far, and the first fault that it found in it. */
#include "receive/receiver.h"

#include "base/assert.h"

bool onr_receiver_open(onr_receiver *receiver, onr_workspace *work) {
    *receiver = (onr_receiver){.work = work};
    receiver->coder = onr_coder_create(work->heap, work->registry->schema, false);
    return receiver->coder != NULL;
}

static size_t arrival_size(const onr_class *type) {
    return sizeof(onr_arrival) + type->state.blob_count * sizeof(onr_blob *) +
           onr_first_frames_bytes(type->state.lane_count);
}

void onr_free_arrival(onr_receiver *receiver, uint64_t slot) {
    onr_heap *heap = receiver->work->heap;
    onr_arrival *arrival = receiver->slots.items[slot];
    if (!arrival) return;
    ONR_ASSERT(!arrival->waiting);
    for (uint32_t i = 0; i < arrival->type->state.blob_count; i++)
        onr_blob_release(heap, arrival->blobs[i]);
    onr_history_close(heap, &arrival->history);
    onr_free(heap, arrival, arrival_size(arrival->type));
    receiver->slots.items[slot] = NULL;
}

void onr_receiver_close(onr_receiver *receiver) {
    for (uint32_t slot = 0; slot < receiver->slots.count; slot++) onr_free_arrival(receiver, slot);
    ONR_RELEASE(receiver->work->heap, &receiver->slots);
    onr_release_stand_ins(receiver->work->heap, &receiver->stand_ins);
    for (uint32_t i = 0; i < ONR_CHANNELS; i++) onr_writer_release(&receiver->channels[i].bytes);
    onr_writer_release(&receiver->assembled);
    if (receiver->coder) onr_coder_destroy(receiver->coder);
}

onr_arrival *onr_add_arrival(onr_receiver *receiver, uint32_t slot, const onr_class *type) {
    onr_heap *heap = receiver->work->heap;
    if (!ONR_RESERVE(heap, &receiver->slots, slot + 1)) return NULL;
    while (receiver->slots.count <= slot) receiver->slots.items[receiver->slots.count++] = NULL;
    onr_arrival *arrival = onr_alloc_zeroed(heap, arrival_size(type));
    if (!arrival) return NULL;
    arrival->type = type;
    arrival->slot = slot;
    onr_history_open(&arrival->history, arrival->blobs + type->state.blob_count,
                     type->default_lanes, type->state.lane_count);
    receiver->slots.items[slot] = arrival;
    return arrival;
}

uint32_t *onr_newest_lanes(const onr_receiver *receiver, const onr_arrival *arrival) {
    return memcpy(receiver->work->lanes, onr_history_frame(&arrival->history, 0),
                  arrival->type->state.lane_count * sizeof(uint32_t));
}

void onr_set_fault(onr_receiver *receiver, uint32_t reason, const char *format, ...) {
    if (receiver->fault.reason) return;
    va_list values;
    va_start(values, format);
    onr_vfail(&receiver->fault.text, ONREP_OK, format, values);
    va_end(values);
    receiver->fault.reason = reason;
}

void onr_fault_for_memory(onr_receiver *receiver) {
    onr_set_fault(receiver, ONREP_REASON_MEMORY, ONR_NO_MEMORY_TEXT);
}

void onr_fault_malformed(onr_receiver *receiver, onr_kind kind) {
    onr_set_fault(receiver, ONREP_REASON_PROTOCOL, ONR_MALFORMED_FORMAT, (int)kind);
}

void onr_fault_for_actors(onr_receiver *receiver) {
    onr_set_fault(receiver, ONREP_REASON_PROTOCOL,
                  "the server sent more actors than the client's max_actors of %u",
                  receiver->work->registry->max_actors);
}
