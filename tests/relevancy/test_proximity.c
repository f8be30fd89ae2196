/* Proximity against brute force: what its reports add up to must match the true distances. */
#include <float.h>
#include <math.h>

#include "base/random.h"
#include "relevancy/proximity.h"
#include "support/test.h"

enum { BODIES = 300, VIEWERS = 6, POINTS = 6 };

typedef struct scene {
    onr_heap *heap;
    onr_proximity *proximity;
    onr_body bodies[BODIES];
    double places[BODIES][3];
    float radii[BODIES];
    double points[VIEWERS][POINTS][3];
    uint32_t point_counts[VIEWERS];
    bool is_near[BODIES][VIEWERS];
    bool is_flat, is_failing;
    uint64_t seed, failure_seed, history;
    uint32_t reports, allocations, failures;
    size_t bytes;
} scene;

static void *allocate(void *context, size_t bytes) {
    scene *s = context;
    if (s->is_failing && onr_random(&s->failure_seed) % 2 == 0) {
        s->failures++;
        return NULL;
    }
    s->allocations++;
    s->bytes += bytes;
    return malloc(bytes);
}

static void release(void *context, void *memory, size_t bytes) {
    ((scene *)context)->bytes -= bytes;
    free(memory);
}

static void note(void *context, onr_body *body, uint32_t viewer, bool is_near) {
    scene *s = context;
    size_t index = (size_t)(body - s->bodies);
    s->is_near[index][viewer] = is_near;
    s->history = onr_scramble(s->history + (index * VIEWERS + viewer) * 2 + is_near);
    s->reports++;
}

static scene *open_scene(bool is_flat, uint64_t seed, bool is_failing) {
    scene *s = calloc(1, sizeof *s);
    s->is_flat = is_flat;
    s->seed = s->failure_seed = seed;
    s->heap = onr_owner_create(
        sizeof *s->heap,
        ONREP_DESC(onrep_allocator, .allocate = allocate, .release = release, .context = s), NULL);
    s->is_failing = is_failing;
    while (!s->proximity) s->proximity = onr_proximity_create(s->heap, is_flat, note, s);
    return s;
}

static void close_scene(scene *s) {
    onr_proximity_destroy(s->proximity);
    onr_owner_destroy(s->heap, sizeof *s->heap);
    assert_int_equal(s->bytes, 0);
    free(s);
}

static bool look(scene *s, uint32_t viewer) {
    return onr_proximity_look(s->proximity, viewer, (const double(*)[3])s->points[viewer],
                              s->point_counts[viewer]);
}

/* Tells the proximity where everything is, trying again whatever fails. */
static void tick(scene *s) {
    for (int i = 0; i < BODIES; i++) {
        onr_body *body = &s->bodies[i];
        if (s->radii[i] == 0) continue;
        if (!onr_body_has_strayed(body, s->places[i]) && body->radius == s->radii[i]) continue;
        onr_body before = *body;
        while (!onr_proximity_move(s->proximity, body, s->places[i], s->radii[i]))
            assert_memory_equal(body, &before, sizeof before);
    }
    for (uint32_t viewer = 0; viewer < VIEWERS; viewer++) {
        while (!look(s, viewer)) assert_true(s->is_failing);
    }
}

static double true_share(const scene *s, int body, uint32_t viewer) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < s->point_counts[viewer]; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double gap = (double)s->places[body][axis] - s->points[viewer][i][axis];
            squared += gap * gap;
        }
        nearest = fmin(nearest, squared);
    }
    return sqrt(nearest) / s->radii[body];
}

/* Returns how many pairs are near. */
static uint32_t check(const scene *s) {
    uint32_t near_count = 0;
    for (int i = 0; i < BODIES; i++) {
        for (uint32_t viewer = 0; viewer < VIEWERS && s->radii[i] > 0; viewer++) {
            const onr_body *body = &s->bodies[i];
            double share = true_share(s, i, viewer);
            bool is_near = s->is_near[i][viewer];
            assert_true(is_near ? share <= 1.1 : share > 1);
            assert_true(onr_proximity_is_near(s->proximity, body, viewer, is_near) == is_near);
            if (is_near)
                assert_true(fabs(onr_proximity_remoteness(s->proximity, body, viewer) - share) <
                            0.031);
            near_count += is_near;
        }
    }
    return near_count;
}

static uint32_t below(scene *s, uint32_t bound) {
    return (uint32_t)(onr_random(&s->seed) % bound);
}

/* Mostly a step; now and then a stride, or a jump to somewhere near the origin. */
static void wander(scene *s, double point[3], double scale) {
    uint32_t kind = below(s, 100);
    double length = scale * (kind < 2 ? 3 : kind < 6 ? 0.5 : 0.01);
    for (int axis = 0; axis < (s->is_flat ? 2 : 3); axis++) {
        double start = kind == 0 ? 0 : point[axis];
        point[axis] = start + length * (2 * onr_random_share(&s->seed) - 1);
    }
}

static void stir(scene *s) {
    static const float radii[] = {0.5F, 10, 10, 7, 14, 30, 2000};
    for (int i = 0; i < BODIES; i++) {
        if (below(s, s->radii[i] == 0 ? 20 : 300) == 0)
            s->radii[i] = radii[below(s, ONREP_COUNT(radii))];
        if (below(s, 500) == 0) {
            onr_proximity_remove(s->proximity, &s->bodies[i]);
            memset(s->is_near[i], 0, sizeof s->is_near[i]);
            s->radii[i] = 0;
        }
        if (i % 3 != 0) wander(s, s->places[i], s->radii[i]);
    }
    for (uint32_t viewer = 0; viewer < VIEWERS; viewer++) {
        if (below(s, 20) == 0) s->point_counts[viewer] = below(s, viewer < 3 ? 2 : POINTS + 1);
        for (int i = 0; i < POINTS; i++) wander(s, s->points[viewer][i], viewer % 2 ? 10 : 0.5);
    }
}

static void play(scene *s, int ticks) {
    uint32_t near_count = 0;
    for (int i = 0; i < ticks; i++) {
        stir(s);
        tick(s);
        near_count += check(s);
    }
    assert_true(near_count > 0);
}

static void reports_add_up_to_the_true_distances(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++) {
        scene *s = open_scene(seed % 2, seed, false);
        play(s, 400);
        close_scene(s);
    }
}

static void failed_allocations_lose_no_report(void **state) {
    (void)state;
    uint32_t failures = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        scene *s = open_scene(seed % 2, seed, true);
        play(s, 50);
        failures += s->failures;
        close_scene(s);
    }
    assert_true(failures > 0);
}

static void the_order_of_reports_does_not_depend_on_addresses(void **state) {
    (void)state;
    scene *one = open_scene(false, 7, false);
    scene *other = open_scene(false, 7, false);
    play(one, 100);
    play(other, 100);
    assert_true(one->history == other->history);
    close_scene(one);
    close_scene(other);
}

static void finding_gives_exactly_the_pairs_that_would_become_near(void **state) {
    (void)state;
    scene *s = open_scene(true, 8, false);
    play(s, 100);
    for (int by_body = 0; by_body < 2; by_body++) {
        memset(s->is_near, 0, sizeof s->is_near);
        for (uint32_t i = 0; i < (by_body ? BODIES : VIEWERS); i++) {
            if (by_body) onr_proximity_find_viewers(s->proximity, &s->bodies[i]);
            if (!by_body) onr_proximity_find_bodies(s->proximity, i);
        }
        for (uint32_t i = 0; i < BODIES * VIEWERS; i++) {
            assert_true(
                s->is_near[i / VIEWERS][i % VIEWERS] ==
                onr_proximity_is_near(s->proximity, &s->bodies[i / VIEWERS], i % VIEWERS, false));
        }
    }
    close_scene(s);
}

static void any_finite_coordinates_work(void **state) {
    (void)state;
    static const double values[] = {0,    -FLT_MIN, 1e7,      -3e9,    1e15,
                                    4e18, FLT_MAX,  -FLT_MAX, DBL_MAX, -DBL_MAX};
    static const float radii[] = {1e-9F, 1, 1e15F};
    scene *s = open_scene(false, 9, false);
    uint32_t near_count = 0;
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < BODIES; i++) {
            s->radii[i] = radii[i % 3];
            s->places[i][round % 3] = values[below(s, ONREP_COUNT(values))];
        }
        for (uint32_t viewer = 0; viewer < VIEWERS; viewer++) {
            s->point_counts[viewer] = 1;
            memcpy(s->points[viewer], s->places[below(s, BODIES)], sizeof *s->places);
        }
        tick(s);
        near_count += check(s);
    }
    assert_true(near_count >= 60 * VIEWERS);
    close_scene(s);
}

static void jitter_at_the_radius_does_not_flicker(void **state) {
    (void)state;
    scene *s = open_scene(true, 0, false);
    s->radii[0] = 100;
    s->point_counts[0] = 1;
    for (int i = 0; i < 50; i++) {
        s->places[0][0] = i % 2 ? 106 : 99;
        tick(s);
        assert_true(s->is_near[0][0]);
    }
    s->reports = 0;
    tick(s);
    assert_int_equal(s->reports, 0);
    close_scene(s);
}

static void a_body_stays_while_viewpoints_trade_places(void **state) {
    (void)state;
    scene *s = open_scene(true, 0, false);
    s->radii[0] = 10;
    s->point_counts[0] = 2;
    s->points[0][1][0] = 500;
    tick(s);
    s->points[0][0][0] = 500;
    s->points[0][1][0] = 0;
    s->reports = 0;
    tick(s);
    assert_true(s->is_near[0][0] && s->reports <= 1);
    close_scene(s);
}

static void a_crowd_that_travels_needs_no_more_memory(void **state) {
    (void)state;
    scene *s = open_scene(true, 0, false);
    size_t bytes = 0;
    uint32_t allocations = 0;
    s->point_counts[0] = 1;
    for (int step = 0; step <= 2048; step++) { /* a whole number of cubes */
        for (int i = 0; i < BODIES; i++) {
            s->radii[i] = 16;
            s->places[i][0] = s->points[0][0][0] = step + i % 40;
        }
        tick(s);
        if (step == 64) bytes = s->bytes, allocations = s->allocations;
    }
    assert_int_equal(s->bytes, bytes);
#ifndef ONREP_NO_POOL
    assert_int_equal(s->allocations, allocations);
#endif
    (void)allocations;
    close_scene(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reports_add_up_to_the_true_distances),
        cmocka_unit_test(failed_allocations_lose_no_report),
        cmocka_unit_test(the_order_of_reports_does_not_depend_on_addresses),
        cmocka_unit_test(finding_gives_exactly_the_pairs_that_would_become_near),
        cmocka_unit_test(any_finite_coordinates_work),
        cmocka_unit_test(jitter_at_the_radius_does_not_flicker),
        cmocka_unit_test(a_body_stays_while_viewpoints_trade_places),
        cmocka_unit_test(a_crowd_that_travels_needs_no_more_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
