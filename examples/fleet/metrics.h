/* A server's counters as Prometheus text. It needs only onrep, and the world's thread calls it. */
#ifndef FLEET_METRICS_H
#define FLEET_METRICS_H

#include <onrep/onrep.h>

typedef struct metrics metrics;

/* Returns NULL if memory runs out. `name` is for a label, and may be any bytes. This starts the
 * world's profile, which gives the bytes by class; onrep_stop_profile saves its cost. */
metrics *metrics_create(onrep_world *world, const char *name);
void metrics_destroy(metrics *m);

/* Give it each of the world's events. */
void metrics_note_event(metrics *m, const onrep_event *event);

/* After each frame, with the time that it took to receive, run and send. */
void metrics_note_frame(metrics *m, double seconds);

/* Samples each peer, so call it at a steady pace. Returns the text, which lasts until the next
 * call, or NULL if memory runs out. */
const char *metrics_report(metrics *m);

#endif
