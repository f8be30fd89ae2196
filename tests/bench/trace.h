/* Recorded motion: a header line, then integer rows `tick,actor,x,y,z,yaw`, sorted by tick and
 * then by actor. Positions are centimetres, and yaw is 0 to 1023 for one turn. */
#ifndef BENCH_TRACE_H
#define BENCH_TRACE_H

#include <stdio.h>

#include "base/error.h"

typedef struct trace_row {
    int32_t tick, actor, position[3], yaw;
} trace_row;

typedef struct trace {
    trace_row *rows;
    size_t row_count;
    int32_t tick_count, actor_count; /* from the first row's tick; the greatest actor, plus one */
    int32_t least_cm, most_cm;       /* along any axis */
} trace;

/* After a failure the message names the line, and there is nothing to free. */
onrep_result trace_read(trace *out, FILE *file, onrep_error *error);
void trace_free(trace *recording);

#endif
