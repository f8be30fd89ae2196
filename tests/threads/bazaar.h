/* A busy, seeded game that uses most of what a server can send, on lines that lose, repeat and
 * damage datagrams. Its keys are seeded too, so two runs can be compared byte for byte. */
#ifndef ONREP_TESTS_THREADS_BAZAAR_H
#define ONREP_TESTS_THREADS_BAZAAR_H

#include "threads/job_systems.h"

enum { BAZAAR_CLIENTS = 40 };

typedef struct bazaar_plan {
    uint64_t seed;
    uint32_t threads; /* 0 hands the server no job system */
    job_style style;
    bool uses_malloc;      /* in place of an allocator that checks its thread */
    bool changes_threads;  /* in each tick, from 1 to `threads` */
    bool has_profile;      /* for the middle of the game */
    uint32_t fails_one_in; /* of the allocations while jobs run; 0 is none */
} bazaar_plan;

typedef struct bazaar_outcome {
    uint64_t sent_hash;   /* of every datagram from the server, in order */
    uint64_t report_hash; /* of its events, its log, its figures and its profile */
    uint32_t job_starts;
    uint32_t allocations_in_jobs, failed_allocations;
    uint32_t foreign_calls; /* of the allocator or the log, from another thread than the game's */
    uint32_t dropped_for_memory;
    uint32_t checked_actors; /* that a client held at the end, with the server's state */
} bazaar_outcome;

/* Fails the test if a client ends with other state than the server's, or memory leaks. */
bazaar_outcome play_bazaar(const bazaar_plan *plan);

#endif
