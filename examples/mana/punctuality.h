/* Measures whether a server's ticks start when they are due. */
#ifndef MANA_PUNCTUALITY_H
#define MANA_PUNCTUALITY_H

#include <stdint.h>
#include <stdio.h>

/* All zero has seen no tick. Times are in seconds. */
typedef struct punctuality {
    uint64_t ticks; /* those that a stall skipped too */
    uint64_t on_time;
    double last_due;
    double worst_delay;
} punctuality;

/* A tick is on time if it starts within a quarter of its length. */
void punctuality_record(punctuality *p, double due, double now, double tick_seconds);

void punctuality_print(FILE *out, const punctuality *p);

#endif
