/* Messages, the names of codes, and descriptors from older and newer programs. */
#include "base/error.h"
#include "base/text.h"
#include "support/test.h"

typedef struct old_desc {
    uint32_t size, a;
} old_desc;

typedef struct new_desc {
    uint32_t size, a, b, c;
} new_desc;

static void an_older_descriptor_gets_defaults(void **state) {
    (void)state;
    new_desc copy = {1, 1, 1, 1};
    assert_ok(ONR_READ_DESC(new_desc, &copy, ONREP_DESC(old_desc, .a = 7), NULL));
    assert_memory_equal(&copy, ONREP_DESC(new_desc, .a = 7), sizeof copy);
    assert_ok(ONR_READ_DESC(new_desc, &copy, NULL, NULL));
    assert_memory_equal(&copy, ONREP_DESC(new_desc, .a = 0), sizeof copy);
}

static void a_newer_descriptor_is_refused_only_if_it_uses_its_tail(void **state) {
    (void)state;
    old_desc copy;
    onrep_error error;
    assert_ok(ONR_READ_DESC(old_desc, &copy, ONREP_DESC(new_desc, .a = 7), &error));
    assert_int_equal(copy.a, 7);
    assert_int_equal(ONR_READ_DESC(old_desc, &copy, ONREP_DESC(new_desc, .c = 1), &error),
                     ONREP_ERROR_ARGUMENT);
    assert_contains(error.message, "knows only 8");
}

static void a_forgotten_size_is_named(void **state) {
    (void)state;
    new_desc copy, forgotten = {.a = 7};
    onrep_error error;
    assert_int_equal(ONR_READ_DESC(new_desc, &copy, &forgotten, &error), ONREP_ERROR_ARGUMENT);
    assert_contains(error.message, "sizeof(new_desc)");
}

static void a_message_can_quote_the_last_and_stays_utf8_when_cut(void **state) {
    (void)state;
    onrep_error error;
    onr_fail(&error, ONREP_ERROR_BUSY, "inner");
    onr_fail(&error, ONREP_ERROR_LIMIT, "outer: %s", error.message);
    assert_string_equal(error.message, "outer: inner");
    assert_int_equal(error.code, ONREP_ERROR_LIMIT);

    onr_fail(&error, ONREP_ERROR_LIMIT, "%250s\xE2\x82\xAC", "");
    size_t length = strlen(error.message);
    assert_int_equal(onr_utf8_prefix(error.message, length), length);
}

static void every_code_and_reason_has_a_name_of_its_own(void **state) {
    (void)state;
    for (onrep_result a = 0; a <= ONREP_ERROR_FILE; a++) {
        for (onrep_result b = -1; b < a; b++)
            assert_string_not_equal(onrep_result_name(a), onrep_result_name(b));
    }
    for (uint32_t a = 0; a <= ONREP_REASON_UNREADY; a++) {
        assert_string_not_equal(onrep_reason_name(a), onrep_reason_name(UINT32_MAX));
        for (uint32_t b = 0; b < a; b++)
            assert_string_not_equal(onrep_reason_name(a), onrep_reason_name(b));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_descriptor_gets_defaults),
        cmocka_unit_test(a_newer_descriptor_is_refused_only_if_it_uses_its_tail),
        cmocka_unit_test(a_forgotten_size_is_named),
        cmocka_unit_test(a_message_can_quote_the_last_and_stays_utf8_when_cut),
        cmocka_unit_test(every_code_and_reason_has_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
