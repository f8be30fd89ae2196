/* mana server --metrics: the port that Prometheus scrapes. Without the flag, these do nothing. */
#ifndef MANA_METRICS_PORT_H
#define MANA_METRICS_PORT_H

#include "node.h"

/* All zero is closed. */
typedef struct metrics_port {
    struct metrics_server *server;
    struct metrics *metrics;
    double next_report_time;
} metrics_port;

/* Before the game opens, so that a port in use stops it before it has touched a file. */
status metrics_port_open(metrics_port *port, const options *opts);

/* Begins to watch the game, and prints where to scrape. */
status metrics_port_start(metrics_port *port, const game *g);

void metrics_port_note_event(metrics_port *port, const onrep_event *event);
void metrics_port_note_frame(metrics_port *port, double seconds);
void metrics_port_close(metrics_port *port);

#endif
