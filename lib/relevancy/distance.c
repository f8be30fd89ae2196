/* Reads positions from the actors' state, before the tick's changes are captured: a peer that loses
 * sight of an actor must not learn where it went. */
#include "relevancy/distance.h"

#include <math.h>

#include "actors/binding.h"
#include "onrep/world.h"
#include "relevancy/hash_grid.h"
#include "schema/types.h"

enum { MOVERS_AHEAD = 16, PAIRS_AHEAD = 4, MOVERS_PER_GRAIN = 512 };

static void note_crossing(void *context, onr_body *body, uint32_t index, bool is_near) {
    onr_relevancy *relevancy = context;
    onr_registry *registry = relevancy->registry;
    onr_pair pair = {ONR_CONTAINER(body, onr_subject, body),
                     registry->peers.entries.items[index].item};
    (void)is_near;
    if (pair.viewer->is_watching && !ONR_PUSH(registry->heap, &relevancy->crossed, pair))
        relevancy->hooks->fail(relevancy, pair.viewer);
}

bool onr_open_distance(onr_relevancy *relevancy) {
    const onrep_schema *schema = relevancy->registry->schema;
    bool is_used = false;
    bool is_solid = false;
    for (uint32_t id = 0; id < schema->class_count; id++) {
        const onr_class *type = &schema->classes[id];
        is_used |= type->desc->relevancy == ONREP_RELEVANT_NEARBY;
        is_solid |= type->position && type->position->components == 3;
    }
    if (!is_used) return true;
    bool is_flat = !is_solid || relevancy->axes != ONREP_AXES_XYZ;
    relevancy->proximity =
        onr_proximity_create(relevancy->registry->heap, is_flat, note_crossing, relevancy);
    return relevancy->proximity != NULL;
}

/* False if the position is not finite. */
static inline bool read_gathered_point(const onr_relevancy *relevancy, const onr_actor *actor,
                                       double point[3]) {
    const onr_field *field = actor->type->position;
    const uint8_t *value = (const uint8_t *)actor->state + field->offset;
    bool is_solid = field->components == 3;
    uint32_t size = onr_real_size(field);
    size_t second = is_solid && relevancy->axes == ONREP_AXES_XZ ? 2 : 1;
    point[0] = onr_load_real(value, size);
    point[1] = onr_load_real(value + second * size, size);
    point[2] = 0;
    if (is_solid && relevancy->axes == ONREP_AXES_XYZ)
        point[2] = onr_load_real(value + 2 * (size_t)size, size);
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static bool read_point(const onr_relevancy *relevancy, onr_actor *actor, double point[3]) {
    onr_gather(actor);
    return read_gathered_point(relevancy, actor, point);
}

/* A class that does not go by distance has no radius, and the game's units are unknown. So each
 * doubling of the distance counts the same, up to this many. */
#define MOST_DOUBLINGS 12

static ONR_NEVER_INLINE float remoteness_without_radius(const onr_relevancy *relevancy,
                                                        const onr_actor *actor,
                                                        const onr_viewer *viewer) {
    double point[3], viewpoint[3], nearest = INFINITY;
    if (!read_gathered_point(relevancy, actor, point)) return 1;
    for (uint32_t i = 0; i < viewer->viewpoint_count; i++) {
        const onr_actor *followed = onr_find(relevancy->registry, viewer->viewpoints[i]);
        if (followed && read_gathered_point(relevancy, followed, viewpoint))
            nearest = fmin(nearest, onr_distance_squared(point, viewpoint));
    }
    return (float)fmin(log2(1 + sqrt(nearest)) / MOST_DOUBLINGS, 1);
}

float onr_remoteness(const onr_relevancy *relevancy, const onr_subject *subject,
                     const onr_viewer *viewer) {
    const onr_actor *actor = &subject->actor;
    /* A child's position may be relative to its parent's, so the eldest counts. */
    while (actor->parent && actor->parent->flags & ONR_ACTOR_REPLICA) actor = actor->parent;
    subject = ONR_CONTAINER(actor, onr_subject, actor);
    if (subject->body.cell) {
        float share = onr_proximity_remoteness(relevancy->proximity, &subject->body,
                                               onr_index_of(viewer->peer.handle));
        return ONR_MIN(share, 1);
    }
    bool has_place = actor->type->position && !(actor->flags & ONR_ACTOR_DEAD);
    return has_place && viewer->viewpoint_count > 0
               ? remoteness_without_radius(relevancy, actor, viewer)
               : 1;
}

/* A body that has strayed, and whose cell is on its way from memory. */
typedef struct stray {
    onr_subject *subject;
    double point[3];
} stray;

static void fail_viewers_within(onr_relevancy *relevancy, const double point[3], float radius) {
    const onr_table *peers = &relevancy->registry->peers;
    for (uint32_t index = 0; index < peers->entries.count; index++) {
        onr_viewer *viewer = peers->entries.items[index].item;
        for (uint32_t i = 0; viewer && viewer->peer.is_ready && i < viewer->viewpoint_count; i++) {
            onr_actor *followed = onr_find(relevancy->registry, viewer->viewpoints[i]);
            double viewpoint[3];
            if (followed && read_point(relevancy, followed, viewpoint) &&
                onr_distance_squared(point, viewpoint) <= radius * radius)
                relevancy->hooks->fail(relevancy, viewer);
        }
    }
}

static void move_body(onr_relevancy *relevancy, const stray *moved) {
    onr_subject *subject = moved->subject;
    if (!subject) return;
    onr_actor *actor = &subject->actor;
    float radius =
        subject->body.own_radius > 0 ? subject->body.own_radius : (float)actor->type->desc->radius;
    if (onr_proximity_move(relevancy->proximity, &subject->body, moved->point, radius)) return;
    /* It is nowhere until the next tick, so that nobody follows it further than they may. Those who
     * ought to see it meanwhile would miss its calls. */
    fail_viewers_within(relevancy, moved->point, radius);
    onr_proximity_remove(relevancy->proximity, &subject->body);
    onr_mark_changed(relevancy->registry, actor, ONR_ACTOR_UNFINISHED | ONR_ACTOR_RELATIONS);
}

static inline bool has_body(const onr_relevancy *relevancy, const onr_actor *actor) {
    bool is_ending = actor->flags & ONR_ACTOR_TORN_OFF &&
                     onr_list_has(&relevancy->registry->ended, &actor->ended_node);
    return (onr_replicates(actor) || is_ending) && onr_goes_by_distance((const onr_subject *)actor);
}

static inline bool has_strayed(const onr_relevancy *relevancy, const onr_subject *subject,
                               double point[3]) {
    return read_gathered_point(relevancy, &subject->actor, point) &&
           (subject->actor.flags & ONR_ACTOR_RELATIONS ||
            onr_body_has_strayed(&subject->body, point));
}

/* If this body has strayed, moves the one that waits, and leaves this one in its place. */
static inline void check_body(onr_relevancy *relevancy, onr_subject *subject, stray *waiting) {
    stray found;
    found.subject = subject;
    onr_gather(&subject->actor);
    if (!has_strayed(relevancy, subject, found.point)) return;
    onr_prefetch_cell(&subject->body);
    move_body(relevancy, waiting);
    *waiting = found;
}

/* Takes `count` actors, of which it is at `at`. */
static inline void prefetch_movers(onr_actor *const *actors, uint32_t at, uint32_t count) {
    if (at + MOVERS_AHEAD >= count) return;
    ONR_PREFETCH(actors[at + MOVERS_AHEAD]);
    onr_prefetch_at(actors[at + MOVERS_AHEAD], offsetof(onr_subject, body));
    ONR_PREFETCH(actors[at + MOVERS_AHEAD / 2]->state);
}

static void find_strays(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const onr_relevancy *relevancy = context;
    onr_actor *const *changed = relevancy->registry->changed.items;
    (void)worker;
    for (uint32_t i = first; i < end; i++) {
        double point[3];
        prefetch_movers(changed, i, relevancy->registry->changed.count);
        relevancy->strays.items[i] =
            has_body(relevancy, changed[i]) &&
            (changed[i]->bindings || has_strayed(relevancy, (onr_subject *)changed[i], point));
    }
}

/* Workers sift the actors and make the searches. Only the grids are changed in turn. */
static void move_bodies_with_workers(onr_relevancy *relevancy, const onr_jobs *jobs,
                                     uint32_t count) {
    enum { BATCH = 32 };
    onr_run_jobs(jobs, count, MOVERS_PER_GRAIN, find_strays, relevancy);
    onr_proximity_defer(relevancy->proximity);
    stray waiting = {0};
    for (uint32_t at = 0; at < count;) {
        onr_actor *batch[BATCH];
        uint32_t found = 0;
        for (; at < count && found < BATCH; at++) {
            if (relevancy->strays.items[at])
                batch[found++] = relevancy->registry->changed.items[at];
        }
        for (uint32_t i = 0; i < found; i++) {
            ONR_PREFETCH(batch[i]);
            onr_prefetch_at(batch[i], offsetof(onr_subject, body));
        }
        for (uint32_t i = 0; i < found; i++) {
            ONR_PREFETCH(batch[i]->state);
            onr_prefetch_cell(&((onr_subject *)batch[i])->body);
        }
        for (uint32_t i = 0; i < found; i++)
            check_body(relevancy, (onr_subject *)batch[i], &waiting);
    }
    move_body(relevancy, &waiting);
    onr_proximity_search(relevancy->proximity, jobs);
    onr_proximity_report(relevancy->proximity, ONREP_NO_INDEX);
}

void onr_move_bodies(onr_relevancy *relevancy, const onr_jobs *jobs) {
    onr_actor **changed = relevancy->registry->changed.items;
    uint32_t count = relevancy->proximity ? relevancy->registry->changed.count : 0;
    if (count > 0 && onr_worker_count(jobs) > 1 &&
        ONR_RESERVE(relevancy->registry->heap, &relevancy->strays, count)) {
        move_bodies_with_workers(relevancy, jobs, count);
        return;
    }
    stray waiting = {0};
    for (uint32_t i = 0; i < count; i++) {
        prefetch_movers(changed, i, count);
        if (has_body(relevancy, changed[i]))
            check_body(relevancy, (onr_subject *)changed[i], &waiting);
    }
    move_body(relevancy, &waiting);
}

void onr_move_viewpoints(onr_relevancy *relevancy, onr_viewer *viewer) {
    if (!relevancy->proximity) return;
    double points[ONREP_MAX_VIEWPOINTS][3];
    uint32_t count = 0;
    for (uint32_t i = 0; i < viewer->viewpoint_count; i++) {
        onr_actor *actor = onr_find(relevancy->registry, viewer->viewpoints[i]);
        if (actor && read_point(relevancy, actor, points[count])) count++;
    }
    uint32_t index = onr_index_of(viewer->peer.handle);
    if (!onr_proximity_look(relevancy->proximity, index, (const double(*)[3])points, count))
        relevancy->hooks->fail(relevancy, viewer);
}

bool onr_put_off_jump(onr_relevancy *relevancy, const onr_viewer *viewer, uint32_t first) {
    uint32_t index = onr_index_of(viewer->peer.handle), count = relevancy->crossed.count;
    if (first == count || !onr_proximity_has_jumped(relevancy->proximity, index)) return false;
    relevancy->crossed.count = first;
    for (uint32_t i = first; i < count; i++) {
        onr_pair pair = relevancy->crossed.items[i];
        if (!onr_proximity_is_near(relevancy->proximity, &pair.subject->body, index, false))
            relevancy->crossed.items[relevancy->crossed.count++] = pair;
    }
    return relevancy->crossed.count < count;
}

void onr_consider_crossed(onr_relevancy *relevancy) {
    for (uint32_t i = 0; i < relevancy->crossed.count; i++) {
        onr_pair pair = relevancy->crossed.items[i];
        if (i + PAIRS_AHEAD < relevancy->crossed.count) {
            /* With the start of what a higher layer has put behind it. */
            onr_prefetch_bytes(relevancy->crossed.items[i + PAIRS_AHEAD].subject,
                               sizeof(onr_subject) + ONR_CACHE_LINE);
        }
        relevancy->hooks->consider(relevancy, pair.subject, pair.viewer);
    }
    relevancy->crossed.count = 0;
}
