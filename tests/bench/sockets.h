/* What sockets and encryption cost a server. It needs no more of the API than version 0.1.0 has. */
#ifndef BENCH_SOCKETS_H
#define BENCH_SOCKETS_H

#include "tools.h"

enum { SOCKET_CLIENTS = 400, SOCKET_TICKS = 150 };

/* All for each client and tick. Times are the server's CPU, in the median tick. */
typedef struct socket_figures {
    double udp_us;    /* encrypted, on loopback */
    double memory_us; /* the same game in the clear, with datagrams that are handed over */
    double wire_bytes;
} socket_figures;

socket_figures measure_sockets(int32_t clients, int32_t ticks);

#endif
