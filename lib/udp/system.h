/* The few things that the driver needs and libuv lacks. Failures are libuv's negative codes. */
#ifndef ONR_UDP_SYSTEM_H
#define ONR_UDP_SYSTEM_H

#include "udp/address.h"

uv_os_sock_t onr_socket_of(const uv_udp_t *handle);
int onr_last_socket_error(void);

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

/* getaddrinfo, on any thread, and before any socket. Returns NULL after leaving the cause. */
struct addrinfo *onr_find_addresses(const char *host, onr_status_text *cause);
void onr_free_addresses(struct addrinfo *list);

#endif
