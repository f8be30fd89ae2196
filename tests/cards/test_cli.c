/* The command line, and the demo that it runs. */
#include "story.h"

#include "cards/cli.h"
#include "cards/demo.h"

#include <string.h>

typedef struct outcome {
    int status;
    char out[2048], err[2048];
} outcome;

static void read_back(FILE *file, char *text, size_t capacity) {
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    fclose(file);
}

static outcome run(char **words) {
    int count = 0;
    while (words[count]) count++;
    FILE *out = tmpfile(), *err = tmpfile();
    assert_true(out && err);
    outcome o = {.status = cli_run(count, words, out, err)};
    read_back(out, o.out, sizeof o.out);
    read_back(err, o.err, sizeof o.err);
    return o;
}
#define CARDS_WITH(...) run((char *[]){"cards", __VA_ARGS__, NULL})

static void assert_usage_error(outcome o) {
    assert_int_equal(o.status, STATUS_USAGE);
    assert_string_equal(o.out, "");
    assert_string_equal(o.err + strcspn(o.err, "\n"), "\n");
}

static void bad_flags_get_one_line(void **state) {
    (void)state;
    assert_usage_error(CARDS_WITH("deal"));
    assert_usage_error(CARDS_WITH("demo", "--games"));
    assert_usage_error(CARDS_WITH("demo", "--games", "0"));
    assert_usage_error(CARDS_WITH("demo", "--loss", "101"));
    assert_usage_error(CARDS_WITH("demo", "--loss", "100.5"));
    assert_usage_error(CARDS_WITH("demo", "--loss", "1.2.3"));
    assert_usage_error(CARDS_WITH("demo", "--loss", "."));
    assert_usage_error(CARDS_WITH("demo", "--loss", "nan"));
    assert_usage_error(CARDS_WITH("demo", "--seed", "18446744073709551616"));
    assert_usage_error(CARDS_WITH("demo", "--name", "ann"));
    assert_usage_error(CARDS_WITH("serve", "--two\nlines"));
    assert_usage_error(CARDS_WITH("join", "--name", "a b"));
    assert_usage_error(CARDS_WITH("join", "--address", "127.0.0.1:port"));
}

static void each_command_has_help(void **state) {
    (void)state;
    outcome demo = CARDS_WITH("demo", "--help"), serve = CARDS_WITH("serve", "--help");
    outcome join = CARDS_WITH("join", "--help");
    assert_true(!demo.status && strstr(demo.out, "--games"));
    assert_true(!serve.status && strstr(serve.out, "--tables"));
    assert_true(!join.status && strstr(join.out, "--token"));
}

static void server_that_never_answers_is_a_failure_with_a_reason(void **state) {
    (void)state;
    onrep_schema *schema = schema_create(NULL);
    onrep_world *silent = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema), NULL);
    onrep_udp *udp = onrep_udp_create(silent, NULL);
    assert_non_null(udp);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", (unsigned)onrep_udp_port(udp));

    outcome client_side = CARDS_WITH("join", "--address", address);
    assert_int_equal(client_side.status, STATUS_FAILED);
    assert_non_null(strstr(client_side.err, "disconnected: "));

    onrep_udp_destroy(udp);
    onrep_world_destroy(silent);
    onrep_schema_destroy(schema);
}

static void demo_prints_json_and_repeats_exactly(void **state) {
    (void)state;
    outcome first = CARDS_WITH("demo", "--games", "1", "--loss", "30", "--seed", "7", "--json");
    outcome again = CARDS_WITH("demo", "--games", "1", "--loss", "30", "--seed", "7", "--json");
    assert_int_equal(first.status, STATUS_OK);
    assert_non_null(strstr(first.out, "{\"games_finished\": 1, \"cards_leaked\": 0,"));
    assert_string_equal(first.out, again.out);
}

static void loss_may_be_a_fraction(void **state) {
    (void)state;
    outcome some = CARDS_WITH("demo", "--loss", "0.9"), none = CARDS_WITH("demo", "--loss", "0");
    assert_int_equal(some.status, STATUS_OK);
    assert_string_not_equal(some.out, none.out);
}

static void demo_exercises_everything_under_loss(void **state) {
    (void)state;
    for (uint32_t games = 1; games <= 4; games++) {
        demo_report r;
        onrep_error error;
        assert_true(demo_run(games, 0.3, games, &r, &error));
        assert_int_equal(r.server.games_finished, games);
        assert_int_equal(r.cards_leaked, 0);
        assert_true(r.server.rejoins >= games && r.server.level_changes >= ROUNDS - 1);
        assert_true(r.cards_inspected && r.chat_lines_heard && r.notes_written);
        assert_true(r.frames_spectated > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_flags_get_one_line),
        cmocka_unit_test(each_command_has_help),
        cmocka_unit_test(server_that_never_answers_is_a_failure_with_a_reason),
        cmocka_unit_test(demo_prints_json_and_repeats_exactly),
        cmocka_unit_test(loss_may_be_a_fraction),
        cmocka_unit_test(demo_exercises_everything_under_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
