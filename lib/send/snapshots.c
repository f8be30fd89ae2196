/* Writes an actor's state into a client's stream: the committed one or, once the actor is hidden,
 * the last that the client could see. */
#include "send/snapshots.h"

#include "actors/level.h"
#include "commit/describe.h"

enum { STREAMING_FLAGS = ONR_SLOT_NEEDS_STREAMING | ONR_SLOT_SENDS_STREAMED };
enum { SHORT_STREAMED_LANES = ONR_MAX_PART_BYTES / 8 };

/* An actor that ended before its first turn is still worth showing for a quarter of a second. */
enum { BRIEF_PARTS_OF_SECOND = 4 };

static onr_slot *slot_of(const onr_serving *serving, uint32_t index) {
    return onr_slot_at(&serving->remote->slots, index);
}

/* A stale observer's actor has not changed since its watch ended, and is dated to before that. */
static uint64_t last_visible_tick(const onr_remote *remote, const onr_slot *slot, uint64_t now) {
    bool is_stale = !remote->watcher.viewer.is_watching || slot->watch != remote->notices.watch;
    return is_stale ? remote->watch.stopped_tick - 1 : now;
}

/* Whether its lanes first left the level's in this tick. A history forgets what came before a rest,
 * so its length alone does not tell. */
static bool leaves_its_place(const onr_level *level, const onr_replica *replica, uint64_t tick) {
    const onr_actor *actor = &replica->subject.actor;
    const onr_history *history = &replica->history;
    if (!actor->type->motion || actor->jumps.tick || history->count != 2 ||
        history->newest_tick != tick)
        return false;
    uint32_t rank = onr_rank_of(level, actor->handle);
    return rank != ONREP_NO_INDEX && level->placements[rank].type == actor->type &&
           memcmp(onr_history_entry(history, 1), level->placements[rank].lanes,
                  actor->type->state.lane_count * sizeof(uint32_t)) == 0;
}

onr_snapshot onr_describe_slot(const onr_workspace *work, const onr_remote *remote, uint32_t index,
                               uint64_t tick, onr_field_set room) {
    const onr_slot *slot = onr_slot_at(&remote->slots, index);
    const onr_actor *actor = &onr_slot_replica(slot)->subject.actor;
    ONR_ASSERT(!(slot->flags & ONR_SLOT_IS_HIDDEN));
    onr_snapshot snapshot = onr_describe(onr_slot_replica(slot), slot->audience,
                                         last_visible_tick(remote, slot, tick), room);
    snapshot.slot = index;
    if (slot->holding == ONR_UNSENT) {
        const onr_served *served = onr_as_served(actor);
        snapshot.origin.is_new = slot->flags & ONR_SLOT_IS_NEW;
        snapshot.origin.leaves_place =
            leaves_its_place(work->registry->level, onr_slot_replica(slot), snapshot.tick);
        if (actor->type->desc->flags & ONREP_PREDICTED_SPAWN &&
            served->caller == onr_peer_of(remote))
            snapshot.origin.call = served->call;
        return snapshot;
    }
    onr_find_changed_fields(onr_slot_replica(slot), slot->audience,
                            onr_assured_tick(remote, index, tick), room);
    snapshot.has_teleported =
        actor->type->motion &&
        onr_has_jump(&actor->jumps, remote->acks.slots.items[index].anchor_tick, snapshot.tick);
    return snapshot;
}

static onr_snapshot snapshot_of(const onr_serving *serving, uint32_t index, onr_field_set room) {
    const onr_slot *slot = slot_of(serving, index);
    return slot->final ? onr_copy_snapshot(slot->final, room)
                       : onr_describe_slot(serving->work, serving->remote, index,
                                           serving->commit->tick, room);
}

/* Leaves it in the worker's message, and returns whether it fits in one turn. */
static bool write_snapshot(const onr_serving *serving, const onr_snapshot *snapshot) {
    onr_profiler *profiler = serving->work->profiler;
    onr_writer *message = onr_new_message(serving);
    if (profiler) onr_clear_field_bits(profiler, snapshot->origin.type);
    onr_put_snapshot(message, serving->work->registry->schema, snapshot, serving->remote->base_tick,
                     profiler ? profiler->field_bits : NULL);
    if (message->has_failed) onr_drop_for_memory(&serving->remote->connection);
    return onr_writer_size(message) <= ONR_MAX_PART_BYTES;
}

static void replace_blob(const onr_serving *serving, onr_blob **place, onr_blob *version) {
    if (!onr_replace_blob(serving->worker, place, version))
        onr_drop_for_memory(&serving->remote->connection);
}

/* The worker's message is going to the client. */
static void note_snapshot(const onr_serving *serving, const onr_snapshot *snapshot) {
    const onr_class *type = snapshot->origin.type;
    onr_slot *slot = slot_of(serving, snapshot->slot);
    onr_profiler *profiler = serving->work->profiler;
    for (uint32_t i = 0; type->state.blob_count > 0 && i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (onr_carries_blob(snapshot->kind, field) && onr_set_has(snapshot->fields, i))
            replace_blob(serving, &slot->blobs[field->first], snapshot->blobs[field->first]);
    }
    if (snapshot->kind != ONR_STREAMED) slot->snapshot_tick = snapshot->tick;
    if (!profiler) return;
    (snapshot->kind == ONR_SPAWN ? onr_count_spawn : onr_count_update)(
        profiler, &serving->remote->connection.tally, type, serving->worker->message.bits);
}

static onr_transfer *open_transfer(const onr_serving *serving, onr_transfer wanted) {
    const onr_writer *message = &serving->worker->message;
    wanted.bytes = message->bytes;
    wanted.size = onr_writer_size(message);
    onr_transfer *transfer =
        onr_open_transfer(serving->worker->heap, &serving->remote->transfers, wanted, true);
    if (!transfer) onr_drop_for_memory(&serving->remote->connection);
    return transfer;
}

/* ---- The ends of anchors and of streamed fields ---- */

/* The anchor of the slot's `snapshot_tick` is wholly in the stream. */
static void end_anchor(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    onr_slot *slot = slot_of(serving, index);
    const onr_replica *replica = onr_slot_replica(slot);
    uint64_t changed = onr_changed_tick(replica, slot->audience), tick = slot->snapshot_tick;
    onr_clear_slot_flags(slot, ONR_SLOT_SENDS_ANCHOR | ONR_SLOT_IS_LONG);
    if (!onr_is_serving(serving)) return;
    bool owes_rest = onr_glides(replica) && replica->history.count > 1 &&
                     changed + onr_longest_glide_of(serving, replica) > tick;
    if (!onr_note_anchor(serving->worker->heap, &remote->acks, index, tick,
                         changed > tick || owes_rest, onr_link_queued(remote->connection.link))) {
        onr_drop_for_memory(&remote->connection);
    }
    /* One that changed in this tick stays dirty, so that the next need not mark it again. */
    if (changed == serving->commit->tick) onr_mark_dirty(&remote->acks, index);
    if (slot->flags & ONR_SLOT_IS_HIDDEN) onr_forget_slot(&remote->acks, index);
    if (slot->flags & ONR_SLOT_NEEDS_ANCHOR || onr_is_going(slot))
        onr_pause_slot(&remote->acks, index);
    if (!(slot->flags & (STREAMING_FLAGS | ONR_SLOT_NEEDS_ALL)))
        onr_set_initial(&remote->slots, slot, false);
}

static void end_streamed(const onr_serving *serving, uint32_t index) {
    onr_remote *remote = serving->remote;
    onr_slot *slot = slot_of(serving, index);
    onr_clear_slot_flags(slot, ONR_SLOT_SENDS_STREAMED);
    onr_set_initial(&remote->slots, slot, false);
    if (onr_is_serving(serving) && !onr_note_streamed(serving->worker->heap, &remote->acks, index,
                                                      onr_link_queued(remote->connection.link))) {
        onr_drop_for_memory(&remote->connection);
    }
}

/* Returns whether it was the last part. */
static bool continue_transfer(onr_serving *serving, onr_transfer *transfer) {
    onr_transfer sent = *transfer;
    if (!onr_emit_part(serving, transfer)) return false;
    (sent.kind == ONR_ANCHOR ? end_anchor : end_streamed)(serving, sent.slot);
    onr_note_slot(serving->worker->heap, serving->remote, sent.slot);
    return true;
}

static bool continue_own(onr_serving *serving, onr_kind kind, uint32_t index) {
    return continue_transfer(serving, onr_find_transfer(&serving->remote->transfers, kind, index));
}

/* Without a free channel, the turn goes to the transfer that will free one soonest. */
static bool yield_for_channel(onr_serving *serving, onr_kind kind) {
    onr_transfer *other = onr_transfer_in_the_way(&serving->remote->transfers, kind);
    if (!other) return false;
    continue_transfer(serving, other);
    serving->has_yielded = true;
    return true;
}

/* ---- Anchors and refreshes ---- */

static bool send_anchor(onr_serving *serving, uint32_t index);

/* So that a child's spawn handler finds its parent. Returns whether the child may go. */
static bool send_parent_first(onr_serving *serving, const onr_slot *child, onrep_actor handle) {
    const onr_actor *parent = onr_slot_replica(child)->subject.actor.parent;
    if (!parent || parent->handle != handle) parent = onr_find_any(serving->work->registry, handle);
    if (!parent || !(parent->flags & ONR_ACTOR_REPLICA)) return true;
    const onr_observer *observer =
        onr_find_observer(onr_as_observed(parent), &serving->remote->watcher);
    if (!observer) return true;
    const onr_slot *slot = slot_of(serving, observer->slot);
    /* A child's last visible state is older than its parent's, and might even be its parent. */
    if (child->final || slot->flags & (ONR_SLOT_IS_HIDDEN | ONR_SLOT_IS_DONE) ||
        slot->watch != child->watch || slot->holding == ONR_AWAY ||
        onr_has_arrived(serving->remote, observer->slot)) {
        return true;
    }
    return send_anchor(serving, observer->slot);
}

/* What only comes with the spawn is sent as it stood then, whenever its turn comes. */
static void owe_streamed(const onr_serving *serving, const onr_snapshot *snapshot) {
    const onr_layout *layout = &snapshot->origin.type->state;
    onr_blob **owed = slot_of(serving, snapshot->slot)->blobs + layout->blob_count;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        bool is_owed = snapshot->kind == ONR_SPAWN ? onr_comes_with_spawn(snapshot, field)
                                                   : onr_is_received(snapshot, field);
        if (is_owed && onr_carries_blob(ONR_STREAMED, field))
            replace_blob(serving, &owed[field->first], snapshot->blobs[field->first]);
    }
}

static void begin_anchor(const onr_serving *serving, const onr_snapshot *snapshot) {
    onr_slot *slot = slot_of(serving, snapshot->slot);
    bool may_lack_streamed = slot->holding != ONR_HELD || slot->flags & ONR_SLOT_NEEDS_ALL;
    note_snapshot(serving, snapshot);
    serving->worker->spawns_sent += snapshot->kind == ONR_SPAWN;
    onr_clear_slot_flags(slot, ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_NEEDS_ALL);
    onr_set_owed(&serving->remote->slots, slot, false);
    slot->holding = ONR_HELD;
    if (!snapshot->origin.type->has_streamed || !may_lack_streamed) return;
    if (snapshot->kind == ONR_SPAWN) {
        owe_streamed(serving, snapshot);
        if (onr_always_streams(snapshot->origin.type)) slot->flags |= ONR_SLOT_OWES_RECEIPT;
    }
    onr_need_streaming(serving->worker->heap, serving->remote, snapshot->slot);
}

/* The slot's anchor takes more turns, which it gets among the long ones. */
static bool wait_as_long(const onr_serving *serving, uint32_t index) {
    slot_of(serving, index)->flags |= ONR_SLOT_IS_LONG;
    onr_note_slot(serving->worker->heap, serving->remote, index);
    return false;
}

/* Returns whether the anchor that the slot needed, if any, is now wholly in the stream. */
static bool send_anchor(onr_serving *serving, uint32_t index) {
    onr_slot *slot = slot_of(serving, index);
    if (slot->flags & ONR_SLOT_SENDS_ANCHOR) return continue_own(serving, ONR_ANCHOR, index);
    if (!(slot->flags & ONR_SLOT_NEEDS_ANCHOR)) return true;
    onr_field_set fields;
    onr_snapshot snapshot = snapshot_of(serving, index, fields);
    bool is_arrival = slot->holding != ONR_HELD;
    if (slot->holding == ONR_UNSENT) {
        onrep_actor parent = snapshot.standing.parent;
        if (parent && !send_parent_first(serving, slot, parent))
            return wait_as_long(serving, index);
        onr_make_spawn(&snapshot);
    }
    if (slot->flags & ONR_SLOT_IS_LONG && yield_for_channel(serving, ONR_ANCHOR)) return false;
    onr_add_changed_blobs(&snapshot, slot->blobs);
    if (write_snapshot(serving, &snapshot)) {
        begin_anchor(serving, &snapshot);
        onr_emit(serving, is_arrival ? ONR_BULK : ONR_PROMPT);
        serving->remote->base_tick = snapshot.tick;
        end_anchor(serving, index);
        return true;
    }
    wait_as_long(serving, index);
    if (!onr_is_serving(serving) ||
        onr_transfer_in_the_way(&serving->remote->transfers, ONR_ANCHOR))
        return false;
    onr_transfer *transfer = open_transfer(
        serving, (onr_transfer){.kind = ONR_ANCHOR, .slot = index, .is_arrival = is_arrival});
    if (!transfer) return false;
    begin_anchor(serving, &snapshot);
    slot->flags |= ONR_SLOT_SENDS_ANCHOR;
    /* Its first part goes at once, while the base tick is the one that it was written against. */
    return continue_transfer(serving, transfer);
}

static bool lacks_lanes(const onr_serving *serving, uint32_t index) {
    const onr_slot *slot = slot_of(serving, index);
    if (slot->flags & ONR_SLOT_IS_HIDDEN) {
        return slot->final && slot->snapshot_tick < slot->final->tick &&
               onr_set_has_any(slot->final->fields, &onr_slot_class(slot)->state);
    }
    return onr_changed_tick(onr_slot_replica(slot), slot->audience) >
           onr_assured_tick(serving->remote, index, serving->commit->tick);
}

static void count_despawn(const onr_serving *serving, uint32_t index, size_t bits) {
    if (!serving->work->profiler) return;
    onr_count(serving->work->profiler, &serving->remote->connection.tally,
              onr_slot_class(slot_of(serving, index)), ONR_CELL_DESPAWNS, bits);
}

static void send_despawn(onr_serving *serving, uint32_t index, onr_ending ending) {
    onr_writer *message = onr_new_message(serving);
    onr_put_despawn(message, index, ending);
    count_despawn(serving, index, message->bits);
    onr_emit(serving, ONR_BULK);
}

/* For a slot that is held and needs no anchor: the inline fields that the client may lack, and then
 * the despawn, if any. False if they are so long that they need an anchor after all. */
static bool send_refresh(onr_serving *serving, uint32_t index, onr_ending ending) {
    if (!lacks_lanes(serving, index)) {
        if (ending != ONR_NO_ENDING) send_despawn(serving, index, ending);
        return true;
    }
    onr_field_set fields;
    onr_snapshot snapshot = snapshot_of(serving, index, fields);
    snapshot.kind = ONR_REFRESH;
    snapshot.ending = ending;
    if (!write_snapshot(serving, &snapshot)) {
        onr_need_anchor(serving->worker->heap, serving->remote, index);
        return false;
    }
    note_snapshot(serving, &snapshot);
    if (ending != ONR_NO_ENDING) count_despawn(serving, index, 0);
    onr_emit(serving, ONR_BULK);
    serving->remote->base_tick = snapshot.tick;
    return true;
}

bool onr_freshen(onr_serving *serving, uint32_t index, uint64_t tick) {
    const onr_slot *slot = slot_of(serving, index);
    bool is_under_way = slot->flags & ONR_SLOT_SENDS_ANCHOR;
    if (is_under_way && !continue_own(serving, ONR_ANCHOR, index)) return false;
    if (slot->holding == ONR_HELD && slot->snapshot_tick >= tick) return true;
    if (!send_anchor(serving, index)) return false;
    return slot->holding != ONR_HELD || send_refresh(serving, index, ONR_NO_ENDING);
}

void onr_prepare_handover(onr_serving *serving, uint32_t index) {
    const onr_slot *slot = slot_of(serving, index);
    const onr_class *type = onr_slot_class(slot);
    uint32_t unsettled =
        ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_NEEDS_ALL | ONR_SLOT_SENDS_ANCHOR | ONR_SLOT_IS_HIDDEN;
    if (type->motion & ONREP_OWNER_WRITTEN && type->conditions & 1U << ONREP_COND_SKIP_OWNER &&
        !(slot->audience & ONR_AUDIENCE_OWNER) && slot->holding == ONR_HELD &&
        !(slot->flags & unsettled) && !onr_is_going(slot) && onr_is_serving(serving)) {
        onr_freshen(serving, index, serving->commit->tick);
    }
}

/* ---- Streamed fields ---- */

static uint32_t lanes_if_new(const onr_blob *blob, const onr_blob *held) {
    return blob && blob != held ? blob->count : 0;
}

/* Streamed fields that surely go whole need no channel, and need not wait among the long ones. */
static bool has_short_streaming(const onr_slot *slot) {
    const onr_layout *layout = &onr_slot_class(slot)->state;
    uint64_t lanes = 0;
    onr_blob *const *blobs = slot->final ? slot->final->blobs : onr_slot_replica(slot)->blobs;
    if ((slot->flags & STREAMING_FLAGS) != ONR_SLOT_NEEDS_STREAMING) return false;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        uint32_t at = layout->fields[i].first;
        if (!onr_carries_blob(ONR_STREAMED, &layout->fields[i])) continue;
        lanes += 1 + ONR_MAX(lanes_if_new(blobs[at], slot->blobs[at]),
                             lanes_if_new(slot->blobs[layout->blob_count + at], slot->blobs[at]));
    }
    return lanes <= SHORT_STREAMED_LANES;
}

/* Returns whether a message is due. */
static bool describe_streamed(const onr_serving *serving, onr_snapshot *snapshot) {
    const onr_layout *layout = &snapshot->origin.type->state;
    const onr_slot *slot = slot_of(serving, snapshot->slot);
    snapshot->kind = ONR_STREAMED;
    owe_streamed(serving, snapshot);
    snapshot->receipts = serving->remote->receipts.answered;
    snapshot->held_blobs = slot->blobs;
    snapshot->blobs = slot->blobs + layout->blob_count;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        onr_set_put(snapshot->fields, i,
                    onr_carries_blob(ONR_STREAMED, field) &&
                        snapshot->blobs[field->first] != slot->blobs[field->first]);
    }
    return onr_set_has_any(snapshot->fields, layout) || slot->flags & ONR_SLOT_OWES_RECEIPT;
}

static void send_streamed(onr_serving *serving, uint32_t index) {
    onr_slot *slot = slot_of(serving, index);
    if (slot->flags & ONR_SLOT_SENDS_STREAMED) {
        continue_own(serving, ONR_STREAMED, index);
        return;
    }
    /* A field of a new audience must not come before the anchor that gives the audience. */
    if (!(slot->flags & ONR_SLOT_NEEDS_STREAMING) ||
        slot->flags & (ONR_SLOT_NEEDS_ALL | ONR_SLOT_SENDS_ANCHOR)) {
        return;
    }
    onr_field_set fields;
    onr_snapshot snapshot = snapshot_of(serving, index, fields);
    bool is_due = describe_streamed(serving, &snapshot);
    bool is_short = is_due && has_short_streaming(slot) && write_snapshot(serving, &snapshot);
    if (is_due && !is_short && yield_for_channel(serving, ONR_STREAMED)) return;
    onr_clear_slot_flags(slot, ONR_SLOT_NEEDS_STREAMING | ONR_SLOT_OWES_RECEIPT);
    if (is_due && !is_short && !write_snapshot(serving, &snapshot) && onr_is_serving(serving)) {
        note_snapshot(serving, &snapshot);
        if (open_transfer(serving, (onr_transfer){.kind = ONR_STREAMED, .slot = index}))
            slot->flags |= ONR_SLOT_SENDS_STREAMED;
        if (slot->flags & ONR_SLOT_SENDS_STREAMED) continue_own(serving, ONR_STREAMED, index);
        return;
    }
    if (is_due) note_snapshot(serving, &snapshot);
    if (is_due) onr_emit(serving, ONR_BULK);
    end_streamed(serving, index);
}

/* ---- Departures ---- */

/* Whether a slot that is going gets its last state first. */
static bool is_shown_to_the_end(const onr_serving *serving, const onr_slot *slot) {
    if (slot->holding == ONR_HELD || slot->flags & ONR_SLOT_IS_OWED) return true;
    /* The end of its watch takes back the anchor of a kept actor that was about to return. */
    return slot->flags & ONR_SLOT_IS_BRIEF && slot->flags & ONR_SLOT_NEEDS_ANCHOR &&
           serving->commit->tick - onr_slot_replica(slot)->final_tick <=
               serving->work->tick_rate / BRIEF_PARTS_OF_SECOND + 1;
}

/* Returns whether the first despawn has gone. */
static bool send_last_state(onr_serving *serving, uint32_t index, onr_ending ending) {
    const onr_slot *slot = slot_of(serving, index);
    if (!send_anchor(serving, index) || slot->flags & ONR_SLOT_NEEDS_ANCHOR) return false;
    if (slot->flags & STREAMING_FLAGS) {
        if (send_refresh(serving, index, ONR_NO_ENDING)) send_streamed(serving, index);
        if (slot->flags & (STREAMING_FLAGS | ONR_SLOT_NEEDS_ANCHOR)) return false;
    }
    return send_refresh(serving, index, ending);
}

static void depart(onr_serving *serving, uint32_t index) {
    onr_slot *slot = slot_of(serving, index);
    onr_ending ending = (onr_ending)slot->ending;
    bool is_shown = is_shown_to_the_end(serving, slot), is_kept = slot->flags & ONR_SLOT_GOES_AWAY;
    uint64_t final_tick = slot->flags & ONR_SLOT_IS_HIDDEN ? 0 : onr_slot_replica(slot)->final_tick;
    if (is_shown || slot->holding == ONR_AWAY)
        onr_emit_date(serving, final_tick ? final_tick : serving->commit->tick);
    if (is_shown && !send_last_state(serving, index, is_kept ? ONR_KEPT : ending)) return;
    if (is_shown && is_kept) slot->holding = ONR_AWAY;
    if (slot->holding == ONR_AWAY && ending != ONR_NO_ENDING) send_despawn(serving, index, ending);
    if (!ONR_PUSH(serving->worker->heap, &serving->worker->finished, index)) {
        onr_drop_for_memory(&serving->remote->connection);
    } else if (slot->holding == ONR_AWAY && ending == ONR_NO_ENDING) {
        onr_clear_slot_flags(slot, ONR_SLOT_GOES_AWAY | ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_IS_LONG);
    } else {
        onr_finish_slot(serving->remote, index);
    }
}

uint32_t onr_kinds_of_slot(const onr_serving *serving, uint32_t index) {
    const onr_slot *slot = slot_of(serving, index);
    if (!slot->observed || slot->flags & ONR_SLOT_IS_DONE) return 0;
    bool is_long = slot->flags & (ONR_SLOT_SENDS_ANCHOR | ONR_SLOT_IS_LONG);
    bool streams = slot->holding == ONR_HELD && slot->flags & STREAMING_FLAGS;
    bool is_short = streams && !is_long && has_short_streaming(slot);
    uint32_t kinds = is_long || (streams && !is_short) ? 1U << ONR_LONG_STATE : 0;
    if (!onr_is_going(slot)) {
        if (is_short) return 1U << ONR_CHANGES;
        if (is_long || !(slot->flags & ONR_SLOT_NEEDS_ANCHOR)) return kinds;
        return kinds | 1U << (slot->holding == ONR_HELD ? ONR_CHANGES : ONR_ARRIVALS);
    }
    if (slot->pins > 0) return 0;
    if (kinds) return kinds;
    bool arrives = slot->holding != ONR_HELD && is_shown_to_the_end(serving, slot);
    return 1U << (arrives ? ONR_ARRIVALS : ONR_DEPARTURES);
}

void onr_take_slot_turn(onr_serving *serving, uint32_t index, onr_traffic_kind kind) {
    const onr_slot *slot = slot_of(serving, index);
    if (onr_is_going(slot)) {
        depart(serving, index);
        return;
    }
    if (kind != ONR_LONG_STATE ||
        slot->flags & (ONR_SLOT_SENDS_ANCHOR | ONR_SLOT_IS_LONG | ONR_SLOT_NEEDS_ALL)) {
        send_anchor(serving, index);
    }
    if (slot->holding == ONR_HELD &&
        (kind == ONR_LONG_STATE || (kind == ONR_CHANGES && has_short_streaming(slot))))
        send_streamed(serving, index);
}
