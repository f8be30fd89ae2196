/* A world: the layers below put together. */
#ifndef ONR_WORLD_WORLD_H
#define ONR_WORLD_WORLD_H

#include "onrep/settings.h"
#include "session/client.h"
#include "session/session.h"

typedef struct onr_ticker {
    bool has_time, is_within_tick;
    double time_origin; /* the game's time at the world's zero */
    onr_time start;     /* when `count` was zero */
    uint64_t count;
} onr_ticker;

/* How one transport's clock relates to the world's. All zeros has not been told a time. */
typedef struct onr_transport_clock {
    bool has_time;
    double time;                   /* that it was last told */
    double own_start, world_start; /* one moment on the two clocks */
    onr_time world_now;            /* as it last found or left the world's clock... */
    double world_moved_at;         /* ...and its own time when it first did */
} onr_transport_clock;

struct onrep_transport {
    onr_node node;      /* among the world's `transports`, unless it is the default one */
    onrep_world *world; /* NULL unless it is attached */
    uint32_t number;    /* in the routes of its peers; 0 for the default one */
    onr_transport_clock clock;
    bool is_sending;          /* between the first datagram of a round of its links and the last */
    onrep_peer next_peer;     /* whose link is next in that round */
    struct onr_outbox *queue; /* its datagrams that came out while another sent; or NULL */
    void (*world_destroyed)(onrep_transport *transport); /* optional; runs after it is detached */
};

/* What the getters of settings last returned. */
typedef struct onr_readback {
    onrep_actor_settings actor;
    ONR_VECTOR(uint32_t) fields;
    onrep_peer_settings peer;
    onrep_actor viewpoints[ONREP_MAX_VIEWPOINTS];
} onr_readback;

struct onrep_world {
    onr_heap heap;
    onr_registry registry;
    onr_workspace work;
    onr_context context;
    bool has_dispatched;
    onr_ticker ticker;
    onr_server *server; /* one of these two */
    onr_client *client;
    onrep_transport default_transport;
    onr_list transports; /* the others, oldest first */
    uint32_t last_transport_number;
    onr_motion motion;
    onrep_schema *schema; /* held */
    onrep_world_desc settings;
    onrep_error error;
    onrep_peer_stats peer_stats;
    onr_readback readback;
    struct onr_profile *profile;   /* or NULL */
    struct onr_playback *playback; /* or NULL */
    onr_list recorders;
    uint32_t last_recording;
    char explanation[768];
    uint8_t key[ONREP_KEY_BYTES]; /* a server's secret one, or a client's pinned one */
    bool has_key;
};

#endif
