/* What all of a world's connections share: scratch memory, the time and the limits. */
#ifndef ONR_CONNECTION_WORKSPACE_H
#define ONR_CONNECTION_WORKSPACE_H

#include "actors/registry.h"
#include "base/jobs.h"
#include "base/time.h"
#include "connection/tally.h"
#include "patch/translator.h"
#include "wire/wire.h"

/* What the other end is told when a connection ends for one of these causes. */
#define ONR_NO_MEMORY_TEXT "memory ran out for this connection"
#define ONR_MALFORMED_FORMAT "a message of kind %d is malformed or out of place"

/* How a world that is being recorded hears of changes. All zeros while it is not. */
typedef struct onr_tap {
    /* On a server: a tick is captured, and the actors that it ended still have their observers. */
    void (*committed)(void *context);
    /* On a client: an actor that it holds has just taken the server's word. */
    void (*updated)(void *context, const onr_actor *actor);
    void *context;
} onr_tap;

typedef struct onr_workspace {
    onr_heap *heap;
    onr_registry *registry;
    onr_jobs jobs;
    onr_time now;
    uint32_t tick_rate;
    uint32_t max_queued_bytes;
    uint32_t max_state_bytes; /* no struct of the schema takes more, encoded */
    onr_writer message;
    onr_writer payload;     /* has room for a whole one, so that writing it cannot fail */
    uint32_t *lanes;        /* for any struct's inline lanes */
    uint32_t *blob_lanes;   /* for any blob's */
    onr_profiler *profiler; /* NULL unless a traffic profile runs */
    uint32_t lane_room, blob_lane_room;
    onr_translator *translator; /* NULL unless this is a client whose server's schema differs */
    onr_tap tap;
} onr_workspace;

/* Set the first two members. Close it even if this fails for want of memory. */
bool onr_workspace_open(onr_workspace *work);
void onr_workspace_close(onr_workspace *work);

/* Takes over the translator, and makes room for its other schema. False when memory runs out. */
bool onr_workspace_translate(onr_workspace *work, onr_translator *translator);

/* NULL without a translator, or if the server lacks the class. */
static inline const onr_class_pair *onr_servers_class(const onr_workspace *work,
                                                      const onr_class *type) {
    return work->translator ? onr_pair_of_class(&work->translator->schemas, type) : NULL;
}

/* No message is longer that an honest server sends. */
uint32_t onr_max_message_bytes(const onr_workspace *work);

/* Nor is any call whose arguments use no more bytes than these. */
uint32_t onr_max_call_bytes(const onr_workspace *work, uint32_t max_rpc_bytes);

onr_writer *onr_begin_message(onr_workspace *work, onr_kind kind);

#endif
