/* `make bench`: onrep and the baseline in turn, set against the targets. */
#ifndef BENCH_COMPARE_H
#define BENCH_COMPARE_H

#include "game.h"

enum { MAX_ROUNDS = 99 };

/* The baseline is beside `program`, the path of this one. `only` is one of wl_scenes, or NULL for
 * all of them and the link. Returns whether every check passed; a missed target is only marked. */
bool compare(const char *program, const wl_scene *only, uint64_t seed, int32_t rounds);

#endif
