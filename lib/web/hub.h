/* A server's connections from browsers, whatever their protocol: how many there may be, how long
 * they may last, and the datagrams that wait on each. Times are in seconds. */
#ifndef ONR_WEB_HUB_H
#define ONR_WEB_HUB_H

#include <uv.h>

#include "base/list.h"
#include "base/map.h"
#include "onrep/transport.h"
#include "web/queue.h"

typedef struct onr_channel onr_channel;

typedef struct onr_channel_kind {
    /* Sends what waits, as far as the connection takes it. Either may remove the channel. */
    void (*flush)(onr_channel *channel);
    void (*hang_up)(onr_channel *channel);
} onr_channel_kind;

/* One connection. It lies within its protocol's struct. */
struct onr_channel {
    const onr_channel_kind *kind;
    onr_node node;
    onrep_address address; /* its host, then a number that never repeats */
    double deadline;
    uint32_t taken; /* of the hub's incoming datagrams */
    onr_web_queue outgoing;
};

/* Set the members before `channels`, and leave the rest zero. */
typedef struct onr_hub {
    onr_heap *heap;
    const char *origins;
    uint32_t max_channels, max_host_channels;
    double timeout;

    onr_list channels;
    onr_map by_number, by_host; /* the latter holds counts */
    uint64_t last_number;
    onr_web_queue incoming; /* a page's goodbye outlasts its channel here */
    uint64_t work;          /* grows with whatever the connections get done */
    uint8_t secret[16];
} onr_hub;

static inline double onr_web_clock(void) {
    return (double)uv_hrtime() / 1e9;
}

/* Adds a zeroed channel. False if a limit is reached or memory runs out. */
bool onr_hub_add(onr_hub *hub, onr_channel *channel, const onr_channel_kind *kind,
                 const struct sockaddr *from);
void onr_hub_remove(onr_hub *hub, onr_channel *channel);

/* Keeps a datagram from a browser for the world, if there is room. */
void onr_hub_take(onr_hub *hub, onr_channel *channel, const void *data, size_t size);

/* Hands the world every datagram that is kept. */
void onr_hub_deliver(onr_hub *hub, onrep_transport *transport);

/* Sends the world's datagrams, and hangs up on each channel that it has stopped sending to. */
void onr_hub_send(onr_hub *hub, onrep_transport *transport);

/* On those of one kind or, with NULL, of every kind. */
void onr_hub_hang_up_all(onr_hub *hub, const onr_channel_kind *kind);

/* Once every channel has been removed. */
void onr_hub_release(onr_hub *hub);

#endif
