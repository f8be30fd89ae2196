/* Files of format 1, made once from the realm's story. Every later version must open them, so
 * neither they nor what is expected of them may change. */
#include "cinema.h"

#define SAVE_1 "tests/replay/fixtures/story-1.save"
#define RECORDING_1 "tests/replay/fixtures/story-1.recording"
#define TIMELINE_1 "tests/replay/fixtures/timeline-1.recording"

static void the_save_of_format_1_loads(void **state) {
    file saved = read_whole_file(SAVE_1);
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    onrep_world *server = m->server;
    assert_ok(onrep_load(server, saved.data, saved.size, &keep));
    assert_int_equal(onrep_current_tick(server), STORY_TICKS);
    assert_int_equal(onrep_get_world_stats(server)->actors, 8);
    onrep_actor hero = onrep_find_owned(server, m->host, KNIGHT);
    onrep_actor gate = onrep_find_placed(server, GATE);
    onrep_actor scout = onrep_next_actor(server, SCOUT, 0), spy = onrep_next_actor(server, SPY, 0);
    knight expected = knight_numbered(STORY_TICKS);
    expected.mood = 0, expected.foe = gate, expected.liege = m->host;
    assert_int_equal(first_unequal_field(read_knight(server, hero), &expected, 0), KNIGHT_FIELDS);
    deed held;
    assert_true(onrep_get_element(server, hero, KNIGHT_DEEDS, 1000000007, &held));
    assert_true(held.land == gate && held.witness == m->host && strcmp(held.motto, "ours") == 0);
    assert_int_equal(read_knight(server, gate)->life, 3);
    assert_int_equal(onrep_placed_status_of(server, TOWER), ONREP_PLACED_GONE);
    assert_int_equal(onrep_parent_of(server, scout), hero);
    assert_true(onrep_group_of(server, spy) == 5 && onrep_is_in_group(server, m->host, 5));
    assert_int_equal(onrep_get_peer_settings(server, m->host)->viewpoints[1], hero);
    const onrep_actor_settings *settings = onrep_get_actor_settings(server, scout, m->host);
    assert_true(settings->radius == 25 && settings->override_mode == ONREP_OVERRIDE_SHOW);
    settings = onrep_get_actor_settings(server, spy, 0);
    assert_true(settings->priority == 3 && settings->inactive_count == 1);
    free(saved.data);
}

static void the_recording_of_format_1_plays(void **state) {
    file recording = read_whole_file(RECORDING_1);
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    onrep_world *world = play(m, recording, NULL);
    for (uint64_t tick = 1; tick <= STORY_TICKS; tick++, match_step(m))
        assert_story_at(world, tick);
    assert_int_equal(count_rpcs(world, 0, PROCLAIM), 4);
    assert_string_equal(((const deed *)last_event(world, ONREP_EVENT_RPC, 0)->event.data)->motto,
                        "ours");
    assert_int_equal(count_events(world, ONREP_EVENT_ROLE, 0), 1);
    uint64_t marked;
    assert_string_equal(onrep_get_marker(world, 0, &marked), "halfway");
    assert_int_equal(marked, STORY_TICKS / 2);
    for (uint64_t tick = STORY_TICKS; tick > 0; tick--) {
        show_tick(world, tick);
        assert_story_at(world, tick);
    }
    free(recording.data);
}

/* A guest with a timeline made it. Its own knight walks 1 in each tick, two ticks ahead. */
static void a_clients_recording_of_format_1_plays(void **state) {
    file recording = read_whole_file(TIMELINE_1);
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    onrep_world *world = play(m, recording, NULL);
    assert_int_equal(onrep_get_playback(world)->last_tick, 37);
    for (uint64_t tick = 37; tick >= 15; tick--) {
        show_tick(world, tick);
        onrep_actor own = onrep_find_owned(world, onrep_local_peer(world), KNIGHT);
        onrep_actor hero = onrep_next_actor(world, KNIGHT, 0);
        while (hero && (hero == own || !onrep_owner_of(world, hero)))
            hero = onrep_next_actor(world, KNIGHT, hero);
        assert_true(read_knight(world, hero)->speed == knight_numbered((int32_t)tick).speed);
        assert_int_equal(last_event(world, ONREP_EVENT_SPAWN, own)->event.tick, tick + 2);
        assert_near(read_knight(world, own)->position[0], (double)tick - 4, 0.0051);
    }
    free(recording.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_HOST(the_save_of_format_1_loads),
                                       ON_HOST(the_recording_of_format_1_plays),
                                       ON_HOST(a_clients_recording_of_format_1_plays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
