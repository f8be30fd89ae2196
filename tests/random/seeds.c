/* Reads the settings, plays the seeds, and names the one that fails. */
#include "seeds.h"

#include <stdarg.h>
#include <stddef.h>

#include <setjmp.h>

#include <cmocka.h>
#include <stdlib.h>

typedef struct series {
    seeded_test test;
    uint64_t seed;
    bool is_playing;
} series;

static uint64_t setting(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    if (!text || !*text) return fallback;
    char *end = NULL;
    uint64_t value = strtoull(text, &end, 10);
    if (*end) fail_msg("%s is \"%s\": make it a whole number", name, text);
    return value;
}

static void play_series(void **state) {
    series *s = *state;
    uint64_t first = setting("ONREP_FIRST_SEED", 1);
    uint64_t count = setting("ONREP_SEEDS", s->test.default_seeds);
    bool is_traced = setting("ONREP_TRACE", 0) != 0;
    s->is_playing = true;
    for (s->seed = first; s->seed - first < count; s->seed++) s->test.play(s->seed, is_traced);
    s->is_playing = false;
}

/* cmocka runs this after a crash too. A failed match may have stopped within a callback, so its
 * worlds are left as they are. */
static int name_the_failed_seed(void **state) {
    const series *s = *state;
    unsigned long long seed = s->seed;
    if (!s->is_playing) return 0;
    print_error("Seed %llu fails. To repeat it:\n"
                "    ONREP_FIRST_SEED=%llu ONREP_SEEDS=1 ONREP_TRACE=1 %s\n",
                seed, seed, s->test.program);
    return 0;
}

int run_seeds(seeded_test test) {
    series s = {.test = test};
    const struct CMUnitTest tests[] = {{test.name, play_series, NULL, name_the_failed_seed, &s}};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
