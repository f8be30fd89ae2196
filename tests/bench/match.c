/* Delays are constant, so a client that takes its datagrams at once, and whose own are held for the
 * whole round trip, is the same as one behind both legs with its clock set back. That lets it be
 * checked against the game as it stands, as the baseline's clients are. */
#include "match.h"

#include "client.h"

enum { RING_TICKS = 8, CLEAN_TICKS = 12, JOINS_PER_TICK = 32, MAX_JOIN_TICKS = 3000 };

typedef struct seat {
    client player;
    mailbag inbox;
    uint32_t serials[2]; /* of datagrams to the client, and to the server */
    int32_t last_loss;   /* the tick of the last datagram that did not reach it */
} seat;

typedef struct totals {
    uint64_t bytes, datagrams, server_ns, client_ns, fully_checked;
} totals;

typedef struct match {
    game play;
    server host;
    checker judge;
    seat *seats;
    int32_t seat_count, tick;
    mailbag to_server[RING_TICKS]; /* by the tick at which they arrive */
    mailbag outbox;
    totals sum;
    uint64_t mismatches;
} match;

static void carry_to_clients(match *m) {
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&m->outbox, &at, &head));) {
        seat *to = &m->seats[head.client];
        m->sum.bytes += head.size;
        m->sum.datagrams++;
        if (wl_is_lost(head.client, false, to->serials[0]++)) {
            to->last_loss = m->tick;
        } else {
            mail_post(&to->inbox, head, data);
        }
    }
    m->outbox.size = 0;
}

static void carry_to_server(match *m, seat *from) {
    int32_t arrival = m->tick + wl_round_trip_ticks(from->player.number);
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&m->outbox, &at, &head));) {
        if (wl_is_lost(head.client, true, from->serials[1]++)) continue;
        mail_post(&m->to_server[arrival % RING_TICKS], head, data);
    }
    m->outbox.size = 0;
}

static void check(match *m, const seat *at) {
    if (at->last_loss == m->tick) return;
    bool is_clean = m->tick - at->last_loss > CLEAN_TICKS;
    const client *player = &at->player;
    m->mismatches +=
        checker_failures(&m->judge, player->number, player->held, player->held_count, is_clean);
    m->sum.fully_checked += is_clean;
}

static void run_tick(match *m, bool is_checked) {
    mailbag *arrived = &m->to_server[++m->tick % RING_TICKS];
    uint64_t start = thread_ns();
    server_tick(&m->host, arrived, &m->outbox);
    m->sum.server_ns += thread_ns() - start;
    arrived->size = 0;
    carry_to_clients(m);

    if (is_checked) checker_update(&m->judge);
    for (seat *at = m->seats; at < m->seats + m->seat_count; at++) {
        start = thread_ns();
        client_tick(&at->player, &m->host, &at->inbox, &m->outbox);
        m->sum.client_ns += thread_ns() - start;
        at->inbox.size = 0;
        carry_to_server(m, at);
        if (is_checked) check(m, at);
    }
}

/* The game stands still until every client has synced. */
static void join(match *m, uint32_t flags) {
    int32_t clients = m->play.world.scene.clients;
    for (int32_t synced = 0; synced < clients;) {
        if (m->tick == MAX_JOIN_TICKS) give_up("client %d never synced", synced);
        for (int32_t i = 0; i < JOINS_PER_TICK && m->seat_count < clients; i++, m->seat_count++) {
            client_open(&m->seats[m->seat_count].player, m->seat_count, &m->host, flags);
        }
        run_tick(m, false);
        while (synced < m->seat_count && m->seats[synced].player.is_synced) synced++;
    }
}

static void close_match(match *m) {
    for (seat *at = m->seats; at < m->seats + m->seat_count; at++) {
        client_close(&at->player);
        free(at->inbox.bytes);
    }
    for (size_t i = 0; i < RING_TICKS; i++) free(m->to_server[i].bytes);
    free(m->outbox.bytes);
    free(m->seats);
    checker_close(&m->judge);
    server_close(&m->host);
    game_close(&m->play);
}

figures match_run(const plan *what, bool is_encrypted) {
    uint32_t flags = is_encrypted ? 0 : ONREP_WORLD_NO_ENCRYPTION;
    match m = {.seats = zeroed((size_t)what->scene.clients, sizeof(seat))};
    game_open(&m.play, what);
    server_open(&m.host, &m.play, flags);
    checker_open(&m.judge, &m.play, m.host.handles);
    join(&m, flags);
    for (int32_t i = -WL_WARMUP_TICKS; i < what->measured_ticks; i++) {
        if (i == 0) {
            m.sum = (totals){0};
            server_start_measuring(&m.host);
        }
        game_step(&m.play);
        run_tick(&m, i >= 0);
    }
    double ticks = what->measured_ticks, client_ticks = ticks * m.seat_count;
    figures result = {.wire_bytes = (double)m.sum.bytes / client_ticks,
                      .datagrams = (double)m.sum.datagrams / client_ticks,
                      .server_us = (double)m.sum.server_ns / 1000 / ticks,
                      .client_us = (double)m.sum.client_ns / 1000 / client_ticks,
                      .checked_share = (double)m.sum.fully_checked / client_ticks,
                      .server_heap_bytes = m.host.peak_heap_bytes,
                      .server_allocations = m.host.allocations,
                      .mismatches = m.mismatches};
    close_match(&m);
    return result;
}
