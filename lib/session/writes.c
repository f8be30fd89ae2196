/* A call finds no sample that the game has not judged. A validator can be asked at once. A game
 * that judges in its steps must first have a tick, and the player's calls keep their order. */
#include "session/writes.h"

#include "actors/events.h"
#include "codec/absolute.h"
#include "motion/moves.h"
#include "motion/relay.h"
#include "motion/writes.h"
#include "session/refusals.h"

/* A server that has stopped ticking holds no call for longer than this, and two ticks. */
#define MOST_WAIT_SECONDS 0.25

typedef struct move {
    onr_task task;
    onr_caller *caller;
    size_t size;
    uint8_t bytes[];
} move;

static bool take_callers_sample(onr_caller *caller, onr_reader *reader) {
    onr_motion *motion = caller->context->motion;
    if (onr_get(reader, ONR_NOTE_BITS) != ONR_NOTE_WRITE) return false;
    onr_actor *actor = onr_find(caller->context->registry, onr_get_handle(reader));
    bool is_theirs = actor && onr_controller_of(motion, actor) == caller->player &&
                     actor->type->motion & ONREP_OWNER_WRITTEN;
    onr_write *write = is_theirs ? onr_take_write(motion, actor, reader, true) : NULL;
    if (!write) return true;
    caller->call_after_writes = caller->arrived_calls + 1;
    if (!write->has_call) write->call = (uint32_t)caller->call_after_writes;
    write->has_call = true;
    return true;
}

void onr_take_written(onr_caller *caller, onr_kind kind, onr_reader *reader) {
    bool is_sound = kind == ONR_NOTE
                        ? take_callers_sample(caller, reader)
                        : onr_take_move_answer(caller->context->motion, caller->player, reader);
    if (!is_sound) onr_drop_malformed(caller->connection, kind);
}

static bool run_move(onr_registry *registry, onr_task *task) {
    const move *moved = ONR_CONTAINER(task, move, task);
    onr_reader reader = onr_reader_of(moved->bytes, moved->size);
    (void)registry;
    onr_get_kind(&reader);
    if (!onr_take_move(moved->caller->context->motion, &reader))
        onr_drop_malformed(moved->caller->connection, ONR_MOVE);
    return false;
}

static void release_move(onr_registry *registry, onr_task *task) {
    move *moved = ONR_CONTAINER(task, move, task);
    (void)registry;
    onr_free_task(moved->caller, moved, sizeof *moved + moved->size);
}

void onr_queue_move(onr_caller *caller, const uint8_t *bytes, size_t size) {
    static const onr_task_type move_task = {.run = run_move, .release = release_move};
    move *moved = onr_alloc_task(caller, sizeof *moved + size);
    if (!moved) return;
    *moved = (move){.caller = caller, .size = size};
    memcpy(moved->bytes, bytes, size);
    onr_queue(&caller->context->registry->events.inbox, &moved->task, &move_task);
}

static void catch_up(onr_caller *caller, onr_actor *actor, bool may_wait) {
    onr_context *context = caller->context;
    onr_motion *motion = context->motion;
    const onr_write *write = onr_write_before_call(actor, caller->reliable_calls + 1);
    if (!write || onr_take_judged_write(motion, actor, write)) return;
    if (motion->stepper.is_polled) {
        if (!may_wait) return;
        /* One tick then serves all the calls that have arrived. */
        actor->track->writes->wanted = onr_write_before_call(actor, caller->arrived_calls)->number;
        caller->waiting_round = context->registry->events.round;
        return;
    }
    onrep_event event = onr_offer_early(motion, actor, write);
    if (!onr_validate_write(context, &event)) {
        onr_drop_write(motion, actor);
    } else if (!(actor->flags & ONR_ACTOR_DEAD)) {
        onr_apply_write(motion, actor);
    }
}

void onr_catch_up_writes(onr_caller *caller, double time) {
    onr_registry *registry = caller->context->registry;
    const onr_workspace *work = caller->context->work;
    if (caller->call_after_writes <= caller->reliable_calls || caller->is_cut_off ||
        caller->waiting_round == registry->events.round) {
        return;
    }
    const onr_peer *player = &caller->player->remote.watcher.viewer.peer;
    bool may_wait = onr_seconds_of(work->now) - time < MOST_WAIT_SECONDS + 2.0 / work->tick_rate;
    for (onr_node *node = player->actors.first; node;) {
        onr_actor *actor = onr_hold(ONR_CONTAINER(node, onr_actor, owner_node));
        if (!(actor->flags & ONR_ACTOR_DEAD)) catch_up(caller, actor, may_wait);
        /* The validator may have taken it off the list. */
        bool is_listed = actor->owner == player->handle && onr_list_has(&player->actors, node);
        node = is_listed ? node->next : player->actors.first;
        onr_let_go(registry, actor);
    }
}
