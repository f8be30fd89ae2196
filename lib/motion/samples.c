/* Makes the ring of samples, and follows their pace. */
#include "motion/samples.h"

#include <math.h>

#include "actors/binding.h"

#define LONGEST_GLIDE_SECONDS 0.15
#define LONGEST_GLIDE_TICKS 1.5

_Static_assert(ONREP_MAX_WRITTEN_NUMBERS <= 8 * ONR_PIECE_LANES, "a byte has a bit for each piece");

void onr_close_writes(onr_heap *heap, onr_actor *actor) {
    onr_writes *writes = actor->track->writes;
    if (writes) onr_free(heap, writes, writes->bytes);
    actor->track->writes = NULL;
}

static uint32_t count_pieces(const onr_layout *layout) {
    uint32_t lanes = 0;
    for (uint32_t i = 0; i < layout->field_count; i++)
        lanes += onr_is_written(&layout->fields[i]) ? layout->fields[i].lane_count : 0;
    return (lanes + ONR_PIECE_LANES - 1) / ONR_PIECE_LANES;
}

onr_writes *onr_writes_of(onr_motion *motion, onr_actor *actor) {
    if (onr_present_writes(actor)) return actor->track->writes;
    if (!onr_track_of(motion, actor)) return NULL;
    onr_close_writes(motion->work->heap, actor);
    const onr_layout *layout = &actor->type->state;
    size_t lanes = layout->lane_count;
    size_t stride = sizeof(onr_write) + (lanes + lanes % 2) * sizeof(uint32_t);
    uint32_t pieces = count_pieces(layout);
    uint32_t spares = 1 + (pieces > 1 && !actor->mirror ? ONR_PARTIAL_WRITES : 0);
    size_t bytes = sizeof(onr_writes) + (ONR_KEPT_WRITES + spares) * stride +
                   (onr_replicates(actor) ? layout->struct_size : 0);
    onr_writes *writes = actor->track->writes = onr_alloc_zeroed(motion->work->heap, bytes);
    if (!writes) return NULL;
    *writes = (onr_writes){.bytes = bytes,
                           .stride = stride,
                           .epoch = actor->epoch,
                           .owner = onr_replicates(actor) ? actor->owner : 0,
                           .pieces = pieces,
                           .spares = spares};
    return writes;
}

double onr_longest_glide(const onr_motion *motion) {
    return fmax(LONGEST_GLIDE_SECONDS, LONGEST_GLIDE_TICKS / motion->work->tick_rate);
}

double onr_tick_time(const onr_motion *motion) {
    double lateness =
        (motion->own_moment - (double)motion->work->registry->tick) / motion->work->tick_rate;
    return onr_seconds_of(motion->work->now) - lateness;
}

void onr_note_write(onr_motion *motion, onr_writes *writes, const onr_write *write) {
    const onr_write *before = onr_find_write(writes, write->number - 1);
    double interval = before ? onr_seconds_of_write(write) - onr_seconds_of_write(before) : -1;
    if (interval >= 0 && interval < onr_longest_glide(motion))
        writes->interval += (interval - writes->interval) / 8;
    if (!writes->newest) writes->first_arrival = motion->work->now;
    writes->newest = ONR_MAX(writes->newest, write->number);
    onr_note_lateness(motion, &writes->playout, onr_seconds_of_write(write));
}

void onr_set_fields(onr_actor *actor, uint32_t flags, const void *values) {
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if ((layout->fields[i].desc->flags & flags) == flags)
            onr_copy_field(&layout->fields[i], actor->state, values);
    }
    onr_scatter(actor);
}
