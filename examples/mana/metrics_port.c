/* Joins a server to the metrics of examples/fleet, where libwebsockets was there to build with. */
#include "metrics_port.h"

#ifdef MANA_HAS_METRICS

#include "fleet/metrics.h"
#include "fleet/metrics_server.h"

static const double REPORT_SECONDS = 0.25;

status metrics_port_open(metrics_port *port, const options *opts) {
    if (opts->metrics_port == NO_PORT) return STATUS_OK;
    onrep_error error;
    port->server = metrics_server_open(opts->metrics_bind, (uint32_t)opts->metrics_port, &error);
    if (port->server) return STATUS_OK;
    complain("--metrics: %s", error.message);
    return error.code == ONREP_ERROR_ADDRESS ? STATUS_USAGE : STATUS_FAILED;
}

status metrics_port_start(metrics_port *port, const game *g) {
    if (!port->server) return STATUS_OK;
    port->metrics = metrics_create(g->world, "mana");
    if (!port->metrics) {
        complain("out of memory");
        return STATUS_FAILED;
    }
    fprintf(stderr, "metrics at %s\n", metrics_server_url(port->server));
    return STATUS_OK;
}

void metrics_port_note_event(metrics_port *port, const onrep_event *event) {
    if (port->metrics) metrics_note_event(port->metrics, event);
}

void metrics_port_note_frame(metrics_port *port, double seconds) {
    if (!port->metrics) return;
    metrics_note_frame(port->metrics, seconds);
    if (node_clock() < port->next_report_time) return;
    port->next_report_time = node_clock() + REPORT_SECONDS;
    metrics_server_publish(port->server, metrics_report(port->metrics));
}

void metrics_port_close(metrics_port *port) {
    metrics_server_close(port->server);
    metrics_destroy(port->metrics);
}

#else

status metrics_port_open(metrics_port *port, const options *opts) {
    (void)port;
    if (opts->metrics_port == NO_PORT) return STATUS_OK;
    complain("--metrics needs libwebsockets: make fleet installs it, and builds with it");
    return STATUS_FAILED;
}

status metrics_port_start(metrics_port *port, const game *g) {
    (void)port, (void)g;
    return STATUS_OK;
}

void metrics_port_note_event(metrics_port *port, const onrep_event *event) {
    (void)port, (void)event;
}

void metrics_port_note_frame(metrics_port *port, double seconds) {
    (void)port, (void)seconds;
}

void metrics_port_close(metrics_port *port) {
    (void)port;
}

#endif
