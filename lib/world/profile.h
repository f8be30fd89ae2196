/* A world's traffic profile, running or stopped. */
#ifndef ONR_WORLD_PROFILE_H
#define ONR_WORLD_PROFILE_H

#include "world/world.h"

typedef struct onr_profile {
    onr_profiler profiler;
    onr_time start, end;
    onrep_profile summary; /* of what was last got, as are the rows */
    ONR_VECTOR(onrep_profile_row) rows;
    ONR_VECTOR(char) table;
} onr_profile;

/* Takes NULL. */
void onr_free_profile(onrep_world *world, onr_profile *profile);

/* onrep_get_profile, for an error that names `function`. */
const onrep_profile *onr_sum_profile(onrep_world *world, onrep_peer peer, const char *function);

#endif
