/* One test for each guarantee, each on a bad network as well as on a perfect one. */
#include "base/random.h"
#include "support/pawns.h"

enum { CROWD = 40, STARVED = 2000 };

static match *starved_match(void **state, uint32_t clients) {
    return match_start(state, &(match_desc){.schema = &pawn_schema,
                                            .clients = clients,
                                            .server.send_bytes_per_second = STARVED});
}

static int32_t old_int(const onrep_event *event) {
    return *(const int32_t *)event->old_value;
}

static void check_score_only_rises(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_ON_REP && event->index == PAWN_SCORE)
        assert_true(read_pawn(world, event->actor)->score > old_int(event));
}

static void clients_converge_and_never_go_back_in_time(void **state) {
    match *m = starved_match(state, 2);
    m->on_event = check_score_only_rises;
    onrep_actor crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) crowd[i] = spawn_owned(m, PAWN, 0);
    uint64_t seed = 1;
    for (int tick = 0; tick < 300; tick++) {
        for (size_t i = 0; i < CROWD; i++) {
            if (onr_random(&seed) % 3 == 0) continue;
            pawn *written = write_pawn(m->server, crowd[i]);
            written->score += (int32_t)(onr_random(&seed) % 5000);
            /* Returning to an acknowledged value is a change too. */
            written->life = (int32_t)(onr_random(&seed) % 2);
            written->position[0] = (float)(onr_random_share(&seed) * 100);
        }
        onrep_actor chosen = crowd[onr_random(&seed) % CROWD];
        assert_ok(onrep_set_override(m->server, chosen, m->peers[1], (uint32_t)tick % 3));
        match_step(m);
    }
    settle(m);
    assert_true(onrep_get_world_stats(m->server)->updates_deferred > 0);
    for (size_t i = 0; i < (size_t)CROWD * 2; i++) {
        onrep_actor actor = crowd[i / 2];
        onrep_world *client = m->clients[i % 2];
        assert_int_equal(onrep_exists(client, actor),
                         onrep_is_relevant(m->server, actor, m->peers[i % 2]));
        if (!onrep_exists(client, actor)) continue;
        const pawn *truth = read_pawn(m->server, actor);
        assert_int_equal(read_pawn(client, actor)->score, truth->score);
        assert_int_equal(read_pawn(client, actor)->life, truth->life);
        assert_near(read_pawn(client, actor)->position[0], truth->position[0], 0.00501);
    }
}

/* In the tick with stamp n, `life` is n / 2, `score` is n, `secret` is n / 3, and x keeps returning
 * to 0. */
static void check_update_is_whole(onrep_world *world, const onrep_event *event) {
    if (!event->actor) return;
    const pawn *seen = read_pawn(world, event->actor);
    int32_t *last_score = match_of(world)->user;
    assert_near(seen->position[0], seen->score % 4 == 3, 0);
    assert_int_equal(seen->life, seen->score / 2);
    assert_int_equal(seen->secret, seen->score / 3);
    if (event->type != ONREP_EVENT_ON_REP) return;
    if (event->index == PAWN_LIFE) assert_int_equal(old_int(event), *last_score / 2);
    if (event->index == PAWN_SECRET) assert_int_equal(*last_score, seen->score);
    if (event->index != PAWN_SCORE) return;
    assert_int_equal(old_int(event), *last_score);
    *last_score = seen->score;
}

static void updates_are_whole_and_on_reps_follow_in_order(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, actor)->life = 0;
    settle(m);
    int32_t last_score = 0;
    m->user = &last_score;
    m->on_event = check_update_is_whole;
    for (int32_t n = 1; n <= 300; n++) {
        *write_pawn(m->server, actor) =
            (pawn){.life = n / 2, .score = n, .secret = (uint64_t)n / 3};
        write_pawn(m->server, actor)->position[0] = (float)(n % 4 == 3);
        if (n % 4 == 0) assert_ok(call_with(m->server, actor, TELL, 0));
        match_step(m);
    }
    settle(m);
    assert_int_equal(last_score, 300);
    assert_true(count_on_reps(m->clients[0], actor, PAWN_SCORE) > 100);
}

static void spawns_are_whole(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, actor)->life = 5;
    write_pawn(m->server, actor)->secret = 6;
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "spawn life secret");
    const logged_event *spawn = only_event(m->clients[0], ONREP_EVENT_SPAWN, actor);
    assert_int_equal(spawn->role, ONREP_ROLE_AUTONOMOUS);
    assert_int_equal(spawn->owner, m->peers[0]);
    assert_int_equal(pawn_in(spawn)->life, 5);
    assert_int_equal(pawn_in(spawn)->secret, 6);
    assert_true(spawn->event.flags & ONREP_EVENT_IS_NEW);
    const onrep_event *on_rep = &nth_event(m->clients[0], ONREP_EVENT_ON_REP, actor, 0)->event;
    assert_int_equal(on_rep->flags, ONREP_EVENT_IS_INITIAL | ONREP_EVENT_IS_NEW);
    assert_int_equal(old_int(on_rep), FULL_LIFE);

    double born = match_time(m);
    onrep_actor elder = spawn_owned(m, PAWN, 0);
    for (int i = 0; i < 3000; i++) spawn_owned(m, DURABLE_PAWN, 0);
    match_run(m, 20);
    onrep_world *late = match_join(m);
    assert_string_equal(story_of(late, actor), "spawn life");
    spawn = only_event(late, ONREP_EVENT_SPAWN, elder);
    assert_false(spawn->event.flags & ONREP_EVENT_IS_NEW);
    assert_between(spawn->event.age, 20, match_time(m) - born);
    assert_ptr_equal(only_event(late, ONREP_EVENT_SYNCED, 0),
                     log_of(late)->items[log_of(late)->count - 1]);
}

static void check_target_exists(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_ON_REP || event->index != PAWN_TARGET) return;
    onrep_actor target = read_pawn(world, event->actor)->target;
    assert_true(!target || onrep_exists(world, target));
}

static void references_heal(void **state) {
    match *m = match_with_clients(state, 1);
    m->on_event = check_target_exists;
    onrep_actor hunter = spawn_owned(m, PAWN, 0);
    onrep_actor prey = spawn_owned(m, PRIVATE_PAWN, 0);
    write_pawn(m->server, hunter)->target = prey;
    for (size_t changes = 0; changes < 4; changes++) {
        bool is_shown = changes % 2;
        assert_ok(onrep_set_override(m->server, prey, m->peers[0], is_shown));
        settle(m);
        assert_int_equal(read_pawn(m->clients[0], hunter)->target, is_shown ? prey : 0);
        assert_int_equal(count_on_reps(m->clients[0], hunter, PAWN_TARGET), changes);
    }
    assert_ok(onrep_destroy(m->server, prey));
    match_step(m);
    assert_int_equal(read_pawn(m->server, hunter)->target, 0);
    settle(m);
    for (int i = 0; i < 5; i++) spawn_owned(m, PAWN, 0);
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], hunter)->target, 0);
    assert_int_equal(count_on_reps(m->clients[0], hunter, PAWN_TARGET), 4);
    assert_false(onrep_exists(m->server, prey));
    assert_false(onrep_exists(m->clients[0], prey));
}

/* Each call follows a write of its number to both actors' scores. */
static void check_state_is_no_older_than_the_call(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || onrep_is_server(world)) return;
    const pawn_args *args = event->data;
    assert_true(read_pawn(world, event->actor)->score >= args->number);
    assert_true(read_pawn(world, args->subject)->score >= args->number);
}

static void reliable_rpcs_run_once_in_order_on_fresh_state(void **state) {
    match *m = starved_match(state, 1);
    onrep_actor actors[3];
    for (size_t i = 0; i < 3; i++) actors[i] = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    m->on_event = check_state_is_no_older_than_the_call;
    for (int32_t n = 0; n < 300; n++) {
        onrep_actor actor = actors[n % 3];
        onrep_actor subject = n % 5 ? actors[(n + 1) % 3] : spawn_owned(m, PAWN, 0);
        write_pawn(m->server, actor)->score = write_pawn(m->server, subject)->score = n;
        assert_ok(onrep_call(m->server, actor, TELL, &(pawn_args){subject, n}));
        assert_ok(call_with(m->clients[0], actor, ASK, n));
        if (n % 2) match_step(m);
    }
    settle(m);
    assert_rpcs_count_up(m->clients[0], 300);
    assert_rpcs_count_up(m->server, 300);
}

static void assert_numbers_rise(const onrep_world *world) {
    size_t count = count_events(world, ONREP_EVENT_RPC, 0);
    assert_between(count, 100, 300);
    for (size_t i = 1; i < count; i++)
        assert_true(args_in(nth_event(world, ONREP_EVENT_RPC, 0, i))->number >
                    args_in(nth_event(world, ONREP_EVENT_RPC, 0, i - 1))->number);
}

static void unreliable_rpcs_run_at_most_once_and_never_late(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int32_t n = 0; n < 300; n++) {
        assert_ok(call_with(m->server, actor, TELL_UNRELIABLY, n));
        assert_ok(call_with(m->clients[0], actor, ASK_UNRELIABLY, n));
        match_step(m);
    }
    settle(m);
    assert_numbers_rise(m->clients[0]);
    assert_numbers_rise(m->server);
}

static void last_words_arrive(void **state) {
    match *m = starved_match(state, 1);
    onrep_actor crowd[CROWD];
    for (size_t i = 0; i < CROWD / 2; i++) crowd[i] = spawn_owned(m, PAWN, 0);
    settle(m);
    for (size_t i = 0; i < CROWD; i++) {
        if (i >= CROWD / 2) crowd[i] = spawn_owned(m, PAWN, 0);
        write_pawn(m->server, crowd[i])->life = 0;
        assert_ok(call_with(m->server, crowd[i], SHOUT, 0));
        write_pawn(m->server, crowd[i])->position[0] = 9;
        assert_ok(onrep_destroy(m->server, crowd[i]));
        if (i % 3 == 0) match_step(m);
    }
    onrep_actor silent = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, silent)->life = 0;
    assert_ok(onrep_destroy(m->server, silent));
    assert_ok(onrep_close(m->server, NULL));
    settle(m);
    assert_string_equal(story_of(m->clients[0], silent), "spawn life despawn");
    for (size_t i = 0; i < CROWD; i++) {
        assert_string_equal(story_of(m->clients[0], crowd[i]), "spawn life shout despawn");
        const pawn *last = pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, crowd[i]));
        assert_near(last->position[0], 9, 0.005);
    }
}

/* The server grants even numbers, and ignores odd ones. */
static void grant_even_scores(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    int32_t number = ((const pawn_args *)event->data)->number;
    if (number % 2 == 0) write_pawn(world, event->actor)->score = number;
}

static void predictions_end(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    m->on_event = grant_even_scores;
    for (int32_t n = 1; n <= 20; n++) {
        forget_events(m);
        assert_null(onrep_predict(client, me));
        assert_ok(call_with(client, me, ASK, n));
        ((pawn *)must_exist(onrep_predict(client, me)))->score = n;
        /* Updates from before the answer must leave the guess alone. */
        write_pawn(m->server, me)->life = n;
        settle(m);
        const logged_event *guess = nth_event(client, ONREP_EVENT_ON_REP, me, 0);
        assert_true(guess->event.flags & ONREP_EVENT_IS_PREDICTED);
        assert_int_equal(pawn_in(guess)->score, n);
        assert_int_equal(count_on_reps(client, me, PAWN_SCORE), n % 2 ? 2 : 1);
        assert_int_equal(read_pawn(client, me)->score, n - n % 2);
    }
    write_pawn(client, me)->score = 99;
    match_step(m);
    assert_int_equal(read_pawn(client, me)->score, 20);
    assert_contains(only_event(client, ONREP_EVENT_WARNING, 0)->event.text, "score");
}

static void authority_notifies_only_where_a_field_opts_in_and_then_like_a_client(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor plain = spawn_owned(m, PAWN, 0);
    onrep_actor notifying = spawn_owned(m, NOTIFYING_PAWN, 0);
    settle(m);
    write_pawn(m->server, plain)->life = write_pawn(m->server, notifying)->life = 1;
    assert_string_equal(story_of(m->server, notifying), "spawn");
    assert_ok(onrep_dispatch(m->server));
    assert_int_equal(old_int(&only_event(m->server, ONREP_EVENT_ON_REP, 0)->event), FULL_LIFE);
    settle(m);
    /* A pointer holds for its tick, across a dispatch. */
    pawn *dying = write_pawn(m->server, notifying);
    assert_ok(onrep_dispatch(m->server));
    dying->score = 2;
    dying->life = 0;
    assert_ok(onrep_destroy(m->server, notifying));
    settle(m);
    assert_string_equal(story_of(m->server, plain), "spawn");
    assert_string_equal(story_of(m->server, notifying), "spawn life life score despawn");
    assert_string_equal(story_of(m->clients[0], notifying), "spawn life life score despawn");
}

static void nothing_is_dropped_in_silence(void **state) {
    match *m = match_start(
        state,
        &(match_desc){.schema = &pawn_schema, .clients = 2, .server.max_queued_bytes = 8192});
    onrep_actor gone = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor actor = spawn_owned(m, DURABLE_PAWN, m->peers[1]);
    settle(m);
    assert_ok(call_with(m->clients[0], gone, ASK, 0));
    assert_ok(onrep_destroy(m->server, gone));
    settle(m);
    assert_int_equal(count_warnings(m->server, ONREP_ERROR_STALE), 1);
    assert_int_equal(onrep_get_world_stats(m->server)->rpcs_dropped, 1);

    match_deafen(m, m->clients[1]);
    onrep_result result = ONREP_OK;
    for (int i = 0; i < 10000 && result == ONREP_OK; i++)
        result = call_with(m->server, actor, TELL, 0);
    assert_int_equal(result, ONREP_ERROR_BUSY);
    int32_t shouts = 0;
    while (count_events(m->server, ONREP_EVENT_PEER_LEFT, 0) == 0) {
        for (int i = 0; i < 50; i++) assert_ok(call_with(m->server, actor, SHOUT, shouts++));
        match_step(m);
    }
    const onrep_event *left = &only_event(m->server, ONREP_EVENT_PEER_LEFT, 0)->event;
    assert_int_equal(left->peer, m->peers[1]);
    assert_int_equal(left->reason, ONREP_REASON_TOO_SLOW);
    settle(m);
    assert_rpcs_count_up(m->clients[0], (size_t)shouts);
}

static void clients_are_not_trusted(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_world *client = m->clients[0];
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    onrep_actor other = spawn_owned(m, PAWN, m->peers[1]);
    onrep_actor unseen = spawn_owned(m, PRIVATE_PAWN, m->peers[1]);
    write_pawn(m->server, other)->secret = 7;
    settle(m);
    assert_int_equal(read_pawn(client, other)->secret, 0);
    assert_false(onrep_exists(client, unseen));

    assert_ok(call_about(client, me, ASK, unseen));
    assert_ok(call_about(client, me, ASK, other));
    assert_ok(onrep_call(m->server, me, TELL, &(pawn_args){.subject = other}));
    assert_ok(onrep_call(m->server, me, TELL, &(pawn_args){.subject = unseen}));
    settle(m);
    assert_int_equal(args_in(nth_event(m->server, ONREP_EVENT_RPC, me, 0))->subject, 0);
    assert_int_equal(args_in(nth_event(m->server, ONREP_EVENT_RPC, me, 1))->subject, other);
    assert_int_equal(args_in(nth_event(client, ONREP_EVENT_RPC, me, 1))->subject, 0);
    assert_int_equal(read_pawn(client, other)->secret, 0);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, unseen), 0);

    /* The client still believes that it is the owner, so only the server can stop these. */
    forget_events(m);
    assert_ok(onrep_set_owner(m->server, me, m->peers[1]));
    write_pawn(m->server, me)->secret = 8;
    assert_ok(call_with(client, me, ASK, 0));
    assert_ok(call_with(client, me, ASK_UNRELIABLY, 0));
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_RPC, 0), 0);
    assert_int_equal(read_pawn(client, me)->secret, 0);
}

static void assert_frame_calls_are_refused(onrep_world *world) {
    onrep_address from = {{0}};
    assert_fails(world, onrep_dispatch(world), ONREP_ERROR_STATE);
    assert_fails(world, onrep_receive(world, &from, "x", 1), ONREP_ERROR_STATE);
    assert_fails(world, onrep_world_destroy(world), ONREP_ERROR_STATE);
    assert_null(onrep_poll(world));
    assert_null(onrep_next_datagram(world));
    assert_int_equal(onrep_next_tick(world), 0);
}

static void do_everything(onrep_world *world, const onrep_event *event) {
    match *m = match_of(world);
    assert_frame_calls_are_refused(world);
    if (event->type != ONREP_EVENT_RPC || event->index != ASK) return;
    onrep_actor heir = spawn_owned(m, PAWN, 0);
    for (int i = 0; i < 200; i++) assert_ok(onrep_destroy(world, spawn_local(world, PAWN)));
    write_pawn(world, heir)->score = 1;
    assert_ok(call_with(world, heir, SHOUT, 0));
    assert_ok(onrep_destroy(world, event->actor));
    assert_ok(onrep_kick(world, event->peer, "enough"));
    assert_int_equal(((const pawn_args *)event->data)->number, 5);
    *(onrep_actor *)m->user = heir;
}

static void callbacks_may_do_anything_but_run_the_frame(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    onrep_actor heir = 0;
    m->user = &heir;
    m->on_event = do_everything;
    for (int i = 0; i < 3; i++) assert_ok(call_with(m->clients[0], me, ASK, 5));
    settle(m);
    assert_int_equal(count_rpcs(m->server, me, ASK), 1);
    assert_string_equal(story_of(m->clients[1], heir), "spawn score shout");
    assert_string_equal(story_of(m->clients[1], me), "spawn despawn");
    assert_string_equal(only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event.text, "enough");
}

static void failure_leaves_things_whole(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, actor)->life = MOST_LIFE + 1;
    assert_fails(m->server, call_with(m->server, actor, SHOUT, -1), ONREP_ERROR_VALUE);
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "spawn life");
    assert_int_equal(read_pawn(m->clients[0], actor)->life, MOST_LIFE);
    assert_contains(only_event(m->server, ONREP_EVENT_WARNING, 0)->event.text, "life");

    forget_events(m);
    allocator_of(m->server)->is_exhausted = true;
    uint32_t children = 0;
    while (onrep_spawn(m->server, PAWN, ONREP_DESC(onrep_spawn_desc, .parent = actor))) children++;
    assert_last_error(m->server, ONREP_ERROR_MEMORY);
    allocator_of(m->server)->is_exhausted = false;
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_SPAWN, 0), children);
    assert_int_equal(onrep_get_world_stats(m->server)->actors, children + 1);
    assert_int_equal(onrep_get_world_stats(m->clients[0])->actors, children + 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(clients_converge_and_never_go_back_in_time),
        ON_ALL(updates_are_whole_and_on_reps_follow_in_order),
        ON_ALL(spawns_are_whole),
        ON_ALL(references_heal),
        ON_ALL(reliable_rpcs_run_once_in_order_on_fresh_state),
        ON_ALL(unreliable_rpcs_run_at_most_once_and_never_late),
        ON_ALL(last_words_arrive),
        ON_ALL(predictions_end),
        ON_ALL(authority_notifies_only_where_a_field_opts_in_and_then_like_a_client),
        ON_ALL(nothing_is_dropped_in_silence),
        ON_ALL(clients_are_not_trusted),
        ON_ALL(callbacks_may_do_anything_but_run_the_frame),
        ON_ALL(failure_leaves_things_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
