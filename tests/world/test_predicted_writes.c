/* Writes that a client shows before the server has answered their RPC. */
#include "support/pawns.h"

/* Sets the score of the RPC's subject, or else of its actor. */
static void set_score(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || event->index != ASK) return;
    const pawn_args *args = event->data;
    write_pawn(world, args->subject ? args->subject : event->actor)->score = args->number;
}

static match *start(void **state, onrep_actor *me) {
    match *m = match_with_clients(state, 1);
    *me = spawn_owned(m, PAWN, m->peers[0]);
    if (!m->faults) {
        const onrep_faults slow = {.size = sizeof slow, .delay = 0.1};
        match_set_faults(m, NULL, &slow, &slow);
    }
    settle(m);
    forget_events(m);
    return m;
}

static pawn *ask_and_predict(match *m, onrep_actor me, int32_t number) {
    assert_ok(call_with(m->clients[0], me, ASK, number));
    return must_exist(onrep_predict(m->clients[0], me));
}

static void right_guess_gives_one_on_rep(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    ask_and_predict(m, me, 5)->score = 5;
    settle(m);
    const logged_event *on_rep = only_event(m->clients[0], ONREP_EVENT_ON_REP, me);
    assert_int_equal(on_rep->event.flags, ONREP_EVENT_IS_PREDICTED);
    assert_int_equal(*(const int32_t *)on_rep->event.old_value, 0);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 5);
}

static void wrong_guess_goes_straight_to_the_servers_value(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    ask_and_predict(m, me, 5)->score = 6;
    settle(m);
    assert_string_equal(story_of(m->clients[0], me), "score score");
    const logged_event *correction = last_event(m->clients[0], ONREP_EVENT_ON_REP, me);
    assert_int_equal(correction->event.flags, 0);
    assert_int_equal(*(const int32_t *)correction->event.old_value, 6);
    assert_int_equal(pawn_in(correction)->score, 5);
}

static void first_answer_does_not_bring_back_what_a_second_guess_stopped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    for (int round = 0; round < 10; round++) {
        forget_events(m);
        ask_and_predict(m, me, 1)->score = 1;
        match_step(m);
        ask_and_predict(m, me, 0)->score = 0;
        settle(m);
        assert_string_equal(story_of(m->clients[0], me), "score score");
        assert_int_equal(read_pawn(m->clients[0], me)->score, 0);
    }
}

static void guess_hides_older_updates_of_its_field_alone(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    *write_pawn(m->server, me) = (pawn){.life = 1, .score = 1};
    match_step(m);
    ask_and_predict(m, me, 5)->score = 5;
    match_steps(m, 5);
    assert_int_equal(read_pawn(m->clients[0], me)->life, 1);
    settle(m);
    assert_string_equal(story_of(m->clients[0], me), "score life");
}

static void guess_about_an_argument_ends_with_that_actors_state(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    onrep_actor door = spawn_owned(m, PAWN, 0);
    onrep_actor bystander = spawn_owned(m, PAWN, 0);
    settle(m);
    for (int32_t n = 1; n <= 10; n++) {
        assert_ok(onrep_call(m->clients[0], me, ASK, &(pawn_args){door, n}));
        assert_null(onrep_predict(m->clients[0], bystander));
        ((pawn *)must_exist(onrep_predict(m->clients[0], door)))->score = n;
        settle(m);
        assert_int_equal(count_on_reps(m->clients[0], door, PAWN_SCORE), n);
    }
}

static void guess_ends_when_its_rpc_is_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    m->on_event = set_score;
    assert_ok(onrep_set_owner(m->server, me, 0));
    ask_and_predict(m, me, 5)->score = 5;
    settle(m);
    assert_int_equal(count_on_reps(m->clients[0], me, PAWN_SCORE), 2);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 0);
}

static void guess_about_an_actor_that_is_destroyed_ends_with_it(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    assert_ok(onrep_destroy(m->server, me));
    ask_and_predict(m, me, 5)->score = 5;
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, me))->score, 0);
}

static void guessed_reference_is_null_once_its_target_goes(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    onrep_actor prey = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_destroy(m->server, prey));
    match_steps(m, 2);
    ask_and_predict(m, me, 0)->target = prey;
    while (onrep_exists(m->clients[0], prey)) match_step(m);
    assert_int_equal(read_pawn(m->clients[0], me)->target, 0);
}

static void only_a_reliable_server_rpc_just_called_allows_a_guess(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    onrep_world *client = m->clients[0];
    assert_null(onrep_predict(client, me));
    assert_last_error(client, ONREP_ERROR_STATE);
    const uint32_t others[] = {ASK_UNRELIABLY, TELL, SHOUT};
    for (size_t i = 0; i < ONREP_COUNT(others); i++) {
        assert_ok(call_with(client, me, ASK, 0));
        assert_ok(call_with(client, me, others[i], 0));
        assert_null(onrep_predict(client, me));
    }
    assert_ok(call_with(client, me, ASK, 0));
    assert_int_equal(call_with(client, me, ASK, -1), ONREP_ERROR_VALUE);
    assert_null(onrep_predict(client, me));

    assert_ok(call_with(client, me, ASK, 0));
    assert_ok(onrep_dispatch(client));
    assert_null(onrep_predict(client, me));

    assert_ok(call_with(m->server, me, ASK, 0));
    assert_null(onrep_predict(m->server, me));
}

static void plain_write_is_put_back_with_a_warning_and_no_on_rep(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    write_pawn(m->clients[0], me)->life = 1;
    assert_ok(onrep_dispatch(m->clients[0]));
    assert_int_equal(read_pawn(m->clients[0], me)->life, FULL_LIFE);
    assert_string_equal(story_of(m->clients[0], 0), "warning");
    assert_contains(only_event(m->clients[0], ONREP_EVENT_WARNING, 0)->event.text, "life");
}

static void plain_write_over_a_guess_returns_to_the_guess(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    ask_and_predict(m, me, 5)->score = 5;
    match_step(m);
    write_pawn(m->clients[0], me)->score = 6;
    match_step(m);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 5);
}

static void plain_write_just_before_a_guess_is_not_taken_for_one(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    write_pawn(m->clients[0], me)->life = 1;
    ask_and_predict(m, me, 5)->score = 5;
    write_pawn(m->clients[0], me)->secret = 1;
    match_step(m);
    assert_int_equal(read_pawn(m->clients[0], me)->life, FULL_LIFE);
    assert_int_equal(read_pawn(m->clients[0], me)->secret, 0);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 5);
}

static void guess_in_a_bound_field_ends_where_it_lives(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    int32_t score;
    assert_ok(onrep_bind_field(m->clients[0], me, PAWN_SCORE, &score, NULL));
    ask_and_predict(m, me, 5);
    score = 5;
    match_step(m);
    assert_int_equal(score, 5);
    settle(m);
    assert_int_equal(score, 0);
    assert_string_equal(story_of(m->clients[0], me), "score score");
}

static void guess_ends_with_the_connection(void **state) {
    onrep_actor me;
    match *m = start(state, &me);
    match_unplug(m, m->clients[0]);
    ask_and_predict(m, me, 5)->score = 5;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], me)->score, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(right_guess_gives_one_on_rep),
        ON_ALL(wrong_guess_goes_straight_to_the_servers_value),
        ON_ALL(first_answer_does_not_bring_back_what_a_second_guess_stopped),
        ON_BOTH(guess_hides_older_updates_of_its_field_alone),
        ON_ALL(guess_about_an_argument_ends_with_that_actors_state),
        ON_ALL(guess_ends_when_its_rpc_is_dropped),
        ON_ALL(guess_about_an_actor_that_is_destroyed_ends_with_it),
        ON_BOTH(guessed_reference_is_null_once_its_target_goes),
        ON_BOTH(only_a_reliable_server_rpc_just_called_allows_a_guess),
        ON_BOTH(plain_write_is_put_back_with_a_warning_and_no_on_rep),
        ON_BOTH(plain_write_over_a_guess_returns_to_the_guess),
        ON_BOTH(plain_write_just_before_a_guess_is_not_taken_for_one),
        ON_BOTH(guess_in_a_bound_field_ends_where_it_lives),
        ON_BOTH(guess_ends_with_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
