/* ngtcp2 speaks QUIC, and GnuTLS the handshake.
 *
 * The client's allowances of streams and bytes are never renewed, which bounds all that it can send
 * but datagrams. The connection's timers are looked at in each frame's flush, and it does not pace
 * its packets: the link above has done that. */
#include "web/webtransport.h"

#include <ngtcp2/ngtcp2_crypto.h>
#include <ngtcp2/ngtcp2_crypto_gnutls.h>
#include <sodium.h>
#include <string.h>

#include "web/request.h"

#define CIPHERS                                                                                    \
    "%DISABLE_TLS13_COMPAT_MODE:NORMAL:-VERS-ALL:+VERS-TLS1.3:-CIPHER-ALL:+AES-128-GCM:"           \
    "+AES-256-GCM:+CHACHA20-POLY1305"

enum {
    REQUEST_STREAM = 0,
    ONE_WAY_STREAMS = 8, /* HTTP/3 needs three, and browsers open more to see that they may */
    STREAM_BYTES = 16384,
    MAX_IDS = 16, /* in use or lately retired */
    H3_NO_ERROR = 0x100
};

/* What a stream has yet to send. */
typedef struct unsent {
    int64_t stream;
    onr_fixed_bytes rest;
    bool is_last;
} unsent;

struct onr_webtransport {
    onr_channel channel;
    onr_quic_port *port;
    ngtcp2_conn *quic;
    gnutls_session_t tls;
    ngtcp2_crypto_conn_ref way_back; /* from `tls` to `quic` */
    onr_certificate *certificate;
    uint64_t ids[MAX_IDS];
    uint32_t id_count;
    unsent control, response;
    uint32_t status; /* of the response, or 0 before it */
    bool has_control_stream, has_ended;
    size_t request_size;
    uint8_t request[ONR_MAX_REQUEST_BYTES];
};

/* ---- Ids and paths ---- */

static uint64_t key_of(const uint8_t *id) {
    uint64_t key;
    memcpy(&key, id, sizeof key);
    return key;
}

onr_webtransport *onr_webtransport_find(const onr_quic_port *port, const uint8_t *id, size_t size) {
    return size == ONR_QUIC_ID_BYTES ? onr_map_get(&port->by_id, key_of(id)) : NULL;
}

static bool add_id(onr_webtransport *peer, const ngtcp2_cid *id) {
    onr_quic_port *port = peer->port;
    if (peer->id_count == MAX_IDS ||
        !onr_map_put(port->hub->heap, &port->by_id, key_of(id->data), peer))
        return false;
    peer->ids[peer->id_count++] = key_of(id->data);
    return true;
}

static int on_id_needed(ngtcp2_conn *quic, ngtcp2_cid *id, uint8_t *reset_token, size_t size,
                        void *user) {
    (void)quic;
    id->datalen = size;
    randombytes_buf(id->data, size);
    randombytes_buf(reset_token, NGTCP2_STATELESS_RESET_TOKENLEN);
    return add_id(user, id) ? 0 : NGTCP2_ERR_CALLBACK_FAILURE;
}

static int on_id_retired(ngtcp2_conn *quic, const ngtcp2_cid *id, void *user) {
    (void)quic;
    onr_webtransport *peer = user;
    for (uint32_t i = 0; i < peer->id_count; i++) {
        if (peer->ids[i] != key_of(id->data)) continue;
        onr_map_remove(&peer->port->by_id, peer->ids[i]);
        peer->ids[i] = peer->ids[--peer->id_count];
        break;
    }
    return 0;
}

/* ngtcp2 only compares and copies the local address, so every one is given as IPv6. */
static void make_path(ngtcp2_path_storage *storage, const onr_quic_route *route) {
    onr_socket_address local = {.v6 = {.sin6_family = AF_INET6}};
    memcpy(&local.v6.sin6_addr, &route->local, sizeof route->local);
    ngtcp2_path_storage_init(storage, &local.any, sizeof local.v6, &route->remote.any,
                             onr_size_of_address(&route->remote), NULL);
}

static void send_along(onr_webtransport *peer, const ngtcp2_path_storage *storage, uint8_t *packet,
                       ngtcp2_ssize size) {
    onr_quic_route route;
    memcpy(&route.remote, &storage->remote_addrbuf, sizeof route.remote);
    memcpy(&route.local, &storage->local_addrbuf.in6.sin6_addr, sizeof route.local);
    onr_quic_send(peer->port, route, packet, (size_t)size);
}

/* ---- The end ---- */

static void free_connection(onr_webtransport *peer) {
    onr_hub *hub = peer->port->hub;
    for (uint32_t i = 0; i < peer->id_count; i++) onr_map_remove(&peer->port->by_id, peer->ids[i]);
    if (peer->quic) ngtcp2_conn_del(peer->quic);
    if (peer->tls) gnutls_deinit(peer->tls);
    onr_certificate_let_go(hub->heap, peer->certificate);
    onr_hub_remove(hub, &peer->channel);
    onr_free(hub->heap, peer, sizeof *peer);
}

/* `failure` is ngtcp2's, or 0. If the one goodbye is lost, the browser times out. */
static void end_connection(onr_webtransport *peer, int failure) {
    ngtcp2_ccerr cause;
    ngtcp2_ccerr_set_application_error(&cause, H3_NO_ERROR, NULL, 0);
    if (failure) ngtcp2_ccerr_set_liberr(&cause, failure, NULL, 0);
    if (failure == NGTCP2_ERR_CRYPTO)
        ngtcp2_ccerr_set_tls_alert(&cause, ngtcp2_conn_get_tls_alert(peer->quic), NULL, 0);
    if (failure != NGTCP2_ERR_DRAINING && failure != NGTCP2_ERR_DROP_CONN &&
        failure != NGTCP2_ERR_IDLE_CLOSE && failure != NGTCP2_ERR_RETRY) {
        ngtcp2_path_storage path;
        ngtcp2_path_storage_zero(&path);
        uint8_t packet[ONR_QUIC_PACKET_BYTES];
        ngtcp2_ssize size = ngtcp2_conn_write_connection_close(peer->quic, &path.path, NULL, packet,
                                                               sizeof packet, &cause, uv_hrtime());
        if (size > 0) send_along(peer, &path, packet, size);
    }
    free_connection(peer);
}

static void hang_up_quic(onr_channel *channel) {
    end_connection(ONR_CONTAINER(channel, onr_webtransport, channel), 0);
}

/* ---- Sending ---- */

static ngtcp2_ssize write_stream(onr_webtransport *peer, unsent *text, ngtcp2_path *path,
                                 uint8_t *packet, uint64_t now) {
    ngtcp2_ssize taken = -1;
    uint32_t flags = text->is_last ? NGTCP2_WRITE_STREAM_FLAG_FIN : 0;
    ngtcp2_ssize size =
        ngtcp2_conn_write_stream(peer->quic, path, NULL, packet, ONR_QUIC_PACKET_BYTES, &taken,
                                 flags, text->stream, text->rest.bytes, text->rest.size, now);
    if (taken > 0)
        text->rest = (onr_fixed_bytes){text->rest.bytes + taken, text->rest.size - (size_t)taken};
    return size;
}

static ngtcp2_ssize write_datagram(onr_webtransport *peer, ngtcp2_path *path, uint8_t *packet,
                                   uint64_t now) {
    onr_web_queue *queue = &peer->channel.outgoing;
    uint8_t prefix = ONR_SESSION_PREFIX;
    ngtcp2_vec parts[] = {{&prefix, 1}, {queue->first->data, queue->first->size}};
    int is_taken = 0;
    ngtcp2_ssize size = ngtcp2_conn_writev_datagram(
        peer->quic, path, NULL, packet, ONR_QUIC_PACKET_BYTES, &is_taken, 0, 0, parts, 2, now);
    if (is_taken) onr_web_queue_drop_first(peer->port->hub->heap, queue);
    return size;
}

/* Returns the packet's size, 0 if nothing can go now, or a failure. */
static ngtcp2_ssize write_packet(onr_webtransport *peer, ngtcp2_path *path, uint8_t *packet,
                                 uint64_t now) {
    if (peer->control.rest.size) return write_stream(peer, &peer->control, path, packet, now);
    if (peer->response.rest.size) return write_stream(peer, &peer->response, path, packet, now);
    if (peer->channel.outgoing.first) return write_datagram(peer, path, packet, now);
    return ngtcp2_conn_write_pkt(peer->quic, path, NULL, packet, ONR_QUIC_PACKET_BYTES, now);
}

static int write_all(onr_webtransport *peer) {
    uint64_t now = uv_hrtime();
    int failure =
        ngtcp2_conn_get_expiry(peer->quic) <= now ? ngtcp2_conn_handle_expiry(peer->quic, now) : 0;
    if (!failure && !peer->has_control_stream && ngtcp2_conn_get_handshake_completed(peer->quic)) {
        failure = ngtcp2_conn_open_uni_stream(peer->quic, &peer->control.stream, NULL);
        peer->control.rest = onr_control_stream();
        peer->has_control_stream = true;
    }
    while (!failure) {
        ngtcp2_path_storage path;
        ngtcp2_path_storage_zero(&path);
        uint8_t packet[ONR_QUIC_PACKET_BYTES];
        ngtcp2_ssize size = write_packet(peer, &path.path, packet, now);
        if (size <= 0) return (int)size;
        send_along(peer, &path, packet, size);
    }
    return failure;
}

static void flush_quic(onr_channel *channel) {
    onr_webtransport *peer = ONR_CONTAINER(channel, onr_webtransport, channel);
    int failure = write_all(peer);
    if (failure) end_connection(peer, failure);
}

static const onr_channel_kind quic_kind = {flush_quic, hang_up_quic};

/* ---- Receiving ---- */

static void read_request(onr_webtransport *peer, const uint8_t *data, size_t size) {
    size = ONR_MIN(size, sizeof peer->request - peer->request_size);
    memcpy(peer->request + peer->request_size, data, size);
    peer->request_size += size;
    onr_request request;
    onr_request_state state = onr_read_request(peer->request, peer->request_size, &request);
    if (state == ONR_REQUEST_INCOMPLETE) return;
    const char *origins = peer->port->hub->origins;
    peer->status = state == ONR_REQUEST_BAD                                            ? 400
                   : onr_is_origin_allowed(origins, request.origin, request.authority) ? 200
                                                                                       : 403;
    peer->response = (unsent){REQUEST_STREAM, onr_response(peer->status), peer->status != 200};
}

static int on_stream_data(ngtcp2_conn *quic, uint32_t flags, int64_t stream, uint64_t offset,
                          const uint8_t *data, size_t size, void *user, void *stream_user) {
    (void)quic;
    (void)offset;
    (void)stream_user;
    onr_webtransport *peer = user;
    if (stream != REQUEST_STREAM) return 0;
    if (!peer->status && size > 0) read_request(peer, data, size);
    /* That is how a page closes its session. One that was refused has yet to be told. */
    if ((flags & NGTCP2_STREAM_DATA_FLAG_FIN) && peer->status <= 200) peer->has_ended = true;
    return 0;
}

static int on_stream_closed(ngtcp2_conn *quic, uint32_t flags, int64_t stream, uint64_t code,
                            void *user, void *stream_user) {
    (void)quic;
    (void)flags;
    (void)code;
    (void)stream_user;
    onr_webtransport *peer = user;
    if (stream == REQUEST_STREAM) peer->has_ended = true;
    return 0;
}

static int on_datagram(ngtcp2_conn *quic, uint32_t flags, const uint8_t *data, size_t size,
                       void *user) {
    (void)quic;
    (void)flags;
    onr_webtransport *peer = user;
    size_t prefix = peer->status == 200 ? onr_datagram_prefix(data, size) : 0;
    if (prefix) onr_hub_take(peer->port->hub, &peer->channel, data + prefix, size - prefix);
    return 0;
}

void onr_webtransport_read(onr_webtransport *peer, const onr_quic_route *route,
                           const uint8_t *packet, size_t size) {
    /* In play, an ack waits for the frame's datagrams, and shares their packets. */
    bool is_urgent = peer->status != 200 || peer->channel.outgoing.first;
    ngtcp2_path_storage path;
    make_path(&path, route);
    int failure = ngtcp2_conn_read_pkt(peer->quic, &path.path, NULL, packet, size, uv_hrtime());
    if (!failure && is_urgent && !peer->has_ended) failure = write_all(peer);
    if (failure || peer->has_ended) end_connection(peer, failure);
}

/* ---- The beginning ---- */

static void on_randomness_needed(uint8_t *bytes, size_t size, const ngtcp2_rand_ctx *context) {
    (void)context;
    randombytes_buf(bytes, size);
}

static const ngtcp2_callbacks quic_callbacks = {
    .recv_client_initial = ngtcp2_crypto_recv_client_initial_cb,
    .recv_crypto_data = ngtcp2_crypto_recv_crypto_data_cb,
    .encrypt = ngtcp2_crypto_encrypt_cb,
    .decrypt = ngtcp2_crypto_decrypt_cb,
    .hp_mask = ngtcp2_crypto_hp_mask_cb,
    .update_key = ngtcp2_crypto_update_key_cb,
    .delete_crypto_aead_ctx = ngtcp2_crypto_delete_crypto_aead_ctx_cb,
    .delete_crypto_cipher_ctx = ngtcp2_crypto_delete_crypto_cipher_ctx_cb,
    .get_path_challenge_data = ngtcp2_crypto_get_path_challenge_data_cb,
    .version_negotiation = ngtcp2_crypto_version_negotiation_cb,
    .rand = on_randomness_needed,
    .get_new_connection_id = on_id_needed,
    .remove_connection_id = on_id_retired,
    .recv_stream_data = on_stream_data,
    .stream_close = on_stream_closed,
    .recv_datagram = on_datagram};

static bool start_quic(onr_webtransport *peer, const onr_quic_route *route,
                       const ngtcp2_pkt_hd *header, const ngtcp2_cid *first_id) {
    ngtcp2_settings settings;
    ngtcp2_settings_default(&settings);
    settings.initial_ts = uv_hrtime();
    settings.token = header->token;
    settings.tokenlen = header->tokenlen;
    settings.token_type = NGTCP2_TOKEN_TYPE_RETRY;
    settings.max_tx_udp_payload_size = ONR_QUIC_PACKET_BYTES;
    settings.no_tx_udp_payload_size_shaping = 1;
    settings.no_pmtud = 1;

    ngtcp2_transport_params offer;
    ngtcp2_transport_params_default(&offer);
    offer.original_dcid = *first_id;
    offer.retry_scid = header->dcid;
    offer.original_dcid_present = offer.retry_scid_present = 1;
    offer.initial_max_streams_bidi = 1;
    offer.initial_max_streams_uni = ONE_WAY_STREAMS;
    offer.initial_max_stream_data_bidi_remote = offer.initial_max_stream_data_uni = STREAM_BYTES;
    offer.initial_max_data = 2 * STREAM_BYTES;
    offer.max_datagram_frame_size = UINT16_MAX;
    offer.max_udp_payload_size = ONR_QUIC_LONGEST_PACKET;
    offer.max_ack_delay = 100 * NGTCP2_MILLISECONDS;
    offer.max_idle_timeout = 30 * NGTCP2_SECONDS;

    ngtcp2_path_storage path;
    make_path(&path, route);
    /* The id that the Retry chose is as good as a new one. */
    return add_id(peer, &header->dcid) &&
           ngtcp2_conn_server_new(&peer->quic, &header->scid, &header->dcid, &path.path,
                                  header->version, &quic_callbacks, &settings, &offer, NULL,
                                  peer) == 0;
}

static ngtcp2_conn *connection_of(ngtcp2_crypto_conn_ref *way_back) {
    return ONR_CONTAINER(way_back, onr_webtransport, way_back)->quic;
}

static bool start_tls(onr_webtransport *peer) {
    if (gnutls_init(&peer->tls, GNUTLS_SERVER | GNUTLS_NO_TICKETS) != 0) {
        peer->tls = NULL;
        return false;
    }
    peer->certificate = peer->port->identity->current;
    peer->certificate->holders++;
    peer->way_back.get_conn = connection_of;
    gnutls_session_set_ptr(peer->tls, &peer->way_back);
    ngtcp2_conn_set_tls_native_handle(peer->quic, peer->tls);
    const gnutls_datum_t http3 = {(unsigned char *)"h3", 2};
    return gnutls_priority_set_direct(peer->tls, CIPHERS, NULL) == 0 &&
           ngtcp2_crypto_gnutls_configure_server_session(peer->tls) == 0 &&
           gnutls_credentials_set(peer->tls, GNUTLS_CRD_CERTIFICATE,
                                  peer->certificate->credentials) == 0 &&
           gnutls_alpn_set_protocols(peer->tls, &http3, 1, GNUTLS_ALPN_MANDATORY) == 0;
}

onr_webtransport *onr_webtransport_create(onr_quic_port *port, const onr_quic_route *route,
                                          const ngtcp2_pkt_hd *header, const ngtcp2_cid *first_id) {
    onr_webtransport *peer = onr_alloc_zeroed(port->hub->heap, sizeof *peer);
    if (!peer || !onr_hub_add(port->hub, &peer->channel, &quic_kind, &route->remote.any)) {
        onr_free(port->hub->heap, peer, sizeof *peer);
        return NULL;
    }
    peer->port = port;
    if (start_quic(peer, route, header, first_id) && start_tls(peer)) return peer;
    free_connection(peer);
    return NULL;
}
