/* Recordings that are cut short or damaged, calls out of place, and the lack of memory. */
#include "cinema.h"
#include "replay/entries.h"
#include "replay/parts.h"

static void it_plays_up_to_the_last_whole_part(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0.5, &recording);
    m->is_unlogged = true;
    uint64_t last = STORY_TICKS;
    for (size_t size = recording.size - 1; last > 2; size -= 17) {
        onrep_world *world = play(m, (file){recording.data, size}, NULL);
        assert_between(onrep_get_playback(world)->last_tick, last - 1, last);
        last = onrep_get_playback(world)->last_tick;
        show_tick(world, UINT64_MAX);
        assert_story_at(world, last);
    }
    free(recording.data);
}

static void it_plays_up_to_damage_and_names_it(void **state) {
    file recording;
    match *m = record_story(state, STORY_TICKS, 0, &recording);
    onrep_world *world = play(m, (file){0}, NULL);
    /* As a file system may leave it after a crash. */
    memset(recording.data + recording.size - 300, 0, 300);
    assert_fails(world, onrep_feed(world, recording.data, recording.size), ONREP_ERROR_FILE);
    assert_contains(onrep_last_error(world)->message, "damaged");
    assert_fails(world, onrep_feed(world, "more", 4), ONREP_ERROR_FILE);
    match_steps(m, STORY_TICKS);
    assert_between(shown_tick(world), STORY_TICKS / 2.0, STORY_TICKS - 1);
    assert_story_at(world, shown_tick(world));
    free(recording.data);
}

static void a_missing_delta_is_noticed(void **state) {
    file holed;
    match *m = record_story(state, 1, 0, &holed);
    uint32_t number = onrep_start_recording(m->server, NULL);
    match_steps(m, 10);
    holed.size = 0;
    for (const onrep_part *part; (part = onrep_next_part(m->server, number)) != NULL;) {
        if (part->tick != 6) append_to_file(&holed, part->data, part->data_size);
    }
    onrep_world *world = match_add_offline(m, NULL);
    assert_fails(world, onrep_feed(world, holed.data, holed.size), ONREP_ERROR_FILE);
    assert_contains(onrep_last_error(world)->message, "after tick 5");
    free(holed.data);
}

static void assert_refused(match *m, file bad, const char *cause) {
    onrep_world *world = match_add_offline(m, NULL);
    assert_fails(world, onrep_feed(world, bad.data, bad.size), ONREP_ERROR_FILE);
    assert_contains(onrep_last_error(world)->message, cause);
    free(bad.data);
}

static void a_later_version_and_a_save_are_named(void **state) {
    file recording;
    match *m = record_story(state, 2, 0, &recording);
    recording.data[strlen("onrep play\r\n")]++;
    assert_refused(m, recording, "later version");
    assert_refused(m, save_of(m->server), "it is a save");
}

/* Plays the story's first tick and a second with one entry, which has a LEAD unless `lead` is 0. */
static bool plays_entry(void **state, uint64_t lead, onr_entry_kind kind) {
    file recording;
    match *m = record_story(state, 1, 0, &recording);
    onr_heap *heap = must_exist(onr_owner_create(sizeof *heap, NULL, NULL));
    onr_writer body = {.heap = heap}, part = {.heap = heap};
    onr_begin_part(&body, ONR_PART_DELTA, 2, 1);
    if (lead) {
        onr_put_golomb(&body, ONR_ENTRY_LEAD, 0);
        onr_put_golomb(&body, lead, ONR_ENTRY_LEAD_ORDER);
    }
    onr_put_golomb(&body, kind, 0);
    onr_put(&body, 0, 1);
    onr_put_golomb(&body, 0, ONR_ENTRY_SLOT_ORDER);
    if (kind == ONR_ENTRY_MOVE) onr_put_golomb(&body, 0, 1); /* no lane starts to change */
    if (kind == ONR_ENTRY_END) onr_put(&body, ONR_RECORDED_IRRELEVANT, ONR_ENTRY_ENDING_BITS);
    assert_true(onr_append_part(&part, &body, ONR_PART_DELTA, 2));
    append_to_file(&recording, part.bytes, onr_writer_size(&part));
    onr_writer_release(&body);
    onr_writer_release(&part);
    onr_owner_destroy(heap, sizeof *heap);

    onrep_world *world = play(m, recording, NULL);
    free(recording.data);
    match_steps(m, 3);
    if (onrep_world_status(world) == ONREP_STATUS_ONLINE) {
        assert_int_equal(shown_tick(world), 2);
        return true;
    }
    assert_contains(only_event(world, ONREP_EVENT_PEER_REFUSED, 0)->event.text,
                    "malformed at tick 2");
    return false;
}

static void a_lead_of_over_65535_ticks_is_refused(void **state) {
    assert_true(plays_entry(state, 65535, ONR_ENTRY_MOVE));
    assert_false(plays_entry(state, 65536, ONR_ENTRY_MOVE));
}

static void a_lead_before_an_entry_without_a_state_is_refused(void **state) {
    assert_true(plays_entry(state, 0, ONR_ENTRY_END));
    assert_false(plays_entry(state, 1, ONR_ENTRY_END));
}

static void too_many_actors_end_playback_with_the_cause(void **state) {
    file recording;
    match *m = record_story(state, 5, 0, &recording);
    onrep_world *world = match_add_offline(m, &(onrep_world_desc){.max_actors = 2});
    assert_ok(onrep_feed(world, recording.data, recording.size));
    match_steps(m, 2);
    assert_contains(only_event(world, ONREP_EVENT_PEER_REFUSED, 0)->event.text, "max_actors of 2");
    assert_int_equal(onrep_world_status(world), ONREP_STATUS_CLOSED);
    assert_fails(world, onrep_seek(world, 1), ONREP_ERROR_STATE);
    free(recording.data);
}

static void calls_out_of_place_are_refused(void **state) {
    file recording;
    match *m = record_story(state, 2, 0, &recording);
    onrep_world *server = m->server, *played = play(m, recording, NULL);
    assert_fails(server, onrep_feed(server, recording.data, recording.size), ONREP_ERROR_ROLE);
    assert_fails(server, onrep_seek(server, 1), ONREP_ERROR_STATE);
    assert_fails(server, onrep_stop_recording(server, 1), ONREP_ERROR_STALE);
    assert_false(onrep_start_recording(server, ONREP_DESC(onrep_recording_desc, .peer = 12345)));
    assert_fails(server, onrep_add_marker(server, onrep_start_recording(server, NULL), "\xFF"),
                 ONREP_ERROR_ARGUMENT);
    assert_false(onrep_start_recording(played, NULL));
    assert_contains(onrep_last_error(played)->message, "only plays a recording");
    assert_fails(played, onrep_connect(played, &(onrep_address){{1}}, 1), ONREP_ERROR_STATE);
    assert_fails(played, onrep_call(played, hero_in(played), PETITION, &(deed){0}),
                 ONREP_ERROR_ROLE);
    assert_contains(onrep_last_error(played)->message, "only plays a recording");
    match_listen(m);
    onrep_world *client = match_add_client(m, NULL);
    assert_false(onrep_start_recording(client, NULL));
    assert_fails(client, onrep_feed(client, recording.data, recording.size), ONREP_ERROR_STATE);
    free(recording.data);
}

/* Only an unpooled build fails each allocation; another fails those of whole slabs. */
static void a_recording_goes_on_after_memory_ran_out(void **state) {
    for (uint64_t nth = 1, failures = 1; failures > 0; nth += 1 + nth / 40) {
        file recording;
        match *m = record_story(state, 25, 0, &recording);
        counting_allocator *counter = allocator_of(m->server);
        m->on_tick = NULL;
        m->is_unlogged = true;
        match_step(m);
        counter->fail_at = counter->requests + nth;
        uint32_t number = onrep_start_recording(m->server, NULL);
        match_steps(m, 3);
        failures = counter->failures;
        counter->fail_at = 0;
        recording.size = 0;
        if (number) {
            match_step(m);
            take_parts(m->server, number, &recording);
            onrep_world *world = play(m, recording, NULL);
            match_steps(m, 4);
            assert_int_equal(read_knight(world, hero_in(world))->life, 25);
        }
        free(recording.data);
    }
}

static void playback_ends_cleanly_when_memory_runs_out(void **state) {
    file recording;
    match *m = record_story(state, 20, 0.3, &recording);
    m->is_unlogged = true;
    for (uint64_t nth = 1, failures = 1; failures > 0; nth += 1 + nth / 100) {
        onrep_world *world = match_add_offline(m, NULL);
        counting_allocator *counter = allocator_of(world);
        counter->fail_at = counter->requests + nth;
        onrep_result result = onrep_feed(world, recording.data, recording.size);
        for (int tick = 0; tick < 20; tick++) {
            if (tick == 10) onrep_seek(world, 15);
            assert_ok(onrep_set_time(world, tick / 30.0));
            assert_ok(onrep_dispatch(world));
        }
        failures = counter->failures;
        assert_true(result == ONREP_OK || result == ONREP_ERROR_MEMORY);
        if (result == ONREP_OK && onrep_world_status(world) == ONREP_STATUS_ONLINE)
            assert_int_equal(read_knight(world, hero_in(world))->life, 20);
    }
    free(recording.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_HOST(it_plays_up_to_the_last_whole_part),
                                       ON_HOST(it_plays_up_to_damage_and_names_it),
                                       ON_HOST(a_missing_delta_is_noticed),
                                       ON_HOST(a_later_version_and_a_save_are_named),
                                       ON_HOST(a_lead_of_over_65535_ticks_is_refused),
                                       ON_HOST(a_lead_before_an_entry_without_a_state_is_refused),
                                       ON_HOST(too_many_actors_end_playback_with_the_cause),
                                       ON_HOST(calls_out_of_place_are_refused),
                                       ON_HOST(a_recording_goes_on_after_memory_ran_out),
                                       ON_HOST(playback_ends_cleanly_when_memory_runs_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
