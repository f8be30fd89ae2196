/* The code in docs/profile.md. */
#include <stdio.h>

#include "support/match.h"

static const onrep_class_desc classes[] = {ONREP_CLASS("rock")};
static double bars;

static void draw_bar(uint32_t kind, uint32_t class_id, uint32_t index, double bytes_per_second) {
    assert_int_equal(class_id, kind == ONREP_PROFILE_OVERHEAD ? ONREP_NO_INDEX : 0);
    assert_int_equal(index, ONREP_NO_INDEX);
    bars += bytes_per_second;
}

static void the_table_and_the_bars_show_the_traffic(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    onrep_world *world = m->server;
    onrep_peer peer = m->peers[0];
    onrep_start_profile(world);
    onrep_spawn(world, 0, NULL);
    settle(m);
    const char *table = onrep_format_profile(world, 0);
    if (table) fputs(table, stderr);
    assert_contains(table, "rock spawns");

    const onrep_profile *profile = onrep_get_profile(world, peer);
    for (uint32_t i = 0; profile && i < profile->row_count; i++) {
        const onrep_profile_row *row = onrep_get_profile_row(world, i);
        draw_bar(row->kind, row->class_id, row->index, (double)row->bits / 8.0 / profile->seconds);
    }
    assert_true(profile && bars > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_DEDICATED(the_table_and_the_bars_show_the_traffic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
