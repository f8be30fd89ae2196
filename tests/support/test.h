/* cmocka, after the headers that it needs, and the assertions that it lacks. */
#ifndef ONREP_TESTS_SUPPORT_TEST_H
#define ONREP_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "onrep/onrep.h"

#define assert_ok(call) assert_int_equal(call, ONREP_OK)

/* `low` and `high` are included. */
#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), __FILE__, __LINE__)

#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* The world's newest failure has this code, and a message. */
#define assert_last_error(world, code) check_last_error(world, code, __FILE__, __LINE__)

/* The call returns this code, and leaves it in the world with a message. */
#define assert_fails(world, call, code)                                                            \
    do {                                                                                           \
        assert_int_equal(call, code);                                                              \
        assert_last_error(world, code);                                                            \
    } while (0)

void check_between(double value, double low, double high, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_last_error(const onrep_world *world, onrep_result code, const char *file, int line);

/* Returns `pointer`, and fails the test if it is NULL. */
void *must_exist(void *pointer);

#endif
