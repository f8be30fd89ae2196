/* The public functions on steps, and the warnings of those that nobody took. */
#include "world/steps.h"

#include "actors/events.h"
#include "motion/steps.h"
#include "session/refusals.h"
#include "world/checks.h"
#include "world/dispatch.h"

void onr_refuse_write(onrep_world *world, const char *why) {
    world->motion.stepper.is_refused = true;
    onr_turn_down(&world->context, &world->motion.stepper.event, ONREP_ERROR_REFUSED, why);
}

static bool passes_validator(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_WRITE || onr_validate_write(&world->context, event)) return true;
    world->motion.stepper.is_refused = true;
    return false;
}

static const onrep_event *next_step(onrep_world *world) {
    const onrep_event *event = onr_next_step(&world->motion);
    while (event && !passes_validator(world, event)) event = onr_next_step(&world->motion);
    return event;
}

/* Once for each class and type of event. */
static void warn_of_untaken(onrep_world *world, const onrep_event *event, const char *text) {
    onr_motion *motion = &world->motion;
    onr_driven_class *driven = motion->driven_classes.items;
    while (driven->id != event->class_id) driven++;
    bool *has_warned = &driven->has_warned[event->type == ONREP_EVENT_WRITE];
    if (*has_warned) return;
    *has_warned = true;
    onrep_event about = onr_make_event(&world->registry, 0, motion->stepper.actor);
    about.peer = event->peer;
    onr_warn(&world->registry, about, ONREP_ERROR_STATE,
             "class \"%s\": %s, or call onrep_next_step in each tick until it returns NULL",
             motion->stepper.actor->type->desc->name, text);
}

static void give_physics(onrep_world *world, const onrep_event *event) {
    if (world->settings.on_event) {
        onr_run_callback(world, world->settings.on_event, event);
    } else if (!world->motion.stepper.has_lost_physics) {
        world->motion.stepper.has_lost_physics = true;
        onr_warn(&world->registry, onr_make_event(&world->registry, 0, NULL), ONREP_ERROR_STATE,
                 "ONREP_EVENT_PHYSICS was lost: set on_event, or call onrep_next_step in each tick "
                 "until it returns NULL");
    }
}

void onr_run_steps(onrep_world *world, bool is_ending_tick) {
    bool polls = world->motion.stepper.is_polled || !world->has_dispatched;
    for (const onrep_event *event; (event = next_step(world)) != NULL;) {
        if (!event->actor) {
            give_physics(world, event);
            continue;
        }
        const onrep_class_desc *type = world->registry.schema->classes[event->class_id].desc;
        onrep_event_fn callback = type->on_step ? type->on_step : world->settings.on_event;
        if (event->type == ONREP_EVENT_STEP && callback) {
            onr_run_callback(world, callback, event);
        } else if (event->type == ONREP_EVENT_STEP) {
            warn_of_untaken(world, event, "a step was lost: set on_step");
        } else if (is_ending_tick && polls && !type->validate_write) {
            warn_of_untaken(world, event,
                            "its owner's write was taken unjudged: set validate_write, accept all "
                            "with onrep_run_steps");
        }
    }
}

static bool need_tick(onrep_world *world, const char *function) {
    if (!onr_need_no_callback(world, function)) return false;
    if (!world->ticker.is_within_tick)
        onr_refuse(world, ONREP_ERROR_STATE, "%s: call it within a tick", function);
    return world->ticker.is_within_tick;
}

const onrep_event *onrep_next_step(onrep_world *world) {
    if (!need_tick(world, __func__)) return NULL;
    world->motion.stepper.is_polled = true;
    return next_step(world);
}

onrep_result onrep_run_steps(onrep_world *world) {
    if (!need_tick(world, __func__)) return onr_failure(world);
    onr_run_steps(world, false);
    return ONREP_OK;
}
