/* Writes and checks the header and the blocks of a file. */
#include "save/file.h"

#include <xxhash.h>

#include "base/text.h"
#include "patch/differences.h"
#include "schema/stored.h"

enum { MAGIC_BYTES = 12, SIZE_BYTES = 4, CHECK_BYTES = 8, MOST_TICK_RATE = 1000 };

/* The line ends give away a transfer that took the file for text. */
static const char *magic_of(uint32_t kind) {
    return kind == ONREP_FILE_SAVE ? "onrep save\r\n" : "onrep play\r\n";
}

static const char *noun_of(uint32_t kind) {
    return kind == ONREP_FILE_SAVE ? "save" : "recording";
}

void onr_put_text(onr_writer *writer, const char *text) {
    onr_put_number(writer, strlen(text));
    onr_put_bytes(writer, text, strlen(text));
}

void onr_get_text(onr_reader *reader, char *text, size_t capacity) {
    size_t length =
        (size_t)onr_get_at_most(reader, ONR_MIN(capacity - 1, onr_reader_bits_left(reader) / 8));
    onr_get_bytes(reader, text, length);
    if (onr_utf8_prefix(text, length) != length) {
        onr_reader_fail(reader);
        length = 0;
    }
    text[length] = 0;
}

size_t onr_begin_block(onr_writer *writer) {
    onr_put(writer, 0, 8 * SIZE_BYTES);
    return onr_writer_size(writer);
}

void onr_end_block(onr_writer *writer, size_t start) {
    if (writer->has_failed) return;
    size_t size = onr_writer_size(writer) - start;
    for (size_t i = 0; i < SIZE_BYTES; i++)
        writer->bytes[start - SIZE_BYTES + i] = (uint8_t)(size >> 8 * i);
    onr_put64(writer, XXH3_64bits(writer->bytes + start, size));
}

onr_wholeness onr_get_block(onr_reader *file, onr_reader *content) {
    uint64_t size = onr_get(file, 8 * SIZE_BYTES);
    if (size > ONR_MAX_BLOCK_BYTES) return ONR_DAMAGED;
    if (size + CHECK_BYTES > onr_reader_bits_left(file) / 8) return ONR_CUT_SHORT;
    *content = onr_reader_of(file->bytes + file->bits / 8, (size_t)size);
    file->bits += content->size * 8;
    return onr_get64(file) == XXH3_64bits(content->bytes, content->size) ? ONR_WHOLE : ONR_DAMAGED;
}

void onr_put_file_header(onr_writer *writer, const onr_file_header *header,
                         const onrep_schema *schema) {
    onr_put_bytes(writer, magic_of(header->kind), MAGIC_BYTES);
    onr_put_number(writer, ONR_FILE_VERSION);
    size_t start = onr_begin_block(writer);
    onr_put_number(writer, header->tick_rate);
    onr_put_number(writer, header->tick);
    onr_put_text(writer, header->level);
    if (header->kind == ONREP_FILE_RECORDING) {
        onr_put_number(writer, header->peer);
        onr_put_number(writer, header->player_id);
        onr_put_number(writer, header->is_from_client);
    }
    size_t size = (size_t)onr_write_schema(schema, NULL, 0);
    if (!onr_writer_reserve(writer, size)) return;
    onr_write_schema(schema, writer->bytes + onr_writer_size(writer), size);
    writer->bits += size * 8;
    onr_end_block(writer, start);
}

static bool get_header_content(onr_reader *reader, onr_file_header *header) {
    header->tick_rate = (uint32_t)onr_get_at_most(reader, MOST_TICK_RATE);
    header->tick = onr_get_at_most(reader, (uint64_t)1 << ONR_FILE_TICK_BITS);
    onr_get_text(reader, header->level, sizeof header->level);
    if (header->kind == ONREP_FILE_RECORDING) {
        header->peer = onr_get_at_most(reader, ONR_HANDLE_LOCAL - 1);
        header->player_id = onr_get_number(reader);
        header->is_from_client = onr_get_at_most(reader, 1);
    }
    if (onr_reader_failed(reader) || header->tick_rate == 0) return false;
    header->schema = reader->bytes + reader->bits / 8;
    header->schema_size = onr_reader_bits_left(reader) / 8;
    return true;
}

/* Returns 0 if it starts like neither. */
static uint32_t kind_of_file(const onr_reader *file, uint32_t likely) {
    size_t size = ONR_MIN(file->size, MAGIC_BYTES);
    if (size == 0 || memcmp(file->bytes, magic_of(likely), size) == 0) return likely;
    uint32_t other = likely == ONREP_FILE_SAVE ? ONREP_FILE_RECORDING : ONREP_FILE_SAVE;
    return memcmp(file->bytes, magic_of(other), size) == 0 ? other : 0;
}

onr_wholeness onr_get_file_header(onr_reader *file, uint32_t kind, onr_file_header *header,
                                  onrep_error *error) {
    *header = (onr_file_header){.kind = kind_of_file(file, kind ? kind : ONREP_FILE_SAVE)};
    const char *noun = noun_of(header->kind);
    if (!header->kind) {
        onr_fail(error, ONREP_ERROR_FILE, "it is no save or recording of onrep's");
        return ONR_DAMAGED;
    }
    if (kind && header->kind != kind) {
        onr_fail(error, ONREP_ERROR_FILE, "it is a %s, and not a %s", noun, noun_of(kind));
        return ONR_DAMAGED;
    }
    file->bits = (size_t)8 * MAGIC_BYTES;
    uint64_t version = onr_get_number(file);
    if (version > ONR_FILE_VERSION && !onr_reader_failed(file)) {
        onr_fail(error, ONREP_ERROR_FILE,
                 "the %s is from a later version of onrep: its format is %llu, and this one reads "
                 "up to %d",
                 noun, (unsigned long long)version, ONR_FILE_VERSION);
        return ONR_DAMAGED;
    }
    onr_reader content;
    onr_wholeness wholeness = onr_get_block(file, &content);
    if (wholeness == ONR_WHOLE && (version == 0 || !get_header_content(&content, header)))
        wholeness = ONR_DAMAGED;
    if (wholeness == ONR_WHOLE) return wholeness;
    if (file->size == 0) {
        onr_fail(error, ONREP_ERROR_FILE, "it is empty");
    } else {
        onr_fail(error, ONREP_ERROR_FILE, "the %s is %s in its header", noun,
                 wholeness == ONR_CUT_SHORT ? "cut short" : "damaged");
    }
    return wholeness;
}

onr_translator *onr_open_file_schema(onr_heap *heap, const onr_file_header *header,
                                     const onrep_schema *ours, onrep_error *error) {
    onrep_error cause;
    onr_translator *translator =
        onr_translator_create(heap, ours, header->schema, header->schema_size, &cause);
    if (!translator) {
        onr_fail(error, cause.code == ONREP_ERROR_MEMORY ? cause.code : ONREP_ERROR_FILE,
                 "the %s's schema cannot be read: %s", noun_of(header->kind), cause.message);
        return NULL;
    }
    onr_comparison comparison = {.sides = {"the file", "the game"}};
    onr_find_differences(&translator->schemas, &comparison);
    if (comparison.first_refusal.code == ONREP_OK) return translator;
    onr_fail(error, ONREP_ERROR_SCHEMA, "%s", comparison.first_refusal.message);
    onr_translator_destroy(translator);
    return NULL;
}
