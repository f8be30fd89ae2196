/* What saves and recordings cost. docs/performance.md has the method. */
#ifndef BENCH_FILES_H
#define BENCH_FILES_H

#include "rules.h"
#include "tools.h"

/* The same plan, with a server that records everything. One match at a time may run it. */
plan files_recorded(plan what);

/* `ticks` of the shooter are recorded to seek in, or an hour's if that is 0. */
void files_report(report *out, plan shooter, int32_t ticks);

#endif
