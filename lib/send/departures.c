/* Keeps a slot's last visible state, and chooses its despawn. */
#include "send/departures.h"

#include "commit/describe.h"
#include "send/snapshots.h"

static void drop_slot(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_finish_slot(remote, index);
    onr_remove_slot(sender->work->registry, remote, index);
}

/* A call that was made in this tick may yet be bound to the slot. */
static bool is_wanted_unsent(const onr_sender *sender, const onr_slot *slot) {
    return slot->pins > 0 || slot->flags & ONR_SLOT_IS_OWED ||
           onr_is_urgent(slot->observed, sender->work->registry->tick);
}

static bool lacks_anything(const onr_remote *remote, uint32_t index, uint64_t tick) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    return slot->flags &
               (ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_NEEDS_STREAMING | ONR_SLOT_SENDS_STREAMED) ||
           onr_changed_tick(onr_slot_replica(slot), slot->audience) >
               onr_assured_tick(remote, index, tick);
}

/* From now on, the client gets nothing newer than the committed tick. */
static void freeze(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    uint64_t tick = sender->commit.tick;
    if (slot->flags & ONR_SLOT_IS_HIDDEN) return;
    if (onr_is_dirty(&remote->acks, index)) onr_count_deliveries(&remote->acks);
    if (slot->holding == ONR_AWAY && !is_wanted_unsent(sender, slot))
        onr_clear_slot_flags(slot, ONR_SLOT_NEEDS_ANCHOR);
    bool is_shown = slot->holding == ONR_HELD || slot->flags & ONR_SLOT_NEEDS_ANCHOR;
    if (is_shown && lacks_anything(remote, index, tick)) {
        onr_field_set fields;
        onr_snapshot last = onr_describe_slot(sender->work, remote, index, tick, fields);
        slot->final = onr_keep_snapshot(sender->work->heap, &last);
        if (!slot->final) onr_drop_for_memory(&remote->connection);
    }
    slot->flags |= ONR_SLOT_IS_HIDDEN;
    /* At its old weight, it would keep its place until a channel was free for the whole of it. */
    onr_take_off_agenda(&remote->agenda, ONR_LONG_STATE, index);
    onr_forget_slot(&remote->acks, index);
    onr_set_initial(&remote->slots, slot, false);
}

void onr_hide_slot(onr_sender *sender, onr_sighting sighting) {
    onr_remote *remote = onr_remote_of(sighting.watcher);
    uint32_t index = sighting.observer->slot;
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_actor *actor = &onr_slot_replica(slot)->subject.actor;
    if (slot->holding == ONR_UNSENT && !is_wanted_unsent(sender, slot)) {
        drop_slot(sender, remote, index);
        return;
    }
    freeze(sender, remote, index);
    if (onr_is_stale(sighting.observer, sighting.watcher)) {
        slot->ending = ONR_UNREADY;
    } else if (actor->type->desc->flags & ONREP_KEEP_WHEN_IRRELEVANT ||
               actor->flags & ONR_ACTOR_PLACED) {
        slot->flags |= ONR_SLOT_GOES_AWAY;
    } else {
        slot->ending = ONR_IRRELEVANT;
    }
    onr_note_slot(sender->work->heap, remote, index);
}

static onr_ending ending_of(const onr_actor *actor, bool is_in_sight) {
    if (!(actor->flags & ONR_ACTOR_TORN_OFF)) return ONR_DESTROYED;
    if (is_in_sight) return ONR_TORN_OFF;
    return actor->flags & ONR_ACTOR_PLACED ? ONR_DESTROYED : ONR_IRRELEVANT;
}

/* For a slot whose client does not have the actor in sight yet. */
static void decide_unsent_end(onr_remote *remote, onr_slot *slot) {
    const onr_actor *actor = &onr_slot_replica(slot)->subject.actor;
    /* The client has a placed actor even if it was never sent, and is about to lose it for good. */
    bool is_placed = actor->flags & ONR_ACTOR_PLACED && slot->holding == ONR_UNSENT;
    onr_set_owed(&remote->slots, slot, is_placed || actor->flags & ONR_ACTOR_TORN_OFF);
    /* It has not had a chance yet. */
    if (slot->flags & ONR_SLOT_IS_LISTED) slot->flags |= ONR_SLOT_IS_BRIEF;
}

bool onr_end_slot(onr_sender *sender, onr_sighting sighting) {
    onr_remote *remote = onr_remote_of(sighting.watcher);
    uint32_t index = sighting.observer->slot;
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    bool is_in_sight = !sighting.observer->is_away;
    if (slot->ending != ONR_NO_ENDING) return true;
    if (is_in_sight && slot->holding != ONR_HELD) decide_unsent_end(remote, slot);
    if (slot->holding == ONR_UNSENT && slot->pins == 0 &&
        !(slot->flags & (ONR_SLOT_IS_OWED | ONR_SLOT_IS_BRIEF))) {
        drop_slot(sender, remote, index);
        return false;
    }
    slot->ending = ending_of(&onr_slot_replica(slot)->subject.actor, is_in_sight) & 7U;
    onr_pause_slot(&remote->acks, index);
    onr_note_slot(sender->work->heap, remote, index);
    return true;
}

void onr_part_slot(onr_sender *sender, onr_sighting sighting) {
    onr_remote *remote = onr_remote_of(sighting.watcher);
    uint32_t index = sighting.observer->slot;
    onr_slot *slot = onr_slot_at(&remote->slots, index);
    uint64_t final_tick = onr_slot_replica(slot)->final_tick;
    bool has_ended_before = final_tick && final_tick < remote->watch.stopped_tick;
    if (has_ended_before && !onr_end_slot(sender, sighting)) return;
    if (slot->holding == ONR_UNSENT && !is_wanted_unsent(sender, slot)) {
        drop_slot(sender, remote, index);
        return;
    }
    freeze(sender, remote, index);
    if (!has_ended_before) {
        onr_clear_slot_flags(slot, ONR_SLOT_GOES_AWAY);
        slot->ending = ONR_UNREADY;
    }
    slot->flags |= ONR_SLOT_IS_PARTED;
    onr_remove_observer(sighting.observed, sighting.observer);
    onr_note_slot(sender->work->heap, remote, index);
}

void onr_part_stale(onr_sender *sender, onr_remote *remote, uint64_t *budget) {
    onr_client_watch *watch = &remote->watch;
    for (; watch->next_stale < remote->slots.all.count; watch->next_stale++) {
        const onr_slot *slot = onr_slot_at(&remote->slots, watch->next_stale);
        if (!slot->observed || slot->flags & ONR_SLOT_IS_PARTED) continue;
        if (*budget == 0) return;
        --*budget;
        onr_count_work(sender->work->registry, 1);
        onr_sighting sighting = {slot->observed, &remote->watcher,
                                 onr_find_observer(slot->observed, &remote->watcher)};
        ONR_ASSERT(sighting.observer);
        if (onr_is_stale(sighting.observer, &remote->watcher)) onr_part_slot(sender, sighting);
    }
    watch->has_stale = false;
}
