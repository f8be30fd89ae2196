/* Lists a world's living actors, oldest first, by merging the lists of its classes. */
#ifndef ONR_SAVE_AGES_H
#define ONR_SAVE_AGES_H

#include "actors/registry.h"

typedef struct onr_age_walk {
    onr_registry *registry;
    ONR_VECTOR(onr_actor *) heads; /* each class's next, as a binary heap */
} onr_age_walk;

/* End it even if this fails for want of memory. No actor may spawn or be freed in between. */
bool onr_begin_age_walk(onr_age_walk *walk, onr_registry *registry);
void onr_end_age_walk(onr_age_walk *walk);

/* NULL after the youngest. */
onr_actor *onr_next_by_age(onr_age_walk *walk);

#endif
