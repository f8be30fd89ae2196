/* The code of docs/debugging.md. */
#include <stdio.h>

#include "support/pawns.h"

static void print_log(void *context, uint32_t level, const char *message) {
    if (level <= ONREP_LOG_WARNING) fprintf(context, "onrep: %s\n", message);
}

static void explains_an_actor_and_a_field(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *server = m->server;
    onrep_peer peer = m->peers[0];
    onrep_actor chest = spawn_owned(m, ROOM_PAWN, 0);
    enum { CHEST_GOLD = PAWN_SECRET };

    puts(onrep_explain(server, chest, ONREP_NO_INDEX, peer)); /* the actor */
    puts(onrep_explain(server, chest, CHEST_GOLD, peer));     /* one field */

    assert_contains(onrep_explain(server, chest, CHEST_GOLD, peer), "see onrep_set_group");
}

static void log_names_a_write_that_was_not_announced(void **state) {
    onrep_schema *schema = match_with_clients(state, 0)->schema;
    FILE *file = must_exist(tmpfile());
    char line[200] = "";

    onrep_world *world =
        onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema, .log = print_log,
                                      .log_context = file, .flags = ONREP_WORLD_CHECK_WRITES),
                           NULL);

    pawn *kept = write_pawn(world, onrep_spawn(world, PAWN, NULL));
    for (int second = 0; second < 2; second++) {
        kept->life--;
        assert_ok(onrep_set_time(world, second));
        while (onrep_next_tick(world)) continue;
    }
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    assert_non_null(fgets(line, sizeof line, file));
    assert_contains(line, "field \"life\": written without onrep_write");
    assert_ok(onrep_world_destroy(world));
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(explains_an_actor_and_a_field),
        ON_DEDICATED(log_names_a_write_that_was_not_announced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
