/* What several of a client's mechanisms must do together. */
#include "send/remote.h"

#include "commit/describe.h"

enum { TOO_SLOW_FACTOR = 4, OWED_SPAWN_BYTES = 32 };

void onr_note_slot(onr_heap *heap, onr_remote *remote, uint32_t index) {
    if (!onr_list_slot(heap, &remote->slots, index)) onr_drop_for_memory(&remote->connection);
}

void onr_need_anchor(onr_heap *heap, onr_remote *remote, uint32_t index) {
    onr_slot_at(&remote->slots, index)->flags |= ONR_SLOT_NEEDS_ANCHOR;
    onr_pause_slot(&remote->acks, index);
    onr_note_slot(heap, remote, index);
}

void onr_need_streaming(onr_heap *heap, onr_remote *remote, uint32_t index) {
    onr_slot_at(&remote->slots, index)->flags |= ONR_SLOT_NEEDS_STREAMING;
    onr_note_slot(heap, remote, index);
}

void onr_unpin_slot(onr_heap *heap, onr_remote *remote, uint32_t index) {
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    ONR_ASSERT(slot->pins > 0);
    slot->pins--;
    if (slot->pins == 0 && onr_is_going(slot)) onr_note_slot(heap, remote, index);
}

void onr_finish_slot(onr_remote *remote, uint32_t index) {
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    ONR_ASSERT(!(slot->flags & ONR_SLOT_IS_DONE) && slot->pins == 0);
    slot->flags |= ONR_SLOT_IS_DONE;
    onr_set_initial(&remote->slots, slot, false);
    onr_count_finished_slot(&remote->notices, slot->watch);
    onr_forget_slot(&remote->acks, index);
    onr_note_unranked(&remote->acks, index);
    for (uint32_t kinds = remote->agenda.ranked_kinds; kinds; kinds &= kinds - 1)
        onr_take_off_agenda(&remote->agenda, (onr_traffic_kind)onr_lowest_bit(kinds), index);
}

void onr_remove_slot(onr_registry *registry, onr_remote *remote, uint32_t index) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_link *link = remote->connection.link;
    if (!(slot->flags & ONR_SLOT_IS_PARTED))
        onr_remove_observer(slot->observed, onr_find_observer(slot->observed, &remote->watcher));
    onr_close_slot(registry, &remote->slots, index, link ? onr_link_queued(link) : 0);
}

uint64_t onr_assured_tick(const onr_remote *remote, uint32_t index, uint64_t now) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    if (slot->holding != ONR_HELD || slot->flags & ONR_SLOT_NEEDS_ALL) return ONR_NEVER;
    if (slot->flags & ONR_SLOT_SENDS_ANCHOR) return slot->snapshot_tick;
    if (!onr_is_dirty(&remote->acks, index)) return now;
    return ONR_MAX(onr_known_ticks(&remote->acks, index).newest, slot->snapshot_tick);
}

bool onr_has_arrived(const onr_remote *remote, uint32_t index) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    if (!(slot->flags & ONR_SLOT_SENDS_ANCHOR)) return slot->holding == ONR_HELD;
    return !onr_find_transfer(&remote->transfers, ONR_ANCHOR, index)->is_arrival;
}

bool onr_was_shown(const onr_actor *actor, const onr_remote *remote) {
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return false;
    if (actor->flags & ONR_ACTOR_PLACED) return remote->level.is_open;
    const onr_observer *observer = onr_find_observer(onr_as_observed(actor), &remote->watcher);
    return observer && onr_slot_at(&remote->slots, observer->slot)->holding != ONR_UNSENT;
}

static size_t counted_backlog(const onr_remote *remote) {
    const onr_link *link = remote->connection.link;
    if (!link) return 0;
    uint64_t start = ONR_MAX(onr_link_acked(link), remote->watch.uncounted_end);
    return (size_t)(onr_link_queued(link) - start);
}

size_t onr_queued_bytes(const onr_remote *remote) {
    return remote->calls.waiting_bytes + remote->calls.unsent_bytes + remote->notices.bytes +
           onr_receipts_bytes(&remote->receipts) +
           (size_t)remote->slots.owed_count * OWED_SPAWN_BYTES + counted_backlog(remote);
}

void onr_drop_if_too_slow(const onr_workspace *work, onr_remote *remote) {
    uint64_t limit = (uint64_t)work->max_queued_bytes * TOO_SLOW_FACTOR;
    uint64_t queued = onr_queued_bytes(remote);
    /* One message, however long, does not make a client slow. */
    if (queued <= limit + work->max_state_bytes) return;
    onr_drop(&remote->connection, ONREP_REASON_TOO_SLOW,
             "%llu bytes wait to be delivered, over %d times max_queued_bytes",
             (unsigned long long)queued, TOO_SLOW_FACTOR);
}

void onr_release_remote(onr_workspace *work, onr_remote *remote) {
    onr_heap *heap = work->heap;
    for (uint32_t index = 0; index < remote->slots.all.count; index++) {
        if (onr_slot_at(&remote->slots, index)->observed)
            onr_remove_slot(work->registry, remote, index);
    }
    onr_release_transfers(heap, &remote->transfers);
    onr_release_call_queue(work, &remote->calls);
    onr_release_receipts(heap, &remote->receipts);
    onr_release_notices(heap, &remote->notices);
    onr_release_agenda(heap, &remote->agenda);
    ONR_RELEASE(heap, &remote->waits.slots);
    ONR_RELEASE(heap, &remote->waits.due);
    onr_release_baselines(heap, &remote->baselines);
    onr_release_slots(heap, &remote->slots);
    onr_release_tracker(heap, &remote->acks);
    ONR_RELEASE(heap, &remote->cache_keys);
    ONR_RELEASE(heap, &remote->slow_slots);
    ONR_RELEASE(heap, &remote->level.gone);
    onr_close_connection(work, &remote->connection);
}

static void validate_open_slot(const onr_remote *remote, uint32_t index) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_ack_word *word = onr_word_of(&remote->acks, index);
    const onr_observer *observer = onr_find_observer(slot->observed, &remote->watcher);
    bool is_hidden = slot->flags & ONR_SLOT_IS_HIDDEN,
         is_paused = word->paused & onr_slot_bit(index);
    if (slot->flags & ONR_SLOT_IS_PARTED) {
        ONR_ASSERT(is_hidden && (!observer || observer->slot != index));
    } else {
        ONR_ASSERT(observer && observer->slot == index && observer->is_away == is_hidden);
        ONR_ASSERT(slot->audience == observer->audience || onr_slot_replica(slot)->final_tick);
    }
    ONR_ASSERT(is_paused == (slot->holding != ONR_HELD || onr_is_going(slot) ||
                             slot->flags & (ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_SENDS_ANCHOR)));
    ONR_ASSERT(!is_hidden || !onr_is_dirty(&remote->acks, index));
    ONR_ASSERT(!(slot->flags & ONR_SLOT_SENDS_ANCHOR) ==
               !onr_find_transfer(&remote->transfers, ONR_ANCHOR, index));
    ONR_ASSERT(!(slot->flags & ONR_SLOT_SENDS_STREAMED) ==
               !onr_find_transfer(&remote->transfers, ONR_STREAMED, index));
    ONR_ASSERT(!(word->ranked & onr_slot_bit(index)) ==
               !onr_is_on_agenda(&remote->agenda, ONR_RECORDS, index));
    if (is_paused) return;
    /* A change that the client may lack is never forgotten. */
    ONR_ASSERT(onr_is_dirty(&remote->acks, index) ||
               onr_changed_tick(onr_slot_replica(slot), slot->audience) < remote->acks.tick);
    ONR_ASSERT(word->young & onr_slot_bit(index) ||
               remote->cache_keys.items[index] ==
                   onr_cache_key(onr_slot_replica(slot), slot->audience));
}

void onr_validate_remote(const onr_remote *remote) {
    uint64_t pins = 0, pinned = remote->calls.slots.count;
    onr_validate_slots(&remote->slots);
    onr_validate_tracker(&remote->acks);
    for (uint32_t index = 0; index < remote->slots.all.count; index++) {
        const onr_slot *slot = onr_slot_at(&remote->slots, index);
        if (slot->observed) validate_open_slot(remote, index);
        pins += slot->pins;
    }
    for (uint32_t i = 0; i < remote->receipts.due.count; i++)
        pinned += ONR_QUEUE_AT(&remote->receipts.due, i).slot != ONREP_NO_INDEX;
    ONR_ASSERT(pins == pinned);
}
