/* What a world shares with its sessions, or with its connection to a server. */
#ifndef ONR_SESSION_CONTEXT_H
#define ONR_SESSION_CONTEXT_H

#include "motion/state.h"
#include "onrep/onrep.h"

/* A call that a callback is judging, and which is not the event that was last polled. */
typedef struct onr_verdict {
    const onrep_event *event;
    uint32_t callback_depth; /* of that callback */
    bool is_refused;         /* by onrep_refuse_call */
} onr_verdict;

typedef struct onr_context {
    onrep_world *world; /* only to be passed to the game's callbacks */
    onr_heap *heap;
    onr_registry *registry;
    onr_workspace *work;
    onr_motion *motion;
    const onrep_world_desc *settings;
    onr_endpoint *endpoint;  /* NULL until the world first needs one */
    uint32_t status;         /* an onrep_status */
    uint32_t callback_depth; /* how many of the game's callbacks are running */
    onr_verdict *verdict;    /* the innermost, or NULL */
    char password[ONREP_MAX_TEXT_BYTES + 1];
} onr_context;

#endif
