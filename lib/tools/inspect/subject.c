/* Reads the file, and prints tables and JSON. */
#include "subject.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "onrep/patch.h"
#include "schema/json.h"

enum { FIRST_ROOM = 1 << 16 };

_Noreturn void give_up(const subject *file, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fflush(stdout);
    fprintf(stderr, "onrep-inspect: %s: ", file->path);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(EXIT_FAILURE);
}

void *need_zeros(const subject *file, size_t count, size_t size) {
    void *zeros = calloc(count + 1, size);
    if (!zeros) give_up(file, "out of memory");
    return zeros;
}

/* It stops at once if the file is of another kind, which may have no end. */
static void read_subject(subject *file) {
    FILE *stream = fopen(file->path, "rb");
    if (!stream) give_up(file, "%s", strerror(errno));
    for (size_t room = FIRST_ROOM; !feof(stream); room *= 2) {
        file->bytes = room > file->size ? realloc(file->bytes, room) : NULL;
        if (!file->bytes) give_up(file, "out of memory");
        file->size += fread(file->bytes + file->size, 1, room - file->size, stream);
        if (ferror(stream)) give_up(file, "%s", strerror(errno));
        onr_reader start = onr_reader_of(file->bytes, ONR_MIN(file->size, ONR_MAX_BLOCK_BYTES));
        onrep_error error;
        onr_wholeness wholeness = onr_get_file_header(&start, 0, &file->header, &error);
        if (wholeness == ONR_DAMAGED || (wholeness == ONR_CUT_SHORT && feof(stream)))
            give_up(file, "%s", error.message);
        file->header_size = start.bits / 8;
    }
    fclose(stream);
}

void open_subject(subject *file, const char *path) {
    onrep_error error;
    *file = (subject){.path = path, .heap = onr_owner_create(sizeof(onr_heap), NULL, &error)};
    if (!file->heap) give_up(file, "%s", error.message);
    read_subject(file);
    file->schema =
        onrep_schema_read(file->header.schema, (uint32_t)file->header.schema_size, NULL, &error);
    if (!file->schema) give_up(file, "its schema cannot be read: %s", error.message);
    file->class_bits = need_zeros(file, file->schema->class_count, sizeof(uint64_t));
    file->class_actors = need_zeros(file, file->schema->class_count, sizeof(uint64_t));
    file->field_bits = need_zeros(file, file->schema->field_count, sizeof(uint64_t));
}

void close_subject(subject *file) {
    free(file->field_bits);
    free(file->class_actors);
    free(file->class_bits);
    free(file->bytes);
    onrep_schema_destroy(file->schema);
    onr_owner_destroy(file->heap, sizeof(onr_heap));
}

/* ---- The summary ---- */

void print_text(const char *text) {
    char quoted[6 * 255 + 3];
    onr_append_string(&(onr_text){quoted, sizeof quoted, 0}, text);
    fputs(quoted, stdout);
}

void print_header(const subject *file) {
    const onr_file_header *header = &file->header;
    printf("%s, format %d, %" PRIu64 " bytes\n",
           header->kind == ONREP_FILE_SAVE ? "save" : "recording", ONR_FILE_VERSION,
           (uint64_t)file->size);
    printf("schema   %u classes, %u fields, %u RPCs\n", file->schema->class_count,
           file->schema->field_count, file->schema->rpc_count);
    if (!header->level[0]) return;
    fputs("level    ", stdout);
    print_text(header->level);
    fputc('\n', stdout);
}

static void print_row(const subject *file, uint64_t bits, int indent, const char *name) {
    printf("%12" PRIu64 " %5.1f%%  %*s", (bits + 7) / 8, (double)bits * 12.5 / (double)file->size,
           indent, "");
    print_text(name);
}

void print_bytes(const subject *file) {
    uint64_t rest = (uint64_t)(file->size - file->header_size) * 8;
    printf("\n%12s %6s  class, field\n", "bytes", "share");
    for (uint32_t id = 0; id < file->schema->class_count; id++) {
        const onr_class *type = &file->schema->classes[id];
        print_row(file, file->class_bits[id], 0, type->desc->name);
        printf(", %" PRIu64 " actors\n", file->class_actors[id]);
        rest -= file->class_bits[id];
        for (uint32_t i = 0; i < type->state.field_count; i++) {
            print_row(file, file->field_bits[type->first_field + i], 2,
                      type->state.fields[i].desc->name);
            printf(" %s\n", onr_type_of(type->state.fields[i].desc->type)->name);
        }
    }
    printf("%12" PRIu64 " %5.1f%%  the header\n", (uint64_t)file->header_size,
           100.0 * (double)file->header_size / (double)file->size);
    printf("%12" PRIu64 " %5.1f%%  all else\n", rest / 8, (double)rest * 12.5 / (double)file->size);
}

/* ---- The state ---- */

void begin_state(uint64_t tick, const char *level) {
    printf("{\"tick\": %" PRIu64 ", \"level\": ", tick);
    print_text(level);
    fputs(", \"actors\": [", stdout);
}

void begin_actor(bool is_first, onrep_actor handle, const onr_class *type) {
    printf("%s\n  {\"handle\": %" PRIu64 ", \"class\": ", is_first ? "" : ",", handle);
    print_text(type->desc->name);
}

/* Many readers hold every number as a double. */
void print_member(const char *name, uint64_t number) {
    const char *quote = number > (uint64_t)1 << 53 ? "\"" : "";
    printf(", \"%s\": %s%" PRIu64 "%s", name, quote, number, quote);
}

void begin_field(bool is_first, const onr_field *field) {
    fputs(is_first ? ", \"fields\": {" : ", ", stdout);
    print_text(field->desc->name);
    fputs(": ", stdout);
}

void print_value(const subject *file, const onr_field *field, const void *data) {
    char brief[1024];
    onr_text text = {brief, sizeof brief, 0};
    onr_append_value(&text, field, data);
    if (text.length < text.capacity) {
        fputs(brief, stdout);
        return;
    }
    text = (onr_text){need_zeros(file, text.length, 1), text.length + 1, 0};
    onr_append_value(&text, field, data);
    fputs(text.bytes, stdout);
    free(text.bytes);
}

void print_element(const subject *file, bool is_first, const onr_field *field,
                   const void *element) {
    fputs(is_first ? "{" : ", {", stdout);
    for (uint32_t i = 0; i < field->members->field_count; i++) {
        fputs(i == 0 ? "" : ", ", stdout);
        print_text(field->members->fields[i].desc->name);
        fputs(": ", stdout);
        print_value(file, &field->members->fields[i], element);
    }
    fputc('}', stdout);
}

void end_actor(bool has_fields) {
    fputs(has_fields ? "}}" : ", \"fields\": {}}", stdout);
}

void end_state(void) {
    fputs("\n]}\n", stdout);
}
