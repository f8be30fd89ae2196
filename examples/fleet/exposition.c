/* Lines of samples, in a text that grows. */
#include "exposition.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <onrep/onrep.h>

enum { VALUE_SIZE = 256 };

void histogram_observe(histogram *h, double value) {
    size_t bucket = 0;
    while (bucket < HISTOGRAM_BOUNDS && value > h->bounds[bucket]) bucket++;
    h->counts[bucket]++;
    h->sum += value;
}

void exposition_clear(exposition *e) {
    e->length = 0;
    e->has_failed = false;
}

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
static void
append(exposition *e, const char *format, ...) {
    while (!e->has_failed) {
        va_list values;
        va_start(values, format);
        size_t left = e->room - e->length;
        size_t size = (size_t)vsnprintf(left ? e->text + e->length : NULL, left, format, values);
        va_end(values);
        if (size < left) {
            e->length += size;
            return;
        }
        size_t room = 2 * (e->room + size);
        char *grown = realloc(e->text, room);
        e->has_failed = !grown;
        if (!grown) return;
        e->text = grown;
        e->room = room;
    }
}

/* One byte that is not UTF-8 would make Prometheus refuse the whole scrape. */
static void append_escaped(exposition *e, const char *value) {
    char printable[VALUE_SIZE], escaped[2 * VALUE_SIZE];
    int length = 0;
    for (const char *at = onrep_printable(value, printable, sizeof printable); *at; at++) {
        if (*at == '"' || *at == '\\') escaped[length++] = '\\';
        escaped[length++] = *at;
    }
    append(e, "\"%.*s\"", length, length ? escaped : "");
}

/* printf writes a comma for the point, once a game has set such a locale. */
static void append_real(exposition *e, double value) {
    uint64_t millionths = (uint64_t)llround(value * 1e6);
    append(e, "%" PRIu64, millionths / 1000000);
    if (millionths % 1000000 == 0) return;
    append(e, ".%06" PRIu64, millionths % 1000000);
    while (!e->has_failed && e->text[e->length - 1] == '0') e->text[--e->length] = '\0';
}

void exposition_metric(exposition *e, const char *name, const char *type, const char *help) {
    e->metric = name;
    append(e, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void exposition_sample(exposition *e, const label *labels, uint64_t value) {
    append(e, "%s", e->metric);
    for (const label *l = labels; l && l->name; l++) {
        append(e, "%c%s=", l == labels ? '{' : ',', l->name);
        append_escaped(e, l->value);
    }
    append(e, "%s %" PRIu64 "\n", labels ? "}" : "", value);
}

void exposition_histogram(exposition *e, const char *name, const char *help, const histogram *h) {
    exposition_metric(e, name, "histogram", help);
    uint64_t count = 0;
    for (size_t bucket = 0; bucket < HISTOGRAM_BOUNDS; bucket++) {
        count += h->counts[bucket];
        append(e, "%s_bucket{le=\"", name);
        append_real(e, h->bounds[bucket]);
        append(e, "\"} %" PRIu64 "\n", count);
    }
    count += h->counts[HISTOGRAM_BOUNDS];
    append(e, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n%s_sum ", name, count, name);
    append_real(e, h->sum);
    append(e, "\n%s_count %" PRIu64 "\n", name, count);
}
