/* The bad line, and the clock that runs both of its ends. */
#include "latency.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

enum {
    SECOND = 1000000,
    ONE_WAY = 50000,
    LOSS_PERCENT = 10,
    MAX_IN_FLIGHT = 256,
    MAX_BYTES = 1500,
    SETTLING_SECONDS = 2,
    PATIENCE_SECONDS = 60
};

typedef struct flight {
    int64_t arrival;
    int to;
    uint32_t size;
    uint8_t data[MAX_BYTES];
} flight;

struct line {
    const line_ends *ends;
    int64_t now;
    uint64_t random, sender_bytes;
    uint32_t sent, arrived; /* datagrams */
    uint32_t queued, delivered;
    double *ms; /* by message: when it was queued, and once it is delivered, how long it took */
    flight flights[MAX_IN_FLIGHT];
};

void line_send(line *wire, int side, const uint8_t *data, uint32_t size) {
    if (side == SENDER && wire->queued > 0) wire->sender_bytes += size;
    if (onr_random(&wire->random) % 100 < LOSS_PERCENT) return;
    if (wire->sent - wire->arrived == MAX_IN_FLIGHT || size > MAX_BYTES) give_up("line flooded");
    flight *next = &wire->flights[wire->sent++ % MAX_IN_FLIGHT];
    next->arrival = wire->now + ONE_WAY;
    next->to = 1 - side;
    next->size = size;
    memcpy(next->data, data, size);
}

/* Noise, so that nothing can compress it. */
static void write_message(uint32_t number, uint8_t *message) {
    uint64_t state = onr_scramble(number), words[] = {onr_random(&state), onr_random(&state)};
    memcpy(message, words, MESSAGE_BYTES);
}

void line_deliver(line *wire, const uint8_t *message) {
    uint8_t expected[MESSAGE_BYTES];
    write_message(wire->delivered, expected);
    if (wire->delivered == wire->queued || memcmp(message, expected, MESSAGE_BYTES) != 0) {
        give_up("message %u arrived damaged or out of order", wire->delivered);
    }
    double *ms = &wire->ms[wire->delivered++];
    *ms = (double)wire->now / 1000 - *ms;
}

static void run_frame(line *wire, int side, int64_t time, const uint8_t *message) {
    const line_ends *ends = wire->ends;
    for (; wire->arrived < wire->sent; wire->arrived++) {
        const flight *next = &wire->flights[wire->arrived % MAX_IN_FLIGHT];
        if (next->arrival > time) break;
        wire->now = next->arrival;
        ends->arrive(ends->context, wire, next->to, wire->now, next->data, next->size);
    }
    wire->now = time;
    if (message) wire->ms[wire->queued++] = (double)time / 1000;
    ends->frame(ends->context, wire, side, time, message);
}

latency line_measure(const line_ends *ends, int32_t hz, uint32_t messages, uint64_t seed) {
    line *wire = zeroed(1, sizeof *wire);
    wire->ends = ends;
    wire->random = seed;
    wire->ms = zeroed(messages, sizeof *wire->ms);
    int64_t last_frame = (int64_t)(messages / MESSAGES_PER_SECOND + PATIENCE_SECONDS) * hz;
    for (int64_t frame = 0, ready_frames = 0; wire->delivered < messages; frame++) {
        if (frame > last_frame) give_up("only %u messages arrived", wire->delivered);
        ready_frames += ends->is_ready(ends->context);
        bool is_due = ready_frames > (int64_t)SETTLING_SECONDS * hz && wire->queued < messages &&
                      frame % (hz / MESSAGES_PER_SECOND) == 0;
        uint8_t message[MESSAGE_BYTES];
        write_message(wire->queued, message);
        /* A frame starts just after its tick is due, and the sides are out of step. */
        int64_t time = frame * SECOND / hz + 1000;
        run_frame(wire, SENDER, time, is_due ? message : NULL);
        run_frame(wire, RECEIVER, time + SECOND / hz / 3, NULL);
    }
    latency result = {percentile(wire->ms, messages, 0.5), percentile(wire->ms, messages, 0.99),
                      (double)wire->sender_bytes / messages};
    free(wire->ms);
    free(wire);
    return result;
}
