/* Joins a world to a socket. Datagrams and the time go through a transport's public calls.
 *
 * Whoever runs a shared loop reads every socket on it, at a moment when their worlds may be busy.
 * So datagrams wait in `inbox`, and reach the world in onrep_udp_receive alone. */
#include "onrep/udp.h"

#include "actors/events.h"
#include "base/faults.h"
#include "udp/backlog.h"
#include "udp/inbox.h"
#include "udp/lookup.h"
#include "udp/pool.h"
#include "udp/socket.h"
#include "udp/system.h"
#include "world/checks.h"
#include "world/transport.h"

#define MAX_WAIT 3600.0
#define LOOKUP_POLL 0.002
#define FULL_BUFFER_POLL 0.001

enum {
    SERVER_BUFFER_BYTES = 4 << 20,
    CLIENT_BUFFER_BYTES = 1 << 20,
    MAX_HELD_DATAGRAMS = 32768 /* each way; more are lost, as in a full system buffer */
};

typedef struct direction {
    onr_path path;
    onr_transit transit;
} direction;

struct onrep_udp {
    onr_heap heap;
    onrep_transport transport;
    uint64_t opened_at; /* by uv_hrtime */
    double told_at;     /* by time_now: when the world was last given the time */
    onr_lookup *lookup;
    onr_pool *pool;               /* or NULL */
    direction incoming, outgoing; /* hold what the faults delay */
    onr_udp_inbox inbox;
    onr_udp_backlog backlog;
    onr_buffer_sizes buffers;
    bool has_faults, has_warned_of_buffer;
    bool is_waiting, is_closed; /* a callback on a shared loop may close it during a wait */
    onr_socket socket;
};

/* In seconds since the socket opened. */
static double time_now(const onrep_udp *udp) {
    return (double)(uv_hrtime() - udp->opened_at) / 1e9;
}

static onrep_result check_socket(const onrep_udp *udp) {
    if (!udp) return ONREP_ERROR_ARGUMENT;
    return udp->transport.world ? ONREP_OK : ONREP_ERROR_STATE;
}

static onrep_result tell_time(onrep_udp *udp, double now) {
    onrep_result result =
        onrep_transport_set_time(&udp->transport, (double)udp->opened_at / 1e9 + now);
    if (result != ONREP_OK) return result;
    udp->told_at = now;
    /* uv_hrtime stands still while the machine sleeps, and tickets expire meanwhile. */
    uv_timeval64_t wall;
    if (onrep_is_server(udp->transport.world) && uv_gettimeofday(&wall) == 0 && wall.tv_sec > 0)
        onrep_set_unix_time(udp->transport.world, (double)wall.tv_sec + wall.tv_usec / 1e6);
    return ONREP_OK;
}

/* Without room or memory the datagram is lost, which the link is built to survive. */
static void hold(onrep_udp *udp, direction *way, const onrep_address *address, const void *data,
                 uint32_t size) {
    if (way->transit.arrivals.count < MAX_HELD_DATAGRAMS)
        onr_transit_send(&way->transit, &way->path, time_now(udp), address, data, size);
}

/* A socket may outlast its world, and then has no workers. */
static onr_jobs jobs_of(onrep_udp *udp) {
    onrep_world *world = udp->transport.world;
    return world ? world->work.jobs : (onr_jobs){.heap = &udp->heap};
}

/* False if the system's buffer is full, and so datagrams still wait. */
static bool flush_backlog(onrep_udp *udp) {
    onr_jobs jobs = jobs_of(udp);
    onr_flush_unsent(&udp->backlog, &udp->socket, &jobs);
    if (udp->backlog.is_blocked && !udp->has_warned_of_buffer && udp->transport.world) {
        udp->has_warned_of_buffer = true;
        onr_log(&udp->transport.world->registry, ONREP_LOG_WARNING,
                "the socket's send buffer of %d bytes is too small for a frame's datagrams, "
                "so peers wait their turn; raise the system's limit (net.core.wmem_max on "
                "Linux), or send less",
                udp->buffers.sending);
    }
    return !udp->backlog.is_blocked;
}

static void send_held(onrep_udp *udp, double until) {
    for (const onr_parcel *parcel; (parcel = onr_transit_take(&udp->outgoing.transit, until));) {
        if (udp->backlog.datagrams.count < MAX_HELD_DATAGRAMS)
            onr_add_unsent(&udp->heap, &udp->backlog, &parcel->address, parcel->data, parcel->size);
    }
    flush_backlog(udp);
}

/* Takes the world's datagrams to the end of its round of the peers. If the system's buffer fills
 * first it returns false, and the next call goes on from there: so no peer is always the last. */
static bool send_round(onrep_udp *udp) {
    const onr_jobs *jobs = &udp->transport.world->work.jobs;
    for (const onrep_datagram *next; (next = onrep_transport_next_datagram(&udp->transport));) {
        if (udp->has_faults) {
            hold(udp, &udp->outgoing, next->to, next->data, next->data_size);
            continue;
        }
        onr_add_unsent(&udp->heap, &udp->backlog, next->to, next->data, next->data_size);
        if (onr_has_full_batch(&udp->backlog, jobs) && !flush_backlog(udp)) return false;
    }
    return true;
}

/* Sends what a full buffer has held up. False if it is full again. */
static bool catch_up_sending(onrep_udp *udp) {
    if (udp->backlog.is_blocked && !flush_backlog(udp)) return false;
    return !udp->transport.is_sending || send_round(udp);
}

static void on_received(onr_socket *socket, const onrep_address *from, const void *data,
                        uint32_t size) {
    onrep_udp *udp = ONR_CONTAINER(socket, onrep_udp, socket);
    if (udp->has_faults) {
        hold(udp, &udp->incoming, from, data, size);
    } else if (udp->inbox.sizes.count < MAX_HELD_DATAGRAMS) {
        onr_add_to_inbox(&udp->heap, &udp->inbox, from, data, size);
    }
}

static void on_socket_closed(onr_socket *socket) {
    onrep_udp *udp = ONR_CONTAINER(socket, onrep_udp, socket);
    onr_transit_release(&udp->incoming.transit);
    onr_transit_release(&udp->outgoing.transit);
    onr_release_inbox(&udp->heap, &udp->inbox);
    onr_release_unsent(&udp->heap, &udp->backlog);
    onr_owner_destroy(udp, sizeof *udp);
}

static const onr_socket_handlers socket_handlers = {on_received, on_socket_closed};

static onrep_result read_settings(onrep_udp_desc *settings, const onrep_world *world,
                                  const onrep_udp_desc *desc, onrep_error *error) {
    onrep_result result = ONR_READ_DESC(onrep_udp_desc, settings, desc, error);
    if (result != ONREP_OK) return result;
    if (settings->reserved || settings->reserved2 || settings->reserved_ptr)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_udp_desc: leave reserved members zero");
    if (settings->flags & ~(uint32_t)ONREP_UDP_ALLOW_UNENCRYPTED) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_udp_desc: flags 0x%x has unknown bits",
                        settings->flags);
    }
    if (settings->threads > ONREP_MAX_THREADS) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "onrep_udp_desc: threads %u is above %d",
                        settings->threads, ONREP_MAX_THREADS);
    }
    if (settings->port > UINT16_MAX) {
        return onr_fail(error, ONREP_ERROR_ADDRESS, "onrep_udp_desc: port %u is above 65535",
                        settings->port);
    }
    if ((onrep_world_settings(world)->flags & ONREP_WORLD_NO_ENCRYPTION) &&
        !(settings->flags & ONREP_UDP_ALLOW_UNENCRYPTED)) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "UDP does not encrypt: clear the world's ONREP_WORLD_NO_ENCRYPTION, or "
                        "accept the risk with ONREP_UDP_ALLOW_UNENCRYPTED");
    }
    return ONREP_OK;
}

static onrep_result choose_server_address(onr_destination *place, onrep_address *local,
                                          onrep_error *error) {
    onrep_result result = place->count > 0 ? ONREP_OK : onr_resolve_host(place, error);
    /* Of a name's addresses, the first IPv4 one is the one that most clients can reach. */
    *local = place->addresses[0];
    for (uint32_t i = 1; i < place->count && !onr_address_is_ipv4(local); i++) {
        if (onr_address_is_ipv4(&place->addresses[i])) *local = place->addresses[i];
    }
    return result;
}

static onrep_result choose_client_address(const onr_destination *server, onrep_address *local,
                                          onrep_error *error) {
    const onrep_address *only = server->count == 1 ? &server->addresses[0] : NULL;
    if (only && onr_address_is_wildcard(only)) {
        return onr_fail(error, ONREP_ERROR_ADDRESS,
                        "\"%s\" is every interface of a server; a client needs one address of it",
                        server->host);
    }
    if (server->port == 0) {
        return onr_fail(error, ONREP_ERROR_ADDRESS,
                        "a client needs the port of \"%.100s\", as in host:7777 or [::1]:7777",
                        server->host);
    }
    /* A game on one machine opens no port to the network, and so troubles no firewall. */
    bool is_ipv4 = only && onr_address_is_ipv4(only);
    const char *text = is_ipv4 ? "0.0.0.0" : "*";
    if (only && onr_address_is_loopback(only)) text = is_ipv4 ? "127.0.0.1" : "::1";
    onr_destination own;
    onrep_result result = onr_parse_place(&own, text, 0, error);
    *local = own.addresses[0];
    return result;
}

static void grow_buffers(onrep_udp *udp) {
    bool is_server = onrep_is_server(udp->transport.world);
    int wanted = is_server ? SERVER_BUFFER_BYTES : CLIENT_BUFFER_BYTES;
    udp->buffers = onr_socket_grow_buffers(&udp->socket, wanted);
    if (!is_server || ONR_MIN(udp->buffers.sending, udp->buffers.receiving) >= wanted) return;
    onr_log(&udp->transport.world->registry, ONREP_LOG_INFO,
            "the socket's receive buffer is %d bytes and its send buffer %d, not %d; for "
            "hundreds of players, raise the system's limits (net.core.rmem_max and wmem_max "
            "on Linux)",
            udp->buffers.receiving, udp->buffers.sending, wanted);
}

static onrep_result open_socket(onrep_udp *udp, uv_loop_t *loop, const onr_destination *place,
                                const onrep_address *local, onrep_error *error) {
    int status = onr_socket_open(&udp->socket, &socket_handlers, loop, local);
    if (status == 0) {
        if (onrep_is_server(udp->transport.world) && onr_address_is_wildcard(local))
            onr_socket_keep_local_ips(&udp->socket, &udp->heap);
        grow_buffers(udp);
        return ONREP_OK;
    }
    onr_status_text cause = onr_system_text(status);
    if (!onrep_is_server(udp->transport.world))
        return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot open a socket: %s", cause.words);
    const char *advice = status == UV_EADDRNOTAVAIL ? "; give one of this machine's, or *"
                         : status == UV_EADDRINUSE || status == UV_EACCES ? "; try another port"
                                                                          : "";
    return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot listen on \"%.100s\", port %u: %s%s",
                    place->host, (unsigned)place->port, cause.words, advice);
}

static onrep_result open_pool(onrep_udp *udp, uint32_t threads, onrep_error *error) {
    if (threads < 2) return ONREP_OK;
    onr_pool *pool = onr_alloc_zeroed(&udp->heap, sizeof *pool);
    if (!pool) return onr_fail(error, ONREP_ERROR_MEMORY, "onrep_udp_create: out of memory");
    int status = onr_pool_open(pool, threads);
    if (status != 0) {
        onr_free(&udp->heap, pool, sizeof *pool);
        return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot start %u threads: %s", threads - 1,
                        onr_system_text(status).words);
    }
    udp->pool = pool;
    return ONREP_OK;
}

static void close_pool(onrep_udp *udp) {
    onrep_world *world = udp->transport.world;
    if (!udp->pool) return;
    if (world && world->work.jobs.system.context == udp->pool)
        world->work.jobs.system = (onrep_jobs_desc){0};
    onr_pool_close(udp->pool);
    onr_free(&udp->heap, udp->pool, sizeof *udp->pool);
    udp->pool = NULL;
}

/* A world that had a socket before carries on over the new one. */
static onrep_result listen_or_connect(onrep_udp *udp, const onr_destination *place) {
    onrep_world *world = udp->transport.world;
    onrep_result result = tell_time(udp, 0);
    if (result != ONREP_OK || onrep_world_status(world) != ONREP_STATUS_OFFLINE) return result;
    if (place->count == 0) {
        udp->lookup = onr_lookup_start(place, &world->error);
        return udp->lookup ? ONREP_OK : onr_refused(world);
    }
    return onrep_is_server(world) ? onrep_listen(world)
                                  : onrep_connect(world, place->addresses, place->count);
}

static void set_faults(onrep_udp *udp, const onrep_faults *faults) {
    onr_path_set_faults(&udp->incoming.path, faults);
    onr_path_set_faults(&udp->outgoing.path, faults);
}

onrep_udp *onrep_udp_create(onrep_world *world, const onrep_udp_desc *desc) {
    if (!world) return NULL;
    onrep_error *error = &world->error;
    onrep_udp_desc settings = {0};
    onrep_faults faults;
    onr_destination place;
    onrep_address local;
    if (read_settings(&settings, world, desc, error) != ONREP_OK ||
        onr_read_faults(&faults, settings.faults, error) != ONREP_OK ||
        onr_parse_place(&place, settings.address, (uint16_t)settings.port, error) != ONREP_OK ||
        (onrep_is_server(world) ? choose_server_address(&place, &local, error)
                                : choose_client_address(&place, &local, error)) != ONREP_OK) {
        onr_refused(world);
        return NULL;
    }

    onrep_udp *udp = onr_owner_create(sizeof *udp, onrep_world_settings(world)->allocator, error);
    if (!udp) {
        onr_refused(world);
        return NULL;
    }
    onr_attach(world, &udp->transport);
    udp->opened_at = uv_hrtime();
    udp->incoming = (direction){onr_path_of(settings.seed, 0), {.heap = &udp->heap}};
    udp->outgoing = (direction){onr_path_of(settings.seed, 1), {.heap = &udp->heap}};
    udp->has_faults = settings.faults != NULL;
    set_faults(udp, &faults);
    if (open_socket(udp, settings.loop, &place, &local, error) != ONREP_OK ||
        open_pool(udp, settings.threads, error) != ONREP_OK) {
        onr_refused(world);
    } else if (listen_or_connect(udp, &place) == ONREP_OK) {
        if (udp->pool) world->work.jobs.system = onr_pool_jobs(udp->pool);
        return udp;
    }
    onrep_udp_destroy(udp);
    return NULL;
}

void onrep_udp_destroy(onrep_udp *udp) {
    if (!udp) return;
    /* What the faults delay has left this machine, as far as the world knows: its goodbye, say. */
    send_held(udp, time_now(udp) + MAX_WAIT);
    close_pool(udp);
    onr_detach(&udp->transport);
    udp->is_closed = true;
    if (udp->is_waiting) return;
    onr_lookup_release(udp->lookup);
    onr_socket_close(&udp->socket);
}

static bool has_lookup_ended(const onrep_udp *udp, double now) {
    double timeout = onrep_world_settings(udp->transport.world)->connect_timeout;
    return onr_lookup_is_done(udp->lookup) || now >= timeout;
}

static onrep_result end_lookup(onrep_udp *udp) {
    onrep_error cause = {.message = "the lookup of the server's name got no answer in time"};
    const onr_destination *place =
        onr_lookup_is_done(udp->lookup) ? onr_lookup_result(udp->lookup, &cause) : NULL;
    onrep_result result = ONREP_OK;
    /* The game may have closed the world meanwhile. */
    if (onrep_world_status(udp->transport.world) == ONREP_STATUS_OFFLINE) {
        result = place ? onrep_connect(udp->transport.world, place->addresses, place->count)
                       : onrep_set_unreachable(udp->transport.world, cause.message);
    }
    if (result != ONREP_OK) return result; /* the next receive tries again */
    onr_lookup_release(udp->lookup);
    udp->lookup = NULL;
    return ONREP_OK;
}

onrep_result onrep_udp_receive(onrep_udp *udp) {
    onrep_result result = check_socket(udp);
    if (result != ONREP_OK) return result;
    /* The world times datagrams by the last time that it was told, so that comes after the read. */
    onr_socket_drain(&udp->socket);
    double now = time_now(udp);
    result = tell_time(udp, now);
    if (result != ONREP_OK) return result;
    for (const onr_parcel *parcel; (parcel = onr_transit_take(&udp->incoming.transit, now));)
        onr_add_to_inbox(&udp->heap, &udp->inbox, &parcel->address, parcel->data, parcel->size);
    onr_deliver_inbox(&udp->inbox, &udp->transport);
    return udp->lookup && has_lookup_ended(udp, now) ? end_lookup(udp) : ONREP_OK;
}

onrep_result onrep_udp_send(onrep_udp *udp) {
    onrep_result result = check_socket(udp);
    if (result != ONREP_OK) return result;
    if (!onr_need_no_callback(udp->transport.world, __func__))
        return onr_failure(udp->transport.world);
    if (catch_up_sending(udp) && send_round(udp)) send_held(udp, time_now(udp));
    return ONREP_OK;
}

/* Sleeps until the next thing is due. False when the wait is over. */
static bool sleep_towards(onrep_udp *udp, double deadline) {
    double now = time_now(udp);
    if (udp->transport.world->context.callback_depth > 0 || catch_up_sending(udp))
        send_held(udp, now);
    deadline = onr_transit_next_due(&udp->incoming.transit, deadline);
    if (now >= deadline || udp->inbox.sizes.count > 0 ||
        (udp->lookup && has_lookup_ended(udp, now)))
        return false;
    double seconds = onr_transit_next_due(&udp->outgoing.transit, deadline) - now;
    if (udp->lookup) seconds = ONR_MIN(seconds, LOOKUP_POLL);
    if (udp->backlog.is_blocked) seconds = ONR_MIN(seconds, FULL_BUFFER_POLL);
    return !onr_socket_sleep(&udp->socket, ONR_MAX(seconds, 0)) && udp->transport.world;
}

onrep_result onrep_udp_wait(onrep_udp *udp, double seconds) {
    onrep_result result = check_socket(udp);
    if (result != ONREP_OK) return result;
    if (!(seconds >= 0))
        return onr_refuse(udp->transport.world, ONREP_ERROR_ARGUMENT, "cannot wait for %g seconds",
                          seconds);
    if (udp->is_waiting)
        return onr_refuse(udp->transport.world, ONREP_ERROR_STATE,
                          "cannot wait from within the loop's callbacks");
    double limit = time_now(udp) + ONR_MIN(seconds, MAX_WAIT);
    double tick = udp->told_at +
                  (onrep_next_tick_time(udp->transport.world) - onrep_time(udp->transport.world));
    udp->is_waiting = true;
    while (sleep_towards(udp, ONR_MIN(limit, tick))) continue;
    /* A game that runs its loop only through this call may never have time to sleep. */
    onr_socket_yield(&udp->socket);
    udp->is_waiting = false;
    if (udp->is_closed) onrep_udp_destroy(udp);
    return ONREP_OK;
}

onrep_result onrep_udp_set_faults(onrep_udp *udp, const onrep_faults *faults) {
    onrep_result result = check_socket(udp);
    if (result != ONREP_OK) return result;
    onrep_faults copy;
    if (onr_read_faults(&copy, faults, &udp->transport.world->error) != ONREP_OK)
        return onr_refused(udp->transport.world);
    udp->has_faults = faults != NULL;
    set_faults(udp, &copy);
    return ONREP_OK;
}

const onrep_faults *onrep_udp_faults(const onrep_udp *udp) {
    return udp ? &udp->outgoing.path.faults : NULL;
}

uint32_t onrep_udp_port(const onrep_udp *udp) {
    return udp ? udp->socket.port : 0;
}
