/* The socket and its loop. It stays unconnected, so that one peer's errors affect no other. */
#include "udp/socket.h"

#include <string.h>

#include "udp/system.h"

enum { MAX_READS_AT_ONCE = 8192, MIN_BUFFER_BYTES = 256 * 1024 };

static void hand_over(onr_socket *socket, const onr_envelope *envelope) {
    if (envelope->bytes.len > ONREP_MAX_DATAGRAM_BYTES) return;
    onrep_address address = onr_address_of(&envelope->peer.any);
    onr_address_set_local(&address, onr_number_local_ip(&socket->locals, &envelope->local));
    socket->handlers->received(socket, &address, envelope->bytes.base,
                               (uint32_t)envelope->bytes.len);
}

static void read_all(onr_socket *socket) {
    for (int read = 0; read < MAX_READS_AT_ONCE; read += ONR_MOST_READ_AT_ONCE) {
        onr_envelope envelopes[ONR_MOST_READ_AT_ONCE];
        for (int i = 0; i < ONR_MOST_READ_AT_ONCE; i++)
            envelopes[i].bytes = uv_buf_init(socket->buffers[i], sizeof socket->buffers[i]);
        int count = onr_read_datagrams(&socket->io, envelopes);
        for (int i = 0; i < count; i++) hand_over(socket, &envelopes[i]);
        /* Any other error is about one datagram, such as one sent to a port that has closed. */
        if (count == UV_EAGAIN || (count >= 0 && count < ONR_MOST_READ_AT_ONCE)) return;
    }
}

/* libuv's own read would lose the local address. Given no buffer, it leaves the datagram where it
 * is, and reports UV_ENOBUFS. */
static void lend_no_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)handle;
    (void)suggested;
    *buffer = uv_buf_init(NULL, 0);
}

static void on_readable(uv_udp_t *handle, ssize_t status, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags) {
    (void)buffer;
    (void)from;
    (void)flags;
    onr_socket *socket = handle->data;
    /* Windows stops reading after an error. */
    if (status < 0 && status != UV_ENOBUFS) socket->is_reading = false;
    read_all(socket);
}

static int keep_reading(onr_socket *socket) {
    if (socket->is_reading) return 0;
    int status = uv_udp_recv_start(&socket->handle, lend_no_buffer, on_readable);
    socket->is_reading = status == 0 || status == UV_EALREADY;
    return status;
}

static int create_handle(onr_socket *socket, int family) {
    int status = uv_udp_init_ex(socket->loop, &socket->handle, (unsigned)family);
    if (status != 0) return status;
    socket->handle.data = socket;
    socket->io.handle = &socket->handle;
    socket->family = family;
    socket->open_handles++;
    return 0;
}

static int bind_to(onr_socket *socket, const onrep_address *local) {
    bool is_ipv4 = onr_address_is_ipv4(local);
    int status = create_handle(socket, is_ipv4 ? AF_INET : AF_INET6);
    if (!is_ipv4 && onr_address_is_wildcard(local)) {
        /* A machine without IPv6 still has every IPv4 interface. */
        status = status == 0 ? onr_allow_ipv4(&socket->handle) : create_handle(socket, AF_INET);
    }
    if (status != 0) return status;
    onr_socket_address address;
    onr_to_socket_address(local, socket->family, &address);
    status = uv_udp_bind(&socket->handle, &address.any, 0);
    if (status != 0) return status;
    int size = sizeof address;
    status = uv_udp_getsockname(&socket->handle, &address.any, &size);
    onrep_address bound = onr_address_of(&address.any);
    socket->port = onr_address_port(&bound);
    return status;
}

int onr_socket_open(onr_socket *socket, const onr_socket_handlers *handlers, uv_loop_t *loop,
                    const onrep_address *local) {
    socket->handlers = handlers;
    onr_fill_standard_streams();
    int status = loop ? 0 : uv_loop_init(&socket->own_loop);
    if (status != 0) return status;
    socket->loop = loop ? loop : &socket->own_loop;
    uv_timer_init(socket->loop, &socket->alarm);
    socket->alarm.data = socket;
    socket->open_handles++;
    status = bind_to(socket, local);
    return status == 0 ? keep_reading(socket) : status;
}

void onr_socket_keep_local_ips(onr_socket *socket, onr_heap *heap) {
    socket->locals.heap = heap;
    onr_ask_for_local_ips(&socket->io, socket->family);
}

static bool is_borrowed(const onr_socket *socket) {
    return socket->loop != &socket->own_loop;
}

static void on_close(uv_handle_t *handle) {
    onr_socket *socket = handle->data;
    if (--socket->open_handles == 0 && is_borrowed(socket)) socket->handlers->closed(socket);
}

void onr_socket_close(onr_socket *socket) {
    onr_release_locals(&socket->locals);
    if (socket->loop) {
        if (socket->family) uv_close((uv_handle_t *)&socket->handle, on_close);
        uv_close((uv_handle_t *)&socket->alarm, on_close);
        if (is_borrowed(socket)) return;
        uv_run(socket->loop, UV_RUN_DEFAULT);
        uv_loop_close(socket->loop);
    }
    socket->handlers->closed(socket);
}

/* Linux cuts a request down to its limit in silence. Other systems refuse it. */
static int grow_buffer(onr_socket *socket, int (*option)(uv_handle_t *, int *), int bytes) {
    uv_handle_t *handle = (uv_handle_t *)&socket->handle;
    while (bytes >= MIN_BUFFER_BYTES && option(handle, &(int){bytes}) != 0) bytes /= 2;
    int granted = 0;
    option(handle, &granted);
    return granted;
}

onr_buffer_sizes onr_socket_grow_buffers(onr_socket *socket, int bytes) {
    int sending = grow_buffer(socket, uv_send_buffer_size, bytes);
    return (onr_buffer_sizes){sending, grow_buffer(socket, uv_recv_buffer_size, bytes)};
}

/* This bypasses the loop: uv_run would run the game's own
 * callbacks, and must not be entered from within one of them. */
void onr_socket_drain(onr_socket *socket) {
    keep_reading(socket);
    read_all(socket);
}

/* Returns how many it filled: it stops at an address that the socket cannot reach. */
static uint32_t fill_envelopes(const onr_socket *socket, const onrep_datagram *datagrams,
                               uint32_t count, onr_envelope *envelopes) {
    for (uint32_t i = 0; i < count; i++) {
        const onrep_address *to = datagrams[i].to;
        const onr_local_ip *from = onr_local_ip_of(&socket->locals, onr_address_local(to));
        if (!onr_to_socket_address(to, socket->family, &envelopes[i].peer)) return i;
        envelopes[i].bytes = uv_buf_init((char *)datagrams[i].data, datagrams[i].data_size);
        envelopes[i].local = from ? *from : (onr_local_ip){{0}};
    }
    return count;
}

bool onr_socket_send(const onr_socket *socket, const onrep_datagram *datagrams, uint32_t *count) {
    onr_envelope envelopes[ONR_MOST_SENT_AT_ONCE];
    for (uint32_t gone = 0, filled = 0; gone < *count;) {
        if (filled <= gone)
            filled =
                gone + fill_envelopes(socket, datagrams + gone, *count - gone, envelopes + gone);
        int status =
            filled > gone ? onr_send_datagrams(&socket->io, envelopes + gone, filled - gone) : 1;
        if (status == UV_EAGAIN || status == UV_ENOBUFS) {
            /* The second may be about one route alone, whose datagram must not hold up the rest. */
            *count = gone + (status == UV_ENOBUFS);
            return false;
        }
        if (status < 0 && onr_is_known_ip(&envelopes[gone].local)) {
            /* The address may be gone, or a broadcast one. Then the system chooses. */
            envelopes[gone].local = (onr_local_ip){{0}};
        } else {
            gone += (uint32_t)ONR_MAX(status, 1);
        }
    }
    return true;
}

static void on_alarm(uv_timer_t *alarm) {
    onr_socket *socket = alarm->data;
    socket->has_alarm_rung = true;
    /* If it rings before the loop polls, the poll would otherwise block for good. */
    uv_stop(socket->loop);
}

bool onr_socket_sleep(onr_socket *socket, double seconds) {
    keep_reading(socket);
    if (seconds < 0.001) {
        onr_nap(seconds);
        return false;
    }
    socket->has_alarm_rung = false;
    uv_update_time(socket->loop);
    uv_timer_start(&socket->alarm, on_alarm, (uint64_t)(seconds * 1000), 0);
    uv_run(socket->loop, UV_RUN_ONCE);
    uv_timer_stop(&socket->alarm);
    return is_borrowed(socket) && !socket->has_alarm_rung;
}

void onr_socket_yield(onr_socket *socket) {
    if (is_borrowed(socket)) uv_run(socket->loop, UV_RUN_NOWAIT);
}
