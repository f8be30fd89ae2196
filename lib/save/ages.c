/* A binary heap of the oldest actor of each class that has not been listed yet. */
#include "save/ages.h"

static void sink_head(onr_age_walk *walk, size_t at) {
    onr_actor **heads = walk->heads.items;
    for (size_t child; (child = 2 * at + 1) < walk->heads.count; at = child) {
        if (child + 1 < walk->heads.count && heads[child + 1]->serial < heads[child]->serial)
            child++;
        if (heads[at]->serial < heads[child]->serial) return;
        onr_actor *younger = heads[at];
        heads[at] = heads[child];
        heads[child] = younger;
    }
}

bool onr_begin_age_walk(onr_age_walk *walk, onr_registry *registry) {
    *walk = (onr_age_walk){.registry = registry};
    for (uint32_t id = 0; id < registry->schema->class_count; id++) {
        onr_actor *oldest = onr_next_of_class(registry, &registry->schema->classes[id], NULL);
        if (oldest && !ONR_PUSH(registry->heap, &walk->heads, oldest)) return false;
    }
    for (size_t at = walk->heads.count / 2; at-- > 0;) sink_head(walk, at);
    return true;
}

void onr_end_age_walk(onr_age_walk *walk) {
    ONR_RELEASE(walk->registry->heap, &walk->heads);
}

onr_actor *onr_next_by_age(onr_age_walk *walk) {
    if (walk->heads.count == 0) return NULL;
    onr_actor *oldest = walk->heads.items[0];
    onr_actor *next = onr_next_of_class(walk->registry, oldest->type, oldest);
    walk->heads.items[0] = next ? next : walk->heads.items[--walk->heads.count];
    sink_head(walk, 0);
    return oldest;
}
