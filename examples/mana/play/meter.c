/* Turns running totals into rates. */
#include "meter.h"

#include <math.h>
#include <string.h>

static const double READING_SECONDS = 0.25;

/* A client lists only itself. A server shows its worst connection. */
static void read_connections(onrep_world *world, reading *r) {
    for (onrep_peer peer = 0; (peer = onrep_next_peer(world, peer)) != 0;) {
        const onrep_peer_stats *stats = onrep_get_peer_stats(world, peer);
        if (!stats) continue;
        r->round_trip_ms = fmaxf(r->round_trip_ms, (float)(1000 * stats->round_trip));
        r->loss_percent = fmaxf(r->loss_percent, (float)(100 * stats->loss));
    }
}

static void read_profile(onrep_world *world, uint64_t bits[TRAFFIC_KINDS]) {
    const onrep_profile *profile = onrep_get_profile(world, 0);
    for (uint32_t i = 0; profile && i < profile->row_count; i++) {
        const onrep_profile_row *row = onrep_get_profile_row(world, i);
        bits[row->class_id < CLASS_COUNT ? row->class_id : TRAFFIC_OVERHEAD] += row->bits;
    }
}

static float rate_of(uint64_t total, uint64_t before, double seconds) {
    return total > before ? (float)((double)(total - before) / seconds) : 0;
}

void meter_follow(meter *m, onrep_world *world, double now) {
    double seconds = now - m->read_time;
    if (seconds < READING_SECONDS) return;

    reading r = {0};
    read_connections(world, &r);
    uint64_t bits[TRAFFIC_KINDS] = {0};
    read_profile(world, bits);
    for (int i = 0; i < TRAFFIC_KINDS; i++)
        r.sent[i] = rate_of(bits[i], m->bits_sent[i], seconds) / 8;
    uint64_t received = onrep_get_world_stats(world)->bytes_received;
    r.received = rate_of(received, m->bytes_received, seconds);

    memmove(m->readings, m->readings + 1, sizeof m->readings - sizeof r);
    m->readings[METER_READINGS - 1] = r;
    memcpy(m->bits_sent, bits, sizeof bits);
    m->bytes_received = received;
    m->read_time = now;
    if (r.received > 0) m->heard_time = now;
}
