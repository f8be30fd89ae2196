/* The file that is inspected, and what all of the tool's parts print with. */
#ifndef ONR_INSPECT_SUBJECT_H
#define ONR_INSPECT_SUBJECT_H

#include "save/file.h"

typedef struct subject {
    const char *path;
    onr_heap *heap;
    uint8_t *bytes;
    size_t size, header_size;
    onr_file_header header;
    onrep_schema *schema;
    /* What each class and field takes, in bits, and how many actors each class has had. */
    uint64_t *class_bits, *field_bits, *class_actors;
} subject;

/* Both print the cause, and exit. */
_Noreturn void give_up(const subject *file, const char *format, ...) ONR_PRINTF(2, 3);
void *need_zeros(const subject *file, size_t count, size_t size);

/* Reads all of the file, and its header and schema. */
void open_subject(subject *file, const char *path);
void close_subject(subject *file);

/* Text from the file is shown as a JSON string, so that it cannot pass for anything else. */
void print_text(const char *text);

/* What both kinds of file start their summary with, and end it with. */
void print_header(const subject *file);
void print_bytes(const subject *file);

/* The state is one JSON object, with a line for each actor. An actor's object stays open for more
 * members, and then for its fields. */
void begin_state(uint64_t tick, const char *level);
void begin_actor(bool is_first, onrep_actor handle, const onr_class *type);
void print_member(const char *name, uint64_t number);
void begin_field(bool is_first, const onr_field *field);
void print_value(const subject *file, const onr_field *field, const void *data);
void print_element(const subject *file, bool is_first, const onr_field *field, const void *element);
void end_actor(bool has_fields);
void end_state(void);

#endif
