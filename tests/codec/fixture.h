/* A cmocka group fixture whose state is a writer with a heap of its own. */
#ifndef TESTS_CODEC_FIXTURE_H
#define TESTS_CODEC_FIXTURE_H

#include "base/bits.h"

static inline int open_writer(void **state) {
    static onr_writer writer;
    writer = (onr_writer){.heap = onr_owner_create(sizeof(onr_heap), NULL, NULL)};
    *state = &writer;
    return writer.heap ? 0 : -1;
}

static inline int close_writer(void **state) {
    onr_writer *writer = *state;
    onr_writer_release(writer);
    onr_owner_destroy(writer->heap, sizeof(onr_heap));
    return 0;
}

static inline onr_reader reader_of(const onr_writer *writer) {
    return onr_reader_of(writer->bytes, onr_writer_size(writer));
}

#endif
