/*   move   = actor move piece...
 *   answer = actor move first        the number of the next sample, or 0 if it is not the owner yet
 *
 * Both go in the stream, so a Client RPC of the same tick finds the owner moved. */
#include "motion/moves.h"

#include "actors/touch.h"
#include "codec/absolute.h"
#include "commit/replica.h"
#include "motion/pieces.h"
#include "motion/writes.h"

enum { MOVE_ORDER = 4 };

bool onr_begin_move(onr_motion *motion, onr_actor *actor) {
    onr_writes *writes = onr_writes_of(motion, actor);
    if (!writes) return false;
    writes->move = ++motion->moves;
    /* It must not overtake the news that the client is the owner. */
    writes->move_tick = motion->work->registry->tick + (writes->newest == 0);
    return true;
}

static onr_writer *begin_move_message(onr_motion *motion, onrep_actor actor, uint64_t move) {
    onr_writer *message = onr_begin_message(motion->work, ONR_MOVE);
    onr_put_handle(message, actor);
    onr_put_golomb(message, move, MOVE_ORDER);
    return message;
}

void onr_send_move(onr_motion *motion, const onr_actor *actor, onr_controller *controller) {
    onr_writes *writes = onr_present_writes(actor);
    if (!writes || !writes->move_tick || writes->move_tick > motion->sender->commit.tick) return;
    writes->move_tick = 0;
    onr_writer *message = begin_move_message(motion, actor->handle, writes->move);
    for (onr_piece piece = {.type = actor->type}; piece.index < writes->pieces; piece.index++)
        onr_put_piece(message, &piece, onr_history_entry(&onr_as_replica(actor)->history, 0));
    onr_send_message(motion->work, &controller->remote.connection, ONR_PROMPT);
}

static bool get_moved_fields(onr_motion *motion, onr_actor *actor, onr_reader *reader) {
    onr_piece piece = {.type = actor->type,
                       .servers = onr_servers_class(motion->work, actor->type)};
    for (; piece.index < actor->track->writes->pieces; piece.index++)
        onr_get_piece(reader, &piece, motion->work->lanes);
    if (!onr_reader_is_done(reader) || onr_restore_fields(&actor->type->state, ONREP_OWNER_WRITTEN,
                                                          motion->work->lanes, motion->written)) {
        return false;
    }
    onr_mirror_open(motion->work->registry, actor, 0);
    onr_set_fields(actor, ONREP_OWNER_WRITTEN, motion->written);
    return true;
}

bool onr_take_move(onr_motion *motion, onr_reader *reader) {
    onrep_actor handle = onr_get_handle(reader);
    uint64_t move = onr_get_golomb(reader, MOVE_ORDER), first = 0;
    onr_actor *actor = onr_find(motion->work->registry, handle);
    bool is_ours = actor && onr_is_autonomous(actor) && actor->type->motion & ONREP_OWNER_WRITTEN;
    const onr_writes *writes = is_ours ? onr_writes_of(motion, actor) : NULL;
    if (onr_reader_failed(reader) || (writes && !get_moved_fields(motion, actor, reader)))
        return false;
    if (writes) first = (writes->newest ? writes->newest : motion->samples_taken) + 1;
    onr_put_golomb(begin_move_message(motion, handle, move), first, ONR_WRITE_NUMBER_ORDER);
    onr_send_message(motion->work, motion->connection, ONR_PROMPT);
    return true;
}

bool onr_take_move_answer(onr_motion *motion, const onr_controller *controller,
                          onr_reader *reader) {
    const onr_actor *actor = onr_find(motion->work->registry, onr_get_handle(reader));
    uint64_t move = onr_get_golomb(reader, MOVE_ORDER);
    uint64_t first = onr_get_golomb(reader, ONR_WRITE_NUMBER_ORDER);
    if (!onr_reader_is_done(reader)) return false;
    bool is_theirs = actor && onr_controller_of(motion, actor) == controller;
    onr_writes *writes = is_theirs ? onr_present_writes(actor) : NULL;
    if (!writes || !move || writes->move != move || writes->move_tick) return true;
    if (!first) {
        writes->move_tick = motion->work->registry->tick;
        return true;
    }
    writes->move = writes->taken = 0;
    writes->first = first;
    writes->played = writes->jump = first - 1;
    return true;
}
