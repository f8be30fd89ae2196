/* A world: the layers below put together. */
#ifndef ONR_WORLD_WORLD_H
#define ONR_WORLD_WORLD_H

#include "session/client.h"
#include "session/session.h"

typedef struct onr_ticker {
    bool has_time, is_within_tick;
    double time_origin; /* the game's time at the world's zero */
    onr_time start;     /* when `count` was zero */
    uint64_t count;
} onr_ticker;

/* A transport that holds the world, and must let go when the world is destroyed. */
typedef struct onr_attachment {
    onr_node node;
    void (*detach)(struct onr_attachment *attachment); /* takes it off the world's list */
} onr_attachment;

struct onrep_world {
    onr_heap heap;
    onr_registry registry;
    onr_workspace work;
    onr_context context;
    bool is_sending; /* between the first datagram of a pass and the last */
    bool has_dispatched;
    onr_ticker ticker;
    onr_server *server; /* one of these two */
    onr_client *client;
    onr_list attachments;
    onr_motion motion;
    onrep_schema *schema; /* held */
    onrep_world_desc settings;
    onrep_error error;
    onrep_peer_stats peer_stats;
    struct onr_profile *profile; /* or NULL */
    char explanation[768];
    uint8_t key[ONREP_KEY_BYTES]; /* a server's secret one, or a client's pinned one */
    bool has_key;
};

static inline void onr_attach(onrep_world *world, onr_attachment *attachment,
                              void (*detach)(onr_attachment *attachment)) {
    attachment->detach = detach;
    onr_list_append(&world->attachments, &attachment->node);
}

#endif
