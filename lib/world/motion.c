/* The public functions on time, views, input and rewinding. */
#include "actors/binding.h"
#include "actors/events.h"
#include "motion/steps.h"
#include "motion/view.h"
#include "world/world.h"

static onr_motion *clocked_motion(onrep_world *world) {
    world->motion.wants_clock = true;
    return &world->motion;
}

double onrep_server_time(onrep_world *world) {
    return world ? onr_server_moment(clocked_motion(world)) / world->work.tick_rate : 0;
}

uint64_t onrep_server_tick(onrep_world *world) {
    if (!world || world->server) return onrep_current_tick(world);
    return (uint64_t)onr_server_moment(clocked_motion(world));
}

double onrep_view_time(onrep_world *world) {
    return world ? clocked_motion(world)->view_moment / world->work.tick_rate : 0;
}

const void *onrep_view(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_readable(world, handle, __func__);
    if (!actor) return NULL;
    const void *view = onr_view(&world->motion, actor);
    if (!view) onr_refuse_memory(world, __func__);
    return view;
}

onrep_result onrep_teleport(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return onr_failure(world);
    const onrep_event *step = &world->motion.stepper.event;
    bool is_predicted = actor->mirror && step->type == ONREP_EVENT_STEP && step->actor == handle;
    if (!is_predicted && !onr_need_authority(world, handle, __func__)) return onr_failure(world);
    if (is_predicted && step->flags & ONREP_EVENT_IS_REPLAY) return ONREP_OK;
    onr_add_jump(&actor->jumps, world->registry.tick);
    if (!is_predicted) onr_mark_changed(&world->registry, actor, ONR_ACTOR_RELATIONS);
    return ONREP_OK;
}

onrep_result onrep_give_input(onrep_world *world, onrep_actor handle, const void *input) {
    onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return onr_failure(world);
    const onr_class *type = actor->type;
    if (!type->desc->input || !input) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: class \"%s\": %s", __func__,
                          type->desc->name, input ? "it declares no input" : "input is NULL");
    }
    if (actor->mirror ? !onr_is_autonomous(actor)
                      : onr_controller_of(&world->motion, actor) != NULL) {
        return onr_refuse(world, ONREP_ERROR_ROLE,
                          "%s: class \"%s\": its input is its owner's to give", __func__,
                          type->desc->name);
    }
    for (uint32_t i = 0; i < type->input.field_count; i++) {
        const onr_field *field = &type->input.fields[i];
        uint32_t faults = onr_capture(field, input, world->work.lanes);
        if (!faults) continue;
        return onr_refuse(world, ONREP_ERROR_VALUE, "%s: class \"%s\", input \"%s\": %s", __func__,
                          type->desc->name, field->desc->name, onr_fault_text(faults));
    }
    return onr_give_input(&world->motion, actor, input) ? ONREP_OK
                                                        : onr_refuse_memory(world, __func__);
}

void onr_refuse_write(onrep_world *world, const char *why) {
    onr_stepper *stepper = &world->motion.stepper;
    onrep_event about = stepper->event;
    about.data = NULL;
    about.data_size = 0;
    stepper->is_refused = true;
    onr_warn(&world->registry, about, ONREP_ERROR_REFUSED,
             "class \"%s\": its owner's write was dropped: %s", stepper->actor->type->desc->name,
             why);
}

static bool passes_validator(onrep_world *world, const onrep_event *event) {
    onrep_validate_fn validate =
        world->registry.schema->classes[event->class_id].desc->validate_write;
    if (event->type != ONREP_EVENT_WRITE || !validate) return true;
    world->callback_depth++;
    bool is_valid = validate(world, event) != 0;
    world->callback_depth--;
    if (!is_valid) onr_refuse_write(world, "its validator refused it");
    return is_valid;
}

static const onrep_event *next_step(onrep_world *world) {
    const onrep_event *event = onr_next_step(&world->motion);
    while (event && !passes_validator(world, event)) event = onr_next_step(&world->motion);
    return event;
}

/* Once for each class and type of event. */
static void warn_of_untaken(onrep_world *world, const onrep_event *event, const char *text) {
    onr_motion *motion = &world->motion;
    onr_driven_class *driven = &motion->driven_classes.items[motion->stepper.next_class - 1];
    bool *has_warned = &driven->has_warned[event->type == ONREP_EVENT_WRITE];
    if (*has_warned) return;
    *has_warned = true;
    onrep_event about = onr_make_event(&world->registry, 0, motion->stepper.actor);
    about.peer = event->peer;
    onr_warn(&world->registry, about, ONREP_ERROR_STATE,
             "class \"%s\": %s, or call onrep_next_step in each tick until it returns NULL",
             motion->stepper.actor->type->desc->name, text);
}

void onr_run_steps(onrep_world *world, bool is_ending_tick) {
    bool polls = world->motion.stepper.is_polled || !world->has_dispatched;
    for (const onrep_event *event; (event = next_step(world)) != NULL;) {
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
    if (!onr_need_frame(world, function)) return false;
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

static double hosts_moment(const onrep_world *world) {
    const onrep_event *event = &world->registry.events.event;
    const onr_class *classes = world->registry.schema->classes;
    bool is_called = event->type == ONREP_EVENT_RPC &&
                     onr_is_local_peer(&world->registry, event->peer) &&
                     classes[event->class_id].rpcs[event->index].desc->flags & ONREP_TIMED;
    return is_called ? world->motion.called_moment : world->motion.view_moment;
}

const void *onrep_rewind(onrep_world *world, onrep_actor handle, onrep_peer peer) {
    const onr_remote *remote = onr_need_remote(world, peer, __func__);
    onr_actor *actor = remote ? (onr_actor *)onr_need_replica(world, handle, __func__) : NULL;
    if (!actor) return NULL;
    onr_gather(actor);
    /* A peer sees its own predicted actor where its inputs put it, which is where it is now. */
    bool is_driven = actor->type->motion & (ONREP_PREDICTED | ONREP_OWNER_WRITTEN);
    if (!(actor->type->motion & ONREP_INTERPOLATE) || (is_driven && actor->owner == peer))
        return actor->state;
    if (onr_is_local_peer(&world->registry, peer))
        return onr_rewind(&world->motion, actor, hosts_moment(world), false);
    if (!remote->view_stamp_tick) {
        onr_refuse(world, ONREP_ERROR_STATE,
                   "%s: the peer has given no input and called no RPC with ONREP_TIMED", __func__);
        return NULL;
    }
    double lag = (double)remote->view_stamp_tick - (double)remote->view_stamp / ONR_STAMPS_PER_TICK;
    if (lag > world->settings.max_rewind * world->work.tick_rate) {
        onr_refuse(world, ONREP_ERROR_LIMIT,
                   "%s: the peer's view is %.3f seconds old, over the max_rewind of %g", __func__,
                   lag / world->work.tick_rate, world->settings.max_rewind);
        return NULL;
    }
    return onr_rewind(&world->motion, actor, (double)world->registry.tick - lag, true);
}

const onrep_motion_stats *onrep_get_motion_stats(onrep_world *world) {
    return world ? &world->motion.stats : NULL;
}
