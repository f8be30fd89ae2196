/* Names stay text, and what the program prints is what it measured. */
#include "arena.h"

#include "punctuality.h"
#include "report.h"

static FILE *scratch(void) {
    return must_exist(tmpfile());
}

static void assert_holds(FILE *file, const char *expected) {
    char text[512] = {0};
    rewind(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_string_equal(text, expected);
}

static void assert_prints(void (*print)(FILE *, const char *), const char *text,
                          const char *expected) {
    FILE *file = scratch();
    print(file, text);
    assert_holds(file, expected);
}

static void json_escapes_quotes_backslashes_and_controls(void **state) {
    (void)state;
    assert_prints(text_print_json, "a\"b\\c\n\x7f", "\"a\\\"b\\\\c\\u000a\\u007f\"");
    assert_prints(text_print_json, "Zo\xc3\xab \xf0\x9f\x97\xa1",
                  "\"Zo\xc3\xab \xf0\x9f\x97\xa1\"");
    assert_prints(text_print_json, "", "\"\"");
}

static void a_terminal_gets_no_control_sequence(void **state) {
    (void)state;
    const char reversing[] = {'\xe2', '\x80', '\xae', 0};
    assert_prints(text_print, "\x1b[2J\r%s", "\\u001b[2J\\u000d%s");
    assert_prints(text_print, "\xc2\x9bJ", "\\u009bJ");
    assert_prints(text_print, reversing, "\\u202e");
    assert_prints(text_print, "\x9bJ\xe2\x82", "\\ufffdJ\\ufffd\\ufffd");
}

static void a_name_is_utf8_of_up_to_31_bytes(void **state) {
    (void)state;
    assert_true(text_is_name(""));
    assert_true(text_is_name("123456789012345678901234567\xf4\x8f\xbf\xbf"));
    assert_false(text_is_name("12345678901234567890123456789012"));
    const char *broken[] = {"\x80",         "\xc3", "\xc0\xaf",        "\xe0\x80\xaf",
                            "\xed\xa0\x80", "\xff", "\xf4\x90\x80\x80"};
    for (size_t i = 0; i < ONREP_COUNT(broken); i++) assert_false(text_is_name(broken[i]));
}

static void a_numbered_name_is_cut_between_characters(void **state) {
    (void)state;
    char name[NAME_SIZE];
    text_number_name(name, "bot", 7);
    assert_string_equal(name, "bot-7");
    text_number_name(name, "1234567890123456789012345\xe2\x82\xac\xe2\x82\xac", 200);
    assert_string_equal(name, "1234567890123456789012345-200");
}

static void the_report_sorts_and_escapes_the_names_that_arrived(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    seat *zed = arena_join(a, "zed");
    arena_join(a, "\x1b\"\xc3\xa9");
    stage_kill(a, stage_enemy(a), seat_character(arena_join(a, "zed")));
    arena_run(a, 0.5);

    FILE *file = scratch();
    report_print_json(file, zed->game.world);
    assert_holds(file, "{\"players\": ["
                       "{\"name\": \"\\u001b\\\"\xc3\xa9\", \"score\": 0, \"life\": 1000}, "
                       "{\"name\": \"zed\", \"score\": 0, \"life\": 1000}, "
                       "{\"name\": \"zed\", \"score\": 5, \"life\": 1000}], "
                       "\"life_mana_left\": 500, \"score_orbs\": 5}\n");
    file = scratch();
    report_print(file, a->server.game.world);
    assert_holds(file, "score  life  player\n"
                       "    0  1000  \\u001b\"\xc3\xa9\n"
                       "    0  1000  zed\n"
                       "    5  1000  zed\n"
                       "life mana left: 500, life drained: 0\n");
}

static void a_view_that_is_behind_does_not_agree(void **state) {
    arena *a = arena_open(state, (arena_desc){0});
    seat *ann = arena_join(a, "ann");
    onrep_world *server = a->server.game.world;
    onrep_actor mana = stage_resting_mana(a);
    assert_null(report_difference(server, ann->game.world));
    life_mana_take(server, mana, 1);
    assert_string_equal(report_difference(server, ann->game.world), "the life in a mana");
    character_hurt(server, seat_character(ann), 1);
    assert_string_equal(report_difference(server, ann->game.world), "a player's life");
}

static void late_and_skipped_ticks_are_not_on_time(void **state) {
    (void)state;
    punctuality p = {0};
    punctuality_record(&p, 5.0, 5.01, 0.1);
    punctuality_record(&p, 5.1, 5.13, 0.1);
    punctuality_record(&p, 5.4, 5.40, 0.1);
    assert_int_equal(p.ticks, 5);
    assert_int_equal(p.on_time, 2);
    assert_near(p.worst_delay, 0.2, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(json_escapes_quotes_backslashes_and_controls),
        ARENA_TEST(a_terminal_gets_no_control_sequence),
        ARENA_TEST(a_name_is_utf8_of_up_to_31_bytes),
        ARENA_TEST(a_numbered_name_is_cut_between_characters),
        ARENA_TEST(the_report_sorts_and_escapes_the_names_that_arrived),
        ARENA_TEST(a_view_that_is_behind_does_not_agree),
        ARENA_TEST(late_and_skipped_ticks_are_not_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
