/* ONREP_WORLD_CHECK_WRITES catches state that was written without onrep_write. */
#include "support/pawns.h"

static match *checked_match(void **state, uint32_t flags) {
    return match_start(state, &(match_desc){.schema = &pawn_schema,
                                            .clients = 1,
                                            .server.flags = flags,
                                            .client.flags = flags});
}

static void write_through_an_old_pointer_is_named_once_and_sent(void **state) {
    match *m = checked_match(state, ONREP_WORLD_CHECK_WRITES);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn *kept = write_pawn(m->server, actor);
    for (int32_t score = 1; score <= 2; score++) {
        settle(m);
        kept->score = score;
        settle(m);
        assert_int_equal(read_pawn(m->clients[0], actor)->score, score);
    }
    const onrep_event *warning = &only_event(m->server, ONREP_EVENT_WARNING, actor)->event;
    assert_int_equal(warning->index, PAWN_SCORE);
    assert_contains(warning->text, "class \"pawn\", field \"score\": written without onrep_write");
}

static void without_the_option_that_write_goes_unnoticed(void **state) {
    match *m = checked_match(state, 0);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn *kept = write_pawn(m->server, actor);
    settle(m);
    kept->score = 1;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 0);
    assert_int_equal(count_events(m->server, ONREP_EVENT_WARNING, 0), 0);
}

static void write_to_a_bound_field_is_caught(void **state) {
    static int32_t life;
    match *m = checked_match(state, ONREP_WORLD_CHECK_WRITES);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_bind_field(m->server, actor, PAWN_LIFE, &life, NULL));
    settle(m);
    life = 7;
    settle(m);
    assert_int_equal(only_event(m->server, ONREP_EVENT_WARNING, actor)->event.index, PAWN_LIFE);
}

static void clients_hidden_write_is_caught_and_put_back(void **state) {
    match *m = checked_match(state, ONREP_WORLD_CHECK_WRITES);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    ((pawn *)read_pawn(m->clients[0], actor))->life = 1;
    settle(m);
    assert_int_equal(count_warnings(m->clients[0], ONREP_ERROR_STATE), 1);
    assert_int_equal(read_pawn(m->clients[0], actor)->life, FULL_LIFE);
}

static void honest_writes_give_no_warning(void **state) {
    match *m = checked_match(state, ONREP_WORLD_CHECK_WRITES);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    onrep_actor target = spawn_owned(m, PAWN, 0);
    pawn *watched = write_pawn(m->server, spawn_owned(m, WATCHED_PAWN, 0));
    pawn *local = write_pawn(m->server, spawn_local(m->server, PAWN));
    pawn *kept = write_pawn(m->server, actor);
    kept->target = target;
    kept->position[0] = 0.1234F;
    settle(m);
    watched->life = local->life = kept->glow = 1;
    ((pawn *)read_pawn(m->clients[0], actor))->secret = 1;
    assert_ok(onrep_destroy(m->server, target));
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_WARNING, 0), 0);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_WARNING, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(write_through_an_old_pointer_is_named_once_and_sent),
        ON_DEDICATED(without_the_option_that_write_goes_unnoticed),
        ON_DEDICATED(write_to_a_bound_field_is_caught),
        ON_DEDICATED(clients_hidden_write_is_caught_and_put_back),
        ON_ALL(honest_writes_give_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
