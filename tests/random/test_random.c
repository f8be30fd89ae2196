/* Plays seeded random matches on a bad network, and checks the guarantees against a plain model.
 *
 * ONREP_SEEDS says how many, ONREP_FIRST_SEED where to start, and ONREP_TRACE prints each action
 * and event. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <setjmp.h>

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trial.h"

enum { DEFAULT_SEEDS = 200 };

typedef struct series {
    const char *program;
    onrep_schema *schema;
    bool is_playing;
    trial trial;
    uint64_t memory[MEMORY_WORDS];
} series;

static uint64_t setting(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    if (!text || !*text) return fallback;
    char *end = NULL;
    uint64_t value = strtoull(text, &end, 10);
    if (*end) fail_msg("%s is \"%s\": make it a whole number", name, text);
    return value;
}

static void random_matches_keep_the_guarantees(void **state) {
    series *s = *state;
    s->schema = game_schema(on_event);
    assert_non_null(s->schema);
    uint64_t first = setting("ONREP_FIRST_SEED", 1);
    uint64_t count = setting("ONREP_SEEDS", DEFAULT_SEEDS);
    for (uint64_t seed = first; seed - first < count; seed++) {
        memset(&s->trial, 0, sizeof s->trial);
        s->trial.seed = seed;
        s->trial.memory = s->memory;
        s->trial.schema = s->schema;
        s->trial.is_traced = setting("ONREP_TRACE", 0) != 0;
        s->is_playing = true;
        play_trial(&s->trial);
        s->is_playing = false;
    }
}

/* cmocka runs this after a crash too. A failed match may have stopped within a callback, so its
 * worlds are left as they are. */
static int name_the_failed_seed(void **state) {
    series *s = *state;
    if (!s->is_playing) {
        onrep_schema_destroy(s->schema);
        return 0;
    }
    unsigned long long seed = s->trial.seed;
    print_error("Seed %llu fails. To repeat it:\n"
                "    ONREP_FIRST_SEED=%llu ONREP_SEEDS=1 ONREP_TRACE=1 %s\n",
                seed, seed, s->program);
    return 0;
}

int main(int argc, char **argv) {
    static series s;
    s.program = argc > 0 ? argv[0] : "test_random";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate_setup_teardown(random_matches_keep_the_guarantees, NULL,
                                                 name_the_failed_seed, &s),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
