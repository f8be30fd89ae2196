/* The scenes that `--scene` names, and what the project asks of each. */
#ifndef BENCH_SCENES_H
#define BENCH_SCENES_H

#include "rules.h"

/* Each is an upper bound, and zero is none. */
typedef struct targets {
    double wire_bytes, up_bytes;
    double time_ratio, heap_ratio; /* to the baseline's */
    double release_ratio;          /* of the encrypted time to that of version 0.1.0 */
} targets;

typedef struct scene {
    plan what; /* less the seed */
    targets most;
    bool is_long; /* and so compared in one round */
} scene;

enum { SCENE_COUNT = 9 };
#define SCENE_NAMES "shooter, crowd, standing, rocks, rocks-late, coop, arena, royale or mmo"

scene scene_at(size_t index);

#endif
