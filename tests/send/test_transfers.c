/* Long messages in parts. */
#include "send/transfers.h"
#include "support/own_heap.h"

enum { LONG_BYTES = 5000 };

typedef struct assembly {
    uint8_t bytes[ONR_CHANNELS][LONG_BYTES];
    size_t sizes[ONR_CHANNELS];
} assembly;

/* Returns whether it was the last. */
static bool move_part(onr_heap *heap, onr_transfers *transfers, onr_transfer *transfer, size_t room,
                      assembly *into) {
    onr_writer message = {.heap = heap};
    bool is_last = onr_put_next_part(heap, transfers, transfer, room, &message);
    onr_reader reader = onr_reader_of(message.bytes, onr_writer_size(&message));
    assert_int_equal(onr_get_kind(&reader), ONR_PART);
    onr_part part = onr_get_part(&reader);
    assert_int_equal(part.is_last, is_last);
    assert_between(part.size, 1, ONR_MAX_PART_BYTES);
    onr_get_bytes(&reader, into->bytes[part.channel] + into->sizes[part.channel], part.size);
    into->sizes[part.channel] += part.size;
    onr_writer_release(&message);
    return is_last;
}

static void interleaved_parts_add_up_to_their_messages(void **state) {
    static assembly got;
    uint8_t call[LONG_BYTES], anchor[LONG_BYTES], scratch[LONG_BYTES];
    for (size_t i = 0; i < LONG_BYTES; i++) {
        call[i] = (uint8_t)(i * 7);
        scratch[i] = anchor[i] = (uint8_t)(i * 13 + 1);
    }
    onr_transfers transfers = {0};
    onr_transfer wanted = {.bytes = call, .size = sizeof call, .kind = ONR_CALL};
    assert_non_null(onr_open_transfer(*state, &transfers, wanted, false));
    wanted = (onr_transfer){.bytes = scratch, .size = sizeof scratch, .kind = ONR_ANCHOR};
    assert_non_null(onr_open_transfer(*state, &transfers, wanted, true));
    memset(scratch, 0, sizeof scratch);
    for (size_t turn = 0; transfers.open.count > 0; turn++) {
        onr_transfer *next = &transfers.open.items[turn % transfers.open.count];
        move_part(*state, &transfers, next, turn * 150, &got);
    }
    assert_memory_equal(got.bytes[0], call, sizeof call);
    assert_memory_equal(got.bytes[1], anchor, sizeof anchor);
    onr_release_transfers(*state, &transfers);
}

static void a_kind_that_is_out_of_channels_holds_up_no_other(void **state) {
    static const uint8_t bytes[LONG_BYTES];
    static assembly got;
    onr_transfers transfers = {0};
    uint32_t slot = 0;
    for (; !onr_transfer_in_the_way(&transfers, ONR_STREAMED); slot++) {
        onr_transfer wanted = {.bytes = bytes,
                               .size = slot == 1 ? 50 : LONG_BYTES,
                               .kind = ONR_STREAMED,
                               .slot = slot};
        assert_non_null(onr_open_transfer(*state, &transfers, wanted, true));
    }
    assert_between(slot, 2, ONR_CHANNELS - 1);
    assert_null(onr_transfer_in_the_way(&transfers, ONR_CALL));
    assert_null(onr_find_transfer(&transfers, ONR_ANCHOR, 1));

    onr_transfer *shortest = onr_transfer_in_the_way(&transfers, ONR_STREAMED);
    assert_ptr_equal(shortest, onr_find_transfer(&transfers, ONR_STREAMED, 1));
    assert_true(move_part(*state, &transfers, shortest, 0, &got));
    assert_null(onr_transfer_in_the_way(&transfers, ONR_STREAMED));
    onr_release_transfers(*state, &transfers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(interleaved_parts_add_up_to_their_messages),
        WITH_HEAP(a_kind_that_is_out_of_channels_holds_up_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
