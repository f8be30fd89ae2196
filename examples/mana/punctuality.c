/* Counts the ticks that start on time. */
#include "punctuality.h"

#include <inttypes.h>
#include <math.h>

void punctuality_record(punctuality *p, double due, double now, double tick_seconds) {
    /* After a long stall a world skips ticks. They count, as late ones. */
    double first_due = p->ticks ? p->last_due + tick_seconds : due;
    p->ticks += 1 + (uint64_t)fmax(0, round((due - first_due) / tick_seconds));
    if (now - due <= tick_seconds / 4) p->on_time++;
    p->worst_delay = fmax(p->worst_delay, now - first_due);
    p->last_due = due;
}

void punctuality_print(FILE *out, const punctuality *p) {
    if (p->ticks == 0) return;
    fprintf(out,
            "%.2f%% of %" PRIu64 " ticks started on time (within a quarter of a tick); "
            "the latest by %.1f ms\n",
            100.0 * (double)p->on_time / (double)p->ticks, p->ticks, p->worst_delay * 1000);
}
