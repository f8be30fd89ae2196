/* A load that fails names its cause, and changes nothing. */
#include <xxhash.h>

#include "base/bits.h"
#include "support/files.h"

static const onrep_world_desc plain = {0};

static void tell(onrep_world *server) {
    tell_story(server, onrep_local_peer(server));
}

static file saved_story(void **state) {
    match *m = start_realm(state, NULL, plain);
    assert_ok(onrep_load_level(m->server, &keep));
    m->on_tick = tell;
    match_steps(m, STORY_TICKS);
    return save_of(m->server);
}

static void assert_refused(onrep_world *world, file bad, onrep_result code, const char *cause) {
    assert_fails(world, onrep_load(world, bad.data, bad.size, &keep), code);
    assert_contains(onrep_last_error(world)->message, cause);
    assert_int_equal(onrep_get_world_stats(world)->actors, 0);
    assert_int_equal(onrep_current_tick(world), 0);
    assert_string_equal(onrep_level_name(world), "");
}

/* Nothing is left of the failures, so the world saves what it then loads. */
static void assert_still_loads(match *m, file saved) {
    assert_ok(onrep_load(m->server, saved.data, saved.size, &keep));
    file again = save_of(m->server);
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.data, saved.data, saved.size);
    match_steps(m, 3);
    free(again.data);
    free(saved.data);
}

static void every_cut_and_every_changed_byte_is_refused(void **state) {
    file saved = saved_story(state);
    match *m = start_realm(state, NULL, plain);
    assert_refused(m->server, (file){NULL, 0}, ONREP_ERROR_FILE, "empty");
    for (size_t size = 1; size < saved.size; size++)
        assert_refused(m->server, (file){saved.data, size}, ONREP_ERROR_FILE, "cut short");
    for (size_t at = 0; at < saved.size; at++) {
        saved.data[at] ^= 0x10;
        assert_refused(m->server, saved, ONREP_ERROR_FILE, "");
        saved.data[at] ^= 0x10;
    }
    append_to_file(&saved, "x", 1);
    assert_refused(m->server, saved, ONREP_ERROR_FILE, "follow its end");
    saved.size--;
    assert_still_loads(m, saved);
}

static void a_later_version_and_another_file_are_named(void **state) {
    file saved = saved_story(state);
    match *m = start_realm(state, NULL, plain);
    saved.data[strlen("onrep save\r\n")]++;
    assert_refused(m->server, saved, ONREP_ERROR_FILE, "later version");
    assert_refused(m->server, (file){(uint8_t *)"GIF89a", 6}, ONREP_ERROR_FILE, "no save");
    assert_refused(m->server, (file){(uint8_t *)"onrep play\r\n", 12}, ONREP_ERROR_FILE,
                   "a recording");
    free(saved.data);
}

static void a_forged_checksum_gets_nothing_impossible_in(void **state) {
    file saved = saved_story(state);
    onrep_file_info info = {.size = sizeof info};
    assert_ok(onrep_peek_file(saved.data, saved.size, &info, NULL));
    uint8_t *body = saved.data + info.schema_offset + info.schema_size + 8 + 4;
    uint8_t *check = saved.data + saved.size - 8;
    match *m = start_realm(state, NULL, plain);
    size_t refusals = 0;
    for (uint8_t *at = body; at < check; at++) {
        uint8_t change = (uint8_t)(1U << (at - body) % 8);
        *at ^= change;
        onr_store64(check, XXH3_64bits(body, (size_t)(check - body)));
        if (onrep_load(m->server, saved.data, saved.size, &keep) == ONREP_OK) {
            match_steps(m, 2);
            m = start_realm(state, NULL, plain);
        } else {
            assert_int_equal(onrep_get_world_stats(m->server)->actors, 0);
            refusals++;
        }
        *at ^= change;
    }
    assert_true(refusals > 20);
    free(saved.data);
}

static void the_wrong_level_and_too_many_actors_are_named(void **state) {
    file saved = saved_story(state);
    onrep_file_info info = {.size = sizeof info};
    assert_ok(onrep_peek_file(saved.data, saved.size, &info, NULL));
    assert_true(info.kind == ONREP_FILE_SAVE && info.tick_rate == 30 && info.tick >= STORY_TICKS);
    assert_string_equal(info.level, "keep");
    onrep_world *small = start_realm(state, NULL, (onrep_world_desc){.max_actors = 5})->server;
    assert_refused(small, saved, ONREP_ERROR_LIMIT, "max_actors of 5");
    assert_fails(small, onrep_load(small, saved.data, saved.size, NULL), ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(small)->message, "\"keep\"");
    free(saved.data);
}

static void only_a_new_server_loads(void **state) {
    file saved = saved_story(state);
    match *used[3];
    for (int i = 0; i < 3; i++) used[i] = start_realm(state, NULL, plain);
    match_step(used[0]);
    spawn_knight(used[1]->server, KNIGHT, 1, 0);
    assert_ok(onrep_load_level(used[2]->server, &keep));
    for (int i = 0; i < 3; i++) {
        assert_fails(used[i]->server, onrep_load(used[i]->server, saved.data, saved.size, &keep),
                     ONREP_ERROR_STATE);
    }
    match_listen(used[0]);
    onrep_world *client = match_join(used[0]);
    assert_fails(client, onrep_load(client, saved.data, saved.size, &keep), ONREP_ERROR_ROLE);
    assert_null(onrep_save(client, &(uint64_t){0}));
    assert_null(onrep_save(used[0]->server, NULL));
    free(saved.data);
}

static void each_allocation_may_fail(void **state) {
    file saved = saved_story(state);
    match *m = start_realm(state, NULL, plain);
    counting_allocator *counter = allocator_of(m->server);
    for (uint64_t nth = 1;; nth++) {
        counter->fail_at = counter->requests + nth;
        onrep_result result = onrep_load(m->server, saved.data, saved.size, &keep);
        if (result == ONREP_OK) break;
        assert_int_equal(result, ONREP_ERROR_MEMORY);
        assert_int_equal(onrep_get_world_stats(m->server)->actors, 0);
    }
    uint64_t size = 0;
    for (uint64_t nth = 1; size == 0; nth++) {
        counter->fail_at = counter->requests + nth;
        const void *again = onrep_save(m->server, &size);
        if (again) assert_memory_equal(again, saved.data, saved.size);
        if (!again) assert_last_error(m->server, ONREP_ERROR_MEMORY);
    }
    counter->fail_at = 0;
    free(saved.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_HOST(every_cut_and_every_changed_byte_is_refused),
                                       ON_HOST(a_later_version_and_another_file_are_named),
                                       ON_HOST(a_forged_checksum_gets_nothing_impossible_in),
                                       ON_HOST(the_wrong_level_and_too_many_actors_are_named),
                                       ON_HOST(only_a_new_server_loads),
                                       ON_HOST(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
