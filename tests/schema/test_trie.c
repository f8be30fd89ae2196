/* Versions of a trie under random edits, against plain arrays. */
#include "base/random.h"
#include "schema/trie.h"
#include "support/counting_allocator.h"

enum { KEYS = 96, VERSIONS = 4, EDITS = 3000 };

typedef struct version {
    onr_blob *trie;
    const onr_blob *leaves[KEYS]; /* by the order of their keys */
} version;

typedef struct expectation {
    const version *before, *after;
    uint32_t next;
} expectation;

/* Steps of all sizes give full forks, sparse ones, and ones that skip digits. */
static void choose_keys(uint64_t *keys, uint64_t *random, uint32_t widest_step) {
    keys[0] = 0;
    for (uint32_t i = 1; i < KEYS; i++) {
        uint64_t bits = onr_random(random) % 3 ? 0 : onr_random(random) % widest_step;
        keys[i] = keys[i - 1] + ((uint64_t)1 << bits);
    }
    if (widest_step > 32) keys[KEYS - 1] = UINT64_MAX;
}

static void skip_unchanged(expectation *e) {
    while (e->next < KEYS && e->before->leaves[e->next] == e->after->leaves[e->next]) e->next++;
}

static bool expect_change(void *context, onr_leaf_change change) {
    expectation *e = context;
    skip_unchanged(e);
    assert_true(e->next < KEYS);
    assert_ptr_equal(change.before, e->before->leaves[e->next]);
    assert_ptr_equal(change.after, e->after->leaves[e->next]);
    assert_true(change.key == onr_leaf_key(change.after ? change.after : change.before));
    e->next++;
    return true;
}

static void check_changes(const version *before, const version *after, const uint64_t *keys,
                          uint64_t least_key) {
    expectation e = {before, after, 0};
    while (e.next < KEYS && keys[e.next] < least_key) e.next++;
    onr_trie_walk walk = {.visit = expect_change, .context = &e, .least_key = least_key};
    assert_true(onr_trie_compare(&walk, before->trie, after->trie));
    skip_unchanged(&e);
    assert_int_equal(e.next, KEYS);
}

static void check_leaves(const version *v, const uint64_t *keys) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < KEYS; i++) {
        assert_ptr_equal(onr_trie_find(v->trie, keys[i]), v->leaves[i]);
        count += v->leaves[i] != NULL;
    }
    assert_int_equal(onr_trie_count(v->trie), count);
}

static void edit_at_random(onr_heap *heap, uint64_t random, uint32_t widest_step) {
    uint64_t keys[KEYS];
    version versions[VERSIONS] = {0};
    choose_keys(keys, &random, widest_step);
    for (uint32_t edit = 0; edit < EDITS; edit++) {
        version *v = &versions[onr_random(&random) % VERSIONS];
        const version *other = &versions[onr_random(&random) % VERSIONS];
        uint64_t i = onr_random(&random) % KEYS;
        /* They fill at first, and end up empty. */
        bool is_removal = onr_random(&random) % (EDITS / 2) < edit * edit / EDITS;
        onr_blob *leaf = is_removal ? NULL : must_exist(onr_leaf_create(heap, keys[i], 0));
        assert_true(onr_trie_put(heap, &v->trie, keys[i], leaf));
        onr_blob_release(heap, leaf);
        v->leaves[i] = leaf;
        check_leaves(other, keys);
        check_changes(other, v, keys, 0);
        check_changes(other, v, keys, keys[onr_random(&random) % KEYS] + edit % 3 - 1);
        if (edit % 16 > 0) continue;
        onr_blob_assign(heap, &v->trie, other->trie);
        *v = *other;
    }
    for (uint32_t i = 0; i < VERSIONS; i++) onr_blob_release(heap, versions[i].trie);
}

static void versions_keep_their_leaves_and_tell_their_differences(void **state) {
    (void)state;
    counting_allocator counter;
    counting_allocator_init(&counter);
    onr_heap *heap = must_exist(onr_owner_create(sizeof *heap, &counter.allocator, NULL));
    for (uint32_t widest_step = 1; widest_step <= 57; widest_step += 7)
        edit_at_random(heap, widest_step, widest_step);
    onr_owner_destroy(heap, sizeof *heap);
    assert_int_equal(counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_keep_their_leaves_and_tell_their_differences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
