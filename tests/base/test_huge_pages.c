/* Where the heap leaves advice for huge pages, as Linux reports it. */
#include <stdio.h>

#include "base/heap.h"
#include "support/counting_allocator.h"

enum { BLOCK_BYTES = 4096, BLOCKS = 4000 };

/* The size of all mappings that have the advice. Skips the test on a system that cannot tell. */
static size_t advised_kib(void) {
    FILE *maps = fopen("/proc/self/smaps", "r");
    if (!maps) skip();
    size_t size = 0, sum = 0;
    for (char line[512]; maps && fgets(line, sizeof line, maps);) {
        if (strncmp(line, "Size:", 5) == 0) size = strtoul(line + 5, NULL, 10);
        if (strncmp(line, "VmFlags:", 8) == 0 && strstr(line, " hg")) sum += size;
    }
    if (maps) fclose(maps);
    return sum;
}

/* Returns how much more had the advice while a big heap lived, and checks that none stays. */
static size_t advised_by_a_big_heap(const onrep_allocator *allocator) {
    static void *blocks[BLOCKS];
    size_t before = advised_kib();
    onr_heap *heap = must_exist(onr_owner_create(sizeof *heap, allocator, NULL));
    for (int i = 0; i < BLOCKS; i++) blocks[i] = must_exist(onr_alloc_zeroed(heap, BLOCK_BYTES));
    size_t during = advised_kib();
    for (int i = 0; i < BLOCKS; i++) onr_free(heap, blocks[i], BLOCK_BYTES);
    onr_owner_destroy(heap, sizeof *heap);
    assert_int_equal(advised_kib(), before);
    return during - before;
}

static void a_games_allocator_gets_no_advice(void **state) {
    counting_allocator memory;
    (void)state;
    counting_allocator_init(&memory);
    assert_int_equal(advised_by_a_big_heap(&memory.allocator), 0);
    assert_int_equal(memory.live_blocks, 0);
}

/* After its first large free, glibc cuts such blocks from the heap that the game uses too. */
static void no_advice_stays_on_what_malloc_gives_the_game(void **state) {
    void *kept[3];
    (void)state;
    for (int i = 0; i < 3; i++) {
        size_t advised = advised_by_a_big_heap(NULL);
        /* None without slabs, or on a kernel without huge pages. */
        assert_true(advised == 0 || advised == 16 << 10);
        kept[i] = must_exist(malloc(1 << 20));
    }
    for (int i = 0; i < 3; i++) free(kept[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_games_allocator_gets_no_advice),
        cmocka_unit_test(no_advice_stays_on_what_malloc_gives_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
