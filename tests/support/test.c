/* The assertions that cmocka lacks. */
#include "support/test.h"

void check_between(double value, double low, double high, const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%.9g is not between %.9g and %.9g\n", value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

void check_last_error(const onrep_world *world, onrep_result code, const char *file, int line) {
    const onrep_error *error = onrep_last_error(world);
    if (error->code == code && error->message[0]) return;
    print_error("expected \"%s\", but the last error is \"%s\": %s\n", onrep_result_name(code),
                onrep_result_name(error->code), error->message);
    _fail(file, line);
}

void *must_exist(void *pointer) {
    if (pointer) return pointer;
    fail_msg("%s", "a pointer is NULL");
    abort(); /* Not reached, but cmocka does not say so to the analysers. */
}
