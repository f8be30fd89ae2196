/// @file
/// Running a server's work for each actor and client on several threads.
///
/// The game still uses the world from one thread at a time. Its callbacks, allocator and log are
/// called from that thread alone, and no job outlasts the call that started it.
#ifndef ONREP_JOBS_H
#define ONREP_JOBS_H

#include "base.h"

ONREP_BEGIN

/// The limits of a job system.
enum onrep_jobs_limit {
    ONREP_MAX_THREADS = 64 ///< That work on one world at once.
};

/// A share of a world's work. It may spin for a moment, but never sleeps.
typedef void (*onrep_job_fn)(void *work, uint32_t index);

/// Has other threads call `job(work, index)`, once for each index below `count`, and returns
/// something for onrep_finish_jobs_fn. It should not wait for them: the caller works too, and does
/// whatever they leave.
typedef void *(*onrep_start_jobs_fn)(void *context, onrep_job_fn job, void *work, uint32_t count);

/// Waits for the calls that have begun. It may run the others itself, or cancel them.
typedef void (*onrep_finish_jobs_fn)(void *context, void *started);

/// A game's job system.
typedef struct onrep_jobs_desc {
    uint32_t size;               ///< sizeof(onrep_jobs_desc).
    uint32_t threads;            ///< That may work at once, the caller's included. Default 1.
    onrep_start_jobs_fn start;   ///< May be NULL only with one thread.
    onrep_finish_jobs_fn finish; ///< Follows each `start`, before the next. NULL without `start`.
    void *context;               ///< For both.
    void *reserved_ptr;          ///< NULL.
} onrep_jobs_desc;

/// Hands the world a job system in place of any that it has, or with a NULL `desc` takes it away.
/// What the world sends stays the same. For a ready one, see onrep_udp_desc::threads.
ONREP_API onrep_result onrep_set_jobs(onrep_world *world, const onrep_jobs_desc *desc);

ONREP_END
#endif
