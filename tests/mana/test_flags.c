/* The command line: what it accepts, and how it refuses. */
#include "process.h"

#include "node.h"

#define PARSE(...) parse((char *[]){"mana", __VA_ARGS__, NULL})

static options parse(char **argv) {
    int argc = 0;
    while (argv[argc]) argc++;
    options opts;
    assert_int_equal(options_parse(&opts, argc, argv), OPTIONS_RUN);
    return opts;
}

static void flags_are_read_as_people_type_them(void **state) {
    (void)state;
    options opts = PARSE("server", "--port=08000", "--kills", " 10 ", "--json", "--loss", "2.5%",
                         "--lag=100ms", "--password=--a=b", "--seed", "18446744073709551615");
    assert_int_equal(opts.port, 8000);
    assert_int_equal(opts.kills, 10);
    assert_true(opts.json);
    assert_near(opts.loss_percent, 2.5, 0);
    assert_near(opts.lag_ms, 100, 0);
    assert_string_equal(opts.password, "--a=b");
    assert_true(opts.seed == UINT64_MAX);
}

static void by_default_a_bot_finds_an_endless_server_on_loopback(void **state) {
    (void)state;
    options server = PARSE("server");
    assert_string_equal(server.bind, "127.0.0.1");
    assert_int_equal(server.port, 7777);
    assert_int_equal(server.kills, 0);
    assert_string_equal(PARSE("bot").connect, "127.0.0.1:7777");
    options demo = PARSE("demo");
    assert_true(demo.loss_percent > 0 && demo.lag_ms > 0);
}

static void lag_is_added_to_the_round_trip(void **state) {
    (void)state;
    options opts = PARSE("bot", "--lag", "100", "--jitter", "10", "--loss", "20");
    onrep_faults faults = node_faults(&opts);
    assert_near(faults.delay, 0.05, 1e-12);
    assert_near(faults.jitter, 0.01, 1e-12);
    assert_near(faults.loss, 0.2, 1e-12);
}

static void every_command_has_help(void **state) {
    const char *cases[][2] = {{"demo", "--loss"},
                              {"server", "--max-players"},
                              {"bot", "--connect"},
                              {"play", "--host"},
                              {"-h", "server"}};
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        process *p = START(state, cases[i][0], "--help");
        process_expect_exit(p, 0);
        assert_contains(p->out, cases[i][1]);
        assert_string_equal(p->err, "");
    }
}

static void a_bad_command_gets_one_line_and_status_2(void **state) {
    process_expect_error(process_start(state, (const char *const[]){NULL}), 2, "name a command");
    process_expect_error(START(state, "dance"), 2, "\"dance\"");
    process_expect_error(START(state, "help", "dance"), 2, "\"dance\"");
}

static void a_bad_server_flag_gets_one_line_and_status_2(void **state) {
    const char *cases[][2] = {
        {"--port=65536", "0 to 65535"},
        {"--port=", "--port"},
        {"--port", "needs a value"},
        {"--key=", "--key needs a value"},
        {"--port=80x", "\"80x\""},
        {"--seed=-1", "--seed"},
        {"--seed=18446744073709551616", "--seed"},
        {"--tick-rate=0", "1 to 1000"},
        {"--kills=1.5", "whole"},
        {"--loss=101", "0 to 100"},
        {"--loss=nan", "--loss"},
        {"--lag=-5", "--lag"},
        {"--json=yes", "no value"},
        {"--players=300", "--max-players"},
        {"--name=ann", "no flag \"--name\""},
        {"--\x1b[2J\n", "\\u001b[2J\\u000a"},
        {"7777", "\"7777\""},
    };
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        process_expect_error(START(state, "server", "--port=0", cases[i][0]), 2, cases[i][1]);
    }
}

static void a_bad_bot_flag_gets_one_line_and_status_2(void **state) {
    const char *cases[][2] = {
        {"--name=12345678901234567890123456789012", "31 bytes"},
        {"--count=0", "--count"},
        {"--pin=nonsense", "--pin"},
        {"--connect=127.0.0.1:port", "port"},
    };
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        process *p = START(state, "bot", "--connect", silent_address(state), cases[i][0]);
        process_expect_error(p, 2, cases[i][1]);
    }
    process *p = START(state, "bot", "--connect", silent_address(state), "--name", "--json");
    process_expect_error(p, 2, "--name needs a value");

    if (mana_is_for_windows()) return; /* its command line holds characters, not bytes */
    p = START(state, "bot", "--connect", silent_address(state), "--name=\xff");
    process_expect_error(p, 2, "UTF-8");
}

static void play_refuses_a_flag_that_its_mode_has_no_use_for(void **state) {
    const char *cases[][3] = {
        {"--host", "--side-by-side", "--side-by-side has no use with --host"},
        {"--json", "--screenshot=", "--screenshot needs a value"},
        {"--json", "--port=0", "--port has no use when playing alone"},
        {"--side-by-side", "--pin=key", "--pin has no use with --side-by-side"},
    };
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        process_expect_error(START(state, "play", cases[i][0], cases[i][1]), 2, cases[i][2]);
    }
    process *p = START(state, "play", "--connect", silent_address(state), "--kills=1");
    process_expect_error(p, 2, "--kills has no use with --connect");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROCESS_TEST(flags_are_read_as_people_type_them),
        PROCESS_TEST(by_default_a_bot_finds_an_endless_server_on_loopback),
        PROCESS_TEST(lag_is_added_to_the_round_trip),
        PROCESS_TEST(every_command_has_help),
        PROCESS_TEST(a_bad_command_gets_one_line_and_status_2),
        PROCESS_TEST(a_bad_server_flag_gets_one_line_and_status_2),
        PROCESS_TEST(a_bad_bot_flag_gets_one_line_and_status_2),
        PROCESS_TEST(play_refuses_a_flag_that_its_mode_has_no_use_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
