/* Writes an actor's state into a client's stream, filtered by what that client may see. */
#include "replicate/snapshots.h"

#include "codec/absolute.h"
#include "replicate/slots.h"
#include "replicate/steady.h"
#include "replicate/streaming.h"

/* A `since` before every frame, so that every field counts as changed. */
enum { NEVER = 0 };

static const onr_class *type_of(const onr_slot *slot) {
    return slot->replica->subject.actor.type;
}

static bool is_received(const onr_slot *slot, const onr_field *field) {
    return onr_receives(field, slot->view, slot->replica->inactive);
}

static bool comes_with_spawn(const onr_slot *slot, const onr_field *field) {
    uint32_t condition = field->desc->condition;
    return condition == ONREP_COND_INITIAL_ONLY || condition == ONREP_COND_INITIAL_OR_OWNER ||
           is_received(slot, field);
}

static bool same_lanes(const onr_field *field, const uint32_t *a, const uint32_t *b) {
    return memcmp(a + field->first, b + field->first, field->lane_count * sizeof(uint32_t)) == 0;
}

/* The client may hold any of the frames in between, so a field that changed back counts too. */
static bool has_changed(const onr_history *history, const onr_field *field, uint32_t frames) {
    if (frames == history->count) return true;
    for (uint32_t back = 1; back <= frames; back++) {
        if (!same_lanes(field, onr_history_frame(history, 0), onr_history_frame(history, back)))
            return true;
    }
    return false;
}

static void put_lanes_if(onr_writer *writer, const onr_slot *slot, const onr_field *field,
                         bool is_sent) {
    onr_put(writer, is_sent, 1);
    if (is_sent)
        onr_put_lanes(writer, field, onr_history_frame(&slot->replica->history, 0) + field->first);
}

void onr_put_absolute(onr_writer *writer, const onr_slot *slot, uint64_t since,
                      onr_profiler *profiler) {
    const onr_layout *layout = &type_of(slot)->state;
    const onr_history *history = &slot->replica->history;
    uint32_t frames = since == NEVER ? history->count : onr_history_find(history, since);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->is_blob) continue;
        bool is_sent = is_received(slot, field) && has_changed(history, field, frames);
        size_t start = writer->bits;
        put_lanes_if(writer, slot, field, is_sent);
        if (profiler && is_sent) profiler->field_bits[i] = (uint32_t)(writer->bits - start);
    }
}

void onr_put_blob_change(onr_workspace *work, onr_writer *writer, onr_slot *slot,
                         const onr_field *field, onr_blob *version) {
    onr_blob **held = &slot->blobs[field->first];
    size_t start = writer->bits;
    onr_put(writer, version != *held, 1);
    if (version == *held) return;
    const onr_blob *blob = onr_blob_or_default(type_of(slot), field, version);
    onr_put_blob(writer, field, onr_blob_or_default(type_of(slot), field, *held), blob->lanes,
                 blob->count);
    if (work->profiler) work->profiler->field_bits[field->index] = (uint32_t)(writer->bits - start);
    onr_blob_release(work->heap, *held);
    *held = onr_blob_hold(version);
}

static void put_blobs(onr_workspace *work, onr_slot *slot) {
    const onr_layout *layout = &type_of(slot)->state;
    for (uint32_t i = 0; layout->blob_count > 0 && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!field->is_blob) continue;
        bool is_sent =
            slot->holding == ONR_UNSENT ? comes_with_spawn(slot, field) : is_received(slot, field);
        onr_blob *version = (is_sent ? slot->replica->blobs : slot->blobs)[field->first];
        if (!(field->desc->flags & ONREP_STREAMED)) {
            onr_put_blob_change(work, &work->message, slot, field, version);
        } else if (is_sent && !is_received(slot, field)) {
            onr_owe_blob(work->heap, slot, field);
        }
    }
}

static void put_standing(onr_writer *writer, const onr_slot *slot) {
    const onr_replica *replica = slot->replica;
    const onr_class *type = type_of(slot);
    onr_put_handle(writer, replica->owner);
    onr_put_handle(writer, replica->parent);
    if (replica->parent) onr_put(writer, replica->has_own_owner, 1);
    if (type->conditions & 1U << ONREP_COND_GROUP)
        onr_put(writer, (slot->view & ONR_VIEW_GROUP) != 0, 1);
    for (uint32_t i = 0; replica->inactive && i < type->state.field_count; i++) {
        if (type->state.fields[i].desc->condition == ONREP_COND_CUSTOM)
            onr_put(writer, onr_set_has(replica->inactive, i), 1);
    }
}

static onr_writer *begin_snapshot(onr_sender *sender, onr_remote *remote, uint32_t index,
                                  onr_kind kind) {
    onr_writer *message = onr_begin_message(sender->work, kind);
    onr_put_golomb(message, index, ONR_SLOT_ORDER);
    onr_put_golomb(message, sender->tick - remote->stream_tick, 0);
    remote->stream_tick = remote->slots.items[index].snapshot_tick = sender->tick;
    return message;
}

/* Whether a placed actor's first change is this tick's, and no teleport. */
static bool leaves_its_place(const onr_sender *sender, const onr_replica *replica) {
    return replica->history.count == 2 && replica->history.newest_tick == sender->tick &&
           !replica->subject.actor.jumps.tick;
}

static void put_spawn(onr_sender *sender, onr_remote *remote, uint32_t index) {
    const onr_slot *slot = &remote->slots.items[index];
    const onr_actor *actor = &slot->replica->subject.actor;
    const onr_class *type = actor->type;
    const uint32_t *lanes = onr_history_frame(&slot->replica->history, 0);
    onr_writer *message = begin_snapshot(sender, remote, index, ONR_SPAWN);
    onr_put(message, type->id, onr_bit_length(sender->work->registry->schema->class_count - 1));
    onr_put_handle(message, actor->handle);
    onr_put_golomb(message, sender->tick - actor->spawn_tick, ONR_LIFETIME_ORDER);
    onr_put(message, (slot->flags & ONR_SLOT_IS_NEW) != 0, 1);
    if (type->desc->flags & ONREP_PREDICTED_SPAWN) {
        bool is_caller = slot->replica->caller == remote->viewer.peer.handle;
        onr_put_golomb(message, is_caller ? slot->replica->call : 0, ONR_CALL_NUMBER_ORDER);
    }
    if (type->motion && actor->flags & ONR_ACTOR_PLACED)
        onr_put(message, leaves_its_place(sender, slot->replica), 1);
    put_standing(message, slot);
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (field->is_blob) continue;
        put_lanes_if(message, slot, field,
                     comes_with_spawn(slot, field) &&
                         !same_lanes(field, lanes, type->default_lanes));
    }
    sender->work->registry->stats.spawns_sent++;
}

/* The tick whose lanes the client is sure to have when the stream's next message reaches it. */
static uint64_t assured_tick(const onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    if (!onr_is_dirty(remote, index)) return sender->tick;
    onr_wake_slot(remote, index);
    return ONR_MAX(slot->known_tick, slot->snapshot_tick);
}

static void put_anchor(onr_sender *sender, onr_remote *remote, uint32_t index) {
    const onr_slot *slot = &remote->slots.items[index];
    bool lacks_all = slot->holding == ONR_AWAY || slot->flags & ONR_SLOT_NEW_VIEW;
    uint64_t since = lacks_all ? NEVER : assured_tick(sender, remote, index);
    onr_writer *message = begin_snapshot(sender, remote, index, ONR_ANCHOR);
    const onr_actor *actor = &slot->replica->subject.actor;
    if (actor->type->motion)
        onr_put(message, onr_has_jump(&actor->jumps, slot->anchor_tick, sender->tick), 1);
    put_standing(message, slot);
    onr_put_absolute(message, slot, since, sender->work->profiler);
}

static void count_snapshot(onr_workspace *work, onr_remote *remote, const onr_slot *slot) {
    if (!work->profiler) return;
    (slot->holding == ONR_UNSENT ? onr_count_spawn : onr_count_update)(
        work->profiler, &remote->connection.tally, type_of(slot), work->message.bits);
}

/* So that a child's spawn handler finds its parent. */
static void send_parent_first(onr_sender *sender, onr_remote *remote, const onr_replica *replica) {
    onr_actor *parent = replica->subject.actor.parent;
    if (!parent || parent->handle != replica->parent || sender->is_settling) return;
    const onr_observer *observer = onr_find_observer((onr_replica *)parent, remote);
    if (observer && remote->slots.items[observer->slot].holding == ONR_UNSENT)
        onr_send_anchor(sender, remote, observer->slot);
}

void onr_send_anchor(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    if (!(slot->flags & ONR_SLOT_NEEDS_ANCHOR)) return;
    bool was_held = slot->holding == ONR_HELD;
    bool may_lack_streamed = !was_held || slot->flags & ONR_SLOT_NEW_VIEW;
    if (slot->holding == ONR_UNSENT) {
        send_parent_first(sender, remote, slot->replica);
        put_spawn(sender, remote, index);
    } else {
        put_anchor(sender, remote, index);
    }
    put_blobs(sender->work, slot);
    count_snapshot(sender->work, remote, slot);
    onr_send_message(sender->work, &remote->connection, was_held ? ONR_PROMPT : ONR_BULK);
    onr_await_confirmation(sender, remote, index);
    slot->anchor_tick = slot->known_tick = slot->sent_tick = sender->tick;
    slot->known_bits = 1;
    slot->run_ticks = 0;
    if (onr_owes_rest(slot)) {
        onr_mark_dirty(remote, index);
    } else {
        onr_mark_clean(remote, index);
    }
    slot->flags &= (uint16_t) ~(ONR_SLOT_NEEDS_ANCHOR | ONR_SLOT_NEW_VIEW);
    slot->holding = ONR_HELD;
    if (!type_of(slot)->has_streamed) {
        onr_end_initial(remote, slot);
    } else if (may_lack_streamed) {
        onr_need_streaming(sender, remote, index);
    }
}

void onr_freshen(onr_sender *sender, onr_remote *remote, uint32_t index) {
    const onr_slot *slot = &remote->slots.items[index];
    if (slot->flags & ONR_SLOT_LEAVING) return;
    onr_send_anchor(sender, remote, index);
    if (slot->holding != ONR_HELD) return;
    uint64_t since = assured_tick(sender, remote, index);
    if (onr_changed_tick(slot->replica, slot->view) <= since) return;
    onr_put_absolute(begin_snapshot(sender, remote, index, ONR_REFRESH), slot, since,
                     sender->work->profiler);
    count_snapshot(sender->work, remote, slot);
    onr_send_message(sender->work, &remote->connection, ONR_BULK);
}

void onr_freshen_wholly(onr_sender *sender, onr_remote *remote, uint32_t index) {
    if (remote->slots.items[index].flags & ONR_SLOT_LEAVING) return;
    onr_freshen(sender, remote, index);
    onr_finish_streaming(sender, remote, index);
}

void onr_send_despawn(onr_sender *sender, onr_remote *remote, uint32_t index, onr_ending ending) {
    onr_writer *message = onr_begin_message(sender->work, ONR_DESPAWN);
    onr_put_golomb(message, index, ONR_SLOT_ORDER);
    onr_put(message, ending, ONR_ENDING_BITS);
    if (sender->work->profiler) {
        onr_count(sender->work->profiler, &remote->connection.tally,
                  type_of(&remote->slots.items[index]), ONR_CELL_DESPAWNS, message->bits);
    }
    onr_send_message(sender->work, &remote->connection, ONR_BULK);
}

static void feed_anchor(onr_sender *sender, onr_remote *remote, onr_slot_queue *queue,
                        uint16_t flag) {
    if (queue->count == 0) return;
    uint32_t index = ONR_QUEUE_AT(queue, 0);
    ONR_DEQUEUE(queue, 1);
    remote->slots.items[index].flags &= (uint16_t)~flag;
    onr_send_anchor(sender, remote, index);
}

static bool has_food(const onr_remote *remote) {
    return remote->anchors.count || remote->spawns.count || remote->streaming.count ||
           remote->transfer.bits;
}

void onr_feed(onr_sender *sender, onr_remote *remote) {
    onr_connection *connection = &remote->connection;
    while (has_food(remote) && connection->is_open && onr_link_is_hungry(connection->link) &&
           onr_backlog(connection) < sender->work->max_queued_bytes / 2 + 1) {
        /* In turns, so that none of the three starves another. */
        feed_anchor(sender, remote, &remote->anchors, ONR_SLOT_IN_ANCHORS);
        feed_anchor(sender, remote, &remote->spawns, ONR_SLOT_IN_SPAWNS);
        onr_feed_streaming(sender, remote);
    }
    if (!remote->awaits_synced || remote->initial_slots > 0) return;
    remote->awaits_synced = false;
    onr_put_golomb(onr_begin_message(sender->work, ONR_SYNCED), remote->watched_count, 0);
    onr_send_message(sender->work, connection, ONR_PROMPT);
}
