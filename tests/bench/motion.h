/* How smooth and how prompt motion is on a bad line, in simulated time. */
#ifndef BENCH_MOTION_H
#define BENCH_MOTION_H

#include "tools.h"

/* At 30 ticks a second, 150 ms of round trip, 20 ms of jitter and 5% loss each way. */
typedef struct motion_figures {
    double clock_error_ms;
    double corrected_share, corrected_share_lossless;
    double input_buffer_ticks;
    double uneven_share;
    double view_delay_ms, view_delay_worst_ms;
    double unflagged_delay_worst_ms; /* without ONREP_LONG_EXTRAPOLATION */
    double rewind_error_cm;
} motion_figures;

enum { MOTION_BURST = 3 };

/* `burst` is that of onrep_faults. With bursts the classes have ONREP_LONG_EXTRAPOLATION. */
motion_figures motion_measure(uint64_t seed, double burst);

/* Prints them, without bursts and with, as JSON, or each beside its target. */
void motion_report(uint64_t seed, bool is_json);

#endif
