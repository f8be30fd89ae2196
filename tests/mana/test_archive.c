/* --record, --save and replay, through the built program. */
#include <sys/stat.h>
#include <unistd.h>

#include "process.h"

static void write_text(const char *path, const char *text) {
    FILE *file = must_exist(fopen(path, "wb"));
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

static struct stat status_of(const char *path) {
    struct stat found;
    assert_int_equal(stat(path, &found), 0);
    return found;
}

static process *finished(process *p) {
    process_expect_exit(p, 0);
    return p;
}

static void a_replay_ends_as_the_match_did(void **state) {
    const char *path = scratch_path(state);
    process *server = START_SERVER(state, "--kills=1", "--json", "--record", path);
    finished(START(state, "bot", "--connect", server->address));
    finished(server);
    process *whole = finished(START(state, "replay", path, "--json"));
    assert_contains(whole->out, "\"score_orbs\": 5"); /* local, so a server has none */
    assert_memory_equal(whole->out, server->out, (size_t)(strrchr(whole->out, ',') - whole->out));

    assert_int_equal(truncate(path, status_of(path).st_size - 3), 0);
    process *cut = finished(START(state, "replay", "--json", path));
    assert_contains(cut->out, "\"name\": \"bot\", \"score\": 5");
}

static void a_match_carries_on_from_its_save(void **state) {
    const char *path = scratch_path(state);
    process *first = finished(START(state, "demo", "--kills=1", "--json", "--save", path));
    FILE *held = must_exist(fopen(path, "rb")); /* so that no new file gets its number */
    ino_t before = status_of(path).st_ino;
    process *second = START_SERVER(state, "--json", "--save", path);
    assert_true(status_of(path).st_ino != before && fclose(held) == 0);
    process_interrupt(second);
    assert_memory_equal(second->out, first->out, strcspn(first->out, "]"));
    assert_contains(second->out, "\"name\": \"cyd\"");

    process *third = START_SERVER(state, "--save", path);
    process *bot = START(state, "bot", "--connect", third->address, "--name=ann", "--json");
    process_await_output(third, "ann");
    process_interrupt(third);
    assert_null(strstr(strstr(finished(bot)->out, "ann") + 1, "ann"));
}

static void a_bad_file_is_named_and_left_alone(void **state) {
    const char *path = scratch_path(state);
    process_expect_error(START(state, "replay"), 2, "mana replay FILE");
    process_expect_error(START(state, "replay", path, "--json"), 1, "cannot open");
    write_text(path, "a shopping list");
    process_expect_error(START(state, "replay", path, "--json"), 1, "no save or recording");
    process_expect_error(START(state, "server", "--port=0", "--save", path), 1, "no save");
    process_expect_error(START(state, "demo", "--record", path), 1, "is no recording");
    assert_int_equal(status_of(path).st_size, strlen("a shopping list"));
    process_expect_error(START(state, "demo", "--save", "tests/none/save"), 1, "cannot save");
}

int main(void) {
    const struct CMUnitTest tests[] = {PROCESS_TEST(a_replay_ends_as_the_match_did),
                                       PROCESS_TEST(a_match_carries_on_from_its_save),
                                       PROCESS_TEST(a_bad_file_is_named_and_left_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
