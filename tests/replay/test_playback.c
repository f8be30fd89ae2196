/* A recording plays in a client world that has no server. */
#include "cinema.h"

static const onrep_world_desc on_timeline = {.flags = ONREP_WORLD_TIMELINE};

static void it_plays_each_tick_with_its_events(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0.3, &recording);
    onrep_world *world = play(m, recording, NULL);
    onrep_actor hero = hero_in(world);
    assert_int_equal(onrep_world_status(world), ONREP_STATUS_ONLINE);
    assert_int_equal(only_event(world, ONREP_EVENT_SPAWN, hero)->event.flags, ONREP_EVENT_IS_NEW);
    assert_int_equal(log_of(world)->items[log_of(world)->count - 1]->event.type,
                     ONREP_EVENT_SYNCED);
    for (uint64_t tick = 1; tick <= STORY_TICKS; tick++) {
        assert_story_at(world, tick);
        match_step(m);
    }
    assert_story_at(world, STORY_TICKS);
    assert_int_equal(count_on_reps(world, hero, KNIGHT_LIFE), STORY_TICKS);
    assert_int_equal(count_events(world, ONREP_EVENT_SYNCED, 0), 1);
    assert_int_equal(count_rpcs(world, hero, PROCLAIM), 4);
    const logged_event *call = nth_event(world, ONREP_EVENT_RPC, hero, 1);
    assert_int_equal(((const knight *)call->state)->life, 20);
    assert_int_equal(((const deed *)call->event.data)->land, onrep_find_placed(world, GATE));
    assert_int_equal(only_event(world, ONREP_EVENT_ROLE, 0)->event.flags, ONREP_EVENT_IS_TORN_OFF);
    assert_int_equal(last_event(world, ONREP_EVENT_DESPAWN, 0)->event.reason,
                     ONREP_REASON_DESTROYED);
    onrep_actor gate = onrep_find_placed(world, GATE);
    assert_ptr_equal(onrep_user_of(world, gate), &keep_placements[0]);
    assert_int_equal(read_knight(world, gate)->undeclared, 9);
    free(recording.data);
}

static void it_seeks_both_ways_and_plays_on(void **state) {
    file recording;
    match *m = record_story(state, 400, 0, &recording);
    onrep_world *world = play(m, recording, NULL);
    m->is_unlogged = true;
    for (uint64_t i = 0; i < 200; i++) {
        uint64_t tick = 1 + i * 151 % 398;
        show_tick(world, tick);
        assert_story_at(world, tick);
        match_steps(m, i % 3 ? 0 : 2);
        assert_story_at(world, tick + (i % 3 ? 0 : 2));
    }
    show_tick(world, 0);
    assert_story_at(world, 1);
    m->is_unlogged = false;
    forget_events(m);
    assert_ok(onrep_seek(world, 7));
    show_tick(world, UINT64_MAX);
    assert_story_at(world, 400);
    assert_int_equal(count_events(world, ONREP_EVENT_RPC, 0), 0);
    assert_int_equal(count_events(world, ONREP_EVENT_SYNCED, 0), 1);
    assert_string_equal(story_of(world, hero_in(world)), "despawn spawn life");
    free(recording.data);
}

static void it_pauses_and_changes_speed(void **state) {
    file recording;
    match *m = record_story(state, 200, 0, &recording);
    onrep_world *world = play(m, recording, NULL);
    assert_ok(onrep_set_playback_speed(world, 0));
    match_steps(m, 100);
    assert_story_at(world, 1);
    assert_ok(onrep_set_playback_speed(world, 8));
    match_steps(m, 10);
    assert_story_at(world, 81);
    assert_int_equal(count_rpcs(world, 0, PROCLAIM), 8);
    assert_ok(onrep_set_playback_speed(world, 0.25));
    match_steps(m, 8);
    assert_story_at(world, 83);
    assert_near(onrep_server_time(world), 83.0 / 30, 1e-9);
    assert_fails(world, onrep_set_playback_speed(world, -1), ONREP_ERROR_ARGUMENT);
    free(recording.data);
}

static void views_glide_and_a_timeline_waits_for_them(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0, &recording);
    onrep_world *worlds[] = {play(m, recording, NULL), play(m, recording, &on_timeline)};
    for (int i = 0; i < 2; i++) {
        show_tick(worlds[i], 11);
        assert_ok(onrep_set_playback_speed(worlds[i], 0.25));
    }
    for (int quarter = 45; quarter < 68; quarter++) {
        match_step(m);
        assert_story_at(worlds[0], (uint64_t)(quarter + 3) / 4);
        assert_story_at(worlds[1], (uint64_t)quarter / 4);
        /* It teleports in tick 15. */
        double moment = quarter / 4 == 14 ? 14 : quarter / 4.0;
        for (int i = 0; i < 2; i++) {
            const knight *view = onrep_view(worlds[i], hero_in(worlds[i]));
            assert_near(view->position[0], moment / 7, 0.0051);
        }
    }
    free(recording.data);
}

static void a_view_does_not_glide_across_a_rest(void **state) {
    match *m = start_realm(state, NULL, (onrep_world_desc){0});
    uint32_t number = onrep_start_recording(m->server, NULL);
    onrep_actor hero = onrep_spawn(m->server, KNIGHT, NULL);
    for (int i = 1; i <= 3; i++) {
        match_steps(m, i == 3 ? 10 : 1);
        write_knight(m->server, hero)->position[0] = (float)i;
    }
    match_steps(m, 3);
    file recording = {0};
    take_parts(m->server, number, &recording);
    onrep_world *world = play(m, recording, NULL);
    for (int i = 0; i < 14; i++) {
        match_step(m);
        assert_true(((const knight *)onrep_view(world, hero))->position[0] ==
                    read_knight(world, hero)->position[0]);
    }
    assert_true(read_knight(world, hero)->position[0] == 3);
    free(recording.data);
}

static void it_follows_a_recording_that_grows_byte_by_byte(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0.5, &recording);
    onrep_world *world = play(m, (file){0}, NULL);
    assert_fails(world, onrep_seek(world, 1), ONREP_ERROR_STATE);
    for (size_t at = 0; at < recording.size; at++) {
        uint64_t before = onrep_get_playback(world)->last_tick;
        assert_ok(onrep_feed(world, recording.data + at, 1));
        uint64_t last = onrep_get_playback(world)->last_tick;
        if (last == before || last < 2) continue;
        match_steps(m, 3);
        assert_story_at(world, last);
    }
    assert_int_equal(count_rpcs(world, 0, PROCLAIM), 4);
    assert_int_equal(onrep_get_playback(world)->waiting_bytes, 0);
    free(recording.data);
}

static void a_kill_cam_plays_the_last_second_beside_the_match(void **state) {
    file ring;
    match *m = record_story(state, 30, 0, &ring);
    uint32_t number =
        onrep_start_recording(m->server, ONREP_DESC(onrep_recording_desc, .keyframe_interval = 1));
    match_steps(m, 50);
    assert_ok(onrep_add_marker(m->server, number, "the kill"));
    match_steps(m, 50);
    ring.size = 0;
    for (const onrep_part *part; (part = onrep_next_part(m->server, number)) != NULL;) {
        /* Deltas before the first keyframe do no harm. */
        if (part->kind == ONREP_PART_HEADER || part->tick >= 55)
            append_to_file(&ring, part->data, part->data_size);
    }
    onrep_world *world = play(m, ring, NULL);
    assert_int_equal(onrep_get_playback(world)->first_tick, 61);
    assert_story_at(world, 61);
    uint64_t tick;
    assert_int_equal(onrep_get_playback(world)->marker_count, 1);
    assert_string_equal(onrep_get_marker(world, 0, &tick), "the kill");
    assert_null(onrep_get_marker(world, 1, NULL));
    show_tick(world, tick);
    assert_story_at(world, 81);
    free(ring.data);
}

static void it_jumps_a_gap_that_ends_in_a_keyframe(void **state) {
    file gapped;
    match *m = record_story(state, 1, 0, &gapped);
    uint32_t number =
        onrep_start_recording(m->server, ONREP_DESC(onrep_recording_desc, .keyframe_interval = 1));
    match_steps(m, 50);
    gapped.size = 0;
    for (const onrep_part *part; (part = onrep_next_part(m->server, number)) != NULL;) {
        if (part->tick <= 10 || part->tick > 32 || part->kind == ONREP_PART_KEYFRAME)
            append_to_file(&gapped, part->data, part->data_size);
    }
    onrep_world *world = play(m, gapped, NULL);
    match_steps(m, 38);
    assert_story_at(world, 40);
    free(gapped.data);
}

static void it_plays_without_the_level_and_takes_it_later(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0, &recording);
    onrep_world *world = match_add_offline(m, NULL);
    assert_ok(onrep_feed(world, recording.data, recording.size));
    match_steps(m, 20);
    assert_string_equal(only_event(world, ONREP_EVENT_LEVEL, 0)->event.text, "keep");
    assert_int_equal(read_knight(world, onrep_find_placed(m->server, GATE))->life, 3);
    assert_ok(onrep_load_level(world, &keep));
    match_step(m);
    assert_story_at(world, 21);
    free(recording.data);
}

static void it_opens_after_a_patch(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0.3, &recording);
    realm_plan plan;
    draw_realm(&plan);
    plan.fields[KNIGHT_LIFE].name = "health";
    plan.fields[KNIGHT_LIFE].former_names = "life";
    plan.fields[KNIGHT_LIFE].int_max = 5000;
    plan.fields[KNIGHT_POSITION].step = 0.001;
    plan.deed_fields[0].int_min = -4000000000;
    plan.deed_fields[0].int_max = 4000000000;
    plan.classes[SPY].name = "agent";
    onrep_world_desc patched = {.schema = start_realm(state, &plan, (onrep_world_desc){0})->schema};
    onrep_world *world = play(m, recording, &patched);
    for (uint64_t tick = 1; tick <= 25; tick++, match_step(m)) assert_story_at(world, tick);
    assert_int_equal(onrep_next_actor(world, SPY, 0), 0);
    const deed *args = nth_event(world, ONREP_EVENT_RPC, 0, 1)->event.data;
    assert_true(args->number == 3000000021);
    show_tick(world, 13);
    assert_story_at(world, 13);

    plan.fields[KNIGHT_SPEED].type = ONREP_I32;
    patched.schema = start_realm(state, &plan, (onrep_world_desc){0})->schema;
    world = match_add_offline(m, &patched);
    assert_fails(world, onrep_feed(world, recording.data, recording.size), ONREP_ERROR_SCHEMA);
    assert_contains(onrep_last_error(world)->message, "\"speed\"");
    free(recording.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_HOST(it_plays_each_tick_with_its_events),
                                       ON_HOST(it_seeks_both_ways_and_plays_on),
                                       ON_HOST(it_pauses_and_changes_speed),
                                       ON_HOST(views_glide_and_a_timeline_waits_for_them),
                                       ON_HOST(a_view_does_not_glide_across_a_rest),
                                       ON_HOST(it_follows_a_recording_that_grows_byte_by_byte),
                                       ON_HOST(a_kill_cam_plays_the_last_second_beside_the_match),
                                       ON_HOST(it_jumps_a_gap_that_ends_in_a_keyframe),
                                       ON_HOST(it_plays_without_the_level_and_takes_it_later),
                                       ON_HOST(it_opens_after_a_patch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
