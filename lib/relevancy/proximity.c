/* Finds the pairs of a body and a viewpoint that cross a threshold when an anchor moves.
 *
 * It remembers no pair. One whose anchors were within ENTER is near already, and one whose anchors
 * were beyond LEAVE is not, so comparing the distances before and after a move is enough.
 *
 * Bodies of like radius share a tier, whose grids are sized for them. A viewpoint has an eye in
 * each tier, since it may stray further from bodies that are seen from further. */
#include "relevancy/proximity.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"
#include "relevancy/hash_grid.h"
#include "relevancy/sweeps.h"

/* As shares of the radius. Two anchors are at most 2 * SLACK nearer or further than what they stand
 * for, so ENTER is just above 1 + 2 * SLACK, and LEAVE just below 1.1 - 2 * SLACK. */
#define SLACK 0.015F
#define ENTER 1.031F
#define LEAVE 1.068F
#define REACH 1.07F /* LEAVE, with room for rounding */

#define TIER_SPREAD 1.5F /* a tier takes radii within this factor of its first */
#define EYE_CUBE 2.25 /* eyes are few and searched often, so that a search takes 2 cubes a side */

typedef struct eye {
    onr_body body;
    double before[3]; /* its anchor before the current look */
    uint32_t viewer;
} eye;

typedef ONR_VECTOR(eye) eye_list;

typedef struct tier {
    onr_grid bodies, eyes;
    ONR_VECTOR(eye_list) viewers;
    float first_radius, least_radius, most_radius;
    struct tier *next;
} tier;

struct onr_proximity {
    onr_heap *heap;
    onr_pair_sink sink;
    tier *tiers;
    bool is_flat, is_deferring;
    onr_sweeps deferred;
};

/* Beyond every threshold of every point, so that arriving and leaving are moves like any other. */
static const double nowhere[3] = {INFINITY, 0, 0};

static const double *anchor_of(const onr_body *body) {
    return body->cell ? body->anchor : nowhere;
}

static double square(double value) {
    return value * value;
}

/* How many thresholds a distance is beyond. */
enum zone { ZONE_NEAR, ZONE_BETWEEN, ZONE_FAR };

static inline int zone_of(double squared, float radius) {
    return (squared > square(radius * ENTER)) + (squared > square(radius * LEAVE));
}

static tier *tier_of(const onr_body *body) {
    return ONR_CONTAINER(body->cell->grid, tier, bodies);
}

static inline double nearest_squared(const onr_body *body, uint32_t viewer) {
    double nearest = INFINITY;
    if (!body->cell || viewer >= tier_of(body)->viewers.count) return nearest;
    const eye_list *eyes = &tier_of(body)->viewers.items[viewer];
    for (uint32_t i = 0; i < eyes->count; i++) {
        double squared = onr_distance_squared(body->anchor, anchor_of(&eyes->items[i].body));
        nearest = ONR_MIN(nearest, squared);
    }
    return nearest;
}

static bool is_pair_near(const onr_body *body, uint32_t viewer, bool was_near) {
    int zone = zone_of(nearest_squared(body, viewer), body->radius);
    return zone == ZONE_BETWEEN ? was_near : zone == ZONE_NEAR;
}

bool onr_proximity_is_near(const onr_proximity *proximity, const onr_body *body, uint32_t viewer,
                           bool was_near) {
    (void)proximity;
    return is_pair_near(body, viewer, was_near);
}

float onr_proximity_remoteness(const onr_proximity *proximity, const onr_body *body,
                               uint32_t viewer) {
    (void)proximity;
    double squared = nearest_squared(body, viewer);
    return isfinite(squared) ? (float)(sqrt(squared) / body->radius) : 1;
}

/* A move can change a pair's zone only if it ends within its own length of a threshold. */
static onr_shell shell_of(const double from[3], const double to[3], float least_radius,
                          float most_radius) {
    double length = sqrt(onr_distance_squared(from, to));
    if (!isfinite(length)) return (onr_shell){{0}, 0, INFINITY};
    length *= 1.001; /* for its own rounding */
    double inner = least_radius * ENTER * 0.999 - length;
    return (onr_shell){
        {to[0], to[1], to[2]}, inner > 0 ? square(inner) : 0, square(most_radius * REACH + length)};
}

/* The zone that a move brought a pair into, or ZONE_BETWEEN if there is nothing to report. */
static int zone_entered(const double other[3], float radius, const double from[3],
                        const double to[3]) {
    int zone = zone_of(onr_distance_squared(other, to), radius);
    return zone == zone_of(onr_distance_squared(other, from), radius) ? ZONE_BETWEEN : zone;
}

/* Reports what a body's move did to the eyes of a tier. */
static void sweep_eyes(const onr_move *move, onr_pair_sink sink) {
    onr_search search;
    onr_search_start(&search, &move->level->eyes, move->from, move->to, move->radius * REACH);
    search.shell = shell_of(move->from, move->to, move->radius, move->radius);
    for (const onr_occupant *other; (other = onr_search_next(&search));) {
        int zone = zone_entered(other->anchor, move->radius, move->from, move->to);
        if (zone == ZONE_BETWEEN) continue;
        uint32_t viewer = ONR_CONTAINER(other->body, eye, body)->viewer;
        if (zone == ZONE_NEAR || !is_pair_near(move->body, viewer, true))
            sink.report(sink.context, move->body, viewer, zone == ZONE_NEAR);
    }
}

/* Reports what an eye's move did to the bodies of its tier. */
static void sweep_bodies(const onr_move *move, onr_pair_sink sink) {
    const tier *level = move->level;
    onr_search search;
    onr_search_start(&search, &level->bodies, move->from, move->to, level->most_radius * REACH);
    search.shell = shell_of(move->from, move->to, level->least_radius, level->most_radius);
    for (const onr_occupant *other; (other = onr_search_next(&search));) {
        int zone = zone_entered(other->anchor, other->radius, move->from, move->to);
        if (zone == ZONE_BETWEEN) continue;
        if (zone == ZONE_NEAR || move->is_only_eye ||
            !is_pair_near(other->body, move->viewer, true))
            sink.report(sink.context, other->body, move->viewer, zone == ZONE_NEAR);
    }
}

static void sweep_after(const onr_move *move, onr_pair_sink sink) {
    (move->body ? sweep_eyes : sweep_bodies)(move, sink);
}

static void follow_move(onr_proximity *proximity, onr_move *move, const double from[3],
                        const double to[3]) {
    memcpy(move->from, from, sizeof move->from);
    memcpy(move->to, to, sizeof move->to);
    if (!proximity->is_deferring || !onr_defer_sweep(proximity->heap, &proximity->deferred, move))
        sweep_after(move, proximity->sink);
}

static void follow_body(onr_proximity *proximity, const tier *level, onr_body *body, float radius,
                        const double from[3], const double to[3]) {
    onr_move move = {.level = level, .body = body, .radius = radius, .viewer = ONREP_NO_INDEX};
    follow_move(proximity, &move, from, to);
}

static void follow_eye(onr_proximity *proximity, const tier *level, uint32_t viewer,
                       const double from[3], const double to[3]) {
    onr_move move = {
        .level = level, .viewer = viewer, .is_only_eye = level->viewers.items[viewer].count == 1};
    follow_move(proximity, &move, from, to);
}

void onr_proximity_defer(onr_proximity *proximity) {
    proximity->is_deferring = true;
}

void onr_proximity_search(onr_proximity *proximity, const onr_jobs *jobs) {
    proximity->is_deferring = false;
    onr_run_sweeps(&proximity->deferred, jobs, sweep_after);
}

void onr_proximity_report(onr_proximity *proximity, uint32_t viewer) {
    onr_report_sweeps(&proximity->deferred, viewer, sweep_after, proximity->sink);
}

static tier *tier_for(onr_proximity *proximity, float radius) {
    tier **link = &proximity->tiers;
    for (; *link; link = &(*link)->next) {
        float first = (*link)->first_radius;
        if (radius <= first * TIER_SPREAD && first <= radius * TIER_SPREAD) return *link;
    }
    *link = onr_alloc(proximity->heap, sizeof **link);
    if (!*link) return NULL;
    uint32_t axes = proximity->is_flat ? 2 : 3;
    **link = (tier){.bodies = {.per_side = 1.0 / radius, .axes = axes},
                    .eyes = {.per_side = 1 / (EYE_CUBE * radius), .axes = axes},
                    .first_radius = radius,
                    .least_radius = radius,
                    .most_radius = radius};
    return *link;
}

bool onr_proximity_move(onr_proximity *proximity, onr_body *body, const double point[3],
                        float radius) {
    onr_body was = *body;
    tier *old_level = body->cell ? tier_of(body) : NULL;
    bool keeps_radius = old_level && radius == body->radius;
    tier *level = keeps_radius ? old_level : tier_for(proximity, radius);
    if (!level || !onr_grid_put(proximity->heap, &level->bodies, body, point, radius)) return false;
    if (keeps_radius) {
        follow_body(proximity, level, body, radius, was.anchor, body->anchor);
        return true;
    }
    body->slack_squared = (float)square(radius * SLACK);
    level->least_radius = ONR_MIN(level->least_radius, radius);
    level->most_radius = ONR_MAX(level->most_radius, radius);
    if (old_level) follow_body(proximity, old_level, body, was.radius, was.anchor, nowhere);
    onr_proximity_find_viewers(proximity, body);
    return true;
}

void onr_proximity_remove(onr_proximity *proximity, onr_body *body) {
    onr_grid_take(proximity->heap, body);
    *body = (onr_body){.own_radius = body->own_radius};
}

/* Gives the viewer at least `count` eyes. New ones are nowhere. */
static bool add_eyes(onr_heap *heap, tier *level, uint32_t viewer, uint32_t count) {
    if (!ONR_RESERVE(heap, &level->viewers, (size_t)viewer + 1)) return false;
    while (level->viewers.count <= viewer)
        level->viewers.items[level->viewers.count++] = (eye_list){0};
    eye_list *eyes = &level->viewers.items[viewer];
    if (eyes->count >= count) return true;
    if (!ONR_RESERVE(heap, eyes, count)) return false;
    for (uint32_t i = 0; i < eyes->count; i++) onr_grid_rebind(&eyes->items[i].body);
    while (eyes->count < count) eyes->items[eyes->count++] = (eye){.viewer = viewer};
    return true;
}

/* An eye that cannot move for want of memory stays, and is tried again at the next look. */
static bool look_in_tier(onr_proximity *proximity, tier *level, eye_list *eyes,
                         const double (*points)[3], uint32_t count) {
    bool is_done = true;
    bool has_moved = false;
    /* All move before any is swept, so that one eye can take a body over from another. */
    for (uint32_t i = 0; i < eyes->count; i++) {
        onr_body *body = &eyes->items[i].body;
        memcpy(eyes->items[i].before, anchor_of(body), sizeof body->anchor);
        body->slack_squared = (float)square(level->least_radius * SLACK);
        if (i >= count) {
            onr_grid_take(proximity->heap, body);
        } else if (onr_body_has_strayed(body, points[i])) {
            is_done &= onr_grid_put(proximity->heap, &level->eyes, body, points[i], 0);
        } else {
            continue;
        }
        has_moved = true;
    }
    for (uint32_t i = 0; i < eyes->count && has_moved; i++) {
        const eye *moved = &eyes->items[i];
        const double *to = anchor_of(&moved->body);
        if (moved->before[0] != to[0] || moved->before[1] != to[1] || moved->before[2] != to[2])
            follow_eye(proximity, level, moved->viewer, moved->before, to);
    }
    eyes->count = ONR_MIN(eyes->count, count);
    return is_done;
}

bool onr_proximity_look(onr_proximity *proximity, uint32_t viewer, const double (*points)[3],
                        uint32_t count) {
    bool is_done = true;
    for (tier *level = proximity->tiers; level; level = level->next) {
        if (count > 0) is_done &= add_eyes(proximity->heap, level, viewer, count);
        if (viewer < level->viewers.count)
            is_done &= look_in_tier(proximity, level, &level->viewers.items[viewer], points, count);
    }
    return is_done;
}

bool onr_proximity_has_jumped(const onr_proximity *proximity, uint32_t viewer) {
    for (const tier *level = proximity->tiers; level; level = level->next) {
        const eye_list *eyes = viewer < level->viewers.count ? &level->viewers.items[viewer] : NULL;
        for (uint32_t i = 0; eyes && i < eyes->count; i++) {
            const eye *moved = &eyes->items[i];
            if (onr_distance_squared(moved->before, anchor_of(&moved->body)) >
                square(level->most_radius))
                return true;
        }
    }
    return false;
}

void onr_proximity_find_viewers(onr_proximity *proximity, onr_body *body) {
    if (body->cell)
        follow_body(proximity, tier_of(body), body, body->radius, nowhere, body->anchor);
}

void onr_proximity_find_bodies(onr_proximity *proximity, uint32_t viewer) {
    for (const tier *level = proximity->tiers; level; level = level->next) {
        if (viewer >= level->viewers.count) continue;
        const eye_list *eyes = &level->viewers.items[viewer];
        for (uint32_t i = 0; i < eyes->count; i++)
            follow_eye(proximity, level, viewer, nowhere, anchor_of(&eyes->items[i].body));
    }
}

onr_proximity *onr_proximity_create(onr_heap *heap, bool is_flat, onr_pair_fn *report,
                                    void *context) {
    onr_proximity *proximity = onr_alloc(heap, sizeof *proximity);
    if (!proximity) return NULL;
    *proximity = (onr_proximity){.heap = heap, .sink = {report, context}, .is_flat = is_flat};
    return proximity;
}

void onr_proximity_destroy(onr_proximity *proximity) {
    if (!proximity) return;
    onr_heap *heap = proximity->heap;
    while (proximity->tiers) {
        tier *level = proximity->tiers;
        proximity->tiers = level->next;
        onr_grid_release(heap, &level->bodies);
        onr_grid_release(heap, &level->eyes);
        for (uint32_t i = 0; i < level->viewers.count; i++)
            ONR_RELEASE(heap, &level->viewers.items[i]);
        ONR_RELEASE(heap, &level->viewers);
        onr_free(heap, level, sizeof *level);
    }
    onr_release_sweeps(heap, &proximity->deferred);
    onr_free(heap, proximity, sizeof *proximity);
}
