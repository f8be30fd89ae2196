/* An allocator that counts, checks the sizes that it gets back, and fails when told to. */
#include "support/counting_allocator.h"

/* Stands before each block, and keeps it aligned as malloc's is. */
typedef union block_header {
    size_t bytes;
    uint8_t padding[16];
} block_header;

/* Junk in new blocks shows up any read of memory that was never written. */
enum { JUNK = 0xA5, JUNK_BYTES = 4096 };

static void *allocate(void *context, size_t bytes) {
    counting_allocator *counter = context;
    counter->requests++;
    if (counter->is_exhausted || counter->requests == counter->fail_at) {
        counter->failures++;
        return NULL;
    }
    block_header *header = must_exist(malloc(sizeof *header + bytes));
    header->bytes = bytes;
    memset(header + 1, JUNK, bytes < JUNK_BYTES ? bytes : JUNK_BYTES);
    counter->live_blocks++;
    counter->live_bytes += bytes;
    return header + 1;
}

static void release(void *context, void *memory, size_t bytes) {
    counting_allocator *counter = context;
    block_header *header = (block_header *)must_exist(memory) - 1;
    assert_int_equal(bytes, header->bytes);
    counter->live_blocks--;
    counter->live_bytes -= bytes;
    free(header);
}

void counting_allocator_init(counting_allocator *counter) {
    *counter = (counting_allocator){.allocator = {.size = sizeof(onrep_allocator),
                                                  .allocate = allocate,
                                                  .release = release,
                                                  .context = counter}};
}
