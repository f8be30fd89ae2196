/* What a client has received so far, and the first fault that it found in it. */
#include "receive/receiver.h"

#include "base/assert.h"

bool onr_receiver_open(onr_receiver *receiver, onr_workspace *work) {
    *receiver = (onr_receiver){.work = work};
    receiver->coder = onr_coder_create(work->heap, work->registry->schema, false);
    return receiver->coder != NULL;
}

bool onr_receive_through(onr_receiver *receiver, onr_translator *translator) {
    ONR_ASSERT(!receiver->work->translator && receiver->slots.count == 0);
    onr_coder_destroy(receiver->coder);
    receiver->coder = onr_coder_create(receiver->work->heap, translator->theirs, false);
    return onr_workspace_translate(receiver->work, translator) && receiver->coder;
}

static size_t original_size(const onr_class *type) {
    return sizeof(onr_original) + 2 * (size_t)type->state.blob_count * sizeof(onr_blob *) +
           onr_first_entries_bytes(type->state.lane_count);
}

static onr_original *create_original(onr_heap *heap, const onr_class_pair *pair) {
    const onr_class *type = pair->type[ONR_THEIRS];
    onr_original *original = onr_alloc_zeroed(heap, original_size(type));
    if (!original) return NULL;
    original->pair = pair;
    original->translated_blobs = original->blobs + type->state.blob_count;
    onr_history_open(&original->history, original->translated_blobs + type->state.blob_count,
                     type->default_lanes, type->state.lane_count);
    return original;
}

static void free_original(onr_receiver *receiver, onr_original *original) {
    onr_heap *heap = receiver->work->heap;
    const onr_class *type = original->pair->type[ONR_THEIRS];
    receiver->quota.weight -= onr_weigh_collections(&type->state, original->blobs);
    for (uint32_t i = 0; i < 2 * type->state.blob_count; i++)
        onr_blob_release(heap, original->blobs[i]);
    onr_history_close(heap, &original->history);
    receiver->excess_bytes -= original->excess;
    onr_free(heap, original, original_size(type));
}

static size_t arrival_size(const onr_class *type) {
    return sizeof(onr_arrival) + type->state.blob_count * sizeof(onr_blob *) +
           onr_first_entries_bytes(type->state.lane_count);
}

void onr_destroy_arrival(onr_receiver *receiver, onr_arrival *arrival) {
    onr_heap *heap = receiver->work->heap;
    ONR_ASSERT(!arrival->waiting);
    if (arrival->original) free_original(receiver, arrival->original);
    receiver->quota.weight -= onr_weigh_collections(&arrival->type->state, arrival->blobs);
    for (uint32_t i = 0; i < arrival->type->state.blob_count; i++)
        onr_blob_release(heap, arrival->blobs[i]);
    onr_history_close(heap, &arrival->history);
    onr_free(heap, arrival, arrival_size(arrival->type));
}

void onr_free_arrival(onr_receiver *receiver, uint64_t slot) {
    if (receiver->slots.items[slot]) onr_destroy_arrival(receiver, receiver->slots.items[slot]);
    receiver->slots.items[slot] = NULL;
}

void onr_receiver_close(onr_receiver *receiver) {
    for (uint32_t slot = 0; slot < receiver->slots.count; slot++) onr_free_arrival(receiver, slot);
    ONR_RELEASE(receiver->work->heap, &receiver->slots);
    ONR_RELEASE(receiver->work->heap, &receiver->delays);
    onr_release_stand_ins(receiver->work->heap, &receiver->stand_ins);
    for (uint32_t i = 0; i < ONR_CHANNELS; i++) onr_writer_release(&receiver->channels[i].bytes);
    onr_writer_release(&receiver->assembled);
    if (receiver->coder) onr_coder_destroy(receiver->coder);
}

static onr_arrival *add_own_arrival(onr_receiver *receiver, uint32_t slot, const onr_class *type) {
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

onr_arrival *onr_add_arrival(onr_receiver *receiver, uint32_t slot, const onr_class *coded) {
    static const uint32_t no_lanes[1] = {0};
    static const onr_class skipped = {.default_lanes = no_lanes};
    const onr_translator *translator = receiver->work->translator;
    if (!translator) return add_own_arrival(receiver, slot, coded);
    const onr_class_pair *pair = &translator->schemas.classes[coded->id];
    const onr_class *ours = pair->type[ONR_OURS];
    onr_arrival *arrival = add_own_arrival(receiver, slot, ours ? ours : &skipped);
    if (!arrival) return NULL;
    arrival->original = create_original(receiver->work->heap, pair);
    if (arrival->original) return arrival;
    onr_free_arrival(receiver, slot);
    return NULL;
}

uint32_t *onr_newest_lanes(const onr_receiver *receiver, const onr_history *history) {
    return memcpy(receiver->work->lanes, onr_history_entry(history, 0),
                  (history->stride - 1) * sizeof(uint32_t));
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

void onr_fault_for_room(onr_receiver *receiver) {
    if (receiver->quota.is_exceeded) {
        onr_set_fault(receiver, ONREP_REASON_MEMORY,
                      "the server's collections would take over 2 GiB on the client");
    } else {
        onr_fault_for_memory(receiver);
    }
}

void onr_fault_malformed(onr_receiver *receiver, onr_kind kind) {
    onr_set_fault(receiver, ONREP_REASON_PROTOCOL, ONR_MALFORMED_FORMAT, (int)kind);
}

void onr_fault_for_actors(onr_receiver *receiver) {
    onr_set_fault(receiver, ONREP_REASON_PROTOCOL,
                  "the server sent more actors than the client's max_actors of %u",
                  receiver->work->registry->max_actors);
}
