/* A replayed tick has the same parts, in the same order, as one that runs for the first time: each
 * actor's step, the game's physics, and then the rounding of whatever has moved since its step. */
#include "motion/steps.h"

#include "actors/events.h"
#include "actors/touch.h"
#include "motion/input_notes.h"
#include "motion/inputs.h"
#include "motion/members.h"
#include "motion/reconcile.h"
#include "motion/relay.h"
#include "motion/remainders.h"
#include "motion/tolerance.h"
#include "motion/view.h"

bool onr_give_input(onr_motion *motion, onr_actor *actor, const void *input) {
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    if (!inputs) return false;
    onr_capture_inline(&actor->type->input, input, inputs->current);
    inputs->is_given = true;
    return true;
}

static const uint32_t *given_input(onr_motion *motion, const onr_actor *actor, onr_inputs *inputs) {
    if (!inputs->is_given) onr_neutral_input(motion, actor->type, inputs->current);
    inputs->is_given = false;
    return inputs->current;
}

static void turn_to(onr_motion *motion, onr_actor *actor) {
    onr_actor *done = motion->stepper.actor;
    motion->stepper.actor = actor ? onr_hold(actor) : NULL;
    onr_let_go(motion->work->registry, done);
}

/* `lanes` NULL is an input of zeros. */
static void give_step(onr_motion *motion, onr_actor *actor, const uint32_t *lanes, uint32_t flags) {
    const onr_class *type = actor->type;
    onrep_event *event = &motion->stepper.event;
    onr_unround(motion, actor);
    *event = onr_make_event(motion->work->registry, ONREP_EVENT_STEP, actor);
    event->peer = actor->owner;
    event->flags = flags;
    if (!type->desc->input) return;
    if (!lanes) onr_neutral_input(motion, type, motion->work->lanes);
    memset(motion->event_data, 0, type->input.struct_size);
    onr_restore_fields(&type->input, 0, lanes ? lanes : motion->work->lanes, motion->event_data);
    event->data = motion->event_data;
    event->data_size = type->input.struct_size;
}

/* The one in which the server applies this tick's inputs, or 0 until it has said. */
static uint64_t servers_tick(const onr_motion *motion) {
    uint64_t now = motion->work->registry->tick;
    onr_applied last = motion->predictor.newest_applied;
    return !motion->receiver ? now : last.tick ? last.tick + now - last.number : 0;
}

/* Gives an event about all actors at once, to a game that has asked for such. */
static void give_world_event(onr_motion *motion, uint32_t type, uint32_t flags) {
    onr_stepper *stepper = &motion->stepper;
    turn_to(motion, NULL);
    if (!stepper->has_physics) return;
    stepper->event = onr_make_event(motion->work->registry, type, NULL);
    stepper->event.flags = flags;
    stepper->event.tick =
        flags & ONREP_EVENT_IS_REPLAY ? stepper->replayed.tick : servers_tick(motion);
}

/* ---- A replay ---- */

enum { REPLAY_FLAGS = ONREP_EVENT_IS_PREDICTED | ONREP_EVENT_IS_REPLAY };

static void begin_classes(onr_motion *motion) {
    motion->stepper.next_class = 0;
    motion->stepper.stage = ONR_STAGE_NEXT_CLASS;
}

static void begin_replayed_tick(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    stepper->replayed.tick++;
    stepper->next_member = 0;
    stepper->stage = ONR_STAGE_REPLAY;
    if (++stepper->replayed.number < motion->work->registry->tick) return;
    for (uint32_t i = 0; i < motion->predictor.members.count; i++) {
        onr_actor *actor = onr_member_at(motion, i);
        if (actor) onr_end_correction(motion, actor);
    }
    begin_classes(motion);
}

static void warn_of_late_moves(onr_motion *motion) {
    onr_registry *registry = motion->work->registry;
    const onr_actor *actor = onr_find(registry, motion->predictor.late_mover);
    if (!actor || motion->predictor.has_warned) return;
    motion->predictor.has_warned = true;
    onr_warn(registry, onr_make_event(registry, 0, actor), ONREP_ERROR_STATE,
             "class \"%s\": it is moved outside its step, which a replay cannot repeat; set "
             "ONREP_WORLD_PHYSICS, and move it at ONREP_EVENT_PHYSICS",
             actor->type->desc->name);
}

static void reconcile(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    begin_classes(motion);
    if (!motion->receiver || !motion->has_stepped_class) return;
    onr_list_members(motion);
    stepper->replayed = onr_reconcile(motion);
    if (!stepper->replayed.tick) return;
    warn_of_late_moves(motion);
    stepper->stage = ONR_STAGE_RESTORED;
    give_world_event(motion, ONREP_EVENT_RESTORE, REPLAY_FLAGS);
}

static void replay_next_member(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    if (stepper->next_member == motion->predictor.members.count) {
        stepper->stage = ONR_STAGE_REPLAYED;
        give_world_event(motion, ONREP_EVENT_PHYSICS, REPLAY_FLAGS);
        return;
    }
    onr_actor *actor = onr_member_at(motion, stepper->next_member++);
    if (!actor || !onr_has_step(actor->type)) return;
    const onr_inputs *inputs = onr_present_inputs(actor);
    const onr_input *input = inputs ? onr_find_input(inputs, stepper->replayed.number) : NULL;
    motion->stats.replayed_steps++;
    turn_to(motion, actor);
    give_step(motion, actor, input ? input->lanes : NULL, REPLAY_FLAGS);
}

static void end_replayed_tick(onr_motion *motion) {
    for (uint32_t i = 0; i < motion->predictor.members.count; i++) {
        onr_actor *actor = onr_member_at(motion, i);
        if (!actor) continue;
        onr_round_again(motion, actor);
        onr_remember_state(actor, motion->stepper.replayed.number);
    }
    begin_replayed_tick(motion);
}

/* ---- This tick ---- */

static void step_on_authority(onr_motion *motion, onr_actor *actor) {
    onr_inputs *inputs = actor->type->desc->input ? onr_inputs_of(motion, actor) : NULL;
    onr_controller *controller = inputs ? onr_controller_of(motion, actor) : NULL;
    if (controller) {
        onr_choose_input(motion, actor, controller);
    } else if (inputs) {
        given_input(motion, actor, inputs);
    }
    give_step(motion, actor, inputs ? inputs->current : NULL, 0);
}

/* Files this tick's input under its number. NULL when memory runs out. */
static const uint32_t *file_input(onr_motion *motion, onr_actor *actor) {
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    if (!inputs) return NULL;
    inputs->newest = motion->work->registry->tick;
    onr_input *input = onr_input_place(inputs, inputs->newest);
    *input = (onr_input){.number = inputs->newest, .view_stamp = motion->view_stamp};
    return memcpy(input->lanes, given_input(motion, actor, inputs), onr_input_bytes(actor->type));
}

static void step(onr_motion *motion, onr_actor *actor) {
    if (actor->flags & ONR_ACTOR_DEAD || !onr_has_step(actor->type)) return;
    if (!actor->mirror) {
        step_on_authority(motion, actor);
    } else if (onr_predictions_of(motion, actor)) {
        motion->stats.predicted_steps++;
        give_step(motion, actor, onr_is_steered_here(actor) ? file_input(motion, actor) : NULL,
                  ONREP_EVENT_IS_PREDICTED);
    }
}

/* Views show the steps at once, and what moves after them can be told apart. */
static void end_classes(onr_motion *motion) {
    for (uint32_t i = 0; i < motion->predictor.members.count; i++) {
        onr_actor *actor = onr_member_at(motion, i);
        if (actor) onr_remember_state(actor, motion->work->registry->tick);
    }
    motion->stepper.stage = ONR_STAGE_DONE;
    give_world_event(motion, ONREP_EVENT_PHYSICS, motion->receiver ? ONREP_EVENT_IS_PREDICTED : 0);
}

static void begin_next_class(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    if (stepper->next_class == motion->driven_classes.count) {
        end_classes(motion);
        return;
    }
    onr_driven_class *driven = &motion->driven_classes.items[stepper->next_class++];
    onr_begin_order(motion->work->registry, &driven->order, driven->id);
    stepper->stage = ONR_STAGE_NEXT_ACTOR;
}

static void begin_next_actor(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    onr_driven_class *driven = &motion->driven_classes.items[stepper->next_class - 1];
    turn_to(motion, onr_next_in_order(motion->work->registry, &driven->order, driven->id));
    stepper->stage = stepper->actor ? ONR_STAGE_WRITE : ONR_STAGE_NEXT_CLASS;
}

static void offer_write(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    stepper->is_refused = false;
    if (!(stepper->actor->flags & ONR_ACTOR_DEAD))
        onr_offer_write(motion, stepper->actor, &stepper->event);
    if (!stepper->event.type) stepper->stage = ONR_STAGE_STEP;
}

/* Moves on by one stage, which may give an event. */
static void advance(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    switch (stepper->stage) {
    case ONR_STAGE_RECONCILE:
        reconcile(motion);
        break;
    case ONR_STAGE_RESTORED:
        begin_replayed_tick(motion);
        break;
    case ONR_STAGE_REPLAY:
        replay_next_member(motion);
        break;
    case ONR_STAGE_REPLAYED:
        end_replayed_tick(motion);
        break;
    case ONR_STAGE_NEXT_CLASS:
        begin_next_class(motion);
        break;
    case ONR_STAGE_NEXT_ACTOR:
        begin_next_actor(motion);
        break;
    case ONR_STAGE_WRITE:
        offer_write(motion);
        break;
    default:
        stepper->stage = ONR_STAGE_NEXT_ACTOR;
        step(motion, stepper->actor);
    }
}

static void finish_step(onr_motion *motion, onr_actor *actor) {
    if (actor->mirror && !onr_predictions_of(motion, actor)) return;
    onr_round_predicted(motion, actor);
    if (actor->mirror) {
        onr_mirror_open(motion->work->registry, actor, 0);
    } else {
        onr_touch(motion->work->registry, actor);
    }
}

static void finish_event(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    uint32_t type = stepper->event.type;
    stepper->event.type = 0;
    if (!stepper->actor || stepper->actor->flags & ONR_ACTOR_DEAD) return;
    if (type == ONREP_EVENT_STEP) finish_step(motion, stepper->actor);
    if (type == ONREP_EVENT_WRITE && !stepper->is_refused) onr_apply_write(motion, stepper->actor);
}

void onr_begin_steps(onr_motion *motion) {
    motion->stepper.stage = ONR_STAGE_RECONCILE;
}

const onrep_event *onr_next_step(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    finish_event(motion);
    while (stepper->stage != ONR_STAGE_DONE && !stepper->event.type) advance(motion);
    return stepper->event.type ? &stepper->event : NULL;
}

/* ---- The end of the tick ---- */

/* Returns whether the input, or what it led to, differs from the last tick's. */
static bool sign_input(onr_motion *motion, const onr_actor *actor, uint64_t number) {
    const onr_inputs *inputs = onr_present_inputs(actor);
    onr_input *input = inputs ? onr_find_input(inputs, number) : NULL;
    if (!input) return false;
    const onr_input *last = onr_find_input(inputs, number - 1);
    input->check = actor->track->remainders->check;
    if (!onr_is_neutral(motion, actor->type, input->lanes))
        motion->predictor.has_only_zeros = false;
    return !last || last->check != input->check ||
           memcmp(last->lanes, input->lanes, onr_input_bytes(actor->type)) != 0;
}

static void settle_member(onr_motion *motion, onr_actor *actor, uint64_t number) {
    const onr_predictions *made = actor->track->predictions;
    const uint32_t *lanes = onr_predicted_lanes(made, number);
    onr_round_predicted(motion, actor);
    const uint32_t *stepped = memcpy(motion->work->lanes, lanes, made->lane_count * sizeof *lanes);
    onr_remember_state(actor, number);
    if (!motion->stepper.has_physics && !onr_is_tolerable(motion, actor, stepped, lanes, true))
        motion->predictor.late_mover = actor->handle;
}

static void settle_members(onr_motion *motion) {
    uint64_t number = motion->work->registry->tick;
    /* Added actors are judged by outcomes, which come seldom while inputs are held. */
    bool has_changed = motion->predictor.members.count == 0 || motion->predictor.added.count > 0;
    motion->predictor.has_only_zeros = true;
    for (uint32_t i = 0; i < motion->predictor.members.count; i++) {
        onr_actor *actor = onr_member_at(motion, i);
        if (!actor) continue;
        settle_member(motion, actor, number);
        has_changed |= sign_input(motion, actor, number);
    }
    onr_count_calm(motion, has_changed);
}

void onr_settle_steps(onr_motion *motion) {
    const onr_registry *registry = motion->work->registry;
    if (!motion->has_stepped_class) return;
    if (motion->receiver) settle_members(motion);
    for (uint32_t i = 0; i < motion->driven_classes.count; i++) {
        onr_node *node = registry->by_class[motion->driven_classes.items[i].id].first;
        for (; node; node = node->next) {
            onr_actor *actor = ONR_CONTAINER(node, onr_actor, class_node);
            if (actor->track && actor->track->remainders && !actor->mirror &&
                !(actor->flags & ONR_ACTOR_DEAD)) {
                onr_round_again(motion, actor);
            }
        }
    }
}
