/* The order in which the actors of one class are stepped. It goes by their handles, which a client
 * shares with its server, whatever the order in which it came to know them. */
#ifndef ONR_MOTION_ORDER_H
#define ONR_MOTION_ORDER_H

#include "actors/registry.h"

typedef struct onr_ordered {
    onrep_actor handle; /* 0 once its actor is found to be gone */
    uint64_t serial;    /* on a client, a handle can come back as another actor */
} onr_ordered;

/* All zeros is an empty one. */
typedef struct onr_step_order {
    ONR_VECTOR(onr_ordered) actors;
    uint32_t next;
    uint64_t next_serial; /* the actors from this one on are not yet among them */
    bool is_untidy;
} onr_step_order;

void onr_begin_order(onr_registry *registry, onr_step_order *order, uint32_t class_id);

/* The next living actor, or NULL. Those that were spawned since the beginning come last. Short of
 * memory, a new one waits for a later tick. */
onr_actor *onr_next_in_order(onr_registry *registry, onr_step_order *order, uint32_t class_id);

#endif
