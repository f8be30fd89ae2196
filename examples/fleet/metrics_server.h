/* Serves a text at /metrics by libwebsockets, on a thread of its own. The game hands it copies, and
 * shares no lock with it, so no scraper can make the game wait. */
#ifndef FLEET_METRICS_SERVER_H
#define FLEET_METRICS_SERVER_H

#include <onrep/onrep.h>

typedef struct metrics_server metrics_server;

/* Listens, or returns NULL. `address` is a host, NULL for loopback or "*" for every interface. Port
 * 0 takes any free one. Scrapers wait until there is a first text. */
metrics_server *metrics_server_open(const char *address, uint32_t port, onrep_error *error);

/* Does nothing with NULL. */
void metrics_server_close(metrics_server *server);

/* Where to scrape. */
const char *metrics_server_url(const metrics_server *server);

/* The last text stays if `text` is NULL, or if memory runs out. */
void metrics_server_publish(metrics_server *server, const char *text);

#endif
