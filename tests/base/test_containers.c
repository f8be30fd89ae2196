/* The heap, and the vectors, queues, lists, maps and trees built on it. */
#include "base/list.h"
#include "base/map.h"
#include "base/random.h"
#include "base/tree.h"
#include "base/vector.h"
#include "counted_heap.h"

static void blocks_of_every_size_are_aligned_and_apart(void **state) {
    enum { SIZES = 4200 };
    static uint8_t *blocks[SIZES];
    for (size_t size = 0; size < SIZES; size++) {
        blocks[size] = must_exist(onr_alloc(heap_of(state), size));
        assert_int_equal((uintptr_t)blocks[size] % _Alignof(max_align_t), 0);
        memset(blocks[size], (int)(size % 251), size);
    }
    for (size_t size = 0; size < SIZES; size++) {
        size_t kept = 0;
        while (kept < size && blocks[size][kept] == size % 251) kept++;
        assert_int_equal(kept, size);
        onr_free(heap_of(state), blocks[size], size);
    }
}

static void freed_blocks_are_used_again(void **state) {
    onr_free(heap_of(state), onr_alloc(heap_of(state), 1200), 1200);
    size_t bytes = counter_of(state)->live_bytes;
    for (int i = 0; i < 1000; i++) {
        uint8_t *block = must_exist(onr_alloc_zeroed(heap_of(state), 1200));
        assert_int_equal(block[0] | block[1199], 0);
        memset(block, 0xFF, 1200);
        onr_free(heap_of(state), block, 1200);
    }
    assert_int_equal(counter_of(state)->live_bytes, bytes);
}

static void half_an_allocator_is_refused(void **state) {
    onrep_allocator half = counter_of(state)->allocator;
    half.release = NULL;
    onrep_error error;
    assert_null(onr_owner_create(sizeof(onr_heap), &half, &error));
    assert_contains(error.message, "both allocate and release");
}

static void an_allocators_reserved_members_must_be_zero(void **state) {
    onrep_allocator marked[] = {counter_of(state)->allocator, counter_of(state)->allocator};
    marked[0].reserved = 1;
    marked[1].reserved_ptr = marked;
    for (uint32_t i = 0; i < ONREP_COUNT(marked); i++) {
        onrep_error error;
        assert_null(onr_owner_create(sizeof(onr_heap), &marked[i], &error));
        assert_int_equal(error.code, ONREP_ERROR_ARGUMENT);
        assert_contains(error.message, "reserved");
    }
}

static void long_blocks_from_before_and_after_a_heap_grew_big_stay_apart(void **state) {
    enum { BLOCKS = 20000 };
    static uint8_t *blocks[BLOCKS];
    static const size_t sizes[] = {4000, 4097, 100, 4096, 2000, 4000, 4000, 3000};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < BLOCKS; i++) {
            size_t size = i % 100 < 2 ? 65536 + i % 100 : sizes[i % 8];
            blocks[i] = onr_alloc(heap_of(state), size);
            assert_non_null(blocks[i]);
            if (blocks[i]) memset(blocks[i], (uint8_t)i, size);
        }
        for (size_t i = 0; i < BLOCKS; i++) {
            size_t size = i % 100 < 2 ? 65536 + i % 100 : sizes[i % 8];
            assert_true(blocks[i][0] == (uint8_t)i && blocks[i][size - 1] == (uint8_t)i);
            onr_free(heap_of(state), blocks[i], size);
        }
    }
}

static void a_vector_that_cannot_grow_keeps_its_items(void **state) {
    ONR_VECTOR(uint32_t) vector = {0};
    for (uint32_t i = 0; i < 5000; i++) assert_true(ONR_PUSH(heap_of(state), &vector, i));
    size_t too_many = SIZE_MAX - vector.count;
    assert_false(ONR_RESERVE(heap_of(state), &vector, too_many));
    counter_of(state)->is_exhausted = true;
    assert_false(ONR_RESERVE(heap_of(state), &vector, vector.capacity + 1));
    assert_int_equal(vector.count, 5000);
    for (uint32_t i = 0; i < vector.count; i++) assert_int_equal(vector.items[i], i);
    ONR_RELEASE(heap_of(state), &vector);
}

static void a_queue_keeps_its_order_as_it_wraps_and_grows(void **state) {
    ONR_QUEUE(uint32_t) queue = {0};
    uint32_t taken = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        if (!ONR_ENQUEUE(heap_of(state), &queue, i)) break;
        if (i % 3 == 0) continue;
        assert_int_equal(ONR_QUEUE_AT(&queue, 0), taken++);
        ONR_DEQUEUE(&queue, 1);
    }
    assert_int_equal(queue.count, 1000);
    for (uint32_t i = 0; i < queue.count; i++) assert_int_equal(ONR_QUEUE_AT(&queue, i), taken + i);
    ONR_RELEASE(heap_of(state), &queue);
}

static void a_list_links_and_unlinks_anywhere(void **state) {
    (void)state;
    onr_list list = {0};
    onr_node a, b, c;
    onr_list_append(&list, &c);
    onr_list_insert(&list, NULL, &a);
    onr_list_insert(&list, &a, &b);
    assert_true(list.first == &a && a.next == &b && b.next == &c && c.previous == &b);

    onr_list_remove(&list, &b);
    assert_true(a.next == &c && c.previous == &a && !onr_list_has(&list, &b));
    onr_list_remove(&list, &c);
    assert_true(list.last == &a && onr_list_has(&list, &a));
    onr_list_remove(&list, &a);
    assert_true(!list.first && !list.last);
}

static void check_map_against_an_array(onr_heap *heap, const uint8_t *secret) {
    enum { KEYS = 300 };
    static char values[8];
    void *model[KEYS] = {0};
    onr_map map = {.secret = secret};
    uint64_t random = 2;
    for (int step = 0; step < 3000; step++) {
        uint64_t key = onr_random(&random) % KEYS;
        model[key] = onr_random(&random) % 2 ? &values[step % 8] : NULL;
        if (model[key]) assert_true(onr_map_put(heap, &map, key, model[key]));
        if (!model[key]) onr_map_remove(&map, key);
        uint32_t count = 0;
        for (key = 0; key < KEYS; key++) {
            assert_ptr_equal(onr_map_get(&map, key), model[key]);
            count += model[key] != NULL;
        }
        assert_int_equal(map.count, count);
    }
    onr_map_release(heap, &map);
}

static void a_map_agrees_with_an_array(void **state) {
    check_map_against_an_array(heap_of(state), NULL);
    check_map_against_an_array(heap_of(state), (const uint8_t *)"a 16-byte secret");
}

static void a_reserved_map_needs_no_more_memory(void **state) {
    onr_map map = {0};
    assert_true(onr_map_reserve(heap_of(state), &map, 1024));
    counter_of(state)->is_exhausted = true;
    for (uint64_t key = 0; key < 1024; key++)
        assert_true(onr_map_put(heap_of(state), &map, key, &map));
    assert_false(onr_map_put(heap_of(state), &map, 1024, &map));
    assert_true(onr_map_put(heap_of(state), &map, 7, state));
    assert_ptr_equal(onr_map_get(&map, 7), state);
    assert_int_equal(map.count, 1024);
    onr_map_release(heap_of(state), &map);
}

static void a_tree_agrees_with_an_array(void **state) {
    enum { KEYS = 300 };
    static bool is_in[KEYS];
    onr_tree tree = {0};
    uint64_t seed = 1;
    for (int turn = 0; turn < 20000; turn++) {
        uint64_t key = onr_random(&seed) % KEYS;
        is_in[key] = onr_random(&seed) % 4 == 0;
        if (is_in[key]) assert_true(onr_tree_put(heap_of(state), &tree, key, &is_in[key]));
        if (!is_in[key]) onr_tree_remove(heap_of(state), &tree, key);
        int asked = (int)(onr_random(&seed) % KEYS);
        int above = asked;
        int below = asked;
        while (above < KEYS && !is_in[above]) above++;
        while (below >= 0 && !is_in[below]) below--;
        assert_ptr_equal(onr_tree_get(&tree, (uint64_t)asked), is_in[asked] ? &is_in[asked] : NULL);
        assert_ptr_equal(onr_tree_at_least(&tree, (uint64_t)asked),
                         above < KEYS ? &is_in[above] : NULL);
        assert_ptr_equal(onr_tree_at_most(&tree, (uint64_t)asked),
                         below >= 0 ? &is_in[below] : NULL);
    }
    onr_tree_release(heap_of(state), &tree);
}

static void a_tree_stays_low_when_its_keys_come_and_go_in_order(void **state) {
    enum { KEYS = 1 << 16, THRICE_THE_LEAST = 3 * 16 };
    onr_tree tree = {0};
    for (uint64_t key = 0; key < KEYS; key++)
        assert_true(onr_tree_put(heap_of(state), &tree, key, &tree));
    assert_between(onr_tree_height(&tree), 16, THRICE_THE_LEAST);
    for (uint64_t key = 0; key < KEYS; key += 2) onr_tree_remove(heap_of(state), &tree, key);
    assert_between(onr_tree_height(&tree), 15, THRICE_THE_LEAST);
    onr_tree_release(heap_of(state), &tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_HEAP(blocks_of_every_size_are_aligned_and_apart),
        WITH_HEAP(freed_blocks_are_used_again),
        WITH_HEAP(half_an_allocator_is_refused),
        WITH_HEAP(an_allocators_reserved_members_must_be_zero),
        WITH_HEAP(a_vector_that_cannot_grow_keeps_its_items),
        WITH_HEAP(long_blocks_from_before_and_after_a_heap_grew_big_stay_apart),
        WITH_HEAP(a_queue_keeps_its_order_as_it_wraps_and_grows),
        cmocka_unit_test(a_list_links_and_unlinks_anywhere),
        WITH_HEAP(a_map_agrees_with_an_array),
        WITH_HEAP(a_reserved_map_needs_no_more_memory),
        WITH_HEAP(a_tree_agrees_with_an_array),
        WITH_HEAP(a_tree_stays_low_when_its_keys_come_and_go_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
