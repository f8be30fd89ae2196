/* How large transfers fare on bad lines, in simulated time and at 60 frames a second. */
#ifndef BENCH_BULK_H
#define BENCH_BULK_H

#include "tools.h"

/* The seconds that an RPC of 1 MB takes over 100 Mbit/s at 100 ms, with the loss, bursts, jitter
 * and reordering of `faults` both ways. */
double bulk_call_seconds(onrep_faults faults, bool is_to_server, uint64_t seed);

/* The seconds from connecting until SYNCED, for 10 MB of actors over 100 Mbit/s at 600 ms. */
double bulk_join_seconds(uint64_t seed);

/* What a server sends in the first `seconds` of a join, as a share of what a line of 4 kB/s can
 * carry. */
double bulk_slow_line_load(uint32_t queue_bytes, double seconds, uint64_t seed);

/* Two clients join through one bottleneck of 2 Mbit/s that queues `queue` seconds, the second
 * `head_start` seconds after the first. Returns the ratio of the larger share to the smaller, once
 * they have settled. */
double bulk_share_ratio(double round_trip, double queue, double head_start, uint64_t seed);

void bulk_report(report *out, uint64_t seed);

#endif
