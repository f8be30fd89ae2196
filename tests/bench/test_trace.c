/* Reading recordings as editors and spreadsheets leave them, and refusing bad ones clearly. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "trace.h"

#define HEADER "tick,actor,x,y,z,yaw"

static onrep_result read_text(trace *out, const char *text, onrep_error *error) {
    FILE *file = tmpfile();
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fseek(file, 0, SEEK_SET), 0);
    onrep_result result = trace_read(out, file, error);
    fclose(file);
    return result;
}

static void line_ends_spaces_case_and_a_byte_order_mark_change_nothing(void **state) {
    (void)state;
    static const char *const texts[] = {
        HEADER "\n3,0,1,2,3,4\n5,7,-6,90,0,1023\n",
        HEADER "\r\n3,0,1,2,3,4\r\n5,7,-6,90,0,1023\r\n\r\n",
        "\xEF\xBB\xBF" HEADER "\n3,0,1,2,3,4\n5, 7 ,-6,90,0,1023",
        "Tick, ACTOR,\tX , y, Z, Yaw \n3, 0, 1, 2, 3, 4\n5, 7, -6, 90, 0, 1023\n",
    };
    static const trace_row rows[] = {{3, 0, {1, 2, 3}, 4}, {5, 7, {-6, 90, 0}, 1023}};
    for (size_t i = 0; i < ONREP_COUNT(texts); i++) {
        trace recording;
        assert_int_equal(read_text(&recording, texts[i], NULL), ONREP_OK);
        assert_int_equal(recording.row_count, 2);
        assert_memory_equal(recording.rows, rows, sizeof rows);
        assert_int_equal(recording.tick_count, 3);
        assert_int_equal(recording.actor_count, 8);
        assert_true(recording.least_cm == -6 && recording.most_cm == 90);
        trace_free(&recording);
    }
}

static void a_bad_file_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "line 1: expected the header"},
        {"0,0,1,2,3,4\n", "line 1: expected the header"},
        {"tick, actor, x, y, z\n", "line 1: expected the header"},
        {"tick, actor, x, z, y, yaw\n", "line 1: expected the header"},
        {HEADER ", pitch\n", "line 1: expected the header"},
        {HEADER "\n", "no rows"},
        {HEADER "\n0,0,1,2,3\n", "line 2: expected six integers"},
        {HEADER "\n0,0,1,2,3,4,5\n", "line 2: expected six integers"},
        {HEADER "\n0,0,1.5,2,3,4\n", "line 2: expected six integers"},
        {HEADER "\n0,0,,2,3,4\n", "line 2: expected six integers"},
        {HEADER "\n0,0,1,2,3,1024\n", "line 2: yaw must be from 0 to 1023"},
        {HEADER "\n0,-1,1,2,3,4\n", "line 2: actor must be"},
        {HEADER "\n0,0,99999999999999999999,2,3,4\n", "line 2: x must be"},
        {HEADER "\n1,0,1,2,3,4\n0,1,1,2,3,4\n", "line 3: rows must be sorted"},
        {HEADER "\n0,0,1,2,3,4\n\n0,0,1,2,3,4\n", "line 4: rows must be sorted"},
    };
    for (size_t i = 0; i < ONREP_COUNT(cases); i++) {
        trace recording;
        onrep_error error;
        assert_int_equal(read_text(&recording, cases[i][0], &error), ONREP_ERROR_VALUE);
        assert_non_null(strstr(error.message, cases[i][1]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_spaces_case_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(a_bad_file_is_refused_with_its_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
