/* Delays are constant, so a client that takes its datagrams at once, and whose own are held for the
 * whole round trip, is the same as one behind both legs with its clock set back. That lets it be
 * checked against the game as it stands, as the baseline's clients are. */
#include "match.h"

#include <pthread.h>
#include <unistd.h>

#include "audit.h"
#include "client.h"

enum { RING_TICKS = 8, JOINS_PER_TICK = 32, MAX_JOIN_TICKS = 3000, HALT_TICKS = 90 };
/* Clients take most of a run, so several threads run them while the server waits. Each has enough
 * of them to push the server out of its core's cache, as they would on one thread. */
enum { LEAST_CLIENTS_PER_THREAD = 32, MOST_THREADS = 16 };

typedef struct client_totals {
    uint64_t bytes_down, bytes_up, datagrams, ns, fully_checked;
} client_totals;

typedef struct seat {
    client player;
    mailbag inbox, outbox;
    uint32_t serials[2]; /* of datagrams to the client, and to the server */
    int32_t last_loss;   /* the tick of the last datagram that did not reach it */
    client_totals sum;
    uint64_t mismatches;
} seat;

typedef struct match {
    const plan *what;
    server host;
    seat *seats;
    int32_t seat_count, tick;
    bool is_checked;
    mailbag to_server[RING_TICKS]; /* by the tick at which they arrive */
    mailbag outbox;
    uint64_t server_ns, elapsed_ns;
    uint64_t serial_ns; /* of the server's CPU time, outside its jobs */
} match;

/* The seats that one thread runs. */
typedef struct share {
    const match *m;
    seat *first, *end;
    pthread_t thread;
} share;

static bool is_lost(const match *m, seat *at, bool is_to_server) {
    return !m->what->perfect_trip &&
           wl_is_lost(at->player.number, is_to_server, at->serials[is_to_server]++);
}

static void carry_to_clients(match *m) {
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&m->outbox, &at, &head));) {
        seat *to = &m->seats[head.client];
        to->sum.bytes_down += head.size;
        to->sum.datagrams++;
        if (is_lost(m, to, false)) {
            to->last_loss = m->tick;
        } else {
            mail_post(&to->inbox, head, data);
        }
    }
    m->outbox.size = 0;
}

static void carry_to_server(match *m, seat *from) {
    int32_t trip = m->what->perfect_trip;
    int32_t arrival = m->tick + (trip ? trip : wl_round_trip_ticks(from->player.number));
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(&from->outbox, &at, &head));) {
        from->sum.bytes_up += head.size;
        if (!is_lost(m, from, true)) mail_post(&m->to_server[arrival % RING_TICKS], head, data);
    }
    from->outbox.size = 0;
}

static void check(const match *m, seat *at) {
    const server *host = &m->host;
    if (!host->rules->check || at->last_loss == m->tick) return;
    bool is_clean = m->tick - at->last_loss > CLEAN_TICKS;
    at->mismatches += host->rules->check(host->game, at->player.number, at->player.world, is_clean);
    at->sum.fully_checked += is_clean;
}

static void *run_share(void *context) {
    const share *mine = context;
    for (seat *at = mine->first; at < mine->end; at++) {
        uint64_t start = thread_ns();
        client_tick(&at->player, &mine->m->host, &at->inbox, &at->outbox);
        at->sum.ns += thread_ns() - start;
        at->inbox.size = 0;
        if (mine->m->is_checked) check(mine->m, at);
    }
    return NULL;
}

static void run_clients(match *m) {
    long cores = ONR_MIN(sysconf(_SC_NPROCESSORS_ONLN), MOST_THREADS);
    long count = ONR_MAX(ONR_MIN(cores, m->seat_count / LEAST_CLIENTS_PER_THREAD), 1);
    share shares[MOST_THREADS];
    for (long i = 0; i < count; i++) {
        shares[i] = (share){.m = m,
                            .first = m->seats + m->seat_count * i / count,
                            .end = m->seats + m->seat_count * (i + 1) / count};
        if (i > 0 && pthread_create(&shares[i].thread, NULL, run_share, &shares[i]) != 0)
            give_up("could not start a thread for the clients");
    }
    run_share(&shares[0]);
    for (long i = 1; i < count; i++) pthread_join(shares[i].thread, NULL);
}

static void run_tick(match *m) {
    mailbag *arrived = &m->to_server[++m->tick % RING_TICKS];
    bool has_workers = m->what->threads > 1;
    uint64_t began = elapsed_ns(), shared = server_shared_ns(&m->host);
    uint64_t all = has_workers ? process_ns() : 0, start = thread_ns();
    server_tick(&m->host, arrived, &m->outbox);
    uint64_t own = thread_ns() - start;
    m->server_ns += has_workers ? process_ns() - all : own;
    m->serial_ns += own - (server_shared_ns(&m->host) - shared);
    m->elapsed_ns += elapsed_ns() - began;
    arrived->size = 0;
    carry_to_clients(m);
    run_clients(m);
    for (seat *at = m->seats; at < m->seats + m->seat_count; at++) carry_to_server(m, at);
}

/* The game stands still until every client has synced. */
static void join(match *m) {
    int32_t clients = m->what->scene.clients;
    for (int32_t synced = 0; synced < clients;) {
        if (m->tick == MAX_JOIN_TICKS) give_up("client %d never synced", synced);
        for (int32_t i = 0; i < JOINS_PER_TICK && m->seat_count < clients; i++, m->seat_count++) {
            client_open(&m->seats[m->seat_count].player, m->seat_count, &m->host);
        }
        run_tick(m);
        while (synced < m->seat_count && m->seats[synced].player.is_synced) synced++;
    }
}

static void play(match *m, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        m->host.rules->step(m->host.game);
        run_tick(m);
    }
}

static figures measure(match *m) {
    for (int32_t i = 0; i < m->seat_count; i++) m->seats[i].sum = (client_totals){0};
    m->server_ns = m->elapsed_ns = m->serial_ns = 0;
    m->is_checked = true;
    server_start_measuring(&m->host);
    play(m, m->what->measured_ticks);
    server_stop_measuring();

    double ticks = m->what->measured_ticks, client_ticks = ticks * m->seat_count;
    figures result = {.server_us = (double)m->server_ns / 1000 / ticks,
                      .elapsed_us = (double)m->elapsed_ns / 1000 / ticks,
                      .parallel_share = 1 - (double)m->serial_ns / (double)m->server_ns,
                      .server_heap_bytes = m->host.peak_heap_bytes,
                      .server_allocations = m->host.allocations};
    for (const seat *at = m->seats; at < m->seats + m->seat_count; at++) {
        result.wire_bytes += (double)at->sum.bytes_down / client_ticks;
        result.up_bytes += (double)at->sum.bytes_up / client_ticks;
        result.datagrams += (double)at->sum.datagrams / client_ticks;
        result.client_us += (double)at->sum.ns / 1000 / client_ticks;
        result.checked_share += (double)at->sum.fully_checked / client_ticks;
        result.mismatches += at->mismatches;
    }
    return result;
}

static uint64_t halt_and_audit(match *m) {
    const server *host = &m->host;
    host->rules->halt(host->game);
    play(m, HALT_TICKS);
    audit_prepare(host->schema, host->world);
    uint64_t failures = 0;
    for (int32_t i = 0; i < m->seat_count; i++) {
        failures += audit_failures(host->schema, host->world, m->seats[i].player.world,
                                   host->rules->avatar_of(host->game, i));
    }
    return failures;
}

static void close_match(match *m) {
    for (seat *at = m->seats; at < m->seats + m->seat_count; at++) {
        client_close(&at->player);
        free(at->inbox.bytes);
        free(at->outbox.bytes);
    }
    for (size_t i = 0; i < RING_TICKS; i++) free(m->to_server[i].bytes);
    free(m->outbox.bytes);
    free(m->seats);
    server_close(&m->host);
}

figures match_run(const plan *what, bool is_encrypted) {
    match m = {.what = what, .seats = zeroed((size_t)what->scene.clients, sizeof(seat))};
    server_open(&m.host, what, is_encrypted ? 0 : ONREP_WORLD_NO_ENCRYPTION);
    join(&m);
    play(&m, what->warm_up_ticks ? what->warm_up_ticks : WL_WARMUP_TICKS);
    figures result = measure(&m);
    if (what->rules->halt) result.mismatches += halt_and_audit(&m);
    close_match(&m);
    return result;
}
