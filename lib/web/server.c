/* The web driver of a server: joins a world to a TCP port and a UDP port.
 *
 * The sockets are on a loop of the driver's own, which it can run to the end in any call: to flush
 * what it sends, and to close at once. The game's loop watches that one as a single descriptor. */
#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "udp/system.h"
#include "web/origins.h"
#include "web/settings.h"
#include "web/websocket.h"

#ifdef ONREP_HAS_QUIC
#include "web/quic.h"
enum { BUILT_PROTOCOLS = ONR_WEB_PROTOCOLS };
#else
enum { BUILT_PROTOCOLS = ONREP_WEB_WEBSOCKET };
#endif

#define RENEWAL_CHECK_SECONDS 1.0

enum { MAX_TURNS = 8, PORT_TRIES = 32 };

struct onrep_web {
    onr_heap heap;
    onrep_transport *transport;
    onrep_world *world;      /* gone, once the transport says so */
    onrep_web_desc settings; /* the protocols, and copies of the texts that are used later */
    onrep_web_info info;
    onr_hub hub;
    onr_identity identity;
    onr_websockets websockets;
#ifdef ONREP_HAS_QUIC
    onr_quic_port quic;
#endif
    uv_loop_t loop;
    uv_poll_t watcher; /* on the game's loop */
    bool has_loop, has_watcher;
    double told_time, checked_at; /* the time that the world last got, and that of the identity */
    onrep_error trouble;
};

/* One event often leads to another in the next turn. A flood gets only so many. */
static void run_sockets(onrep_web *web) {
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        uint64_t before = web->hub.work;
        uv_run(&web->loop, UV_RUN_NOWAIT);
        if (web->hub.work == before) return;
    }
}

static void on_activity(uv_poll_t *watcher, int status, int events) {
    (void)status;
    (void)events;
    run_sockets(ONR_CONTAINER(watcher, onrep_web, watcher));
}

static double wall_clock(void) {
    uv_timeval64_t now = {0};
    uv_gettimeofday(&now);
    return (double)now.tv_sec + now.tv_usec / 1e6;
}

static void log_line(const onrep_web *web, uint32_t level, const char *line) {
    const onrep_world_desc *settings = onrep_world_settings(web->world);
    if (settings->log) settings->log(settings->log_context, level, line);
}

/* ---- Opening ---- */

static onrep_result check_folder(const char *path, onrep_error *error) {
    struct stat folder;
    int failure = stat(path, &folder) != 0 ? errno : S_ISDIR(folder.st_mode) ? 0 : ENOTDIR;
    if (!failure) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_ARGUMENT, "cannot serve the folder \"%.150s\": %s", path,
                    strerror(failure));
}

static onrep_result check_server_settings(onrep_web_desc *settings, const onrep_world *world,
                                          onrep_error *error) {
    if (!onrep_is_server(world)) {
        return onr_fail(error, ONREP_ERROR_ROLE,
                        "a web client runs in a page: build it with emscripten, or use UDP");
    }
    if (settings->protocols & ~(uint32_t)BUILT_PROTOCOLS) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "this libonrep-web has no WebTransport: build it with ngtcp2 1.x");
    }
    if (!settings->protocols) settings->protocols = BUILT_PROTOCOLS;
    bool has_tcp = (settings->protocols & ONREP_WEB_WEBSOCKET) != 0;
    if (settings->folder && !has_tcp)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "a folder needs ONREP_WEB_WEBSOCKET");
    if (settings->key_file && !settings->certificate_file)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "a key file needs its certificate file");
    if (!settings->key_file) settings->key_file = settings->certificate_file;
    if ((onrep_world_settings(world)->flags & ONREP_WORLD_NO_ENCRYPTION) && has_tcp &&
        !settings->certificate_file) {
        return onr_fail(error, ONREP_ERROR_ARGUMENT,
                        "plain WebSocket does not encrypt: clear the world's "
                        "ONREP_WORLD_NO_ENCRYPTION, or give a certificate_file");
    }
    onrep_result result = onr_check_origins(settings->origins, error);
    return result == ONREP_OK && settings->folder ? check_folder(settings->folder, error) : result;
}

/* False when memory runs out. */
static bool copy_text(onr_heap *heap, const char **copy, const char *text) {
    char *made = text ? onr_alloc(heap, strlen(text) + 1) : NULL;
    *copy = made ? memcpy(made, text, strlen(text) + 1) : NULL;
    return made || !text;
}

static void free_text(onr_heap *heap, const char *text) {
    if (text) onr_free(heap, (char *)text, strlen(text) + 1);
}

static onrep_result set_up(onrep_web *web, const onrep_web_desc *given, onrep_error *error) {
    if (sodium_init() < 0) return onr_fail(error, ONREP_ERROR_SYSTEM, "libsodium did not start");
    onr_heap *heap = &web->heap;
    onrep_web_desc *own = &web->settings;
    own->protocols = given->protocols;
    web->transport = onrep_transport_create(web->world);
    if (!web->transport || !copy_text(heap, &own->origins, given->origins) ||
        !copy_text(heap, &own->folder, given->folder) ||
        !copy_text(heap, &own->certificate_file, given->certificate_file) ||
        !copy_text(heap, &own->key_file, given->key_file))
        return onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
    web->hub = (onr_hub){.heap = heap,
                         .origins = own->origins,
                         .max_channels = given->max_connections,
                         .max_host_channels = given->max_host_connections,
                         .timeout = onrep_world_settings(web->world)->timeout};
    web->identity = (onr_identity){
        .heap = heap, .chain_file = own->certificate_file, .key_file = own->key_file};
    return onr_identity_refresh(&web->identity, (int64_t)wall_clock(), error);
}

static onrep_result open_loop(onrep_web *web, uv_loop_t *games_loop, onrep_error *error) {
    onr_fill_standard_streams();
    int status = uv_loop_init(&web->loop);
    web->has_loop = status == 0;
    if (status == 0 && games_loop) {
        status = uv_poll_init(games_loop, &web->watcher, uv_backend_fd(&web->loop));
        web->has_watcher = status == 0;
        if (status == 0) status = uv_poll_start(&web->watcher, UV_READABLE, on_activity);
    }
    if (status == 0) return ONREP_OK;
    return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot make a loop: %s", uv_strerror(status));
}

/* Binds a socket for each protocol, to one port number. One that is not wanted is -1. */
static onrep_result bind_port(onrep_web *web, const onr_destination *place, int *tcp, int *udp,
                              onrep_error *error) {
    bool has_tcp = (web->settings.protocols & ONREP_WEB_WEBSOCKET) != 0;
    bool has_udp = (web->settings.protocols & ONREP_WEB_WEBTRANSPORT) != 0;
    for (int tries = 1;; tries++) {
        onrep_address local = place->addresses[0];
        *tcp = has_tcp ? onr_bind_socket(SOCK_STREAM, &local) : -1;
        bool has_tcp_failed = has_tcp && *tcp < 0;
        *udp = has_udp && !has_tcp_failed ? onr_bind_socket(SOCK_DGRAM, &local) : -1;
        web->info.port = onr_address_port(&local);
        int status = has_tcp_failed ? *tcp : has_udp ? ONR_MIN(*udp, 0) : 0;
        if (status == 0) return ONREP_OK;
        if (*tcp >= 0) close(*tcp);
        /* A number that is free for TCP need not be for UDP. */
        if (status == UV_EADDRINUSE && place->port == 0 && tries < PORT_TRIES) continue;
        return onr_fail(error, ONREP_ERROR_SYSTEM,
                        "cannot listen for browsers on \"%.100s\", %s port %u: %s%s", place->host,
                        has_tcp_failed ? "TCP" : "UDP", (unsigned)place->port, uv_strerror(status),
                        status == UV_EADDRINUSE ? "; it needs a port of its own" : "");
    }
}

static onrep_result open_ports(onrep_web *web, const onr_destination *place, onrep_error *error) {
    int tcp, udp;
    onrep_result result = bind_port(web, place, &tcp, &udp, error);
    if (result != ONREP_OK) return result;
#ifdef ONREP_HAS_QUIC
    web->quic = (onr_quic_port){.hub = &web->hub, .identity = &web->identity};
    if (udp >= 0) result = onr_quic_open(&web->quic, &web->loop, udp, error);
#endif
    if (tcp < 0) return result;
    if (result != ONREP_OK) {
        close(tcp);
        return result;
    }
    web->websockets = (onr_websockets){.hub = &web->hub,
                                       .identity = &web->identity,
                                       .folder = web->settings.folder,
                                       .offered_port = udp >= 0 ? (uint16_t)web->info.port : 0};
    return onr_websockets_open(&web->websockets, &web->loop, tcp, error);
}

static onrep_result read_address(onr_destination *place, const onrep_web_desc *settings,
                                 onrep_error *error) {
    onrep_result result =
        onr_parse_place(place, settings->address, (uint16_t)settings->port, error);
    if (result != ONREP_OK || place->count > 0) return result;
    return onr_fail(
        error, ONREP_ERROR_ADDRESS,
        "address \"%.100s\": for browsers, give one of this machine's IP addresses, or *",
        place->host);
}

static onrep_result begin_to_listen(onrep_web *web, onrep_error *error) {
    /* A world that had a driver before carries on over the new one. */
    if (onrep_web_receive(web) == ONREP_OK &&
        (onrep_world_status(web->world) != ONREP_STATUS_OFFLINE ||
         onrep_listen(web->world) == ONREP_OK))
        return ONREP_OK;
    *error = *onrep_last_error(web->world);
    return error->code;
}

onrep_web *onrep_web_create(onrep_world *world, const onrep_web_desc *desc, onrep_error *error) {
    onrep_error unheard;
    if (!error) error = &unheard;
    onrep_web_desc settings;
    onr_destination place;
    if (onr_read_web_settings(&settings, world, desc, error) != ONREP_OK) return NULL;
    bool wants_all = settings.protocols == 0;
    if (check_server_settings(&settings, world, error) != ONREP_OK ||
        read_address(&place, &settings, error) != ONREP_OK)
        return NULL;

    onrep_web *web = onr_owner_create(sizeof *web, onrep_world_settings(world)->allocator, error);
    if (!web) return NULL;
    web->world = world;
    if (set_up(web, &settings, error) != ONREP_OK ||
        open_loop(web, settings.loop, error) != ONREP_OK ||
        open_ports(web, &place, error) != ONREP_OK || begin_to_listen(web, error) != ONREP_OK) {
        onrep_web_destroy(web);
        return NULL;
    }
    if (wants_all && !(settings.protocols & ONREP_WEB_WEBTRANSPORT))
        log_line(web, ONREP_LOG_INFO, "built without ngtcp2 1.x, so browsers get WebSocket alone");
    return web;
}

/* ---- Closing ---- */

static void on_watcher_closed(uv_handle_t *watcher) {
    onr_owner_destroy(ONR_CONTAINER(watcher, onrep_web, watcher), sizeof(onrep_web));
}

void onrep_web_destroy(onrep_web *web) {
    if (!web) return;
    onrep_transport_destroy(web->transport);
    if (web->has_watcher) uv_close((uv_handle_t *)&web->watcher, on_watcher_closed);
    if (web->has_loop) {
        onr_listener_close(&web->websockets.listener);
        onr_hub_hang_up_all(&web->hub, NULL);
#ifdef ONREP_HAS_QUIC
        onr_quic_close(&web->quic);
#endif
        run_sockets(web);
        onr_websockets_close(&web->websockets);
        uv_run(&web->loop, UV_RUN_DEFAULT);
        uv_loop_close(&web->loop);
        onr_hub_release(&web->hub);
    }
    onr_identity_release(&web->identity);
    free_text(&web->heap, web->settings.origins);
    free_text(&web->heap, web->settings.folder);
    free_text(&web->heap, web->settings.certificate_file);
    free_text(&web->heap, web->settings.key_file);
    if (!web->has_watcher) onr_owner_destroy(web, sizeof *web);
}

/* ---- A frame ---- */

static void keep_identity_fresh(onrep_web *web, double now) {
    if (now - web->checked_at < RENEWAL_CHECK_SECONDS) return;
    web->checked_at = now;
    onrep_error fault = {0};
    onrep_result result = onr_identity_refresh(&web->identity, (int64_t)wall_clock(), &fault);
    if (result == ONREP_OK) result = onr_websockets_follow_files(&web->websockets, &fault);
    if (result != ONREP_OK && strcmp(fault.message, web->trouble.message) != 0)
        log_line(web, ONREP_LOG_WARNING, fault.message);
    web->trouble = fault;
}

onrep_result onrep_web_receive(onrep_web *web) {
    if (!web) return ONREP_ERROR_ARGUMENT;
    run_sockets(web);
    double now = web->told_time = onr_web_clock();
    onrep_result result = onrep_transport_set_time(web->transport, now);
    if (result != ONREP_OK) return result;
    onrep_set_unix_time(web->world, wall_clock());
    keep_identity_fresh(web, now);
    onr_hub_deliver(&web->hub, web->transport);
    return ONREP_OK;
}

onrep_result onrep_web_send(onrep_web *web) {
    if (!web) return ONREP_ERROR_ARGUMENT;
    /* It fails within a callback, and once the world is gone. */
    onrep_result result = onrep_transport_set_time(web->transport, web->told_time);
    if (result != ONREP_OK) return result;
    onr_hub_send(&web->hub, web->transport);
    run_sockets(web);
    return ONREP_OK;
}

const onrep_web_info *onrep_web_get_info(onrep_web *web) {
    if (!web) return NULL;
    web->info.size = sizeof web->info;
    web->info.protocols = web->settings.protocols;
    web->info.connections = web->hub.by_number.count;
    web->info.certificate_hashes = web->identity.hashes;
    web->info.trouble = web->trouble.message;
    return &web->info;
}
