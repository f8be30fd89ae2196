/* Opens slots, and asks for their anchors. */
#include "send/arrivals.h"

#include "commit/describe.h"

/* It goes only by what any onlooker may see, since a slot's number travels. */
static bool seems_lively(const onr_sender *sender, onr_sighting sighting) {
    enum { RECENT_TICKS = 8 };
    const onr_replica *replica = &sighting.observed->replica;
    if (replica->subject.actor.owner == onr_peer_of(onr_remote_of(sighting.watcher))) return true;
    if (replica->history.newest_tick == 0) return onr_class_of(replica)->motion != 0;
    uint64_t changed = onr_changed_tick(replica, 0);
    bool has_changed = replica->audience_ticks ? changed > 0 : replica->history.count > 1;
    return has_changed && sender->commit.tick - changed < RECENT_TICKS;
}

/* False when memory runs out. */
static bool add_block(onr_heap *heap, onr_remote *remote, bool is_lively) {
    uint32_t first = remote->slots.all.count, end = first + ONR_SLOT_BLOCK;
    for (uint32_t index = first; index < end; index++) {
        if (!onr_track_slot(heap, &remote->acks, index)) return false;
    }
    return ONR_RESERVE(heap, &remote->cache_keys, end) &&
           (first / 64 < remote->slow_slots.count || ONR_PUSH(heap, &remote->slow_slots, 0)) &&
           onr_add_slot_block(heap, &remote->slots, is_lively);
}

bool onr_give_slot(onr_sender *sender, onr_sighting sighting) {
    onr_heap *heap = sender->work->heap;
    onr_remote *remote = onr_remote_of(sighting.watcher);
    if (!remote->connection.is_open) return false;
    bool is_lively = seems_lively(sender, sighting);
    onr_spare_slots *spare = onr_spare_for(&remote->slots, is_lively);
    uint32_t index = spare->numbers.count > 0 || add_block(heap, remote, is_lively)
                         ? onr_open_slot(heap, &remote->slots, spare, sighting.observed)
                         : ONREP_NO_INDEX;
    if (index == ONREP_NO_INDEX) {
        onr_drop_for_memory(&remote->connection);
        return false;
    }
    onr_slot_at(&remote->slots, index)->watch = onr_count_new_slot(&remote->notices);
    sighting.observer->slot = index;
    return true;
}

void onr_change_slot_audience(onr_sender *sender, onr_sighting sighting) {
    onr_remote *remote = onr_remote_of(sighting.watcher);
    onr_slot *slot = onr_slot_at(&remote->slots, sighting.observer->slot);
    slot->audience = sighting.observer->audience;
    slot->flags |= ONR_SLOT_NEEDS_ALL;
    onr_need_anchor(sender->work->heap, remote, sighting.observer->slot);
}

static void hurry_predicted_spawn(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_due_receipt spawn = {.slot = index, .is_spawn_only = true};
    if (ONR_ENQUEUE(sender->work->heap, &remote->receipts.due, spawn)) {
        onr_slot_at(&remote->slots, index)->pins++;
    } else {
        onr_drop_for_memory(&remote->connection);
    }
}

/* An actor that comes back before its despawn was sent simply stays. */
void onr_show_slot(onr_sender *sender, onr_sighting sighting, bool is_new) {
    onr_remote *remote = onr_remote_of(sighting.watcher);
    onr_slot *slot = onr_slot_at(&remote->slots, sighting.observer->slot);
    const onr_actor *actor = &sighting.observed->replica.subject.actor;
    onr_free_snapshot(sender->work->heap, slot->final);
    slot->final = NULL;
    slot->ending = ONR_NO_ENDING;
    onr_clear_slot_flags(slot, ONR_SLOT_IS_HIDDEN | ONR_SLOT_GOES_AWAY);
    if (is_new) slot->flags |= ONR_SLOT_IS_NEW;
    if (sighting.watcher->is_joining) onr_set_initial(&remote->slots, slot, true);
    onr_change_slot_audience(sender, sighting);
    if (is_new && actor->type->desc->flags & ONREP_PREDICTED_SPAWN &&
        onr_as_served(actor)->caller == onr_peer_of(remote)) {
        hurry_predicted_spawn(sender, remote, sighting.observer->slot);
    }
}
