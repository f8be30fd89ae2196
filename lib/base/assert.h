/* Invariants of the library's own code. The tests and the fuzzers are built with ONREP_CHECKS, and
 * stop at the first that is broken. A release leaves them out. No struct may depend on the flag.
 *
 * What a caller or another machine can get wrong is never asserted: it gets an error. */
#ifndef ONR_BASE_ASSERT_H
#define ONR_BASE_ASSERT_H

#ifdef ONREP_CHECKS

#include <stdio.h>
#include <stdlib.h>

enum { ONR_HAS_CHECKS = 1 };

static inline _Noreturn void onr_assertion_failed(const char *text, const char *file, int line) {
    fprintf(stderr, "%s:%d: onrep's invariant is broken: %s\n", file, line, text);
    abort();
}

#define ONR_ASSERT(condition)                                                                      \
    ((condition) ? (void)0 : onr_assertion_failed(#condition, __FILE__, __LINE__))

#else

enum { ONR_HAS_CHECKS = 0 };

/* The condition is compiled, so that it cannot rot, but never run. */
#define ONR_ASSERT(condition) ((void)(0 && (condition)))

#endif
#endif
