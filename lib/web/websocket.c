/* libwebsockets speaks TLS, HTTP and WebSocket. This decides what is let in, and what is sent. */
#include "web/websocket.h"

#include <math.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "web/origins.h"

#define MAX_DOWNLOAD_SECONDS 600.0

enum {
    MAX_HEADER_BYTES = 8192,
    MAX_REQUESTS = 256, /* on one connection; a browser then opens another */
    READ_BYTES = 16384,
    UNSENT_BYTES = 4096
};

typedef enum tcp_phase { FETCHING, OFFERING, PLAYING, ENDED, HUNG_UP } tcp_phase;

typedef struct tcp_peer {
    onr_channel channel;
    onr_websockets *server;
    struct lws *socket;
    tcp_phase phase;
    bool is_allowed;
    uint32_t requests;
    size_t size; /* of the message that is arriving */
    uint8_t message[ONREP_MAX_DATAGRAM_BYTES];
} tcp_peer;

static void flush(onr_channel *channel) {
    tcp_peer *peer = ONR_CONTAINER(channel, tcp_peer, channel);
    if (peer->phase == PLAYING && channel->outgoing.first) lws_callback_on_writable(peer->socket);
}

/* The peer is freed when the loop next runs. */
static void hang_up(onr_channel *channel) {
    tcp_peer *peer = ONR_CONTAINER(channel, tcp_peer, channel);
    if (peer->phase == HUNG_UP) return;
    peer->phase = HUNG_UP;
    /* Or libwebsockets would wait to send what it holds, to a client that may never read. */
    shutdown(lws_get_socket_fd(peer->socket), SHUT_RDWR);
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static const onr_channel_kind tcp_kind = {flush, hang_up};

static void free_peer(tcp_peer *peer) {
    onr_hub *hub = peer->server->hub;
    onr_hub_remove(hub, &peer->channel);
    onr_free(hub->heap, peer, sizeof *peer);
}

static void on_accepted(onr_listener *listener, int socket, const struct sockaddr *from) {
    onr_websockets *server = ONR_CONTAINER(listener, onr_websockets, listener);
    onr_hub *hub = server->hub;
    hub->work++;
    tcp_peer *peer = onr_alloc_zeroed(hub->heap, sizeof *peer);
    if (!peer || !onr_hub_add(hub, &peer->channel, &tcp_kind, from)) {
        onr_free(hub->heap, peer, sizeof *peer);
        close(socket);
        return;
    }
    peer->server = server;
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* If this fails it closes the socket, and knows nothing of the peer. */
    peer->socket = lws_adopt_socket_vhost(server->host, socket);
    if (peer->socket) {
        lws_set_opaque_user_data(peer->socket, peer);
    } else {
        free_peer(peer);
    }
}

/* Empty if it is missing or too long. */
static void copy_header(struct lws *socket, enum lws_token_indexes name, char *text) {
    if (lws_hdr_copy(socket, text, ONR_ORIGIN_BYTES, name) < 0) text[0] = '\0';
}

static bool is_origin_allowed(const tcp_peer *peer) {
    char origin[ONR_ORIGIN_BYTES] = "", host[ONR_ORIGIN_BYTES] = "";
    copy_header(peer->socket, WSI_TOKEN_ORIGIN, origin);
    copy_header(peer->socket, WSI_TOKEN_HOST, host);
    return onr_is_origin_allowed(peer->server->hub->origins, origin, host);
}

static bool admit_request(tcp_peer *peer) {
    if (peer->requests++ == 0) peer->channel.deadline = onr_web_clock() + MAX_DOWNLOAD_SECONDS;
    return peer->requests <= MAX_REQUESTS &&
           lws_hdr_total_length(peer->socket, WSI_TOKEN_POST_URI) == 0 &&
           lws_hdr_total_length(peer->socket, WSI_TOKEN_HTTP_CONTENT_LENGTH) == 0;
}

static void begin_websocket(tcp_peer *peer) {
    peer->phase = OFFERING;
    peer->channel.deadline = onr_web_clock() + peer->server->hub->timeout;
    /* What the system holds cannot be dropped when it grows stale, so it is to hold little. */
    setsockopt(lws_get_socket_fd(peer->socket), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &(int){UNSENT_BYTES}, sizeof(int));
    lws_callback_on_writable(peer->socket);
}

static bool refuse(const tcp_peer *peer, enum lws_close_status status, const char *why) {
    lws_close_reason(peer->socket, status, (unsigned char *)why, strlen(why));
    return false;
}

static bool write_message(const tcp_peer *peer, const void *data, size_t size,
                          enum lws_write_protocol type) {
    uint8_t frame[LWS_PRE + ONREP_MAX_DATAGRAM_BYTES];
    memcpy(frame + LWS_PRE, data, size);
    return lws_write(peer->socket, frame + LWS_PRE, size, type) >= 0;
}

static bool write_offer(tcp_peer *peer) {
    if (!peer->is_allowed) {
        /* A page cannot see the status of a failed handshake, but it can see this. */
        static const char refusal[] = "no the server does not allow pages from this origin";
        write_message(peer, refusal, strlen(refusal), LWS_WRITE_TEXT);
        return false;
    }
    const onr_websockets *server = peer->server;
    char offer[sizeof server->identity->hashes + 8];
    snprintf(offer, sizeof offer, "%u %s", (unsigned)server->offered_port,
             server->identity->hashes);
    peer->phase = PLAYING;
    return write_message(peer, offer, strlen(offer), LWS_WRITE_TEXT);
}

static bool write_waiting(tcp_peer *peer) {
    if (peer->phase == OFFERING && !write_offer(peer)) return false;
    onr_web_queue *queue = &peer->channel.outgoing;
    while (queue->first && !lws_send_pipe_choked(peer->socket)) {
        if (!write_message(peer, queue->first->data, queue->first->size, LWS_WRITE_BINARY))
            return false;
        onr_web_queue_drop_first(peer->server->hub->heap, queue);
    }
    flush(&peer->channel);
    return true;
}

static bool read_piece(tcp_peer *peer, const void *data, size_t size) {
    if (!peer->is_allowed) return true;
    if (!lws_frame_is_binary(peer->socket))
        return refuse(peer, LWS_CLOSE_STATUS_UNACCEPTABLE_OPCODE, "a message must be binary");
    if (size + lws_remaining_packet_payload(peer->socket) > sizeof peer->message - peer->size)
        return refuse(peer, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE, "a message is over 1,200 bytes");
    if (size > 0) memcpy(peer->message + peer->size, data, size);
    peer->size += size;
    if (!lws_is_final_fragment(peer->socket)) return true;
    onr_hub_take(peer->server->hub, &peer->channel, peer->message, peer->size);
    peer->size = 0;
    return true;
}

/* False ends the connection. */
static bool handle(tcp_peer *peer, enum lws_callback_reasons reason, void *data, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_FILTER_HTTP_CONNECTION:
        return admit_request(peer);
    case LWS_CALLBACK_HTTP: /* for a path that the folder lacks */
        lws_return_http_status(peer->socket, HTTP_STATUS_NOT_FOUND, NULL);
        return false;
    case LWS_CALLBACK_HTTP_FILE_COMPLETION:
        return lws_http_transaction_completed(peer->socket) == 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return strcasecmp(data, "websocket") == 0;
    case LWS_CALLBACK_FILTER_PROTOCOL_CONNECTION:
        peer->is_allowed = is_origin_allowed(peer);
        return true;
    case LWS_CALLBACK_ESTABLISHED:
        begin_websocket(peer);
        return true;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_waiting(peer);
    case LWS_CALLBACK_RECEIVE:
        return read_piece(peer, data, size);
    case LWS_CALLBACK_CLOSED:
        if (peer->phase != HUNG_UP) peer->phase = ENDED;
        return true;
    case LWS_CALLBACK_WSI_DESTROY:
        free_peer(peer);
        return true;
    default:
        return true;
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size) {
    (void)user;
    tcp_peer *peer = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!peer) return 0;
    peer->server->hub->work++;
    return handle(peer, reason, data, size) ? 0 : -1;
}

static const struct lws_protocols tcp_protocols[] = {
    {.name = "onrep", .callback = on_event, .rx_buffer_size = READ_BYTES}, {0}};

/* A file of a type that libwebsockets does not know would not be served at all. */
static const struct lws_protocol_vhost_options any_type = {.name = "*",
                                                           .value = "application/octet-stream"};
static const struct lws_protocol_vhost_options wasm_type = {
    .next = &any_type, .name = ".wasm", .value = "application/wasm"};

static struct lws_context_creation_info describe(onr_websockets *server, int slot) {
    server->mount = (struct lws_http_mount){.mountpoint = "/",
                                            .mountpoint_len = 1,
                                            .origin = server->folder,
                                            .origin_protocol = LWSMPRO_FILE,
                                            .def = "index.html",
                                            .extra_mimetypes = &wasm_type};
    bool has_tls = server->identity->chain_file != NULL;
    return (struct lws_context_creation_info){
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_DISABLE_OS_CA_CERTS |
                   (has_tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = &server->loop,
        .pcontext = &server->contexts[slot],
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .gid = -1,
        .uid = -1,
        .protocols = tcp_protocols,
        .mounts = server->folder ? &server->mount : NULL,
        .ssl_cert_filepath = server->identity->chain_file,
        .ssl_private_key_filepath = server->identity->key_file,
        .alpn = "http/1.1",
        .max_http_header_data = MAX_HEADER_BYTES,
        .pt_serv_buf_size = READ_BYTES,
        .timeout_secs = (unsigned)ceil(fmin(server->hub->timeout, MAX_DOWNLOAD_SECONDS))};
}

/* Keeps the context in use if this fails. */
static onrep_result start_context(onr_websockets *server, int slot, onrep_error *error) {
    struct lws_context_creation_info settings = describe(server, slot);
    /* If it set up OpenSSL a second time, it would never free a part of the first context. */
    if (server->host) settings.options &= ~(uint64_t)LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    server->contexts[slot] = lws_create_context(&settings);
    if (!server->contexts[slot]) {
        return onr_fail(error, ONREP_ERROR_SYSTEM,
                        "libwebsockets did not start: it needs to be built with libuv, or to have "
                        "its plug-in for that (libwebsockets-evlib-uv)");
    }
    settings = describe(server, slot);
    struct lws_vhost *host = lws_create_vhost(server->contexts[slot], &settings);
    if (!host) {
        return onr_fail(error, ONREP_ERROR_SYSTEM, "libwebsockets %s",
                        settings.ssl_cert_filepath ? "refused the certificate"
                                                   : "ran out of memory");
    }
    server->in_use = slot;
    server->host = host;
    server->files_version = server->identity->files_version;
    server->key_type = server->identity->current->key_type;
    return ONREP_OK;
}

/* The first call closes its handles, and the second frees it once the loop has closed them. */
static void wind_down(const onr_websockets *server, int slot) {
    if (server->contexts[slot]) lws_context_destroy(server->contexts[slot]);
}

onrep_result onr_websockets_open(onr_websockets *server, uv_loop_t *loop, int socket,
                                 onrep_error *error) {
    server->loop = loop;
    server->listener.accepted = on_accepted;
    int status = onr_listener_open(&server->listener, loop, socket);
    if (status != 0)
        return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot listen: %s", uv_strerror(status));

    lws_set_log_level(0, NULL); /* it would print */
    return start_context(server, 0, error);
}

onrep_result onr_websockets_follow_files(onr_websockets *server, onrep_error *error) {
    const onr_identity *identity = server->identity;
    int spare = !server->in_use;
    wind_down(server, spare);
    if (!server->host || identity->files_version == server->files_version) return ONREP_OK;
    if (identity->current->key_type == server->key_type) {
        server->files_version = identity->files_version;
        lws_tls_cert_updated(server->contexts[server->in_use], identity->chain_file,
                             identity->key_file, NULL, 0, NULL, 0);
        return ONREP_OK;
    }
    /* A context keeps a certificate for each type of key, so it would go on showing the old one. */
    if (server->contexts[spare]) return ONREP_OK;
    onrep_result result = start_context(server, spare, error);
    if (result == ONREP_OK) onr_hub_hang_up_all(server->hub, &tcp_kind);
    return result;
}

void onr_websockets_close(onr_websockets *server) {
    onr_listener_close(&server->listener);
    if (!server->loop) return;
    for (int slot = 0; slot < 2; slot++) wind_down(server, slot);
    uv_run(server->loop, UV_RUN_DEFAULT);
    for (int slot = 0; slot < 2; slot++) wind_down(server, slot);
}
