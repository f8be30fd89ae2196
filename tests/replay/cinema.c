/* What the tests of recordings share. */
#include "cinema.h"

static void tell(onrep_world *world) {
    if (onrep_is_server(world)) tell_story(world, onrep_local_peer(world));
}

match *record_story(void **state, uint32_t ticks, double keyframe_interval, file *recording) {
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    assert_ok(onrep_load_level(m->server, &keep));
    uint32_t number = onrep_start_recording(
        m->server, ONREP_DESC(onrep_recording_desc, .keyframe_interval = keyframe_interval));
    m->on_tick = tell;
    match_steps(m, ticks);
    *recording = (file){0};
    take_parts(m->server, number, recording);
    assert_ok(onrep_stop_recording(m->server, number));
    return m;
}

static void load_keep(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_LEVEL)
        assert_ok(onrep_load_level(world, strcmp(event->text, "keep") == 0 ? &keep : NULL));
}

onrep_world *play(match *m, file recording, const onrep_world_desc *settings) {
    onrep_world *world = match_add_offline(m, settings);
    m->on_event = load_keep;
    assert_ok(onrep_set_time(world, match_time(m)));
    assert_ok(onrep_feed(world, recording.data, recording.size));
    assert_ok(onrep_dispatch(world));
    return world;
}

void show_tick(onrep_world *world, uint64_t tick) {
    assert_ok(onrep_seek(world, tick));
    assert_ok(onrep_dispatch(world));
}

uint64_t shown_tick(onrep_world *world) {
    return ((const onrep_playback *)must_exist((void *)onrep_get_playback(world)))->tick;
}

onrep_actor hero_in(onrep_world *world) {
    onrep_actor actor = onrep_next_actor(world, KNIGHT, 0);
    while (actor && !onrep_owner_of(world, actor)) actor = onrep_next_actor(world, KNIGHT, actor);
    return actor;
}

static uint32_t deeds_at(uint64_t tick) {
    uint32_t held = 0, count = 0;
    for (uint64_t then = 1; then <= tick; then++) {
        if (then % 3 == 0) held |= 1U << then % 7;
        if (then % 8 == 0) held &= ~(1U << then % 7);
    }
    for (; held; held /= 2) count += held % 2;
    return count;
}

void assert_story_at(onrep_world *world, uint64_t tick) {
    const uint32_t rounded = 1 << KNIGHT_POSITION | 1 << KNIGHT_FACING | 1 << KNIGHT_LEAN |
                             1 << KNIGHT_LONGITUDE | 1 << KNIGHT_GEMS;
    assert_int_equal(shown_tick(world), tick);
    onrep_actor hero = hero_in(world), gate = onrep_find_placed(world, GATE);
    const knight *shown = read_knight(world, hero);
    knight expected = knight_numbered((int32_t)tick);
    expected.plan = 0;
    expected.foe = gate;
    expected.liege = onrep_owner_of(world, hero);
    assert_int_equal(first_unequal_field(shown, &expected, rounded), KNIGHT_FIELDS);
    for (int i = 0; i < 3; i++) assert_near(shown->position[i], expected.position[i], 0.0051);
    for (int i = 0; i < 4; i++) assert_near(shown->lean[i], expected.lean[i], 0.002);
    assert_near(shown->facing, expected.facing, 0.0001);
    assert_near(shown->longitude[0], expected.longitude[0], 0.00051);
    assert_int_equal(shown->gem_count, expected.gem_count);
    for (int i = 0; i < expected.gem_count; i++) {
        assert_int_equal(shown->gems[i].id, expected.gems[i].id);
        assert_near(shown->gems[i].weight, expected.gems[i].weight, 0.25);
    }
    deed deeds[7];
    uint32_t count = onrep_list_elements(world, hero, KNIGHT_DEEDS, NULL, deeds, 7);
    assert_int_equal(count, deeds_at(tick));
    for (uint32_t i = 0; i < count; i++) {
        assert_true(deeds[i].number % 1000000007 == 0 && deeds[i].land == gate);
        assert_string_equal(deeds[i].motto, "ours");
    }
    assert_int_equal(read_knight(world, gate)->life, tick < 5 ? 7 : 3);
    assert_int_equal(onrep_placed_status_of(world, TOWER) == ONREP_PLACED_GONE, tick >= 12);
    assert_int_equal(onrep_parent_of(world, onrep_next_actor(world, SCOUT, 0)), hero);
}
