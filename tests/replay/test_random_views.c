/* Seeded matches in which both recordings of a peer's view are followed live, and must show what
 * its client does. */
#include "cinema.h"

enum { SEEDS = 32, ROUNDS = 60, MOST_ACTORS = 12, PARTY = SPARK };

typedef struct trial {
    match *m;
    onrep_world *live, *played[2];
    onrep_peer peer;
    uint32_t recordings[2];
    onrep_actor actors[MOST_ACTORS];
    uint64_t dice;
    int32_t number;
    bool is_ready;
} trial;

static uint32_t roll(trial *t, uint32_t sides) {
    t->dice = t->dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(t->dice >> 33) % sides;
}

static void change_actor(trial *t, onrep_actor actor) {
    onrep_world *server = t->m->server;
    deed done = {.number = ++t->number};
    switch (roll(t, 14)) {
    case 0:
        assert_ok(onrep_set_owner(server, actor, roll(t, 2) ? t->peer : 0));
        break;
    case 1:
        assert_ok(onrep_set_override(server, actor, t->peer, roll(t, 3)));
        break;
    case 2:
        assert_ok(onrep_set_field_active(server, actor, KNIGHT_CREST, (int32_t)roll(t, 2)));
        break;
    case 3:
        assert_ok(onrep_call(server, actor, PROCLAIM, &done));
        break;
    case 4:
        assert_ok(onrep_call(server, actor, WHISPER, &done));
        break;
    case 5:
        done.number %= 4;
        assert_ok(onrep_set_element(server, actor, KNIGHT_DEEDS, &done));
        break;
    case 6:
        if (roll(t, 3) == 0) assert_ok(onrep_destroy(server, actor));
        break;
    case 10: /* This one and the next three may be refused. */
        onrep_set_parent(server, actor, roll(t, 3) ? 0 : t->actors[roll(t, MOST_ACTORS)]);
        break;
    case 11:
        onrep_set_group(server, actor, roll(t, 3));
        break;
    case 12:
        (roll(t, 2) ? onrep_join_group : onrep_leave_group)(server, t->peer, 1 + roll(t, 2));
        break;
    case 13:
        onrep_set_viewpoint(server, t->peer, 0, roll(t, 2) ? actor : 0);
        break;
    default:
        *write_knight(server, actor) = knight_numbered(t->number);
    }
}

static void play_round(trial *t) {
    onrep_actor *actor = &t->actors[roll(t, MOST_ACTORS)];
    if (roll(t, 8) == 0) {
        t->is_ready = !t->is_ready;
        assert_ok(onrep_set_ready(t->live, t->is_ready));
    } else if (!onrep_exists(t->m->server, *actor)) {
        *actor = spawn_knight(t->m->server, roll(t, REALM_CLASSES), ++t->number,
                              roll(t, 2) ? t->peer : 0);
    }
    match_steps(t->m, 4);
    for (uint32_t i = 0; i < MOST_ACTORS; i++) {
        if (onrep_exists(t->m->server, t->actors[i])) change_actor(t, t->actors[i]);
    }
    match_steps(t->m, 4);
}

static void follow(trial *t) {
    for (int i = 0; i < 2; i++) {
        file parts = {0};
        take_parts(i ? t->live : t->m->server, t->recordings[i], &parts);
        assert_ok(onrep_feed(t->played[i], parts.data, parts.size));
        assert_ok(onrep_set_playback_speed(t->played[i], ONREP_MAX_PLAYBACK_SPEED));
        free(parts.data);
    }
    match_steps(t->m, 2);
}

static void assert_shows_the_same(const trial *t, onrep_world *played) {
    assert_int_equal(onrep_get_world_stats(played)->actors, onrep_get_world_stats(t->live)->actors);
    for (uint32_t i = 0; i < MOST_ACTORS; i++) {
        onrep_actor actor = t->actors[i];
        assert_int_equal(onrep_exists(played, actor), onrep_exists(t->live, actor));
        assert_int_equal(count_rpcs(played, actor, PROCLAIM), count_rpcs(t->live, actor, PROCLAIM));
        assert_int_equal(count_rpcs(played, actor, WHISPER), count_rpcs(t->live, actor, WHISPER));
        if (!onrep_exists(played, actor)) continue;
        assert_int_equal(
            first_unequal_field(read_knight(played, actor), read_knight(t->live, actor), 0),
            KNIGHT_FIELDS);
        assert_int_equal(onrep_is_mine(played, actor), onrep_is_mine(t->live, actor));
        deed deeds[4];
        assert_int_equal(onrep_list_elements(played, actor, KNIGHT_DEEDS, NULL, deeds, 4),
                         onrep_list_elements(t->live, actor, KNIGHT_DEEDS, NULL, deeds, 4));
    }
}

static void run_trial(void **state, uint64_t seed, uint32_t flags) {
    realm_plan plan;
    draw_realm(&plan);
    plan.fields[KNIGHT_NAME].condition = ONREP_COND_GROUP;
    plan.fields[KNIGHT_MAP].condition = ONREP_COND_OWNER_ONLY;
    plan.fields[KNIGHT_MOOD].condition = ONREP_COND_INITIAL_OR_OWNER;
    plan.fields[KNIGHT_SPEED].condition = ONREP_COND_SKIP_OWNER;
    plan.fields[KNIGHT_DEEDS].condition = ONREP_COND_OWNER_ONLY;
    plan.classes[PARTY].flags = ONREP_OUTLIVES_LEVEL;
    match *m = start_realm(state, &plan, (onrep_world_desc){0});
    assert_ok(onrep_load_level(m->server, &keep));
    match_listen(m);
    trial t = {.m = m,
               .live = match_add_client(m, &(onrep_world_desc){.flags = flags}),
               .dice = seed,
               .is_ready = true};
    assert_ok(onrep_load_level(t.live, &keep));
    settle(m);
    t.peer = m->peers[0];
    t.actors[0] = onrep_find_placed(m->server, GATE);
    t.actors[1] = onrep_find_placed(m->server, TORCH);
    for (int i = 0; i < 2; i++) {
        t.recordings[i] = onrep_start_recording(
            i ? t.live : m->server,
            ONREP_DESC(onrep_recording_desc, .peer = t.peer, .keyframe_interval = 1));
        t.played[i] = match_add_offline(m, NULL);
        assert_ok(onrep_load_level(t.played[i], &keep));
    }
    for (int round = 0; round < ROUNDS; round++) {
        forget_events(m);
        play_round(&t);
        if (flags & ONREP_WORLD_TIMELINE) match_steps(m, 4); /* it lags by so much */
        follow(&t);
        for (int i = 0; i < 2; i++) assert_shows_the_same(&t, t.played[i]);
    }
}

static void both_recordings_show_what_the_client_does(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) run_trial(state, seed, 0);
}

static void so_they_do_for_a_client_on_a_timeline(void **state) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) run_trial(state, seed, ONREP_WORLD_TIMELINE);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_DEDICATED(both_recordings_show_what_the_client_does),
                                       ON_DEDICATED(so_they_do_for_a_client_on_a_timeline)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
