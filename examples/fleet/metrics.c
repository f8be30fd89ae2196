/* Gathers a world's figures. No series is a peer's own, so their number stays the same as players
 * come and go, and each is there from the start, so that Prometheus sees its first rise. */
#include "metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exposition.h"

/* The reasons that can end a connection, and the kinds of a profile's rows that have a class. */
enum { REASONS = ONREP_REASON_MEMORY + 1, KINDS = ONREP_PROFILE_RPC + 1 };

static const double TICK_BOUNDS[HISTOGRAM_BOUNDS] = {0.00025, 0.0005, 0.001, 0.002, 0.004,
                                                     0.008,   0.016,  0.033, 0.1,   0.5};
static const double ROUND_TRIP_BOUNDS[HISTOGRAM_BOUNDS] = {0.01, 0.025, 0.05, 0.075, 0.1,
                                                           0.15, 0.2,   0.3,  0.5,   1};
static const double LOSS_BOUNDS[HISTOGRAM_BOUNDS] = {0.001, 0.005, 0.01, 0.02, 0.05,
                                                     0.1,   0.15,  0.2,  0.3,  0.5};

struct metrics {
    onrep_world *world;
    char name[256];
    uint64_t joins, refusals[REASONS], departures[REASONS];
    uint64_t last_tick;
    double work; /* the seconds in frames since that tick */
    histogram ticks, round_trips, losses;
    exposition out;
    uint32_t class_count;
    uint64_t class_bits[][KINDS];
};

metrics *metrics_create(onrep_world *world, const char *name) {
    uint32_t class_count = onrep_schema_class_count(onrep_world_settings(world)->schema);
    metrics *m = calloc(1, sizeof *m + class_count * sizeof m->class_bits[0]);
    if (!m || onrep_start_profile(world) != ONREP_OK) {
        free(m);
        return NULL;
    }
    m->world = world;
    onrep_printable(name, m->name, sizeof m->name);
    m->last_tick = onrep_current_tick(world);
    m->ticks.bounds = TICK_BOUNDS;
    m->round_trips.bounds = ROUND_TRIP_BOUNDS;
    m->losses.bounds = LOSS_BOUNDS;
    m->class_count = class_count;
    return m;
}

void metrics_destroy(metrics *m) {
    if (m) free(m->out.text);
    free(m);
}

void metrics_note_event(metrics *m, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED) m->joins++;
    if (event->reason >= REASONS) return;
    if (event->type == ONREP_EVENT_PEER_REFUSED) m->refusals[event->reason]++;
    if (event->type == ONREP_EVENT_PEER_LEFT) m->departures[event->reason]++;
}

/* Frames between ticks do a part of a tick's work too, as they take datagrams in. */
void metrics_note_frame(metrics *m, double seconds) {
    uint64_t ticks = onrep_current_tick(m->world) - m->last_tick;
    m->work += seconds;
    if (ticks == 0) return;
    for (uint64_t i = 0; i < ticks; i++) histogram_observe(&m->ticks, m->work / (double)ticks);
    m->last_tick += ticks;
    m->work = 0;
}

static void gauge(metrics *m, const char *name, uint64_t value, const char *help) {
    exposition_metric(&m->out, name, "gauge", help);
    exposition_sample(&m->out, NULL, value);
}

static void counter(metrics *m, const char *name, uint64_t value, const char *help) {
    exposition_metric(&m->out, name, "counter", help);
    exposition_sample(&m->out, NULL, value);
}

static void by_reason(metrics *m, const char *name, const uint64_t *counts, const char *help) {
    exposition_metric(&m->out, name, "counter", help);
    for (uint32_t reason = ONREP_REASON_CLOSED; reason < REASONS; reason++)
        exposition_sample(&m->out, LABELS({"reason", onrep_reason_name(reason)}), counts[reason]);
}

static void report_identity(metrics *m) {
    char schema[17];
    snprintf(schema, sizeof schema, "%016" PRIx64,
             onrep_schema_hash(onrep_world_settings(m->world)->schema));
    exposition_metric(&m->out, "onrep_world_info", "gauge", "The world's name and schema hash.");
    exposition_sample(&m->out, LABELS({"name", m->name}, {"schema", schema}), 1);
}

static void report_peers(metrics *m) {
    uint64_t peers = 0;
    for (onrep_peer peer = 0; (peer = onrep_next_peer(m->world, peer)) != 0; peers++) {
        const onrep_peer_stats *stats = onrep_get_peer_stats(m->world, peer);
        if (!stats || stats->datagrams_sent == 0) continue; /* a host's player has no connection */
        histogram_observe(&m->round_trips, stats->round_trip);
        histogram_observe(&m->losses, stats->loss);
    }
    gauge(m, "onrep_peers", peers, "Players here now.");
    gauge(m, "onrep_max_peers", onrep_world_settings(m->world)->max_peers, "Places for players.");
    counter(m, "onrep_joins_total", m->joins, "Players who joined.");
    by_reason(m, "onrep_departures_total", m->departures, "Players who left.");
    exposition_histogram(&m->out, "onrep_round_trip_seconds", "Samples of each peer's round trip.",
                         &m->round_trips);
    exposition_histogram(&m->out, "onrep_loss_ratio", "Samples of each peer's recent loss.",
                         &m->losses);
}

static void report_refusals(metrics *m, const onrep_world_stats *stats) {
    uint64_t counts[REASONS];
    memcpy(counts, m->refusals, sizeof counts);
    counts[ONREP_REASON_VERSION] += stats->refused_version;
    counts[ONREP_REASON_ENCRYPTION] += stats->refused_encryption;
    counts[ONREP_REASON_CLOSED] += stats->refused_closing;
    counts[ONREP_REASON_SERVER_FULL] += stats->refused_crowded;
    by_reason(m, "onrep_refusals_total", counts, "Requests to join that were refused.");
}

static void report_totals(metrics *m, const onrep_world_stats *s) {
    gauge(m, "onrep_actors", s->actors, "Actors here now.");
    counter(m, "onrep_sent_bytes_total", s->bytes_sent, "Payload of datagrams sent.");
    counter(m, "onrep_received_bytes_total", s->bytes_received, "Payload of datagrams received.");
    counter(m, "onrep_sent_datagrams_total", s->datagrams_sent, "Datagrams sent.");
    counter(m, "onrep_lost_datagrams_total", s->datagrams_lost, "Sent, and given up for lost.");
    counter(m, "onrep_received_datagrams_total", s->datagrams_received, "Datagrams received.");
    counter(m, "onrep_dropped_datagrams_total", s->datagrams_dropped, "Received, and not taken.");
    counter(m, "onrep_sent_updates_total", s->updates_sent, "Updates of one actor for one peer.");
    counter(m, "onrep_deferred_updates_total", s->updates_deferred, "Put off to a later tick.");
    counter(m, "onrep_sent_rpcs_total", s->rpcs_sent, "RPCs sent, once for each peer.");
    counter(m, "onrep_received_rpcs_total", s->rpcs_received, "RPCs received.");
    counter(m, "onrep_dropped_rpcs_total", s->rpcs_dropped, "RPCs that were dropped.");
    counter(m, "onrep_warnings_total", s->warnings, "Things clamped, put back or dropped.");
}

/* The profile's overhead is left out: it falls when a queue grows, and a counter must not. */
static void report_classes(metrics *m) {
    static const char *const kinds[KINDS] = {[ONREP_PROFILE_SPAWNS] = "spawns",
                                             [ONREP_PROFILE_UPDATES] = "updates",
                                             [ONREP_PROFILE_DESPAWNS] = "despawns",
                                             [ONREP_PROFILE_FIELD] = "fields",
                                             [ONREP_PROFILE_RPC] = "rpcs"};
    memset(m->class_bits, 0, m->class_count * sizeof m->class_bits[0]);
    const onrep_profile *profile = onrep_get_profile(m->world, 0);
    for (uint32_t i = 0; profile && i < profile->row_count; i++) {
        const onrep_profile_row *row = onrep_get_profile_row(m->world, i);
        if (row->kind < KINDS) m->class_bits[row->class_id][row->kind] += row->bits;
    }
    exposition_metric(&m->out, "onrep_class_sent_bytes_total", "counter",
                      "The part of the bytes sent that was one class's.");
    const onrep_schema *schema = onrep_world_settings(m->world)->schema;
    for (uint32_t id = 0; id < m->class_count; id++) {
        const char *name = onrep_schema_class(schema, id, NULL)->name;
        for (uint32_t kind = ONREP_PROFILE_SPAWNS; kind < KINDS; kind++) {
            exposition_sample(&m->out, LABELS({"class", name}, {"kind", kinds[kind]}),
                              m->class_bits[id][kind] / 8);
        }
    }
}

const char *metrics_report(metrics *m) {
    const onrep_world_stats *stats = onrep_get_world_stats(m->world);
    exposition_clear(&m->out);
    report_identity(m);
    report_peers(m);
    report_refusals(m, stats);
    report_totals(m, stats);
    report_classes(m);
    exposition_histogram(&m->out, "onrep_tick_duration_seconds",
                         "The time at work for each tick: receiving, the game and sending.",
                         &m->ticks);
    return m->out.has_failed ? NULL : m->out.text;
}
