/* Runs the onrep-inspect that ONREP_INSPECT in the environment names, on the fixtures. */
#include <stdio.h>

#include "support/files.h"

#define SAVE "tests/replay/fixtures/story-1.save"
#define RECORDING "tests/replay/fixtures/story-1.recording"

static char output[1 << 16];
static char scratch[1024];

/* Returns whether it succeeded. Both of its streams end up in `output`. */
static bool inspect(const char *path, const char *options) {
    char command[4096];
    snprintf(command, sizeof command, "%s %s %s 2>&1",
             (const char *)must_exist(getenv("ONREP_INSPECT")), path, options);
    FILE *stream = must_exist(popen(command, "r")); /* NOLINT(cert-env33-c): the test's own words */
    output[fread(output, 1, sizeof output - 1, stream)] = 0;
    return pclose(stream) == 0;
}

static bool inspect_bytes(file bytes, const char *options) {
    FILE *stream = must_exist(fopen(scratch, "wb"));
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, stream), bytes.size);
    assert_int_equal(fclose(stream), 0);
    bool has_succeeded = inspect(scratch, options);
    assert_int_equal(remove(scratch), 0);
    return has_succeeded;
}

static void it_sums_up_both_kinds(void **state) {
    (void)state;
    assert_true(inspect(RECORDING, ""));
    assert_contains(output, "ticks    1 to 40: 1.3 s at 30 a second, with 3 keyframes");
    assert_contains(output, "marker   20 \"halfway\"");
    assert_contains(output, "\"spark\", 2 actors");
    assert_contains(output, "%    \"position\" ONREP_VEC3");
    assert_true(inspect(SAVE, ""));
    assert_contains(output, "level    \"keep\"");
    assert_contains(output, "actors   7, with 2 of 4 placed ones");
    assert_true(inspect(SAVE, "--schema"));
    assert_contains(output, "\"ONREP_COND_NEVER\"");
}

static void it_prints_the_state_at_a_tick(void **state) {
    (void)state;
    assert_true(inspect(RECORDING, "--tick 21"));
    assert_contains(output, "{\"tick\": 21, \"level\": \"keep\", \"actors\": [\n");
    assert_contains(output, "\"position\": [3, -1.5, 0]");
    assert_contains(output, "\"life\": 21,");
    assert_contains(output, "\"motto\": \"ours\"");
    assert_true(inspect(SAVE, "--json"));
    assert_contains(output, "\"life\": 40, \"plan\": 41,");
    assert_contains(output, "\"key\": 10, \"fields\": {\"life\": 3}}");
    assert_false(inspect(RECORDING, "--tick=41"));
    assert_contains(output, "it has the ticks 1 to 40");
}

static void it_names_what_is_wrong(void **state) {
    (void)state;
    assert_false(inspect("Makefile", ""));
    assert_contains(output, "no save or recording");
    assert_false(inspect("tests/none", ""));
    assert_contains(output, "tests/none: ");
    assert_false(inspect("--", "--json"));
    assert_contains(output, "onrep-inspect: --json: ");
    assert_false(inspect(SAVE, "--tick soon"));
    assert_contains(output, "usage:");
    file recording = read_whole_file(RECORDING), saved = read_whole_file(SAVE);
    recording.size -= 2;
    assert_true(inspect_bytes(recording, ""));
    assert_contains(output, "cut short");
    recording.data[recording.size - 200] ^= 1;
    assert_false(inspect_bytes(recording, ""));
    assert_contains(output, "damaged");
    saved.data[saved.size - 20] ^= 1;
    assert_false(inspect_bytes(saved, "--json"));
    assert_true(strstr(output, "checksum") && !strchr(output, '{'));
    free(recording.data);
    free(saved.data);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_sums_up_both_kinds),
                                       cmocka_unit_test(it_prints_the_state_at_a_tick),
                                       cmocka_unit_test(it_names_what_is_wrong)};
    snprintf(scratch, sizeof scratch, "%s.scratch", argc > 0 ? argv[0] : "test_inspect");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
