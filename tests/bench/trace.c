/* Reads and checks a recording. */
#include "trace.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tools.h"

#define HEADER "tick,actor,x,y,z,yaw"

/* A float in metres tells centimetres apart within 40 km. */
enum { MAX_LINE = 255, MAX_CM = 4000000, MAX_TICK = 10000000, MAX_ACTOR = 999999 };

static const struct column {
    const char *name;
    long least, most;
} columns[] = {{"tick", 0, MAX_TICK},  {"actor", 0, MAX_ACTOR}, {"x", -MAX_CM, MAX_CM},
               {"y", -MAX_CM, MAX_CM}, {"z", -MAX_CM, MAX_CM},  {"yaw", 0, 1023}};

typedef struct text_line {
    size_t number;
    bool is_text; /* short enough, and without a zero byte */
    char text[MAX_LINE + 1];
} text_line;

/* Drops the line's end and any spaces before it. Returns false at the end of the file. */
static bool read_line(FILE *file, text_line *next) {
    size_t length = 0;
    int byte = getc(file);
    if (byte == EOF) return false;
    for (; byte != EOF && byte != '\n' && byte != 0 && length < MAX_LINE; byte = getc(file)) {
        next->text[length++] = (char)byte;
    }
    while (length > 0 && strchr(" \t\r", next->text[length - 1])) length--;
    next->text[length] = '\0';
    next->is_text = byte == EOF || byte == '\n';
    next->number++;
    return true;
}

static onrep_result parse_row(const text_line *source, trace_row *row, onrep_error *error) {
    int32_t values[ONREP_COUNT(columns)];
    const char *text = source->text;
    for (size_t i = 0; i < ONREP_COUNT(columns); i++) {
        const struct column *column = &columns[i];
        char *end;
        long value = strtol(text, &end, 10);
        bool is_number = end != text;
        end += strspn(end, " \t");
        if (!source->is_text || !is_number || *end != (i + 1 < ONREP_COUNT(columns) ? ',' : '\0')) {
            return onr_fail(error, ONREP_ERROR_VALUE, "line %zu: expected six integers, " HEADER,
                            source->number);
        }
        if (value < column->least || value > column->most) {
            return onr_fail(error, ONREP_ERROR_VALUE, "line %zu: %s must be from %ld to %ld",
                            source->number, column->name, column->least, column->most);
        }
        values[i] = (int32_t)value;
        text = end + 1;
    }
    *row = (trace_row){values[0], values[1], {values[2], values[3], values[4]}, values[5]};
    return ONREP_OK;
}

static bool follows(const trace_row *row, const trace_row *before) {
    return row->tick != before->tick ? row->tick > before->tick : row->actor > before->actor;
}

static void note_extent(trace *out, const trace_row *row) {
    out->tick_count = row->tick - out->rows[0].tick + 1;
    out->actor_count = ONR_MAX(out->actor_count, row->actor + 1);
    for (size_t axis = 0; axis < 3; axis++) {
        out->least_cm = ONR_MIN(out->least_cm, row->position[axis]);
        out->most_cm = ONR_MAX(out->most_cm, row->position[axis]);
    }
}

static bool is_header(const char *text) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t mark = strlen(byte_order_mark);
    if (strncmp(text, byte_order_mark, mark) == 0) text += mark;
    for (size_t i = 0; i < ONREP_COUNT(columns); i++) {
        text += strspn(text, " \t");
        for (const char *name = columns[i].name; *name; name++, text++) {
            if (tolower((unsigned char)*text) != *name) return false;
        }
        text += strspn(text, " \t");
        if (*text++ != (i + 1 < ONREP_COUNT(columns) ? ',' : '\0')) return false;
    }
    return true;
}

static onrep_result read_rows(trace *out, FILE *file, onrep_error *error) {
    text_line next = {0};
    if (!read_line(file, &next) || !next.is_text || !is_header(next.text)) {
        return onr_fail(error, ONREP_ERROR_VALUE, "line 1: expected the header " HEADER);
    }
    for (size_t capacity = 0; read_line(file, &next);) {
        if (next.is_text && !next.text[0]) continue;
        trace_row row = {0};
        if (parse_row(&next, &row, error) != ONREP_OK) return ONREP_ERROR_VALUE;
        if (out->row_count > 0 && !follows(&row, &out->rows[out->row_count - 1])) {
            return onr_fail(error, ONREP_ERROR_VALUE,
                            "line %zu: rows must be sorted by tick, then actor, without repeats",
                            next.number);
        }
        out->rows = with_room(out->rows, &capacity, out->row_count + 1, sizeof row);
        out->rows[out->row_count++] = row;
        note_extent(out, &row);
    }
    return out->row_count ? ONREP_OK : onr_fail(error, ONREP_ERROR_VALUE, "no rows");
}

onrep_result trace_read(trace *out, FILE *file, onrep_error *error) {
    *out = (trace){.least_cm = MAX_CM, .most_cm = -MAX_CM};
    onrep_result result = read_rows(out, file, error);
    if (ferror(file)) result = onr_fail(error, ONREP_ERROR_SYSTEM, "%s", strerror(errno));
    if (result != ONREP_OK) trace_free(out);
    return result;
}

void trace_free(trace *recording) {
    free(recording->rows);
    *recording = (trace){0};
}
