/* One scripted game tells its player the same story in every mode, by callbacks and by polling. */
#include "support/pawns.h"

enum { BEAT = 10, BEATS = 6 };

typedef struct game {
    onrep_actor hero, enemy;
    uint32_t ticks;
} game;

static void handle(onrep_world *world, const onrep_event *event) {
    game *g = match_of(world)->user;
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        g->hero = spawn_owned(match_of(world), NOTIFYING_PAWN, event->peer);
    if (event->type == ONREP_EVENT_RPC && event->index == ASK) {
        write_pawn(world, g->enemy)->life = 0;
        assert_ok(call_about(world, g->enemy, SHOUT, g->hero));
    }
}

static void play_beat(onrep_world *world, game *g, uint32_t beat) {
    if (beat == 1) {
        g->enemy = spawn_owned(match_of(world), NOTIFYING_PAWN, 0);
        write_pawn(world, g->enemy)->life = 30;
    }
    if (beat == 2) {
        write_pawn(world, g->hero)->target = g->enemy;
        write_pawn(world, g->hero)->secret = 4;
    }
    if (beat == 4) assert_ok(onrep_destroy(world, g->enemy));
    if (beat == 5) {
        write_pawn(world, g->hero)->score = 1;
        assert_ok(call_with(world, g->hero, TELL, 9));
    }
}

static void tick(onrep_world *world) {
    game *g = match_of(world)->user;
    if (!g->hero) return;
    if (onrep_is_server(world) && ++g->ticks % BEAT == 0) play_beat(world, g, g->ticks / BEAT);
    if (g->ticks == 3 * BEAT && onrep_is_mine(world, g->hero))
        assert_ok(call_about(world, g->hero, ASK, g->enemy));
}

static void play(match *m, game *g) {
    m->user = g;
    m->on_event = handle;
    m->on_tick = tick;
    while (g->ticks < BEATS * BEAT) match_step(m);
    m->user = NULL;
}

static void assert_story(const onrep_world *world, const game *g, const char *hero_story) {
    assert_string_equal(story_of(world, g->hero), hero_story);
    assert_string_equal(story_of(world, g->enemy), "spawn life life shout despawn");
    assert_int_equal(count_events(world, ONREP_EVENT_PEER_JOINED, 0), 1);
    assert_int_equal(count_events(world, ONREP_EVENT_SYNCED, 0), 1);
    const logged_event *initial = nth_event(world, ONREP_EVENT_ON_REP, g->enemy, 0);
    assert_int_equal(initial->event.flags, ONREP_EVENT_IS_INITIAL | ONREP_EVENT_IS_NEW);
    assert_int_equal(*(const int32_t *)initial->event.old_value, FULL_LIFE);
    assert_int_equal(args_in(only_event(world, ONREP_EVENT_RPC, g->enemy))->subject, g->hero);
}

/* A Server RPC runs on the server, so only a host's player sees "ask". */
static const char hosted_story[] = "spawn target secret ask target score tell";

static void game_runs_alone(void **state) {
    game g = {0};
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    play(m, &g);
    assert_story(m->server, &g, hosted_story);
    assert_int_equal(onrep_world_status(m->server), ONREP_STATUS_OFFLINE);
}

static void game_runs_hosted(void **state) {
    game g = {0};
    match *m = match_with_clients(state, 0);
    play(m, &g);
    assert_story(m->server, &g, hosted_story);
}

static void game_runs_on_a_dedicated_server(void **state) {
    game g = {0};
    match *m = match_with_clients(state, 0);
    onrep_world *client = match_add_client(m, NULL);
    play(m, &g);
    assert_story(client, &g, "spawn target secret target score tell");
}

static void assert_same_logs(const onrep_world *one, const onrep_world *other) {
    assert_int_equal(log_of(one)->count, log_of(other)->count);
    for (size_t i = 0; i < log_of(one)->count; i++) {
        const logged_event *a = log_of(one)->items[i];
        const logged_event *b = log_of(other)->items[i];
        assert_int_equal(a->event.type, b->event.type);
        assert_int_equal(a->event.actor, b->event.actor);
        assert_int_equal(a->event.index, b->event.index);
        assert_int_equal(a->event.flags, b->event.flags);
        assert_int_equal(a->local_tick, b->local_tick);
        assert_int_equal(a->state != NULL, b->state != NULL);
        if (a->state) assert_memory_equal(a->state, b->state, sizeof(pawn));
    }
}

static void callbacks_and_polling_give_the_same_events_and_state(void **state) {
    match *matches[2];
    for (size_t i = 0; i < 2; i++) {
        game g = {0};
        matches[i] = match_start(state, &(match_desc){.schema = &pawn_schema, .is_polled = i == 1});
        match_add_client(matches[i], NULL);
        play(matches[i], &g);
    }
    assert_true(log_of(matches[0]->clients[0])->count > 10);
    assert_same_logs(matches[0]->server, matches[1]->server);
    assert_same_logs(matches[0]->clients[0], matches[1]->clients[0]);
}

static void score_each_wound(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_ON_REP && event->index == PAWN_LIFE && onrep_is_server(world))
        write_pawn(world, event->actor)->score++;
}

static void write_in_an_on_rep_on_the_server_replicates(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, NOTIFYING_PAWN, 0);
    settle(m);
    m->on_event = score_each_wound;
    write_pawn(m->server, actor)->life = 50;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 1);
    assert_string_equal(story_of(m->server, actor), "spawn life score");
}

static void single_player_can_start_listening(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    onrep_actor me = spawn_owned(m, PAWN, m->host);
    for (int32_t score = 1; score <= 100; score++) {
        write_pawn(m->server, me)->score = score;
        match_step(m);
    }
    match_listen(m);
    assert_int_equal(read_pawn(match_join(m), me)->score, 100);
    assert_int_equal(onrep_world_status(m->server), ONREP_STATUS_ONLINE);
}

typedef struct lamp {
    int32_t light;
} lamp;

static void count_call(onrep_world *world, const onrep_event *event) {
    ((int *)match_of(world)->user)[event->type] += !onrep_is_server(world);
}

static const onrep_field_desc lamp_fields[] = {
    ONREP_FIELD(lamp, light, ONREP_I32, .on_rep = count_call)};
static const onrep_rpc_desc lamp_rpcs[] = {
    ONREP_RPC("blink", ONREP_RPC_CLIENT, .handler = count_call)};
static const onrep_class_desc lamp_classes[] = {
    ONREP_CLASS("lamp", ONREP_STATE(lamp, lamp_fields), ONREP_RPCS(lamp_rpcs),
                .flags = ONREP_KEEP_WHEN_IRRELEVANT, .relevancy = ONREP_RELEVANT_TO_GROUP,
                .on_spawn = count_call, .on_despawn = count_call, .on_role = count_call,
                .on_relevancy = count_call),
};

static void callbacks_in_the_tables_get_their_events_in_place_of_the_world(void **state) {
    match *m =
        match_start(state, &(match_desc){.schema = ONREP_SCHEMA(lamp_classes), .clients = 1});
    int calls[ONREP_EVENT_RELEVANCY + 1] = {0};
    m->user = calls;
    onrep_actor actor =
        onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(lamp){1}, .group = 1));
    assert_ok(onrep_join_group(m->server, m->peers[0], 1));
    settle(m);
    assert_ok(onrep_leave_group(m->server, m->peers[0], 1));
    settle(m);
    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    assert_ok(onrep_call(m->server, actor, 0, NULL));
    settle(m);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    for (int type = ONREP_EVENT_SPAWN; type <= ONREP_EVENT_RPC; type++)
        assert_int_equal(calls[type], 1);
    assert_int_equal(calls[ONREP_EVENT_RELEVANCY], 2);
    assert_string_equal(story_of(m->clients[0], 0), "");
}

static void raise_own_score(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_ON_REP && event->index == PAWN_SCORE && onrep_is_server(world))
        write_pawn(world, event->actor)->score++;
}

static void on_rep_that_writes_its_own_field_does_not_hang_the_dispatch(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, NOTIFYING_PAWN, 0);
    settle(m);
    m->on_event = raise_own_score;
    write_pawn(m->server, actor)->score = 1;
    match_steps(m, 10);
    assert_between(read_pawn(m->server, actor)->score, 10, 50);

    /* The game's own write is not put off with the OnRep's. */
    forget_events(m);
    write_pawn(m->server, actor)->life = 1;
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_int_equal(count_on_reps(m->server, actor, PAWN_LIFE), 1);
    assert_int_equal(log_of(m->server)->items[log_of(m->server)->count - 1]->event.type,
                     ONREP_EVENT_DESPAWN);
}

static void queued_local_call_runs_before_its_actors_despawn(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, NOTIFYING_PAWN, m->host);
    settle(m);
    write_pawn(m->server, actor)->life = 0;
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_string_equal(story_of(m->server, actor), "spawn life shout despawn");
    assert_string_equal(story_of(m->clients[0], actor), "spawn life shout despawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_HOST(game_runs_alone),
        ON_HOST(game_runs_hosted),
        ON_DEDICATED(game_runs_on_a_dedicated_server),
        ON_DEDICATED(callbacks_and_polling_give_the_same_events_and_state),
        ON_ALL(write_in_an_on_rep_on_the_server_replicates),
        ON_HOST(single_player_can_start_listening),
        ON_BOTH(callbacks_in_the_tables_get_their_events_in_place_of_the_world),
        ON_BOTH(on_rep_that_writes_its_own_field_does_not_hang_the_dispatch),
        ON_HOST(queued_local_call_runs_before_its_actors_despawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
