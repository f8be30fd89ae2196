/* Both sides round the predicted fields after every step, so that they go on from the same values,
 * and quantisation alone never makes them differ. */
#include "motion/steps.h"

#include "actors/binding.h"
#include "actors/events.h"
#include "actors/touch.h"
#include "motion/inputs.h"
#include "motion/view.h"
#include "motion/writes.h"

bool onr_give_input(onr_motion *motion, onr_actor *actor, const void *input) {
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    if (!inputs) return false;
    onr_capture_inline(&actor->type->input, input, inputs->current);
    inputs->is_given = true;
    return true;
}

static void round_predicted(onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].desc->flags & ONREP_PREDICTED)
            onr_round(&layout->fields[i], actor->state);
    }
    onr_scatter(actor);
}

static void remember_state(onr_actor *actor, onr_input *input) {
    onr_gather(actor);
    onr_capture_inline(&actor->type->state, actor->state, onr_predicted_lanes(actor->type, input));
}

static bool predicted_alike(const onr_layout *layout, const uint32_t *a, const uint32_t *b) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->desc->flags & ONREP_PREDICTED &&
            memcmp(a + field->first, b + field->first, field->lane_count * sizeof *a) != 0) {
            return false;
        }
    }
    return true;
}

/* The server's lanes after the input of the newest outcome, or NULL until they have arrived. */
static const uint32_t *outcome_lanes(const onr_arrival *arrival, const onr_outcome *outcome) {
    const onr_history *history = &arrival->history;
    uint32_t back = onr_history_find(history, outcome->tick);
    if (back == history->count || onr_history_tick(history, back) < outcome->changed_tick)
        return NULL;
    return onr_history_entry(history, back);
}

/* Returns the number of the first step to run: this tick's, unless the server's state differs. */
static uint64_t reconcile(onr_motion *motion, onr_actor *actor, onr_inputs *inputs) {
    uint64_t now = motion->work->registry->tick;
    const onr_outcome *outcome = &inputs->outcome;
    const onr_arrival *arrival = onr_arrival_of(motion, actor);
    if (!arrival || outcome->tick == inputs->checked_tick) return now;
    const uint32_t *actual = outcome_lanes(arrival, outcome);
    if (!actual) return now;
    bool has_jumped = onr_has_jump(&arrival->jumps, inputs->checked_tick, outcome->tick);
    inputs->checked_tick = outcome->tick;
    /* If that input is forgotten, as after a long silence, the server's state is all there is. */
    onr_input *input = onr_find_input(inputs, outcome->number);
    const onr_layout *layout = &actor->type->state;
    if (input ? predicted_alike(layout, onr_predicted_lanes(actor->type, input), actual)
              : outcome->number + inputs->capacity > now) {
        return now;
    }
    motion->stats.corrections++;
    onr_begin_correction(motion, actor, has_jumped);
    onr_gather(actor);
    onr_restore_fields(layout, ONREP_PREDICTED, actual, actor->state);
    onr_scatter(actor);
    if (!input) return now;
    remember_state(actor, input);
    return outcome->number + 1;
}

/* Files this tick's input under its number, behind the state that it starts from. */
static void file_input(onr_motion *motion, onr_actor *actor, onr_inputs *inputs) {
    uint64_t now = motion->work->registry->tick;
    if (!onr_find_input(inputs, now - 1)) {
        onr_input *start = onr_input_place(inputs, now - 1);
        start->number = 0;
        remember_state(actor, start);
    }
    onr_input *input = onr_input_place(inputs, now);
    *input = (onr_input){now, motion->view_stamp, 0};
    memcpy(input->lanes, inputs->current, actor->type->input.lane_count * sizeof(uint32_t));
    inputs->newest = now;
}

static const uint32_t *given_input(onr_motion *motion, const onr_actor *actor, onr_inputs *inputs) {
    if (!inputs->is_given) onr_neutral_input(motion, actor->type, inputs->current);
    inputs->is_given = false;
    return inputs->current;
}

static void give_step(onr_motion *motion, onr_actor *actor, const uint32_t *lanes, uint32_t flags) {
    const onr_layout *layout = &actor->type->input;
    onrep_event *event = &motion->stepper.event;
    memset(motion->event_data, 0, layout->struct_size);
    onr_restore_fields(layout, 0, lanes, motion->event_data);
    *event = onr_make_event(motion->work->registry, ONREP_EVENT_STEP, actor);
    event->peer = actor->owner;
    event->flags = flags;
    event->data = motion->event_data;
    event->data_size = layout->struct_size;
}

static void step_on_authority(onr_motion *motion, onr_actor *actor) {
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    onr_controller *controller = onr_controller_of(motion, actor);
    const uint32_t *lanes = inputs ? inputs->current : motion->work->lanes;
    if (!inputs) {
        onr_neutral_input(motion, actor->type, motion->work->lanes);
    } else if (controller) {
        onr_choose_input(motion, actor, controller);
    } else {
        given_input(motion, actor, inputs);
    }
    round_predicted(actor); /* the game may have pushed it since the last step */
    give_step(motion, actor, lanes, 0);
    motion->stepper.stage = ONR_STAGE_DONE;
}

static void step_on_owner(onr_motion *motion, onr_actor *actor, onr_inputs *inputs) {
    onr_stepper *stepper = &motion->stepper;
    uint64_t now = motion->work->registry->tick;
    while (stepper->number < now && !onr_find_input(inputs, stepper->number)) stepper->number++;
    bool is_replay = stepper->number < now;
    if (is_replay) {
        motion->stats.replayed_steps++;
    } else {
        onr_end_correction(motion, actor);
        given_input(motion, actor, inputs);
        file_input(motion, actor, inputs);
        motion->stats.predicted_steps++;
        stepper->stage = ONR_STAGE_DONE;
    }
    give_step(motion, actor, onr_input_place(inputs, stepper->number)->lanes,
              ONREP_EVENT_IS_PREDICTED | (is_replay ? ONREP_EVENT_IS_REPLAY : 0U));
}

static void finish_step(onr_motion *motion, onr_actor *actor) {
    round_predicted(actor);
    if (!actor->mirror) {
        onr_touch(motion->work->registry, actor);
        return;
    }
    onr_inputs *inputs = onr_inputs_of(motion, actor);
    onr_input *input = inputs ? onr_find_input(inputs, motion->stepper.number++) : NULL;
    if (input) remember_state(actor, input);
    onr_mirror_open(motion->work->registry, actor, 0);
}

static void finish_event(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    uint32_t type = stepper->event.type;
    stepper->event.type = 0;
    if (!type || stepper->actor->flags & ONR_ACTOR_DEAD) return;
    if (type == ONREP_EVENT_STEP) finish_step(motion, stepper->actor);
    if (type == ONREP_EVENT_WRITE && !stepper->is_refused) onr_apply_write(motion, stepper->actor);
}

/* Moves the actor on by one stage, which may give an event. */
static void advance(onr_motion *motion, onr_actor *actor) {
    onr_stepper *stepper = &motion->stepper;
    if (stepper->stage == ONR_STAGE_WRITE) {
        stepper->stage = actor->type->desc->input ? ONR_STAGE_RECONCILE : ONR_STAGE_DONE;
        stepper->is_refused = false;
        onr_offer_write(motion, actor, &stepper->event);
        return;
    }
    if (!actor->mirror) {
        step_on_authority(motion, actor);
        return;
    }
    onr_inputs *inputs = onr_is_driven_here(motion, actor) ? onr_inputs_of(motion, actor) : NULL;
    if (!inputs) {
        stepper->stage = ONR_STAGE_DONE;
    } else if (stepper->stage == ONR_STAGE_RECONCILE) {
        stepper->number = reconcile(motion, actor, inputs);
        stepper->stage = ONR_STAGE_STEP;
    } else {
        step_on_owner(motion, actor, inputs);
    }
}

/* A poll between two steps may have taken the actor off its list. */
static onr_node *node_after(const onr_registry *registry, const onr_actor *actor) {
    const onr_list *list = &registry->by_class[actor->type->id];
    if (onr_list_has(list, &actor->class_node)) return actor->class_node.next;
    onr_node *node = list->first;
    while (node && ONR_CONTAINER(node, onr_actor, class_node)->serial < actor->serial)
        node = node->next;
    return node;
}

static void turn_to_next_actor(onr_motion *motion) {
    onr_registry *registry = motion->work->registry;
    onr_stepper *stepper = &motion->stepper;
    onr_actor *done = stepper->actor;
    onr_node *node = done ? node_after(registry, done) : NULL;
    while (!node && stepper->next_class < motion->driven_classes.count)
        node = registry->by_class[motion->driven_classes.items[stepper->next_class++].id].first;
    stepper->actor = node ? onr_hold(ONR_CONTAINER(node, onr_actor, class_node)) : NULL;
    stepper->stage = ONR_STAGE_WRITE;
    onr_let_go(registry, done);
}

void onr_begin_steps(onr_motion *motion) {
    motion->stepper.next_class = 0;
    turn_to_next_actor(motion);
}

const onrep_event *onr_next_step(onr_motion *motion) {
    onr_stepper *stepper = &motion->stepper;
    finish_event(motion);
    while (stepper->actor && !stepper->event.type) {
        if (stepper->stage == ONR_STAGE_DONE || stepper->actor->flags & ONR_ACTOR_DEAD) {
            turn_to_next_actor(motion);
        } else {
            advance(motion, stepper->actor);
        }
    }
    return stepper->actor ? &stepper->event : NULL;
}
