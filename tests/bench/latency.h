/* How long small reliable messages take over a bad line, in simulated time. */
#ifndef BENCH_LATENCY_H
#define BENCH_LATENCY_H

#include "tools.h"

enum { MESSAGE_BYTES = 16, MESSAGES_PER_SECOND = 30, SENDER = 0, RECEIVER = 1 };

typedef struct latency {
    double median_ms, p99_ms;
    double bytes; /* the sender's UDP payload, for each message */
} latency;

typedef struct line line;

/* Two ends of some library's connection. Times are in microseconds. */
typedef struct line_ends {
    void *context;
    bool (*is_ready)(void *context);
    /* Runs one frame of a side, which queues `message`, unless it is NULL, and then sends. */
    void (*frame)(void *context, line *wire, int side, int64_t now, const uint8_t *message);
    void (*arrive)(void *context, line *wire, int side, int64_t now, const uint8_t *data,
                   uint32_t size);
} line_ends;

/* For the ends: a side sends a datagram; a message came out of the datagram that is arriving. */
void line_send(line *wire, int side, const uint8_t *data, uint32_t size);
void line_deliver(line *wire, const uint8_t *message);

/* Both sides run `hz` frames a second, at 100 ms of round trip and 10% loss each way. */
latency line_measure(const line_ends *ends, int32_t hz, uint32_t messages, uint64_t seed);

/* The worse, figure by figure, of calls to the server and calls to the client. */
latency latency_of_onrep(int32_t hz, uint64_t seed);
#ifdef ONREP_BENCH_ENET
latency latency_of_enet(int32_t hz, uint64_t seed);
#endif

#endif
