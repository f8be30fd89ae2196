/* UTF-8 is checked strictly, and another machine's words are made safe to show. */
#include "base/text.h"
#include "support/test.h"

static size_t valid_bytes(const char *text) {
    return onr_utf8_prefix(text, strlen(text));
}

static void characters_of_every_length_are_valid(void **state) {
    (void)state;
    assert_int_equal(valid_bytes("a\xC2\x80\xE0\xA0\x80\xF0\x90\x80\x80\xF4\x8F\xBF\xBF"), 14);
}

static void the_valid_start_ends_at_the_first_fault(void **state) {
    (void)state;
    assert_int_equal(valid_bytes("ab\x80"), 2);                 /* a stray continuation */
    assert_int_equal(valid_bytes("ab\xC1\xBF"), 2);             /* overlong */
    assert_int_equal(valid_bytes("ab\xE0\x9F\xBF"), 2);         /* overlong */
    assert_int_equal(valid_bytes("ab\xF0\x8F\xBF\xBF"), 2);     /* overlong */
    assert_int_equal(valid_bytes("ab\xED\xA0\x80"), 2);         /* a surrogate */
    assert_int_equal(valid_bytes("ab\xF4\x90\x80\x80"), 2);     /* past the last character */
    assert_int_equal(valid_bytes("ab\xF8\x88\x80\x80\x80"), 2); /* five bytes */
    assert_int_equal(valid_bytes("ab\xFF"), 2);
    assert_int_equal(valid_bytes("ab\xE2\x82"), 2); /* cut short */
    assert_int_equal(onr_utf8_prefix("ab\0cd", 5), 2);
}

static void a_printable_copy_hides_control_characters(void **state) {
    (void)state;
    static const char text[] = "a\x1B[2J\n\xC2\x9B\xFF\xC3\xA9";
    char copy[32];
    onr_copy_printable(copy, sizeof copy, text, sizeof text - 1);
    assert_string_equal(copy, "a?[2J???\xC3\xA9");
}

static void a_printable_copy_is_cut_between_characters(void **state) {
    (void)state;
    char copy[4];
    onr_copy_printable(copy, sizeof copy, "a\xE2\x82\xAC", 4);
    assert_string_equal(copy, "a");
    onr_copy_printable(copy, 1, "a", 1);
    assert_string_equal(copy, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(characters_of_every_length_are_valid),
        cmocka_unit_test(the_valid_start_ends_at_the_first_fault),
        cmocka_unit_test(a_printable_copy_hides_control_characters),
        cmocka_unit_test(a_printable_copy_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
