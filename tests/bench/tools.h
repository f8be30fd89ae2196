/* What every part of the benchmark uses: giving up, the clock, and printing figures. */
#ifndef BENCH_TOOLS_H
#define BENCH_TOOLS_H

#include "base/compiler.h"
#include "onrep/onrep.h"

/* The benchmark has no use for a partial result, so these print the cause and exit. */
_Noreturn void give_up(const char *format, ...) ONR_PRINTF(1, 2);
void must(onrep_world *world, bool has_succeeded);
void *zeroed(size_t count, size_t size);
onrep_schema *declared(const onrep_schema_desc *desc);

/* Returns `items` with room for `count` of them. */
void *with_room(void *items, size_t *capacity, size_t count, size_t size);

uint64_t thread_ns(void);
uint64_t process_ns(void);
uint64_t elapsed_ns(void);

/* Sorts the values, and returns the least that `share` of them do not exceed. */
double percentile(double *values, size_t count, double share);

/* One JSON object, or a line for each figure. */
typedef struct report {
    bool is_json, has_begun;
} report;

void report_text(report *out, const char *key, const char *text);
void report_count(report *out, const char *key, uint64_t count);
void report_real(report *out, const char *key, double value, int decimals);
void report_end(const report *out);

#endif
