/* The server's job system: the driver's pool, with a clock around each of its runs. */
#ifndef BENCH_THREADS_H
#define BENCH_THREADS_H

#include "mail.h"

typedef struct threads threads;

/* With a `count` of 1 the world still cuts its work into jobs, but the caller runs them all. */
threads *threads_open(onrep_world *world, uint32_t count);
void threads_close(threads *team);

/* The CPU time that the caller has spent so far between starting jobs and finishing them. */
uint64_t threads_shared_ns(const threads *team);

/* The world's datagrams go through these, so that workers can open them. */
void threads_receive(threads *team, const mailbag *arrived);
void threads_send(threads *team, mailbag *sent);

#endif
