/* What the parts of motion share. */
#include "motion/state.h"

#include <math.h>

#include "actors/events.h"
#include "receive/timeline.h"

#define WARNING_INTERVAL (ONR_SECOND / 2)
#define WARNING_BURST (4 * WARNING_INTERVAL)

onr_track *onr_track_of(onr_motion *motion, onr_actor *actor) {
    if (!actor->track) actor->track = onr_alloc_zeroed(motion->work->heap, sizeof(onr_track));
    return actor->track;
}

onr_controller *onr_controller_of(const onr_motion *motion, const onr_actor *actor) {
    const onr_registry *registry = motion->work->registry;
    if (!onr_replicates(actor) || onr_is_local_peer(registry, actor->owner)) return NULL;
    return onr_as_controller(registry, onr_find_peer(registry, actor->owner));
}

const onr_arrival *onr_arrival_of(const onr_motion *motion, const onr_actor *actor) {
    const onr_receiver *receiver = motion->receiver;
    const onr_arrival *arrival =
        receiver->timeline ? onr_cued_arrival(receiver, actor->handle) : NULL;
    if (!arrival) arrival = onr_arrival_at(receiver, actor->mirror->slot);
    return arrival && arrival->handle == actor->handle && arrival->type == actor->type ? arrival
                                                                                       : NULL;
}

double onr_period_of(const onr_motion *motion, const onr_class *type) {
    double rate = type->desc->update_rate;
    return rate > 0 && !motion->has_every_tick ? fmax(1, motion->work->tick_rate / rate) : 1;
}

uint32_t onr_restore_fields(const onr_layout *layout, uint32_t flags, const uint32_t *lanes,
                            void *data) {
    uint32_t faults = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!flags || field->desc->flags & flags)
            faults |= onr_restore(field, lanes + field->first, field->lane_count, data);
    }
    return faults;
}

onr_writer *onr_begin_note(onr_motion *motion, onr_note_type type) {
    onr_writer *note = onr_begin_message(motion->work, ONR_NOTE);
    onr_put(note, type, ONR_NOTE_BITS);
    return note;
}

void onr_warn_of_note(onr_motion *motion, onr_actor *actor, const char *what) {
    onr_time now = motion->work->now;
    onr_track *track = actor->track;
    if (track->warned_until - now >= WARNING_BURST) return;
    track->warned_until = ONR_MAX(track->warned_until, now) + WARNING_INTERVAL;
    onrep_event about = onr_make_event(motion->work->registry, 0, actor);
    about.peer = actor->owner;
    onr_warn(
        motion->work->registry, about, ONREP_ERROR_VALUE,
        "class \"%s\": its owner's %s was dropped: it is malformed, out of range or not finite",
        actor->type->desc->name, what);
}

void onr_note_lateness(const onr_motion *motion, onr_playout *playout, double stamp) {
    if (!motion->cadence.has_stalled || playout->samples == 0)
        onr_playout_sample(playout, stamp, onr_seconds_of(motion->work->now));
}
