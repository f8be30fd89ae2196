/*   write = actor number base-age heard? time jump-age? index piece     against an acknowledged one
 *   ack   = actor number                                                0 if the server holds none
 */
#include "motion/writes.h"

#include <math.h>

#include "actors/binding.h"
#include "actors/events.h"
#include "codec/absolute.h"
#include "motion/pieces.h"

enum { BASE_ORDER = 3, TIME_ORDER = 24, TIME_STEP_ORDER = 10, HEARD_ORDER = 12 };

/* However high the frame rate, the samples that are kept span a round trip. */
#define LEAST_INTERVAL 0.006

/* Behind a queue a sample would only grow old, so it waits for up to this long to be taken. */
#define BACKED_UP_INTERVAL 0.25

static size_t lanes_bytes(const onr_actor *actor) {
    return actor->type->state.lane_count * sizeof(uint32_t);
}

/* ---- The owner ---- */

/* Leaves the fields' lanes in the workspace's, and returns whether they differ from `before`. */
static bool capture(onr_motion *motion, onr_actor *actor, const uint32_t *before) {
    const onr_layout *layout = &actor->type->state;
    uint32_t *lanes = memcpy(motion->work->lanes, before, lanes_bytes(actor));
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!onr_is_written(field)) continue;
        uint32_t faults = onr_capture(field, actor->state, lanes + field->first);
        if (faults & ONR_FAULT_ODD_REAL) {
            memcpy(lanes + field->first, before + field->first, field->lane_count * sizeof *lanes);
            faults |= ONR_FAULT_NOT_FINITE;
        }
        if (faults) onr_warn_of_faults(motion->work->registry, actor, field, faults);
    }
    return memcmp(lanes, before, lanes_bytes(actor)) != 0;
}

/* Dates a change of the owner's since the last look. NULL if it has no such fields, or no memory.
 */
static onr_writes *see_write(onr_motion *motion, onr_actor *actor, bool is_by_tick) {
    onr_writes *writes =
        actor->type->motion & ONREP_OWNER_WRITTEN ? onr_writes_of(motion, actor) : NULL;
    if (!writes) return NULL;
    onr_write *seen = onr_spare_write(writes, 0);
    const uint32_t *received = actor->mirror ? actor->mirror->lanes : actor->type->default_lanes;
    if (!capture(motion, actor, seen->time ? seen->lanes : received)) return writes;
    double time = is_by_tick ? onr_tick_time(motion) : onr_seconds_of(motion->work->now);
    seen->time =
        ONR_MAX(seen->time + 1, (uint64_t)onr_time_of(fmax(time, 0)) / ONR_WRITE_TIME_UNIT);
    memcpy(seen->lanes, motion->work->lanes, lanes_bytes(actor));
    writes->has_news = true;
    writes->is_by_tick = is_by_tick;
    return writes;
}

static void take_sample(onr_motion *motion, const onr_actor *actor, onr_writes *writes) {
    onr_write *seen = onr_spare_write(writes, 0);
    seen->number = writes->newest ? writes->newest + 1 : motion->samples_taken + ONR_KEPT_WRITES;
    if (writes->is_jumping) seen->jump = seen->number;
    motion->samples_taken = ONR_MAX(motion->samples_taken, seen->number);
    onr_write *taken = memcpy(onr_write_place(writes, seen->number), seen, writes->stride);
    writes->newest = taken->number;
    writes->has_news = writes->is_jumping = false;
    if (actor->mirror) return;
    /* A host's own are in its actor already, and nobody judges them. */
    taken->is_accepted = true;
    writes->judged = writes->taken = taken->number;
    onr_note_write(motion, writes, taken);
    if (writes->earliest == 0) writes->earliest = onr_seconds_of_write(taken);
}

void onr_see_frames_write(onr_motion *motion, onr_actor *actor) {
    see_write(motion, actor, false);
}

void onr_see_ticks_write(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = see_write(motion, actor, true);
    if (writes && !actor->mirror && writes->has_news) take_sample(motion, actor, writes);
}

/* Leaves one piece of the newest sample in the workspace's message. */
static void put_write(onr_motion *motion, const onr_actor *actor, uint32_t index) {
    onr_writes *writes = actor->track->writes;
    const onr_write *newest = onr_write_place(writes, writes->newest);
    const onr_write *base = onr_find_write(writes, writes->acked);
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_WRITE);
    onr_put_handle(note, actor->handle);
    onr_put_golomb(note, newest->number, ONR_WRITE_NUMBER_ORDER);
    if (writes->pieces > 1) onr_put_golomb(note, index, 0);
    /* The server has all of it, and needs only its number. */
    if (base == newest) return;
    onr_put_golomb(note, base ? newest->number - base->number : 0, BASE_ORDER);
    if (!base) onr_put_golomb(note, actor->mirror->tick, HEARD_ORDER);
    onr_put_golomb(note, newest->time - (base ? base->time : 0),
                   base ? TIME_STEP_ORDER : TIME_ORDER);
    bool has_jumped = newest->jump > (base ? base->jump : 0);
    onr_put_golomb(note, has_jumped ? newest->number - newest->jump + 1 : 0, 0);
    onr_piece piece = {actor->type, onr_servers_class(motion->work, actor->type), index,
                       base ? base->lanes : NULL};
    onr_put_piece(note, &piece, newest->lanes);
}

/* The newest sample goes out at once, and again in each tick until it is acknowledged. */
void onr_send_write(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = see_write(motion, actor, false);
    if (!writes) return;
    uint64_t tick = motion->work->registry->tick;
    const onr_write *newest = onr_find_write(writes, writes->newest);
    if (newest && onr_seconds_of(motion->work->now) - onr_seconds_of_write(newest) <
                      (motion->is_backed_up ? BACKED_UP_INTERVAL : LEAST_INTERVAL)) {
        return;
    }
    if (writes->has_news) {
        take_sample(motion, actor, writes);
    } else if (writes->acked == writes->newest || writes->sent_tick == tick) {
        return;
    }
    if (!actor->mirror) return;
    writes->sent_tick = tick;
    for (uint32_t index = 0; index < writes->pieces; index++) {
        put_write(motion, actor, index);
        onr_send_note(motion->work, motion->connection);
    }
}

void onr_stream_write(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = see_write(motion, actor, motion->is_within_tick);
    if (!writes) return;
    if (writes->has_news) take_sample(motion, actor, writes);
    if (writes->streamed == writes->newest) return;
    writes->streamed = writes->newest;
    uint32_t first = writes->acked == writes->newest ? writes->pieces - 1 : 0;
    for (uint32_t index = first; index < writes->pieces; index++) {
        put_write(motion, actor, index);
        onr_send_message(motion->work, motion->connection, ONR_PROMPT);
    }
}

void onr_take_write_ack(const onr_actor *actor, onr_reader *reader) {
    onr_writes *writes = onr_present_writes(actor);
    uint64_t number = onr_get_golomb(reader, ONR_WRITE_NUMBER_ORDER);
    if (!writes || !onr_reader_is_done(reader)) return;
    /* It may go back. The server starts anew when the actor changes hands, even if it comes back
     * before the owner hears of it, and then holds none, or an older one that came with a call. */
    writes->acked = onr_find_write(writes, number) ? number : 0;
}

/* ---- The server ---- */

/* A call that has yet to find the sample which this one displaces finds this one instead. */
static void keep_write(onr_motion *motion, onr_writes *writes, onr_write *whole) {
    onr_write *place = onr_write_place(writes, whole->number);
    whole->has_call = place->has_call && place->number > writes->taken;
    whole->call = place->call;
    onr_note_write(motion, writes, memcpy(place, whole, writes->stride));
}

/* Adds the piece to `write`, which may have held another sample until now. */
static void get_write(onr_motion *motion, onr_actor *actor, onr_reader *reader, onr_write *write,
                      uint64_t number, uint32_t index) {
    onr_writes *writes = actor->track->writes;
    uint64_t base_age = onr_get_golomb(reader, BASE_ORDER);
    const onr_write *base = base_age ? onr_find_write(writes, number - base_age) : NULL;
    if (base_age && !base) return;
    if (!base) onr_get_golomb(reader, HEARD_ORDER);
    uint64_t time =
        (base ? base->time : 0) + onr_get_golomb(reader, base ? TIME_STEP_ORDER : TIME_ORDER);
    uint64_t jump_age = onr_get_golomb(reader, 0), jump = base ? base->jump : 0;
    if (jump_age) jump = number - ONR_MIN(jump_age - 1, number);
    if (write->number != number)
        *write = (onr_write){number, time, jump, .missing = (uint8_t)((1U << writes->pieces) - 1)};
    onr_get_piece(reader, &(onr_piece){actor->type, NULL, index, base ? base->lanes : NULL},
                  write->lanes);
    write->missing &= (uint8_t) ~(1U << index);
    if (!onr_reader_is_done(reader) ||
        (!write->missing && onr_restore_fields(&actor->type->state, ONREP_OWNER_WRITTEN,
                                               write->lanes, motion->scratch[0]))) {
        write->number = 0;
        onr_warn_of_note(motion, actor, "write");
    } else if (!write->missing) {
        keep_write(motion, writes, write);
    }
}

void onr_note_tenure(onr_motion *motion, onr_actor *actor) {
    onr_track *track =
        onr_controller_of(motion, actor) ? onr_track_of(motion, actor) : actor->track;
    if (!track) return;
    /* Their owner hears of its loss now, so they must not count again if it gets the actor back. */
    if (!onr_present_writes(actor)) onr_close_writes(motion->work->heap, actor);
    if (track->told_owner == actor->owner) return;
    if (track->told_owner || track->tenure_tick) track->tenure_tick = motion->sender->commit.tick;
    track->told_owner = actor->owner;
}

/* An owner that is back may have samples on the way that go on from where the actor once was. Each
 * tenure's first ones have no base, and name the last tick that their owner had heard of. */
static bool is_of_former_tenure(const onr_actor *actor, onr_reader reader) {
    const onr_track *track = actor->track;
    if (onr_get_golomb(&reader, BASE_ORDER) > 0) return false;
    bool is_untold = track->told_owner != actor->owner && (track->told_owner || track->tenure_tick);
    return is_untold || onr_get_golomb(&reader, HEARD_ORDER) < track->tenure_tick;
}

onr_write *onr_take_write(onr_motion *motion, onr_actor *actor, onr_reader *reader,
                          bool is_streamed) {
    onr_writes *writes = onr_writes_of(motion, actor);
    if (!writes) return NULL;
    uint64_t number = onr_get_golomb(reader, ONR_WRITE_NUMBER_ORDER);
    uint64_t index = writes->pieces > 1 ? onr_get_golomb(reader, 0) : 0;
    if (index >= writes->pieces) return NULL;
    writes->owes_ack = true;
    if (!is_streamed && is_of_former_tenure(actor, *reader)) return NULL;
    size_t spare = is_streamed || writes->pieces == 1 ? 0 : 1 + number % ONR_PARTIAL_WRITES;
    if (onr_write_place(writes, number)->number < number && !onr_reader_is_done(reader))
        get_write(motion, actor, reader, onr_spare_write(writes, spare), number, (uint32_t)index);
    onr_write *write = onr_find_write(writes, number);
    /* It, or its base, is forgotten only when a later sample has come. */
    bool is_lost = !write && index + 1 == writes->pieces && writes->newest > number;
    return is_lost ? onr_find_write(writes, writes->newest) : write;
}

void onr_send_write_ack(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_writes *writes = onr_present_writes(actor);
    if (!writes || !writes->owes_ack) return;
    writes->owes_ack = false;
    onr_writer *note = onr_begin_note(motion, ONR_NOTE_WRITE);
    onr_put_handle(note, actor->handle);
    onr_put_golomb(note, writes->newest, ONR_WRITE_NUMBER_ORDER);
    onr_send_note(motion->work, &controller->remote.connection);
}
