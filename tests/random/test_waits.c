/* Checks how long things wait when not everything fits, on seeded lines of a known capacity. */
#include <math.h>
#include <stdio.h>

#include "base/compiler.h"
#include "rush.h"
#include "seeds.h"
#include "support/test.h"

enum { WAIT_FACTOR = 5, TURN_BYTES = 1024 };

/* A waiting actor's weight is renewed within so long. */
#define REVIEW_SECONDS 0.25
enum { REVIEW_TICKS = 10 };

/* A client sees only the ends of long messages, and so many may be under way at once. */
enum { STREAMED_AT_ONCE = 4 };

/* The link gathers up to so many bytes of messages for a datagram, and nothing overtakes those. */
enum { GATHERED_BYTES = 600, SPAWNS_UNDER_WAY = 8 };

/* An actor's state goes before a call on it. */
enum { STATE_BYTES = 200 };

/* Of a budget, datagrams' headers take at most so much in each frame. */
enum { HEADER_BYTES = 12 };

/* Noise is at least this share of what carries it. */
#define LEAST_NOISE 0.7

static const char *const kind_names[TRAFFIC_KINDS] = {"records", "anchors",    "long state",
                                                      "spawns",  "departures", "unreliable calls"};

static bool is_tracing;

static void judge(const rush *r, const char *what, double value, double most) {
    if (is_tracing) printf("%.3f s: %s: %g of %g\n", rush_time(r), what, value, most);
    if (value <= most) return;
    fail_msg("%s: %g is over %g, at %.3f s; %u ticks and %u frames a second, budget %u", what,
             value, most, rush_time(r), r->tick_rate, r->frame_rate, r->budget);
}

static double weight_in(traffic kind, const runner *waiter) {
    return waiter->priority * (kind == DEPARTURES ? 0.125 : waiter->factor);
}

/* Any runner that blinks may have waited for a spawn, or for a departure, meanwhile. */
static double total_weight(const rush *r, traffic kind) {
    double total = 0;
    for (uint32_t i = 0; i < r->runner_count; i++) {
        const runner *other = &r->runners[i];
        if (ONR_MIN(other->kind, SPAWNS) == ONR_MIN(kind, SPAWNS)) total += weight_in(kind, other);
    }
    return total;
}

/* Turns that arrive in the runner's own frame cannot be told from those that came after its own. */
static void judge_turn(const rush *r, const runner *waiter) {
    traffic kind = waiter->kind;
    double start = waiter->since + 1.0 / r->tick_rate + waiter->interval;
    if (kind >= SPAWNS || waiter->since == 0) start += r->delay + 1.0 / r->frame_rate;
    if (waiter->raised > 0)
        start = ONR_MAX(start, waiter->raised + REVIEW_SECONDS +
                                   (double)REVIEW_TICKS / r->tick_rate + r->delay);
    uint32_t first = (uint32_t)ceil(start * r->frame_rate - 1e-6);
    if (first >= r->frame || r->queue_bytes) return; /* a full queue loses turns */
    double most = WAIT_FACTOR * total_weight(r, kind) / weight_in(kind, waiter);
    if (spawns_first(waiter)) most = SPAWNS_UNDER_WAY;
    if (is_tracing)
        printf("an actor of weight %g among %g has waited since %.3f s\n", weight_in(kind, waiter),
               total_weight(r, kind), start);
    judge(r, kind_names[kind], r->turns[kind][r->frame - 1] - r->turns[kind][first],
          kind == LONG_STATE ? most + STREAMED_AT_ONCE : most);
}

/* Calls and receipts count as the heaviest of the kinds that wait. */
static double time_for(const rush *r, uint32_t bytes) {
    double kinds = 1 + r->predicts + (r->flood > 0);
    for (traffic kind = RECORDS; kind <= DEPARTURES; kind++) kinds += total_weight(r, kind) > 0;
    double rate = r->budget - (double)HEADER_BYTES * r->frame_rate;
    /* Congestion control may have just doubled its rate, and a datagram may be lost several times,
     * with a timeout. */
    double queue = 0;
    if (r->queue_bytes) {
        queue = 1 + 4 * (r->delay + r->queue_bytes / (double)r->budget + 1.0 / r->frame_rate);
        rate = ONR_MIN(rate, onrep_get_peer_stats(r->server, r->peer)->send_rate) / 2;
    }
    return queue + r->delay + 2.0 / r->frame_rate +
           (kinds * (bytes + STATE_BYTES) + TURN_BYTES + GATHERED_BYTES) / rate;
}

static void judge_call(const rush *r, const probe *call) {
    if (is_tracing)
        printf("a call of %u bytes; the link queues %u; congestion control allows %.0f\n",
               call->bytes, r->queue_bytes, onrep_get_peer_stats(r->server, r->peer)->send_rate);
    judge(r, "a reliable call's delay", rush_time(r) - call->since, time_for(r, call->bytes));
}

/* The request travels too, and then waits for the end of a tick. */
static void judge_receipt(const rush *r, const probe *guess) {
    judge(r, "a prediction's length", rush_time(r) - guess->since,
          r->delay + 1.0 / r->frame_rate + 1.0 / r->tick_rate + time_for(r, 0));
}

/* Only a kind that could fill the line alone is sure to have had something waiting throughout. What
 * a full queue loses cannot be counted. */
static void judge_shares(const rush *r) {
    double largest = 0;
    for (int kind = 0; kind < TRAFFIC_KINDS; kind++) largest = ONR_MAX(largest, r->bytes[kind]);
    for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
        if (r->offered[kind] < r->budget || r->queue_bytes) continue;
        char what[64];
        (void)snprintf(what, sizeof what, "a third of the largest share, beside %s",
                       kind_names[kind]);
        double unfinished = kind == LONG_STATE ? STREAMED_AT_ONCE * 2500 : 0;
        judge(r, what, largest / 3, r->bytes[kind] / LEAST_NOISE + unfinished);
    }
}

static void play(uint64_t seed, bool is_traced) {
    static const rush_judge bounds = {judge_turn, judge_call, judge_receipt, judge_shares};
    is_tracing = is_traced;
    play_rush(seed, &bounds);
}

int main(int argc, char **argv) {
    return run_seeds(
        (seeded_test){"waits_keep_their_bounds", play, 30, argc > 0 ? argv[0] : "test_waits"});
}
