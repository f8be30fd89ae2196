/* The few things that the driver needs and libuv lacks. Failures are libuv's negative codes. */
#ifndef ONR_UDP_SYSTEM_H
#define ONR_UDP_SYSTEM_H

#include "udp/address.h"

/* Takes one datagram without running the handle's loop, and returns its size, cut to the buffer's.
 * Gives UV_EAGAIN when none waits. */
int onr_read_socket(const uv_udp_t *handle, uv_buf_t buffer, onr_socket_address *from);

/* Lets an IPv6 socket carry IPv4 too, which not every system does by default. Before binding. */
int onr_allow_ipv4(const uv_udp_t *handle);

/* Opens /dev/null as each standard stream that is closed. A loop or a socket would take its number
 * otherwise, and libuv aborts the process when it closes such a one. */
void onr_fill_standard_streams(void);

int onr_start_detached(uv_thread_cb run, void *argument);

/* For less than the millisecond that libuv's timers count in. */
void onr_nap(double seconds);

typedef struct onr_status_text {
    char words[80];
} onr_status_text;

/* uv_strerror leaks on a code that it does not know. */
onr_status_text onr_system_text(int status);

#endif
