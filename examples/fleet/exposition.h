/* Writes Prometheus's text format, version 0.0.4. Knows nothing of worlds. */
#ifndef FLEET_EXPOSITION_H
#define FLEET_EXPOSITION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is empty. `text` is for the owner to free. */
typedef struct exposition {
    char *text;
    size_t length, room;
    const char *metric; /* the one that samples now belong to */
    bool has_failed;    /* memory ran out, so the text is incomplete */
} exposition;

/* A list of them ends with a NULL name. A value may be any bytes, and is cut to 255. */
typedef struct label {
    const char *name, *value;
} label;

#define LABELS(...) ((const label[]){__VA_ARGS__, {NULL, NULL}})

enum { HISTOGRAM_BOUNDS = 10 };

typedef struct histogram {
    const double *bounds;                  /* HISTOGRAM_BOUNDS of them, rising */
    uint64_t counts[HISTOGRAM_BOUNDS + 1]; /* the last is for what is above them all */
    double sum;
} histogram;

void histogram_observe(histogram *h, double value);

/* Empties the text, and keeps its memory. */
void exposition_clear(exposition *e);

/* Begins a metric. `type` is "counter" or "gauge". */
void exposition_metric(exposition *e, const char *name, const char *type, const char *help);

/* `labels` may be NULL. */
void exposition_sample(exposition *e, const label *labels, uint64_t value);

void exposition_histogram(exposition *e, const char *name, const char *help, const histogram *h);

#endif
