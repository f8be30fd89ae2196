/* Gives out a client's slots, and takes them back when the client is done with them. */
#include "send/slots.h"

#include "commit/describe.h"
#include "wire/part.h"

/* What a snapshot takes beside its fields, generously. */
enum { SNAPSHOT_HEADER_BYTES = 24 };

static void spare_slot(onr_slots *slots, uint32_t index, bool is_lively) {
    onr_spare_slots *spare = &slots->spare[is_lively];
    spare->numbers.items[spare->numbers.count++] = index;
}

bool onr_add_slot_block(onr_heap *heap, onr_slots *slots, bool is_lively) {
    onr_spare_slots *spare = &slots->spare[is_lively];
    uint32_t first = slots->all.count;
    if (!ONR_RESERVE(heap, &spare->numbers, spare->total + ONR_SLOT_BLOCK) ||
        !ONR_RESERVE(heap, &slots->all, first + ONR_SLOT_BLOCK)) {
        return false;
    }
    spare->total += ONR_SLOT_BLOCK;
    slots->all.count += ONR_SLOT_BLOCK;
    for (uint32_t index = slots->all.count; index-- > first;) {
        slots->all.items[index] = (onr_slot){.is_lively = is_lively};
        spare_slot(slots, index, is_lively);
    }
    return true;
}

static uint32_t blob_places(const onr_class *type) {
    return type->state.blob_count * (type->has_streamed ? 2 : 1);
}

uint32_t onr_open_slot(onr_heap *heap, onr_slots *slots, onr_spare_slots *spare,
                       onr_observed *observed) {
    size_t size = blob_places(onr_class_of(&observed->replica)) * sizeof(onr_blob *);
    onr_blob **blobs = size > 0 ? onr_alloc_zeroed(heap, size) : NULL;
    if (size > 0 && !blobs) return ONREP_NO_INDEX;
    uint32_t index = spare->numbers.items[--spare->numbers.count];
    onr_slot *slot = onr_slot_at(slots, index);
    ONR_ASSERT(!slot->observed);
    *slot = (onr_slot){.observed = observed,
                       .blobs = blobs,
                       .flags = slot->flags & ONR_SLOT_IS_LISTED,
                       .is_lively = slot->is_lively,
                       .ending = ONR_NO_ENDING};
    onr_hold(&observed->replica.subject.actor);
    return index;
}

void onr_close_slot(onr_registry *registry, onr_slots *slots, uint32_t index, uint64_t position) {
    onr_heap *heap = registry->heap;
    onr_slot *slot = onr_slot_at(slots, index);
    uint32_t places = blob_places(onr_slot_class(slot));
    for (uint32_t i = 0; i < places; i++) onr_blob_release(heap, slot->blobs[i]);
    onr_free(heap, slot->blobs, places * sizeof(onr_blob *));
    onr_free_snapshot(heap, slot->final);
    onr_set_initial(slots, slot, false);
    onr_set_owed(slots, slot, false);
    if (slot->holding == ONR_UNSENT) {
        spare_slot(slots, index, slot->is_lively);
    } else {
        (void)ONR_ENQUEUE(heap, &slots->retired,
                          ((onr_retired_slot){position, index, slot->is_lively}));
    }
    onr_let_go(registry, &slot->observed->replica.subject.actor);
    *slot = (onr_slot){.flags = slot->flags & ONR_SLOT_IS_LISTED, .is_lively = slot->is_lively};
}

void onr_reuse_slots(onr_slots *slots, uint64_t acked_position) {
    while (slots->retired.count > 0 &&
           ONR_QUEUE_AT(&slots->retired, 0).position <= acked_position) {
        spare_slot(slots, ONR_QUEUE_AT(&slots->retired, 0).index,
                   ONR_QUEUE_AT(&slots->retired, 0).is_lively);
        ONR_DEQUEUE(&slots->retired, 1);
    }
}

bool onr_list_slot(onr_heap *heap, onr_slots *slots, uint32_t index) {
    onr_slot *slot = onr_slot_at(slots, index);
    if (slot->flags & ONR_SLOT_IS_LISTED) return true;
    if (!ONR_PUSH(heap, &slots->listed, index)) return false;
    const onr_layout *layout = &onr_slot_class(slot)->state;
    slot->flags |= ONR_SLOT_IS_LISTED;
    slots->listed_bytes +=
        SNAPSHOT_HEADER_BYTES + ONR_MIN(layout->total_lanes * sizeof(uint32_t), ONR_MAX_PART_BYTES);
    return true;
}

void onr_clear_listed(onr_slots *slots) {
    for (uint32_t i = 0; i < slots->listed.count; i++)
        onr_clear_slot_flags(onr_slot_at(slots, slots->listed.items[i]), ONR_SLOT_IS_LISTED);
    slots->listed.count = 0;
    slots->listed_bytes = 0;
}

static void set_counted_flag(onr_slot *slot, uint16_t flag, bool is_set, uint32_t *count) {
    if (is_set == ((slot->flags & flag) != 0)) return;
    slot->flags ^= flag;
    *count = is_set ? *count + 1 : *count - 1;
}

void onr_set_initial(onr_slots *slots, onr_slot *slot, bool is_initial) {
    set_counted_flag(slot, ONR_SLOT_IS_INITIAL, is_initial, &slots->initial_count);
}

void onr_set_owed(onr_slots *slots, onr_slot *slot, bool is_owed) {
    set_counted_flag(slot, ONR_SLOT_IS_OWED, is_owed, &slots->owed_count);
}

void onr_release_slots(onr_heap *heap, onr_slots *slots) {
    ONR_RELEASE(heap, &slots->all);
    ONR_RELEASE(heap, &slots->spare[0].numbers);
    ONR_RELEASE(heap, &slots->spare[1].numbers);
    ONR_RELEASE(heap, &slots->retired);
    ONR_RELEASE(heap, &slots->listed);
}

static void validate_slot(const onr_slot *slot) {
    uint32_t flags = slot->flags;
    bool sends = flags & (ONR_SLOT_SENDS_ANCHOR | ONR_SLOT_SENDS_STREAMED);
    ONR_ASSERT(slot->observed->replica.subject.actor.holders > 0);
    ONR_ASSERT(slot->holding == ONR_HELD || !sends);
    ONR_ASSERT(slot->holding != ONR_UNSENT || flags & ONR_SLOT_NEEDS_ANCHOR);
    ONR_ASSERT(!slot->final || (onr_is_going(slot) && flags & ONR_SLOT_IS_HIDDEN));
    ONR_ASSERT(!(flags & ONR_SLOT_IS_PARTED) || slot->ending != ONR_NO_ENDING);
    ONR_ASSERT(!(flags & ONR_SLOT_IS_DONE));
}

void onr_validate_slots(const onr_slots *slots) {
    uint32_t open = 0, listed = 0, initial = 0, owed = 0;
    for (uint32_t index = 0; index < slots->all.count; index++) {
        const onr_slot *slot = onr_slot_at(slots, index);
        open += slot->observed != NULL;
        listed += (slot->flags & ONR_SLOT_IS_LISTED) != 0;
        initial += (slot->flags & ONR_SLOT_IS_INITIAL) != 0;
        owed += (slot->flags & ONR_SLOT_IS_OWED) != 0;
        if (slot->observed) validate_slot(slot);
    }
    for (uint32_t kind = 0; kind < ONREP_COUNT(slots->spare); kind++) {
        const onr_spare_slots *spare = &slots->spare[kind];
        for (uint32_t i = 0; i < spare->numbers.count; i++, open++) {
            const onr_slot *slot = onr_slot_at(slots, spare->numbers.items[i]);
            ONR_ASSERT(!slot->observed && slot->is_lively == kind);
        }
    }
    ONR_ASSERT(open + slots->retired.count <= slots->all.count);
    ONR_ASSERT(listed == slots->listed.count);
    ONR_ASSERT(initial == slots->initial_count && owed == slots->owed_count);
}
