/* One UDP socket on a libuv loop, its own or a borrowed one. Knows nothing of worlds. */
#ifndef ONR_UDP_SOCKET_H
#define ONR_UDP_SOCKET_H

#include "udp/locals.h"

typedef struct onr_socket onr_socket;

typedef struct onr_socket_handlers {
    /* Runs within onr_socket_drain, and whenever anyone runs the loop. */
    void (*received)(onr_socket *socket, const onrep_address *from, const void *data,
                     uint32_t size);
    /* Nothing uses the socket's memory any more. */
    void (*closed)(onr_socket *socket);
} onr_socket_handlers;

struct onr_socket {
    const onr_socket_handlers *handlers;
    uv_loop_t *loop;
    uv_loop_t own_loop;
    uv_udp_t handle;
    onr_datagram_io io;
    onr_locals locals;
    uv_timer_t alarm;
    int family, open_handles;
    uint16_t port;
    bool is_reading, has_alarm_rung;
    /* The extra byte shows up a longer datagram. */
    char buffers[ONR_MOST_READ_AT_ONCE][ONREP_MAX_DATAGRAM_BYTES + 1];
};

/* Binds a zeroed socket to `local`, where :: is every interface of both families. `loop` may be
 * NULL. Returns a libuv status. Close the socket even if this fails. */
int onr_socket_open(onr_socket *socket, const onr_socket_handlers *handlers, uv_loop_t *loop,
                    const onrep_address *local);

/* For a server on every interface: each peer is answered from the address that it wrote to. */
void onr_socket_keep_local_ips(onr_socket *socket, onr_heap *heap);

/* `closed` runs at once, or on a borrowed loop when that next runs. */
void onr_socket_close(onr_socket *socket);

typedef struct onr_buffer_sizes {
    int sending, receiving;
} onr_buffer_sizes;

/* Asks for system buffers of `bytes` each way, and returns what it got. */
onr_buffer_sizes onr_socket_grow_buffers(onr_socket *socket, int bytes);

/* Reads what has arrived, up to a budget that keeps a flood from holding up the frame. */
void onr_socket_drain(onr_socket *socket);

/* Sends up to ONR_MOST_SENT_AT_ONCE, from any thread, and never blocks. If the system's buffer
 * fills, it returns false, with `count` cut to those that are gone. One that it refuses otherwise
 * is lost. */
bool onr_socket_send(const onr_socket *socket, const onrep_datagram *datagrams, uint32_t *count);

/* Sleeps for at most `seconds`, running the loop. Returns true if something else on a borrowed loop
 * may have ended the sleep. */
bool onr_socket_sleep(onr_socket *socket, double seconds);

/* Runs a borrowed loop once, without sleeping. */
void onr_socket_yield(onr_socket *socket);

#endif
