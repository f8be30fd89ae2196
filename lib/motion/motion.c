/* Ties the parts of motion to a world's frame. */
#include "motion/motion.h"

#include "codec/absolute.h"
#include "motion/input_notes.h"
#include "motion/inputs.h"
#include "motion/members.h"
#include "motion/moves.h"
#include "motion/outages.h"
#include "motion/outcomes.h"
#include "motion/relay.h"
#include "motion/remainders.h"
#include "motion/steps.h"
#include "motion/timing.h"
#include "motion/tolerance.h"
#include "motion/view.h"
#include "motion/writes.h"

/* A line on which a note has waited this long cannot take all that it is given. */
#define BACKED_UP_WAIT (ONR_SECOND / 20)

#define REPEAT_TICKS 0.4

static void close_track(onr_registry *registry, onr_actor *actor) {
    onr_close_view(registry->heap, actor);
    onr_close_inputs(registry->heap, actor);
    onr_close_remainders(registry->heap, actor);
    onr_close_predictions(registry->heap, actor);
    onr_close_writes(registry->heap, actor);
    onr_free(registry->heap, actor->track, sizeof *actor->track);
}

static void count_smooth_class(onr_motion *motion, const onr_class *type) {
    double seconds = onr_extrapolation_of(type);
    if (!motion->has_smooth_class || seconds < motion->shortest_extrapolation)
        motion->shortest_extrapolation = seconds;
    motion->longest_extrapolation = ONR_MAX(motion->longest_extrapolation, seconds);
    motion->has_smooth_class = true;
}

bool onr_motion_open(onr_motion *motion) {
    onr_heap *heap = motion->work->heap;
    onr_registry *registry = motion->work->registry;
    registry->close_track = close_track;
    motion->stats.size = sizeof motion->stats;
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        const onr_class *type = &registry->schema->classes[id];
        bool is_driven = onr_has_step(type) || type->motion & ONREP_OWNER_WRITTEN;
        onr_driven_class driven = {.id = id};
        if (is_driven && !ONR_PUSH(heap, &motion->driven_classes, driven)) return false;
        if (!is_driven && !type->motion) continue;
        motion->has_stepped_class |= onr_has_step(type);
        if (type->motion & ONREP_INTERPOLATE) count_smooth_class(motion, type);
        motion->has_written_class |= (type->motion & ONREP_OWNER_WRITTEN) != 0;
        motion->struct_bytes = ONR_MAX(motion->struct_bytes, type->state.struct_size);
        motion->struct_bytes = ONR_MAX(motion->struct_bytes, type->input.struct_size);
        motion->wants_clock = true;
    }
    if (!motion->wants_clock) return true;
    if (motion->has_written_class) motion->written = onr_alloc_zeroed(heap, motion->struct_bytes);
    if (motion->has_written_class && !motion->written) return false;
    motion->scratch[0] = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->scratch[1] = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->event_data = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->rewound = onr_alloc_zeroed(heap, motion->struct_bytes);
    motion->guess = onr_alloc_zeroed(heap, motion->struct_bytes);
    return motion->scratch[0] && motion->scratch[1] && motion->event_data && motion->rewound &&
           motion->guess;
}

void onr_motion_close(onr_motion *motion) {
    if (!motion->work) return;
    onr_heap *heap = motion->work->heap;
    onr_let_go(motion->work->registry, motion->stepper.actor);
    for (uint32_t i = 0; i < motion->driven_classes.count; i++)
        ONR_RELEASE(heap, &motion->driven_classes.items[i].order.actors);
    ONR_RELEASE(heap, &motion->driven_classes);
    onr_close_members(motion);
    onr_close_tolerances(motion);
    onr_close_reals(motion);
    onr_free(heap, motion->scratch[0], motion->struct_bytes);
    onr_free(heap, motion->scratch[1], motion->struct_bytes);
    onr_free(heap, motion->event_data, motion->struct_bytes);
    onr_free(heap, motion->rewound, motion->struct_bytes);
    onr_free(heap, motion->guess, motion->struct_bytes);
    onr_free(heap, motion->written, motion->struct_bytes);
}

void onr_motion_take_note(onr_motion *motion, onr_controller *controller, onr_reader *reader) {
    uint64_t type = onr_get(reader, ONR_NOTE_BITS);
    if (type == ONR_NOTE_TIME) {
        if (controller) onr_answer_ping(motion, controller, reader);
        if (!controller) onr_take_answer(motion, reader);
        return;
    }
    if (type == ONR_NOTE_OUTAGE) {
        if (controller) onr_take_outage(controller, reader);
        return;
    }
    onr_actor *actor = onr_find(motion->work->registry, onr_get_handle(reader));
    /* Ownership may have moved while the note was on its way. */
    if (!actor ||
        (controller ? onr_controller_of(motion, actor) != controller : !onr_is_autonomous(actor)))
        return;
    if (type == ONR_NOTE_INPUT && actor->type->desc->input) {
        if (controller && onr_take_inputs(motion, actor, controller, reader))
            onr_answer_reminder(motion, actor, controller);
        if (!controller) onr_take_outcome(motion, actor, reader);
    } else if (type == ONR_NOTE_WRITE && actor->type->motion & ONREP_OWNER_WRITTEN) {
        if (controller) onr_take_write(motion, actor, reader, false);
        if (!controller) onr_take_write_ack(actor, reader);
    }
}

/* ---- A frame ---- */

/* Those of the local player that go to another machine. */
static void visit_own_actors(onr_motion *motion, void (*visit)(onr_motion *, onr_actor *)) {
    const onr_peer *player = motion->work->registry->local_peer;
    for (onr_node *node = player ? player->actors.first : NULL; node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, owner_node);
        bool is_moved = onr_is_autonomous(actor) ? !actor->mirror->is_away : onr_replicates(actor);
        if (is_moved && !(actor->flags & ONR_ACTOR_DEAD)) visit(motion, actor);
    }
}

static void unsend_inputs(onr_motion *motion, onr_actor *actor) {
    (void)motion;
    if (actor->track && actor->track->inputs) actor->track->inputs->sent = 0;
}

/* Where a loss takes its neighbours along, a tick's inputs go again between the ticks. */
static void repeat_inputs(onr_motion *motion) {
    uint64_t tick = motion->work->registry->tick;
    bool is_new = tick != motion->input_tick;
    double since = onr_seconds_of(motion->work->now - motion->input_time) * motion->work->tick_rate;
    if (!is_new && (since < REPEAT_TICKS || !onr_is_bursty(motion))) return;
    if (!is_new) visit_own_actors(motion, unsend_inputs);
    motion->input_tick = tick;
    motion->input_time = motion->work->now;
}

void onr_motion_send(onr_motion *motion) {
    const onr_receiver *receiver = motion->receiver;
    if (receiver) {
        if (!motion->wants_clock || !receiver->peer || !motion->connection->is_open) return;
        motion->is_backed_up = motion->connection->unreliable.calls.count > 0 &&
                               ONR_QUEUE_AT(&motion->connection->unreliable.calls, 0).call->time <
                                   motion->work->now - BACKED_UP_WAIT;
        onr_send_outage(motion);
        repeat_inputs(motion);
        /* Pings share the packets of reminders. */
        onr_time quiet_interval = onr_quiet_interval(motion);
        if (!quiet_interval || onr_take_reminders_turn(motion)) {
            onr_send_ping(motion, quiet_interval);
            if (motion->has_stepped_class) visit_own_actors(motion, onr_send_inputs);
        }
    }
    if (motion->has_written_class) visit_own_actors(motion, onr_send_write);
}

void onr_motion_precede_call(onr_motion *motion) {
    if (motion->has_written_class) visit_own_actors(motion, onr_stream_write);
}

/* Those that can be ahead of what clients are sent. */
static void visit_lenders(onr_motion *motion, void (*visit)(onr_motion *, onr_actor *)) {
    if (!motion->has_loans) visit_own_actors(motion, visit);
    for (uint32_t i = 0; motion->has_loans && i < motion->driven_classes.count; i++) {
        onr_node *node = motion->work->registry->by_class[motion->driven_classes.items[i].id].first;
        for (; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (!(actor->flags & ONR_ACTOR_DEAD)) visit(motion, actor);
        }
    }
}

void onr_motion_begin_tick(onr_motion *motion) {
    motion->is_within_tick = true;
    if (motion->has_written_class) visit_own_actors(motion, onr_see_frames_write);
    onr_begin_steps(motion);
}

void onr_motion_settle_tick(onr_motion *motion) {
    onr_settle_steps(motion);
    motion->is_within_tick = false;
    if (motion->has_written_class) visit_own_actors(motion, onr_see_ticks_write);
    if (motion->has_written_class) visit_lenders(motion, onr_lend_played_values);
}

void onr_motion_end_tick(onr_motion *motion) {
    const onr_registry *registry = motion->work->registry;
    if (motion->has_written_class) visit_lenders(motion, onr_end_loan);
    motion->has_loans = false;
    if (motion->has_smooth_class) onr_record_local_views(motion);
    for (uint32_t i = 0; motion->sender && i < motion->driven_classes.count; i++) {
        onr_node *node = registry->by_class[motion->driven_classes.items[i].id].first;
        for (; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (actor->flags & ONR_ACTOR_DEAD) continue;
            if (actor->type->motion & ONREP_OWNER_WRITTEN) onr_note_tenure(motion, actor);
            onr_controller *controller = actor->track ? onr_controller_of(motion, actor) : NULL;
            if (!controller) continue;
            onr_send_outcome(motion, actor, controller);
            onr_send_write_ack(motion, actor, controller);
            onr_send_move(motion, actor, controller);
        }
    }
}
