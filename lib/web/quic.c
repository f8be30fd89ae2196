/* A packet's source can be forged. So every newcomer is first sent a Retry, and gets memory and a
 * handshake only when it has echoed the token in that (RFC 9000, 8.1.2). No answer to a stranger is
 * longer than what it sent. */
#include "web/quic.h"

#include <ngtcp2/ngtcp2_crypto.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "web/webtransport.h"

#define TOKEN_LIFETIME (10 * NGTCP2_SECONDS)

enum {
    MAX_BATCHES = 64,
    MAX_HANDSHAKES_AT_ONCE = 8, /* each signs, which takes a good part of a millisecond */
    BUFFER_BYTES = 4 << 20
};

typedef struct arrival {
    onr_quic_route route;
    const uint8_t *bytes;
    size_t size;
} arrival;

static void send_retry(onr_quic_port *port, const arrival *packet, const ngtcp2_pkt_hd *header) {
    ngtcp2_cid id = {.datalen = ONR_QUIC_ID_BYTES};
    randombytes_buf(id.data, id.datalen);
    const onr_socket_address *from = &packet->route.remote;
    uint8_t token[NGTCP2_CRYPTO_MAX_RETRY_TOKENLEN], answer[NGTCP2_MAX_UDP_PAYLOAD_SIZE];
    ngtcp2_ssize size = ngtcp2_crypto_generate_retry_token(
        token, port->token_secret, sizeof port->token_secret, header->version, &from->any,
        onr_size_of_address(from), &id, &header->dcid, uv_hrtime());
    if (size < 0) return;
    size = ngtcp2_crypto_write_retry(answer, sizeof answer, header->version, &header->scid, &id,
                                     &header->dcid, token, (size_t)size);
    if (size > 0) onr_quic_send(port, packet->route, answer, (size_t)size);
}

static void send_refusal(onr_quic_port *port, const arrival *packet, const ngtcp2_pkt_hd *header,
                         uint64_t code) {
    uint8_t answer[NGTCP2_MAX_UDP_PAYLOAD_SIZE];
    ngtcp2_ssize size = ngtcp2_crypto_write_connection_close(
        answer, sizeof answer, header->version, &header->scid, &header->dcid, code, NULL, 0);
    if (size > 0) onr_quic_send(port, packet->route, answer, (size_t)size);
}

/* Returns a new connection, if the packet earns one. */
static onr_webtransport *greet(onr_quic_port *port, const arrival *packet) {
    ngtcp2_pkt_hd header;
    if (ngtcp2_accept(&header, packet->bytes, packet->size) != 0) return NULL;
    if (header.tokenlen == 0 || header.token[0] != NGTCP2_CRYPTO_TOKEN_MAGIC_RETRY) {
        send_retry(port, packet, &header);
        return NULL;
    }
    const onr_socket_address *from = &packet->route.remote;
    ngtcp2_cid first_id;
    if (ngtcp2_crypto_verify_retry_token(&first_id, header.token, header.tokenlen,
                                         port->token_secret, sizeof port->token_secret,
                                         header.version, &from->any, onr_size_of_address(from),
                                         &header.dcid, TOKEN_LIFETIME, uv_hrtime()) != 0) {
        send_refusal(port, packet, &header, NGTCP2_INVALID_TOKEN);
        return NULL;
    }
    onr_webtransport *made = onr_webtransport_create(port, &packet->route, &header, &first_id);
    if (!made) send_refusal(port, packet, &header, NGTCP2_CONNECTION_REFUSED);
    return made;
}

/* True if the packet began a connection. */
static bool route_packet(onr_quic_port *port, const arrival *packet) {
    ngtcp2_version_cid ids;
    if (packet->size == 0 ||
        ngtcp2_pkt_decode_version_cid(&ids, packet->bytes, packet->size, ONR_QUIC_ID_BYTES) != 0)
        return false;
    onr_webtransport *known = onr_webtransport_find(port, ids.dcid, ids.dcidlen);
    onr_webtransport *peer = known ? known : greet(port, packet);
    if (peer) onr_webtransport_read(peer, &packet->route, packet->bytes, packet->size);
    return peer && !known;
}

/* libuv's own read would lose the local address. Given no buffer, it leaves the packet there. */
static void lend_nothing(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(NULL, 0);
}

static void on_packets(uv_udp_t *handle, ssize_t status, const uv_buf_t *unused,
                       const struct sockaddr *from, unsigned flags) {
    (void)status;
    (void)unused;
    (void)from;
    (void)flags;
    onr_quic_port *port = ONR_CONTAINER(handle, onr_quic_port, handle);
    port->hub->work++;
    uint8_t buffers[ONR_MOST_READ_AT_ONCE][ONR_QUIC_LONGEST_PACKET];
    for (int batch = 0, begun = 0; batch < MAX_BATCHES && begun < MAX_HANDSHAKES_AT_ONCE; batch++) {
        onr_envelope read[ONR_MOST_READ_AT_ONCE];
        for (int i = 0; i < ONR_MOST_READ_AT_ONCE; i++)
            read[i].bytes = uv_buf_init((char *)buffers[i], sizeof buffers[i]);
        int count = onr_read_datagrams(&port->io, read);
        for (int i = 0; i < count; i++) {
            arrival packet = {{read[i].peer, read[i].local}, buffers[i], read[i].bytes.len};
            if (route_packet(port, &packet)) begun++;
        }
        if (count < ONR_MOST_READ_AT_ONCE) return;
    }
}

onrep_result onr_quic_open(onr_quic_port *port, uv_loop_t *loop, int socket, onrep_error *error) {
    randombytes_buf(port->id_secret, sizeof port->id_secret);
    randombytes_buf(port->token_secret, sizeof port->token_secret);
    port->by_id.secret = port->id_secret;
    uv_udp_init(loop, &port->handle);
    port->io.handle = &port->handle;

    onr_socket_address bound;
    int status = uv_udp_open(&port->handle, socket);
    if (status != 0) close(socket);
    if (status == 0) status = uv_udp_getsockname(&port->handle, &bound.any, &(int){sizeof bound});
    if (status == 0) status = uv_udp_recv_start(&port->handle, lend_nothing, on_packets);
    if (status != 0)
        return onr_fail(error, ONREP_ERROR_SYSTEM, "cannot listen: %s", uv_strerror(status));
    /* libuv has turned this on, and with it another program could take the same port. */
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &(int){0}, sizeof(int));
    onr_ask_for_local_ips(&port->io, bound.any.sa_family);
    uv_send_buffer_size((uv_handle_t *)&port->handle, &(int){BUFFER_BYTES});
    uv_recv_buffer_size((uv_handle_t *)&port->handle, &(int){BUFFER_BYTES});
    return ONREP_OK;
}

void onr_quic_close(onr_quic_port *port) {
    if (!port->io.handle) return;
    uv_close((uv_handle_t *)&port->handle, NULL);
    onr_map_release(port->hub->heap, &port->by_id);
}
