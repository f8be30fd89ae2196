/* The benchmark's checks catch what they are there to catch, and a small match passes them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "checker.h"
#include "match.h"

enum { ACTORS = 600 };

static const plan town = {.rules = &pawn_rules,
                          .scene = {"town", 6, ACTORS, 100, 40000, 10000},
                          .seed = 5,
                          .measured_ticks = 200};

static void each_kind_of_fault_fails_a_check(void **state) {
    (void)state;
    static onrep_actor handles[ACTORS];
    static pawn pawns[ACTORS];
    static held_actor held[ACTORS];
    game play;
    checker judge;
    game_open(&play, &town);
    checker_open(&judge, &play, handles);
    checker_update(&judge);
    size_t count = 0;
    int32_t far = -1;
    for (int32_t i = 0; i < ACTORS; i++) {
        handles[i] = (onrep_actor)i + 1;
        pawns[i] = pawn_of(&play.world.actors[i]);
        if (wl_is_visible(&play.world, 0, i))
            held[count++] = (held_actor){handles[i], &pawns[i], i};
        if (abs(play.world.actors[i].position[0] - play.world.actors[0].position[0]) > 11000)
            far = i;
    }
    assert_true(count > 1 && far > 0);
    assert_int_equal(checker_failures(&judge, 0, held, count, true), 0);

    assert_int_equal(checker_failures(&judge, 0, held, count - 1, true), 1);
    held[count] = (held_actor){handles[far], &pawns[far], far};
    assert_int_equal(checker_failures(&judge, 0, held, count + 1, true), 1);
    held[count] = (held_actor){ACTORS + 1, &pawns[0], 0}; /* an earlier life of actor 0 */
    assert_int_equal(checker_failures(&judge, 0, held, count + 1, true), 1);
    assert_int_equal(checker_failures(&judge, 0, held, count + 1, false), 0);
    pawns[0].position[2] += 0.01F;
    assert_int_equal(checker_failures(&judge, 0, held, count, false), 1);
    checker_close(&judge);
    game_close(&play);
}

static void a_small_scene_replicates_without_a_mismatch(void **state) {
    (void)state;
    figures result = match_run(&town, true);
    assert_int_equal(result.mismatches, 0);
    assert_true(result.checked_share >= 0.5);
}

static void the_coop_scene_stays_within_its_bytes(void **state) {
    (void)state;
    plan coop = {.rules = &pawn_rules,
                 .scene = wl_scenes[0],
                 .seed = 2,
                 .measured_ticks = WL_MEASURED_TICKS};
    figures result = match_run(&coop, true);
    assert_int_equal(result.mismatches, 0);
    assert_true(result.wire_bytes <= 185);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_fault_fails_a_check),
        cmocka_unit_test(a_small_scene_replicates_without_a_mismatch),
        cmocka_unit_test(the_coop_scene_stays_within_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
