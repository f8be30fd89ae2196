/* Reads a slot's state, and what limited the client's last pass. */
#include "send/delays.h"

#include "commit/describe.h"

uint32_t onr_count_waiting(const onr_remote *remote) {
    uint32_t count = 0;
    for (size_t i = 0; i < ONREP_COUNT(remote->agenda.rankings); i++)
        count += remote->agenda.rankings[i].count;
    return count;
}

/* For something that waits for its turn. A record does not enter the stream. */
static onr_delay delay_of_turn(const onr_remote *remote, bool is_record) {
    switch (remote->limit) {
    case ONR_LIMITED_BY_BUDGET:
        return ONR_AWAITS_BUDGET;
    case ONR_LIMITED_BY_PATH:
        return ONR_AWAITS_PATH;
    case ONR_LIMITED_BY_BACKLOG:
        return is_record ? ONR_AWAITS_PASS : ONR_AWAITS_BACKLOG;
    default:
        return ONR_AWAITS_PASS;
    }
}

/* Whether the field differs from what the client has acknowledged or, for a blob, has been sent. */
static bool has_field_changed(const onr_remote *remote, uint32_t index, const onr_field *field) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_replica *replica = onr_slot_replica(slot);
    if (field->is_blob) return slot->blobs[field->first] != replica->blobs[field->first];
    if (!onr_is_dirty(&remote->acks, index)) return false;
    onr_field_set fields;
    onr_find_changed_fields(replica, slot->audience, onr_known_ticks(&remote->acks, index).newest,
                            fields);
    return onr_set_has(fields, field->index);
}

static onr_delay delay_of_lanes(const onr_sender *sender, const onr_remote *remote,
                                uint32_t index) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_rates *rates = &sender->commit.rates;
    uint64_t changed = onr_changed_tick(onr_slot_replica(slot), slot->audience);
    uint64_t beat = rates->all.items[onr_rate_of(rates, onr_slot_class(slot))].last_beat;
    if (onr_is_on_agenda(&remote->agenda, ONR_RECORDS, index)) return delay_of_turn(remote, true);
    if (beat < changed) return ONR_AWAITS_BEAT;
    return remote->acks.tick < changed ? delay_of_turn(remote, true) : ONR_AWAITS_ACK;
}

onr_delay onr_delay_of(const onr_sender *sender, const onr_remote *remote,
                       const onr_observed *observed, const onr_field *field) {
    const onr_watcher *watcher = &remote->watcher;
    const onr_observer *observer = onr_find_observer(observed, watcher);
    if (!observer || observer->is_away || onr_is_stale(observer, watcher) || watcher->must_stop)
        return watcher->is_joining || observed->is_postponed ? ONR_AWAITS_SEARCH : ONR_AWAITS_TICK;
    uint32_t index = observer->slot;
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    if (!onr_is_watch_open(&remote->notices, slot->watch) && !onr_next_notice(&remote->notices))
        return ONR_AWAITS_CLEARING;
    if (!onr_has_arrived(remote, index)) return delay_of_turn(remote, false);
    bool is_unconfirmed = remote->acks.slots.items[index].unconfirmed > 0;
    if (!field) return is_unconfirmed ? ONR_AWAITS_ACK : ONR_NO_DELAY;
    if (slot->audience != onr_audience_of(&observed->replica.subject, &watcher->viewer))
        return ONR_AWAITS_TICK;
    bool is_streamed = field->desc->flags & ONREP_STREAMED;
    bool has_changed = has_field_changed(remote, index, field);
    uint32_t waiting =
        ONR_SLOT_NEEDS_ALL | (is_streamed ? ONR_SLOT_SENDS_STREAMED : ONR_SLOT_SENDS_ANCHOR);
    if (has_changed) waiting |= is_streamed ? ONR_SLOT_NEEDS_STREAMING : ONR_SLOT_NEEDS_ANCHOR;
    if (slot->flags & waiting) return delay_of_turn(remote, false);
    if (has_changed && !field->is_blob) return delay_of_lanes(sender, remote, index);
    if (is_streamed) is_unconfirmed = onr_has_unconfirmed_streamed(&remote->acks, index);
    return is_unconfirmed ? ONR_AWAITS_ACK : ONR_NO_DELAY;
}
