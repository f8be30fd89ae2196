/* Opens slots, and asks for their anchors. */
#include "send/arrivals.h"

#include "commit/describe.h"

bool onr_give_slot(onr_sender *sender, onr_sighting sighting) {
    onr_heap *heap = sender->work->heap;
    onr_remote *remote = onr_remote_of(sighting.watcher);
    if (!remote->connection.is_open) return false;
    /* Whichever number it gets, it is at most this. */
    uint32_t most = remote->slots.all.count;
    bool has_room =
        remote->slots.spare.count > 0 || (ONR_RESERVE(heap, &remote->cache_keys, most + 1) &&
                                          onr_track_slot(heap, &remote->acks, most));
    uint32_t index =
        has_room ? onr_open_slot(heap, &remote->slots, sighting.observed) : ONREP_NO_INDEX;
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
