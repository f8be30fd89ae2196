#include "web/quic_caller.h"

#include <gnutls/x509.h>
#include <nghttp3/nghttp3.h>
#include <ngtcp2/ngtcp2_crypto_gnutls.h>
#include <sodium.h>

enum { PACKET_BYTES = 1350, PIECE_BYTES = 40 };

static void send_packet(quic_caller *c, const uint8_t *packet, ngtcp2_ssize size) {
    if (size > 0 && send(c->base.socket, packet, (size_t)size, 0) == size)
        c->bytes_sent += (size_t)size;
}

static void write_packets(quic_caller *c) {
    for (ngtcp2_ssize size = 1; size > 0;) {
        uint8_t packet[PACKET_BYTES];
        size_t piece = c->request_size - c->request_sent;
        ngtcp2_ssize taken = 0;
        size = ngtcp2_conn_write_stream(c->quic, NULL, NULL, packet, sizeof packet, &taken, 0,
                                        piece ? 0 : -1, c->request + c->request_sent,
                                        piece < PIECE_BYTES ? piece : PIECE_BYTES, uv_hrtime());
        if (taken > 0) c->request_sent += (size_t)taken;
        send_packet(c, packet, size);
    }
}

static void pump_quic(caller *base) {
    quic_caller *c = (quic_caller *)base;
    uint8_t packet[1500];
    for (ssize_t size; (size = recv(base->socket, packet, sizeof packet, 0)) > 0;) {
        c->bytes_received += (size_t)size;
        base->has_ended =
            ngtcp2_conn_read_pkt(c->quic, &c->path.path, NULL, packet, (size_t)size, uv_hrtime());
        if (base->has_ended) return;
    }
    base->has_ended = ngtcp2_conn_handle_expiry(c->quic, uv_hrtime()) != 0;
    if (!base->has_ended) write_packets(c);
}

static void send_datagram(caller *base, const void *datagram, size_t size) {
    quic_caller *c = (quic_caller *)base;
    uint8_t packet[PACKET_BYTES], session = 0;
    ngtcp2_vec parts[] = {{&session, 1}, {(uint8_t *)datagram, size}};
    ngtcp2_ssize written = 1;
    for (int is_taken = 0; !is_taken && written > 0;) {
        written = ngtcp2_conn_writev_datagram(c->quic, NULL, NULL, packet, sizeof packet, &is_taken,
                                              0, 0, parts, 2, uv_hrtime());
        send_packet(c, packet, written);
    }
}

static void destroy_quic(caller *base) {
    quic_caller *c = (quic_caller *)base;
    ngtcp2_conn_del(c->quic);
    gnutls_deinit(c->tls);
    gnutls_certificate_free_credentials(c->credentials);
    free(c);
}

/* The answer comes in one piece, and has the status alone. */
static int decode_status(const uint8_t *frame, size_t size) {
    assert_true(size > 2 && frame[0] == 1 && frame[1] == size - 2);
    nghttp3_qpack_decoder *decoder;
    nghttp3_qpack_stream_context *stream;
    assert_ok(nghttp3_qpack_decoder_new(&decoder, 0, 0, nghttp3_mem_default()));
    assert_ok(nghttp3_qpack_stream_context_new(&stream, 0, nghttp3_mem_default()));
    nghttp3_qpack_nv header;
    uint8_t flags = 0;
    nghttp3_qpack_decoder_read_request(decoder, stream, &header, &flags, frame + 2, size - 2, 1);
    assert_true(flags & NGHTTP3_QPACK_DECODE_FLAG_EMIT);
    assert_int_equal(header.token, NGHTTP3_QPACK_TOKEN__STATUS);
    int status = (int)strtol((char *)nghttp3_rcbuf_get_buf(header.value).base, NULL, 10);
    nghttp3_qpack_stream_context_del(stream);
    nghttp3_qpack_decoder_del(decoder);
    return status;
}

static int on_answer(ngtcp2_conn *quic, uint32_t flags, int64_t stream, uint64_t offset,
                     const uint8_t *data, size_t size, void *user, void *stream_user) {
    (void)quic, (void)flags, (void)stream_user;
    if (stream == 0 && offset == 0) ((caller *)user)->status = decode_status(data, size);
    return 0;
}

static int on_datagram(ngtcp2_conn *quic, uint32_t flags, const uint8_t *data, size_t size,
                       void *user) {
    (void)quic, (void)flags;
    quic_caller *c = user;
    assert_true(size > 1 && data[0] == 0);
    if (size - 1 > c->longest_datagram) c->longest_datagram = size - 1;
    deliver(&c->base, data + 1, size - 1);
    return 0;
}

static int on_retry(ngtcp2_conn *quic, const ngtcp2_pkt_hd *header, void *user) {
    ((quic_caller *)user)->retries++;
    return ngtcp2_crypto_recv_retry_cb(quic, header, user);
}

static void fill_randomly(uint8_t *bytes, size_t size, const ngtcp2_rand_ctx *context) {
    (void)context;
    randombytes_buf(bytes, size);
}

static int make_id(ngtcp2_conn *quic, ngtcp2_cid *id, uint8_t *token, size_t size, void *user) {
    (void)quic, (void)user;
    randombytes_buf(id->data, id->datalen = size);
    randombytes_buf(token, NGTCP2_STATELESS_RESET_TOKENLEN);
    return 0;
}

static ngtcp2_conn *quic_of(ngtcp2_crypto_conn_ref *way_back) {
    return ((quic_caller *)way_back->user_data)->quic;
}

/* Its own id is the longest that there is, which leaves the least room for a datagram. */
static void start_connection(quic_caller *c) {
    const ngtcp2_callbacks callbacks = {
        .client_initial = ngtcp2_crypto_client_initial_cb,
        .recv_retry = on_retry,
        .recv_stream_data = on_answer,
        .recv_datagram = on_datagram,
        .rand = fill_randomly,
        .get_new_connection_id = make_id,
        .get_path_challenge_data = ngtcp2_crypto_get_path_challenge_data_cb,
        .hp_mask = ngtcp2_crypto_hp_mask_cb,
        .decrypt = ngtcp2_crypto_decrypt_cb,
        .encrypt = ngtcp2_crypto_encrypt_cb,
        .recv_crypto_data = ngtcp2_crypto_recv_crypto_data_cb,
        .delete_crypto_cipher_ctx = ngtcp2_crypto_delete_crypto_cipher_ctx_cb,
        .delete_crypto_aead_ctx = ngtcp2_crypto_delete_crypto_aead_ctx_cb,
        .update_key = ngtcp2_crypto_update_key_cb};
    ngtcp2_settings settings;
    ngtcp2_settings_default(&settings);
    settings.initial_ts = uv_hrtime();
    settings.max_tx_udp_payload_size = PACKET_BYTES;
    settings.no_tx_udp_payload_size_shaping = settings.no_pmtud = 1;
    ngtcp2_transport_params limits;
    ngtcp2_transport_params_default(&limits);
    limits.initial_max_streams_uni = 3;
    limits.initial_max_data = limits.initial_max_stream_data_uni = 4096;
    limits.initial_max_stream_data_bidi_local = limits.max_datagram_frame_size = 4096;
    ngtcp2_cid own = {.datalen = NGTCP2_MAX_CIDLEN}, other = {.datalen = 8};
    randombytes_buf(own.data, own.datalen);
    randombytes_buf(other.data, other.datalen);
    struct sockaddr_in any = {.sin_family = AF_INET};
    ngtcp2_path_storage_init(&c->path, (void *)&any, sizeof any, (void *)&any, sizeof any, NULL);
    assert_ok(ngtcp2_conn_client_new(&c->quic, &other, &own, &c->path.path, NGTCP2_PROTO_VER_V1,
                                     &callbacks, &settings, &limits, NULL, c));
}

quic_caller *dial_quic(harbour *h, const char *from) {
    quic_caller *c = must_exist(calloc(1, sizeof *c));
    c->base = (caller){.pump = pump_quic, .send = send_datagram, .destroy = destroy_quic};
    c->base.socket = connect_socket(h, SOCK_DGRAM, from);
    start_connection(c);
    assert_ok(gnutls_init(&c->tls, GNUTLS_CLIENT));
    assert_ok(gnutls_priority_set_direct(
        c->tls, "%DISABLE_TLS13_COMPAT_MODE:NORMAL:-VERS-ALL:+VERS-TLS1.3", NULL));
    assert_ok(ngtcp2_crypto_gnutls_configure_client_session(c->tls));
    assert_ok(gnutls_certificate_allocate_credentials(&c->credentials));
    assert_ok(gnutls_credentials_set(c->tls, GNUTLS_CRD_CERTIFICATE, c->credentials));
    assert_ok(gnutls_alpn_set_protocols(c->tls, &(gnutls_datum_t){(uint8_t *)"h3", 2}, 1, 0));
    c->way_back = (ngtcp2_crypto_conn_ref){quic_of, c};
    gnutls_session_set_ptr(c->tls, &c->way_back);
    ngtcp2_conn_set_tls_native_handle(c->quic, c->tls);
    add_caller(h, &c->base);
    write_packets(c);
    return c;
}

quic_caller *connect_quic(harbour *h, const char *from) {
    quic_caller *c = dial_quic(h, from);
    RUN_UNTIL(h, c->base.has_ended || ngtcp2_conn_get_handshake_completed(c->quic));
    return c;
}

/* QPACK's integer, in the low `bits` of a byte and then seven at a time. */
static uint8_t *write_text(uint8_t *at, uint8_t flags, int bits, const char *text) {
    size_t length = strlen(text), most = (1U << bits) - 1, rest = length - most;
    *at++ = (uint8_t)(flags | (length < most ? length : most));
    for (; length >= most && rest >= 128; rest >>= 7) *at++ = (uint8_t)(rest | 128);
    if (length >= most) *at++ = (uint8_t)rest;
    for (size_t i = 0; i < length; i++) *at++ = (uint8_t)text[i];
    return at;
}

size_t write_headers(uint8_t *frame, const char *const *headers) {
    uint8_t *at = frame + 5;
    for (; *headers; headers += 2)
        at = write_text(write_text(at, 0x20, 3, headers[0]), 0, 7, headers[1]);
    size_t length = (size_t)(at - frame) - 3;
    memcpy(frame, (uint8_t[]){1, (uint8_t)(0x40 | length >> 8), (uint8_t)length, 0, 0}, 5);
    return length + 3;
}

void send_request(harbour *h, quic_caller *c) {
    int64_t stream;
    assert_ok(ngtcp2_conn_open_bidi_stream(c->quic, &stream, NULL));
    RUN_UNTIL(h, c->base.status || c->base.has_ended);
}

quic_caller *open_session(harbour *h, const char *origin) {
    quic_caller *c = connect_quic(h, "127.0.0.1");
    c->request_size = write_headers(c->request, SESSION_HEADERS(origin));
    send_request(h, c);
    return c;
}

shown_certificate certificate_shown_to(const quic_caller *c) {
    const gnutls_datum_t *chain = gnutls_certificate_get_peers(c->tls, &(unsigned){0});
    assert_non_null(chain);
    shown_certificate shown;
    uint8_t hash[32];
    crypto_hash_sha256(hash, chain->data, chain->size);
    sodium_bin2hex(shown.hash, sizeof shown.hash, hash, sizeof hash);
    gnutls_x509_crt_t certificate;
    assert_ok(gnutls_x509_crt_init(&certificate));
    assert_ok(gnutls_x509_crt_import(certificate, chain, GNUTLS_X509_FMT_DER));
    shown.from = gnutls_x509_crt_get_activation_time(certificate);
    shown.until = gnutls_x509_crt_get_expiration_time(certificate);
    gnutls_x509_crt_deinit(certificate);
    return shown;
}
