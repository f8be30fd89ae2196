/* Tells Agones how a server stands, through the REST port of the SDK beside it, by libcurl.
 *
 * A thread of its own makes the calls, and repeats those that fail, so the game never waits for the
 * SDK. It says on standard error when they begin to fail, and when they work again. */
#ifndef FLEET_AGONES_H
#define FLEET_AGONES_H

#include <stdbool.h>

#include <onrep/onrep.h>

typedef struct agones agones;

typedef struct agones_settings {
    uint32_t port;             /* the SDK's, on loopback */
    const uint8_t *server_key; /* public; a matchmaker finds it in the annotation "public-key" */
    /* A matchmaker adds to the count for each ticket. The true count goes out this often even if it
     * has not changed, which frees the places of those who never came. */
    double recount_seconds;
} agones_settings;

/* Returns the port in AGONES_SDK_HTTP_PORT, or the SDK's usual one without that, or else 0. */
uint32_t agones_find_port(onrep_error *error);

/* Call it once the server listens. Returns NULL if there is no memory or no thread for it. */
agones *agones_open(const agones_settings *settings);

/* After each frame. The first call makes the server ready, and it is healthy only while they keep
 * coming, so a game that hangs is replaced. The numbers go to the counter "players". */
void agones_note_frame(agones *a, uint32_t players, uint32_t capacity);

/* Asks for shutdown, for three seconds at most, if the server `has_ended_well`. Otherwise Agones
 * sees it exit, and marks it unhealthy. Does nothing with NULL. */
void agones_close(agones *a, bool has_ended_well);

#endif
