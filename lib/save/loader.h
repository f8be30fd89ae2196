/* Fills an empty server from a save. */
#ifndef ONR_SAVE_LOADER_H
#define ONR_SAVE_LOADER_H

#include "actors/level.h"
#include "save/absent.h"
#include "send/state.h"

typedef struct onr_load_request {
    onr_sender *sender;
    onr_absent *absent;
    const void *bytes;
    uint64_t size;
    onr_level *level; /* or NULL; it becomes the registry's unless the load fails */
} onr_load_request;

/* A failure leaves the server as it was. */
onrep_result onr_load_save(const onr_load_request *request, onrep_error *error);

#endif
