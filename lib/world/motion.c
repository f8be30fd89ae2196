/* The public functions on time, views, input and rewinding. */
#include <string.h>

#include "actors/binding.h"
#include "motion/moves.h"
#include "motion/predictions.h"
#include "motion/relay.h"
#include "motion/steps.h"
#include "motion/timing.h"
#include "motion/view.h"
#include "world/checks.h"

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

onrep_result onrep_copy_actors(onrep_world *world, uint32_t class_id, int32_t is_view,
                               uint32_t row_size, void *rows, uint64_t size, uint32_t *count) {
    if (count) *count = 0;
    const onr_class *type = onr_need_class(world, class_id, __func__);
    if (!type) return onr_failure(world);
    if (!count) return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: count is NULL", __func__);
    uint32_t start = sizeof(onrep_actor), longest = start + type->state.struct_size;
    if (row_size < start || row_size > longest) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT,
                          "%s: class \"%s\": row_size is %u, but must be from %u to %u", __func__,
                          type->desc->name, (unsigned)row_size, (unsigned)start, (unsigned)longest);
    }
    uint64_t capacity = rows ? size / row_size : 0;
    for (onrep_actor a = 0; (a = onrep_next_actor(world, class_id, a)) != 0; ++*count) {
        if (*count >= capacity) continue;
        const void *state = is_view ? onrep_view(world, a) : onrep_read(world, a);
        if (!state) return onr_failure(world);
        uint8_t *row = (uint8_t *)rows + (size_t)*count * row_size;
        memcpy(row, &a, start);
        memcpy(row + start, state, row_size - start);
    }
    return ONREP_OK;
}

onrep_result onrep_teleport(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_actor(world, handle, __func__);
    if (!actor) return onr_failure(world);
    const onrep_event *step = &world->motion.stepper.event;
    bool is_predicted =
        actor->mirror &&
        ((step->type == ONREP_EVENT_STEP && step->actor == handle) ||
         (step->type == ONREP_EVENT_PHYSICS && onr_predictions_of(&world->motion, actor)));
    if (is_predicted && step->flags & ONREP_EVENT_IS_REPLAY) return ONREP_OK;
    if (onr_is_autonomous(actor) && actor->type->motion & ONREP_OWNER_WRITTEN) {
        onr_writes *writes = onr_writes_of(&world->motion, actor);
        if (!writes) return onr_refuse_memory(world, __func__);
        writes->is_jumping = true;
        if (!is_predicted) return ONREP_OK;
    }
    if (!is_predicted && !onr_need_authority(world, handle, __func__)) return onr_failure(world);
    if (onr_mark_offered_jump(actor)) return ONREP_OK;
    onr_add_jump(&actor->jumps, world->registry.tick);
    if (!is_predicted) onr_mark_changed(&world->registry, actor, ONR_ACTOR_RELATIONS);
    return ONREP_OK;
}

onrep_result onrep_move_owner(onrep_world *world, onrep_actor handle) {
    onr_actor *actor = onr_need_authority(world, handle, __func__);
    if (!actor) return onr_failure(world);
    if (!(actor->type->motion & ONREP_OWNER_WRITTEN)) {
        return onr_refuse(
            world, ONREP_ERROR_ARGUMENT,
            "%s: class \"%s\" has no field with ONREP_OWNER_WRITTEN; use onrep_teleport", __func__,
            actor->type->desc->name);
    }
    if (onr_controller_of(&world->motion, actor) && !onr_begin_move(&world->motion, actor))
        return onr_refuse_memory(world, __func__);
    onr_add_jump(&actor->jumps, world->registry.tick);
    onr_mark_changed(&world->registry, actor, ONR_ACTOR_RELATIONS);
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
        return onr_refuse(world, ONREP_ERROR_ROLE, "%s: class \"%s\": %s", __func__,
                          type->desc->name,
                          world->playback ? "this world only plays a recording"
                                          : "its input is its owner's to give");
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
    onr_replica *replica = remote ? onr_need_replica(world, handle, __func__) : NULL;
    if (!replica) return NULL;
    onr_actor *actor = &replica->subject.actor;
    const onr_controller *controller =
        onr_as_controller(&world->registry, &remote->watcher.viewer.peer);
    onr_gather(actor);
    /* A peer sees its own predicted actor where its inputs put it, which is where it is now. */
    bool is_driven = actor->type->motion &
                     (ONREP_OWNER_WRITTEN | (actor->type->desc->input ? ONREP_PREDICTED : 0));
    if (!(actor->type->motion & ONREP_INTERPOLATE) || (is_driven && actor->owner == peer))
        return actor->state;
    if (onr_is_local_peer(&world->registry, peer))
        return onr_rewind(&world->motion, actor, hosts_moment(world), 0, NULL);
    if (!controller->view_stamp_tick) {
        onr_refuse(world, ONREP_ERROR_STATE,
                   "%s: the peer has given no input and called no RPC with ONREP_TIMED", __func__);
        return NULL;
    }
    double lag =
        (double)controller->view_stamp_tick - (double)controller->view_stamp / ONR_STAMPS_PER_TICK;
    double most_lag = world->settings.max_rewind * world->work.tick_rate;
    if (lag > most_lag) {
        onr_refuse(world, ONREP_ERROR_LIMIT,
                   "%s: the peer's view is %.3f seconds old, over the max_rewind of %g", __func__,
                   lag / world->work.tick_rate, world->settings.max_rewind);
        return NULL;
    }
    return onr_rewind(&world->motion, actor, (double)world->registry.tick - lag,
                      (double)world->registry.tick - most_lag, controller);
}

const onrep_motion_stats *onrep_get_motion_stats(onrep_world *world) {
    return world ? &world->motion.stats : NULL;
}
