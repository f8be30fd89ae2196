#include "web/tcp_caller.h"

#include <errno.h>
#include <stdio.h>

enum { SWITCHED = 101, IS_MASKED = 0x80, HAS_LONG_LENGTH = 126, MAX_FRAME_BYTES = 2048 };

static void consume(tcp_caller *c, size_t size) {
    memmove(c->text, c->text + size, c->size - size + 1);
    c->size -= size;
}

static bool take_frame(tcp_caller *c) {
    const uint8_t *frame = (const uint8_t *)c->text;
    size_t start = c->size >= 2 && frame[1] == HAS_LONG_LENGTH ? 4 : 2;
    if (c->size < start) return false;
    size_t size = start == 2 ? frame[1] : (size_t)(frame[2] << 8 | frame[3]);
    if (c->size < start + size) return false;
    const char *payload = c->text + start;
    if (frame[0] == (IS_FINAL | TEXT_FRAME))
        snprintf(c->offer, sizeof c->offer, "%.*s", (int)size, payload);
    if (frame[0] == (IS_FINAL | BINARY_FRAME)) {
        c->bytes_heard += size;
        deliver(&c->base, payload, size);
    }
    if (frame[0] == (IS_FINAL | CLOSE_FRAME) && size >= 2) {
        c->close_code = frame[start] << 8 | frame[start + 1];
        snprintf(c->last_words, sizeof c->last_words, "%.*s", (int)size - 2, payload + 2);
        send_frame(c, IS_FINAL | CLOSE_FRAME, payload, 2);
    }
    consume(c, start + size);
    return true;
}

static void pump_tcp(caller *base) {
    tcp_caller *c = (tcp_caller *)base;
    for (;;) {
        ssize_t size = recv(base->socket, c->text + c->size, sizeof c->text - c->size - 1, 0);
        base->has_ended = size == 0 || (size < 0 && errno != EAGAIN);
        if (size <= 0) return;
        c->size += (size_t)size;
        c->text[c->size] = '\0';
        const char *body = base->status ? NULL : strstr(c->text, "\r\n\r\n");
        if (body) base->status = (int)strtol(c->text + strlen("HTTP/1.1"), NULL, 10);
        if (body && base->status == SWITCHED) consume(c, (size_t)(body + 4 - c->text));
        while (base->status == SWITCHED && take_frame(c)) continue;
    }
}

/* The server may have hung up, which the next read finds. */
static void send_bytes(tcp_caller *c, const void *bytes, size_t size) {
    ssize_t sent = send(c->base.socket, bytes, size, MSG_NOSIGNAL);
    if (sent >= 0) assert_int_equal(sent, size);
}

void send_text(tcp_caller *c, const char *text) {
    send_bytes(c, text, strlen(text));
}

/* Its mask is zero. */
void send_frame(tcp_caller *c, uint8_t kind, const void *data, size_t size) {
    bool is_long = size >= HAS_LONG_LENGTH;
    uint8_t frame[8 + MAX_FRAME_BYTES] = {
        kind, (uint8_t)(IS_MASKED | (is_long ? HAS_LONG_LENGTH : size))};
    if (is_long) frame[2] = (uint8_t)(size >> 8), frame[3] = (uint8_t)size;
    size_t start = is_long ? 8 : 6;
    memcpy(frame + start, data, size);
    send_bytes(c, frame, start + size);
}

static void send_message(caller *base, const void *datagram, size_t size) {
    tcp_caller *c = (tcp_caller *)base;
    size_t first = c->splits_messages ? size / 2 : 0;
    if (first) send_frame(c, BINARY_FRAME, datagram, first);
    send_frame(c, first ? IS_FINAL : IS_FINAL | BINARY_FRAME, (const char *)datagram + first,
               size - first);
}

static void destroy_tcp(caller *base) {
    free(base);
}

tcp_caller *connect_tcp(harbour *h, const char *from) {
    tcp_caller *c = must_exist(calloc(1, sizeof *c));
    c->base = (caller){.pump = pump_tcp, .send = send_message, .destroy = destroy_tcp};
    add_caller(h, &c->base);
    c->base.socket = connect_socket(h, SOCK_STREAM, from);
    return c;
}

tcp_caller *open_websocket(harbour *h, const char *origin) {
    tcp_caller *c = connect_tcp(h, "127.0.0.1");
    char request[1024];
    snprintf(request, sizeof request,
             "GET / HTTP/1.1\r\nHost: 127.0.0.1:7000\r\nConnection: Upgrade\r\n"
             "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n%s%s%s\r\n",
             origin ? "Origin: " : "", origin ? origin : "", origin ? "\r\n" : "");
    send_text(c, request);
    RUN_UNTIL(h, c->offer[0] || c->base.has_ended);
    return c;
}

tcp_caller *fetch(harbour *h, const char *first_line) {
    tcp_caller *c = connect_tcp(h, "127.0.0.1");
    char request[512];
    snprintf(request, sizeof request, "%s HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n",
             first_line);
    send_text(c, request);
    RUN_UNTIL(h, c->base.has_ended);
    return c;
}
