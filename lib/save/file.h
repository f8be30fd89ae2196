/* What saves and recordings have in common: numbers, checked blocks, and the header.
 *
 * docs/formats.md specifies them, and they never change. So nothing here or in the two formats may
 * use a writer or a reader of lib/wire or lib/codec, which change with the protocol. */
#ifndef ONR_SAVE_FILE_H
#define ONR_SAVE_FILE_H

#include "base/bits.h"
#include "onrep/save.h"
#include "patch/translator.h"

enum { ONR_FILE_VERSION = 1, ONR_FILE_TICK_BITS = 48 };

/* A reader counts bits in a size_t. */
#define ONR_MAX_BLOCK_BYTES ((size_t)ONR_MIN((uint64_t)1 << 31, SIZE_MAX / 16))

/* LEB128. */
static inline void onr_put_number(onr_writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) onr_put(writer, (number & 0x7F) | 0x80, 8);
    onr_put(writer, number, 8);
}

static inline uint64_t onr_get_number(onr_reader *reader) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 64; shift += 7) {
        uint64_t byte = onr_get(reader, 8);
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) return number;
    }
    onr_reader_fail(reader);
    return 0;
}

/* Fails the reader, and returns 0, if the number is above `most`. */
static inline uint64_t onr_get_at_most(onr_reader *reader, uint64_t most) {
    uint64_t number = onr_get_number(reader);
    if (number <= most && !onr_reader_failed(reader)) return number;
    onr_reader_fail(reader);
    return 0;
}

/* The length of a list whose items take a byte or more each. */
static inline uint32_t onr_get_length(onr_reader *reader) {
    return (uint32_t)onr_get_at_most(reader, onr_reader_bits_left(reader) / 8);
}

void onr_put_text(onr_writer *writer, const char *text);

/* Fails the reader unless it is UTF-8 that fits, with its terminator. */
void onr_get_text(onr_reader *reader, char *text, size_t capacity);

/* Returns what onr_end_block needs to put the size before what is written in between. */
size_t onr_begin_block(onr_writer *writer);
void onr_end_block(onr_writer *writer, size_t start);

typedef enum onr_wholeness { ONR_WHOLE, ONR_CUT_SHORT, ONR_DAMAGED } onr_wholeness;

/* Takes a block from `file`, and points `content` at it. */
onr_wholeness onr_get_block(onr_reader *file, onr_reader *content);

typedef struct onr_file_header {
    uint32_t kind; /* an onrep_file_kind */
    uint32_t tick_rate;
    uint64_t tick;
    char level[ONREP_MAX_LEVEL_NAME_BYTES + 1];
    /* Only for a recording: whose view it is, if anyone's, and whether a client made it. */
    onrep_peer peer;
    uint64_t player_id;
    bool is_from_client;
    /* Only once it is read. */
    const uint8_t *schema;
    size_t schema_size;
} onr_file_header;

void onr_put_file_header(onr_writer *writer, const onr_file_header *header,
                         const onrep_schema *schema);

/* `kind` is the one that is wanted, or 0 for either. Leaves an error unless it is whole. */
onr_wholeness onr_get_file_header(onr_reader *file, uint32_t kind, onr_file_header *header,
                                  onrep_error *error);

/* Pairs the file's schema with ours. NULL, after leaving an error, if its values cannot convert. */
onr_translator *onr_open_file_schema(onr_heap *heap, const onr_file_header *header,
                                     const onrep_schema *ours, onrep_error *error);

#endif
