/* Reads the messages that snapshots.c, streaming.c and outbox.c write. */
#include "receive/message_reader.h"

#include "actors/level.h"
#include "codec/absolute.h"
#include "receive/level_reader.h"
#include "receive/updates.h"

static void get_blobs(onr_receiver *receiver, onr_arrival *arrival, onr_reader *reader,
                      uint32_t streamed) {
    onr_workspace *work = receiver->work;
    const onr_class *type = arrival->type;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        if (!field->is_blob || (field->desc->flags & ONREP_STREAMED) != streamed) continue;
        if (!onr_get(reader, 1)) continue;
        onr_blob **held = &arrival->blobs[field->first];
        uint32_t count =
            onr_get_blob(reader, field, onr_blob_or_default(type, field, *held), work->blob_lanes);
        if (onr_reader_failed(reader)) return;
        onr_blob *blob = onr_blob_create(work->heap, work->blob_lanes, count);
        if (!blob) {
            onr_fault_for_memory(receiver);
            return;
        }
        onr_blob_release(work->heap, *held);
        *held = blob;
    }
}

static onr_standing get_standing(const onr_receiver *receiver, const onr_class *type,
                                 onr_reader *reader) {
    onr_standing standing = {.owner = onr_get_handle(reader)};
    standing.parent = onr_get_handle(reader);
    standing.has_own_owner = standing.parent && onr_get(reader, 1);
    if (standing.owner == receiver->peer) standing.view = ONR_VIEW_OWNER;
    if (type->conditions & 1U << ONREP_COND_GROUP && onr_get(reader, 1))
        standing.view |= ONR_VIEW_GROUP;
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        if (type->state.fields[i].desc->condition == ONREP_COND_CUSTOM)
            onr_set_put(&standing.inactive, i, onr_get(reader, 1));
    }
    return standing;
}

static uint64_t get_tick(onr_receiver *receiver, onr_reader *reader) {
    receiver->stream_tick += onr_get_golomb(reader, 0);
    if (receiver->stream_tick >> 53) onr_reader_fail(reader);
    return receiver->stream_tick;
}

/* NULL, with the reader failed, if the slot is empty. */
static onr_arrival *get_slot(const onr_receiver *receiver, onr_reader *reader, uint64_t *slot) {
    *slot = onr_get_golomb(reader, ONR_SLOT_ORDER);
    onr_arrival *arrival = onr_arrival_at(receiver, *slot);
    if (!arrival) onr_reader_fail(reader);
    return arrival;
}

static void get_anchor_body(onr_receiver *receiver, onr_arrival *arrival, onr_reader *reader,
                            onr_change *change) {
    uint32_t *lanes = onr_newest_lanes(receiver, arrival);
    change->standing = get_standing(receiver, arrival->type, reader);
    onr_get_absolute(reader, arrival->type, lanes);
    get_blobs(receiver, arrival, reader, 0);
    if (!onr_reader_is_done(reader)) return;
    /* Earlier frames are no baseline any more, but a view may still be drawing them, unless they
     * lack fields that come now. */
    bool has_new_fields = change->standing.view != arrival->view &&
                          arrival->type->conditions & ~(1U << ONREP_COND_NONE);
    arrival->view = change->standing.view;
    if (change->type == ONR_CHANGE_ANCHOR && arrival->type->motion && !arrival->is_away &&
        !has_new_fields && receiver->stream_tick > arrival->history.newest_tick) {
        onr_history_add(receiver->work->heap, &arrival->history, receiver->stream_tick, lanes,
                        receiver->window);
    } else {
        onr_history_restart(&arrival->history, receiver->stream_tick, lanes);
    }
    arrival->anchor_tick = receiver->stream_tick;
    arrival->is_away = false;
    onr_queue_change(receiver, arrival, change);
}

/* Puts the level's state a tick before the spawn's, so that a view glides from it. */
static void start_from_place(onr_receiver *receiver, onr_arrival *arrival) {
    const onr_level *level = receiver->work->registry->level;
    uint32_t rank = onr_rank_of(level, arrival->handle);
    uint64_t tick = arrival->history.newest_tick;
    if (rank == ONREP_NO_INDEX || level->placements[rank].type != arrival->type || !tick) return;
    const uint32_t *lanes = onr_newest_lanes(receiver, arrival);
    onr_history_restart(&arrival->history, tick - 1, level->placements[rank].lanes);
    onr_history_add(receiver->work->heap, &arrival->history, tick, lanes, receiver->window);
}

static void get_spawn(onr_receiver *receiver, onr_reader *reader) {
    const onr_registry *registry = receiver->work->registry;
    uint64_t slot = onr_get_golomb(reader, ONR_SLOT_ORDER);
    uint64_t tick = get_tick(receiver, reader);
    uint64_t class_id = onr_get(reader, onr_bit_length(registry->schema->class_count - 1));
    onrep_actor handle = onr_get_handle(reader);
    uint64_t lifetime = onr_get_golomb(reader, ONR_LIFETIME_ORDER);
    onr_change change = {.type = ONR_CHANGE_SPAWN, .spawn_tick = tick - lifetime};
    change.is_new = onr_get(reader, 1);
    if (class_id < registry->schema->class_count &&
        registry->schema->classes[class_id].desc->flags & ONREP_PREDICTED_SPAWN)
        change.call = onr_get_golomb(reader, ONR_CALL_NUMBER_ORDER);
    /* Slots that wait for their despawn's ack come on top of those in use. */
    if (slot >= (uint64_t)registry->max_actors * 2 + 64) {
        onr_fault_for_actors(receiver);
    } else if (onr_arrival_at(receiver, slot) || class_id >= registry->schema->class_count ||
               !handle || handle & (ONR_HANDLE_LOCAL | ONR_HANDLE_PEER) || lifetime > tick) {
        onr_reader_fail(reader);
    } else {
        onr_arrival *arrival =
            onr_add_arrival(receiver, (uint32_t)slot, &registry->schema->classes[class_id]);
        if (!arrival) {
            onr_fault_for_memory(receiver);
            return;
        }
        arrival->handle = handle;
        bool leaves_place =
            arrival->type->motion && handle & ONR_HANDLE_PLACED && onr_get(reader, 1);
        get_anchor_body(receiver, arrival, reader, &change);
        if (leaves_place) start_from_place(receiver, arrival);
    }
}

static void get_anchor(onr_receiver *receiver, onr_reader *reader) {
    uint64_t slot;
    onr_arrival *arrival = get_slot(receiver, reader, &slot);
    uint64_t tick = get_tick(receiver, reader);
    if (!arrival) return;
    if (arrival->type->motion && onr_get(reader, 1)) onr_add_jump(&arrival->jumps, tick);
    get_anchor_body(receiver, arrival, reader, &(onr_change){.type = ONR_CHANGE_ANCHOR});
}

static void get_refresh(onr_receiver *receiver, onr_reader *reader) {
    uint64_t slot;
    onr_arrival *arrival = get_slot(receiver, reader, &slot);
    uint64_t tick = get_tick(receiver, reader);
    if (!arrival) return;
    uint32_t *lanes = onr_newest_lanes(receiver, arrival);
    onr_get_absolute(reader, arrival->type, lanes);
    /* It has only what changed up to its tick, so it says nothing on top of a later frame. */
    if (onr_reader_is_done(reader) && tick > arrival->history.newest_tick)
        onr_store_lanes(receiver, arrival, tick, lanes);
}

static void get_despawn(onr_receiver *receiver, onr_reader *reader) {
    uint64_t slot;
    onr_arrival *arrival = get_slot(receiver, reader, &slot);
    onr_ending ending = (onr_ending)onr_get(reader, ONR_ENDING_BITS);
    if (ending > ONR_UNREADY) onr_reader_fail(reader);
    if (!arrival || !onr_reader_is_done(reader)) return;
    onr_seal_update(arrival);
    onr_queue_ending(receiver, arrival->handle, ending);
    arrival->is_away = true;
    if (ending != ONR_KEPT) onr_free_arrival(receiver, slot);
}

static void get_streamed(onr_receiver *receiver, onr_reader *reader) {
    uint64_t slot;
    onr_arrival *arrival = get_slot(receiver, reader, &slot);
    if (!arrival) return;
    get_blobs(receiver, arrival, reader, ONREP_STREAMED);
    if (onr_reader_is_done(reader)) onr_queue_update(receiver, arrival);
}

static void get_chunk(onr_receiver *receiver, onr_reader *reader) {
    onr_writer *transfer = &receiver->transfer;
    bool is_last = onr_get(reader, 1);
    size_t size = onr_reader_bits_left(reader) / 8;
    if (onr_writer_size(transfer) + size > receiver->work->max_state_bytes) {
        onr_reader_fail(reader);
        return;
    }
    if (!onr_writer_reserve(transfer, size)) {
        onr_fault_for_memory(receiver);
        return;
    }
    onr_get_bytes(reader, transfer->bytes + onr_writer_size(transfer), size);
    transfer->bits += size * 8;
    if (!is_last) return;
    onr_reader whole = onr_reader_of(transfer->bytes, onr_writer_size(transfer));
    get_streamed(receiver, &whole);
    if (!onr_reader_is_done(&whole)) onr_reader_fail(reader);
    onr_writer_release(transfer);
}

static void get_edition(onr_receiver *receiver, onr_reader *reader) {
    if (!onr_coder_get_edition(receiver->coder, reader)) onr_fault_for_memory(receiver);
}

static void get_receipt(onr_receiver *receiver, onr_reader *reader) {
    onr_queue_receipt(receiver, onr_get_handle(reader));
}

static void get_synced(onr_receiver *receiver, onr_reader *reader) {
    onr_queue_synced(receiver, onr_get_golomb(reader, 0));
}

void onr_receive_message(onr_receiver *receiver, onr_kind kind, onr_reader *reader) {
    static void (*const readers[ONR_NO_KIND + 1])(onr_receiver *, onr_reader *) = {
        [ONR_SPAWN] = get_spawn,         [ONR_DESPAWN] = get_despawn, [ONR_REFRESH] = get_refresh,
        [ONR_ANCHOR] = get_anchor,       [ONR_RECEIPT] = get_receipt, [ONR_CHUNK] = get_chunk,
        [ONR_STREAMED] = get_streamed,   [ONR_EDITION] = get_edition, [ONR_SYNCED] = get_synced,
        [ONR_LEVEL] = onr_get_level_news};
    if (readers[kind]) readers[kind](receiver, reader);
    if (!readers[kind] || !onr_reader_is_done(reader)) onr_fault_malformed(receiver, kind);
}
