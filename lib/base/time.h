/* Time inside the library: whole microseconds. */
#ifndef ONR_BASE_TIME_H
#define ONR_BASE_TIME_H

#include "base/compiler.h"

typedef int64_t onr_time;

#define ONR_MILLISECOND ((onr_time)1000)
#define ONR_SECOND ((onr_time)1000000)

/* `seconds` is finite, and within ±10^12. */
static inline onr_time onr_time_of(double seconds) {
    return (onr_time)(seconds * 1e6 + (seconds < 0 ? -0.5 : 0.5));
}

static inline double onr_seconds_of(onr_time time) {
    return (double)time / 1e6;
}

#endif
