/* The benchmark's small shared parts. */
#include "tools.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void give_up(const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(EXIT_FAILURE);
}

void must(onrep_world *world, bool has_succeeded) {
    if (!has_succeeded) give_up("%s", onrep_last_error(world)->message);
}

void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) give_up("out of memory");
    return memory;
}

void *with_room(void *items, size_t *capacity, size_t count, size_t size) {
    if (items && count <= *capacity) return items;
    *capacity = count + count / 2 + 1;
    void *grown = realloc(items, *capacity * size);
    if (!grown) give_up("out of memory");
    return grown;
}

onrep_schema *declared(const onrep_schema_desc *desc) {
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(desc, &error);
    if (!schema) give_up("%s", error.message);
    return schema;
}

static uint64_t read_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

uint64_t thread_ns(void) {
    return read_ns(CLOCK_THREAD_CPUTIME_ID);
}

uint64_t process_ns(void) {
    return read_ns(CLOCK_PROCESS_CPUTIME_ID);
}

uint64_t elapsed_ns(void) {
    return read_ns(CLOCK_MONOTONIC);
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double percentile(double *values, size_t count, double share) {
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)ceil(share * (double)count) - 1];
}

static void begin_figure(report *out, const char *key) {
    if (out->is_json) {
        printf("%c\"%s\":", out->has_begun ? ',' : '{', key);
    } else {
        printf("%s%-24s", out->has_begun ? "\n" : "", key);
    }
    out->has_begun = true;
}

void report_text(report *out, const char *key, const char *text) {
    begin_figure(out, key);
    if (!out->is_json) {
        fputs(text, stdout);
        return;
    }
    putchar('"');
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        bool is_plain = *next >= ' ' && *next != '"' && *next != '\\';
        printf(is_plain ? "%c" : "\\u%04x", *next);
    }
    putchar('"');
}

void report_count(report *out, const char *key, uint64_t count) {
    begin_figure(out, key);
    printf("%" PRIu64, count);
}

void report_real(report *out, const char *key, double value, int decimals) {
    begin_figure(out, key);
    printf("%.*f", decimals, value);
}

void report_end(const report *out) {
    puts(out->is_json ? "}" : "");
}
