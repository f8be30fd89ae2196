/* Applies snapshots to the arrivals, and queues what they change. */
#include "receive/message_reader.h"

#include "actors/level.h"
#include "receive/level_reader.h"
#include "receive/translation.h"
#include "receive/updates.h"
#include "wire/date.h"
#include "wire/snapshot.h"

typedef struct message_reading {
    onr_receiver *receiver;
    const onr_message *message;
    onr_reader reader;
    onr_kind kind;
} message_reading;

static uint64_t get_tick(message_reading *read) {
    onr_receiver *receiver = read->receiver;
    uint64_t tick = onr_get_tick(&read->reader, read->message->base_tick);
    if (!read->message->is_in_parts) receiver->base_tick = tick;
    receiver->stream_tick = ONR_MAX(receiver->stream_tick, tick);
    onr_hear_tick(receiver, tick);
    return tick;
}

/* NULL, with the reader failed, if the slot is empty. */
static onr_arrival *get_arrival(message_reading *read) {
    onr_arrival *arrival = onr_arrival_at(read->receiver, onr_get_slot(&read->reader));
    if (!arrival) onr_reader_fail(&read->reader);
    return arrival;
}

static void get_blobs(message_reading *read, onr_arrival *arrival) {
    const onr_workspace *work = read->receiver->work;
    if (!onr_get_blobs(&read->reader, read->kind, onr_coded_type(arrival), onr_coded_blobs(arrival),
                       work->heap, work->blob_lanes, &read->receiver->quota)) {
        onr_fault_for_room(read->receiver);
    }
}

static void get_anchor_body(message_reading *read, onr_arrival *arrival, uint64_t tick,
                            onr_change change) {
    onr_receiver *receiver = read->receiver;
    uint32_t *lanes = onr_newest_lanes(receiver, onr_coded_history(arrival));
    onr_field_set inactive;
    change.standing =
        onr_get_standing(&read->reader, onr_coded_type(arrival), receiver->peer, inactive);
    onr_get_absolute(&read->reader, onr_coded_type(arrival), lanes);
    get_blobs(read, arrival);
    if (!onr_reader_is_done(&read->reader)) return;
    if (arrival->original) lanes = onr_translate_anchor(receiver, arrival, tick, lanes);
    /* Earlier entries are no baseline any more, but motion may still be drawing them, unless they
     * lack fields that come now. */
    bool has_new_fields = change.standing.audience != arrival->audience &&
                          onr_coded_type(arrival)->conditions & ~(1U << ONREP_COND_NONE);
    arrival->audience = change.standing.audience;
    if (change.type == ONR_CHANGE_ANCHOR && arrival->type->motion && !arrival->is_away &&
        !has_new_fields && tick > arrival->history.newest_tick) {
        onr_history_add(receiver->work->heap, &arrival->history, tick, lanes,
                        onr_arrivals_window(receiver, arrival));
    } else {
        onr_history_restart(&arrival->history, tick, lanes);
    }
    arrival->anchor_tick = tick;
    arrival->has_returned = arrival->is_away;
    arrival->is_away = false;
    onr_queue_change(receiver, arrival, &change);
}

/* Puts the level's state a tick before the spawn's, so that the actor glides from it. */
static void start_from_place(onr_receiver *receiver, onr_arrival *arrival) {
    const onr_level *level = receiver->work->registry->level;
    uint32_t rank = onr_rank_of(level, arrival->handle);
    uint64_t tick = arrival->history.newest_tick;
    if (rank == ONREP_NO_INDEX || level->placements[rank].type != arrival->type || !tick) return;
    const uint32_t *lanes = onr_newest_lanes(receiver, &arrival->history);
    onr_history_restart(&arrival->history, tick - 1, level->placements[rank].lanes);
    onr_history_add(receiver->work->heap, &arrival->history, tick, lanes, receiver->window);
}

static void get_spawn(message_reading *read) {
    onr_receiver *receiver = read->receiver;
    const onr_registry *registry = receiver->work->registry;
    uint64_t slot = onr_get_slot(&read->reader), tick = get_tick(read);
    onr_origin origin = onr_get_origin(&read->reader, onr_coded_schema(receiver), tick);
    if (onr_arrival_at(receiver, slot)) onr_reader_fail(&read->reader);
    if (onr_reader_failed(&read->reader)) return;
    /* The server also numbers the actors that it has yet to send, and those that are going. */
    if (slot >= (uint64_t)registry->max_actors * 2 + 64) {
        onr_fault_for_actors(receiver);
        return;
    }
    onr_arrival *arrival = onr_add_arrival(receiver, (uint32_t)slot, origin.type);
    if (!arrival) {
        onr_fault_for_memory(receiver);
        return;
    }
    arrival->handle = origin.handle;
    arrival->lacks_streamed = onr_always_streams(origin.type);
    /* A placed actor is drawn already, and either glides from its place or jumps. */
    bool has_teleported = origin.handle & ONR_HANDLE_PLACED && !origin.leaves_place;
    if (has_teleported) onr_add_jump(&arrival->jumps, tick);
    get_anchor_body(read, arrival, tick,
                    (onr_change){.type = ONR_CHANGE_SPAWN,
                                 .has_teleported = has_teleported,
                                 .spawn_tick = origin.spawn_tick,
                                 .call = origin.call,
                                 .is_new = origin.is_new});
    if (origin.leaves_place) start_from_place(receiver, arrival);
}

static void get_anchor(message_reading *read) {
    onr_arrival *arrival = get_arrival(read);
    uint64_t tick = get_tick(read);
    if (!arrival) return;
    onr_change change = {.type = ONR_CHANGE_ANCHOR,
                         .has_teleported =
                             onr_get_teleport(&read->reader, onr_coded_type(arrival))};
    if (change.has_teleported) onr_add_jump(&arrival->jumps, tick);
    get_anchor_body(read, arrival, tick, change);
}

static void get_refresh(message_reading *read) {
    onr_arrival *arrival = get_arrival(read);
    uint64_t tick = get_tick(read);
    if (!arrival) return;
    uint32_t *lanes = onr_newest_lanes(read->receiver, onr_coded_history(arrival));
    onr_get_absolute(&read->reader, onr_coded_type(arrival), lanes);
    onr_ending ending = onr_get_optional_ending(&read->reader);
    if (!onr_reader_is_done(&read->reader)) return;
    /* It has only what changed up to its tick, so it says nothing on top of a later record. */
    if (tick > arrival->history.newest_tick) onr_store_lanes(read->receiver, arrival, tick, lanes);
    if (ending != ONR_NO_ENDING) onr_end_arrival(read->receiver, arrival, ending);
}

static void get_despawn(message_reading *read) {
    onr_arrival *arrival = get_arrival(read);
    onr_ending ending = onr_get_ending(&read->reader);
    if (arrival && onr_reader_is_done(&read->reader))
        onr_end_arrival(read->receiver, arrival, ending);
}

static void get_streamed(message_reading *read) {
    onr_arrival *arrival = get_arrival(read);
    uint64_t receipts = onr_get_receipt_count(&read->reader);
    if (!arrival) return;
    get_blobs(read, arrival);
    if (!onr_reader_is_done(&read->reader)) return;
    arrival->lacks_streamed = false;
    if (arrival->original) onr_translate_streamed(read->receiver, arrival);
    onr_queue_update(read->receiver, arrival);
    if (receipts > 0) onr_queue_streamed_receipts(read->receiver, arrival, receipts);
}

static void get_edition(message_reading *read) {
    if (!onr_coder_get_edition(read->receiver->coder, &read->reader))
        onr_fault_for_memory(read->receiver);
}

static void get_receipt(message_reading *read) {
    onr_queue_receipt(read->receiver, onr_get_receipt(&read->reader));
}

static void get_synced(message_reading *read) {
    onr_queue_synced(read->receiver, onr_get_synced(&read->reader));
}

static void get_date(message_reading *read) {
    read->receiver->date = onr_get_date(&read->reader, read->receiver->date);
}

static void get_delays(message_reading *read) {
    onr_receiver *receiver = read->receiver;
    onr_delay_change change = {.tick = onr_get_delays_tick(&read->reader)};
    while (onr_get_delay_change(&read->reader, &change)) {
        const onr_arrival *arrival = onr_arrival_at(receiver, change.slot);
        if (!arrival) {
            onr_reader_fail(&read->reader);
        } else if (!ONR_RESERVE(receiver->work->heap, &receiver->delays, arrival->slot + 1)) {
            onr_fault_for_memory(receiver);
        } else {
            while (receiver->delays.count <= arrival->slot)
                receiver->delays.items[receiver->delays.count++] = (onr_extra_delay){0};
            onr_change_extra_delay(&receiver->delays.items[arrival->slot], arrival->handle, change);
        }
    }
}

static void get_level(message_reading *read) {
    onr_queue_level_news(read->receiver, &read->reader);
}

void onr_receive_message(onr_receiver *receiver, const onr_message *message) {
    static void (*const readers[ONR_NO_KIND + 1])(message_reading *) = {
        [ONR_SPAWN] = get_spawn,     [ONR_DESPAWN] = get_despawn, [ONR_REFRESH] = get_refresh,
        [ONR_ANCHOR] = get_anchor,   [ONR_RECEIPT] = get_receipt, [ONR_STREAMED] = get_streamed,
        [ONR_EDITION] = get_edition, [ONR_SYNCED] = get_synced,   [ONR_LEVEL] = get_level,
        [ONR_DATE] = get_date,       [ONR_DELAYS] = get_delays};
    message_reading read = {receiver, message, onr_reader_of(message->bytes, message->size),
                            ONR_NO_KIND};
    read.kind = onr_get_kind(&read.reader);
    if (readers[read.kind]) readers[read.kind](&read);
    if (!readers[read.kind] || !onr_reader_is_done(&read.reader))
        onr_fault_malformed(receiver, read.kind);
}
