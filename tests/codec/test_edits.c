/* A collection's edits: hostile input, limits, and what the trie under them costs. */
#include "base/random.h"
#include "codec/edits.h"
#include "schema/elements.h"
#include "support/counting_allocator.h"

typedef struct cell {
    uint16_t at;
    uint8_t kind;
    char name[7];
} cell;

static const onrep_field_desc cell_fields[] = {
    ONREP_FIELD(cell, at, ONREP_U16, .int_min = 10, .int_max = 500),
    ONREP_FIELD(cell, kind, ONREP_U8, .int_max = 5),
    ONREP_FIELD(cell, name, ONREP_STRING),
};
static const onrep_field_desc fields[] = {
    ONREP_COLLECTION_OF("cells", cell, cell_fields, .key = "at")};
static const onrep_class_desc classes[] = {ONREP_CLASS("grid", ONREP_STATE(char, fields))};

typedef struct rig {
    counting_allocator counter;
    onr_heap *heap;
    onrep_schema *schema;
    onr_field field;
    onr_element_quota quota;
} rig;

static int open_rig(void **state) {
    static rig r;
    counting_allocator_init(&r.counter);
    r.heap = must_exist(onr_owner_create(sizeof *r.heap, &r.counter.allocator, NULL));
    r.schema = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    r.field = r.schema->classes[0].state.fields[0];
    r.quota = (onr_element_quota){0};
    *state = &r;
    return 0;
}

static int close_rig(void **state) {
    rig *r = *state;
    onrep_schema_destroy(r->schema);
    onr_owner_destroy(r->heap, sizeof *r->heap);
    return r->counter.live_blocks != 0;
}

static void add_key(rig *r, onr_blob **version, uint64_t key) {
    onr_blob *leaf = must_exist(onr_element_create(r->heap, &r->field, key, NULL));
    assert_true(onr_trie_put(r->heap, version, key, leaf));
    onr_blob_release(r->heap, leaf);
}

static bool check_cell(void *context, onr_leaf_change change) {
    (void)context;
    const cell *got = onr_leaf_value(change.after);
    assert_true(change.key <= 490 && got->at == change.key + 10 && got->kind <= 5);
    assert_int_equal(got->name[sizeof got->name - 1], 0);
    return true;
}

static void any_bytes_leave_valid_elements(void **state) {
    rig *r = *state;
    uint64_t seed = 1;
    onr_blob *version = NULL;
    for (int round = 0; round < 20000; round++) {
        uint64_t words[3] = {onr_random(&seed), onr_random(&seed), onr_random(&seed)};
        onr_reader reader = onr_reader_of(words, (size_t)(onr_random(&seed) % sizeof words));
        assert_true(onr_get_edits(&reader, &r->field, r->heap, &version, &r->quota));
        if (round % 50 == 0) onr_trie_compare(&(onr_trie_walk){.visit = check_cell}, NULL, version);
    }
    assert_true(onr_trie_count(version) > 10);
    assert_int_equal(r->quota.weight,
                     onr_weigh_collections(&r->schema->classes[0].state, &version));
    onr_blob_release(r->heap, version);
}

/* Whether a reader that holds nothing takes the edits between two versions. */
static bool is_taken(rig *r, const onr_blob *base, const onr_blob *version) {
    onr_writer writer = {.heap = r->heap};
    onr_put_edits(&writer, &r->field, base, version);
    onr_reader reader = onr_reader_of(writer.bytes, onr_writer_size(&writer));
    onr_blob *got = NULL;
    bool has_room = onr_get_edits(&reader, &r->field, r->heap, &got, &r->quota);
    onr_blob_release(r->heap, got);
    onr_writer_release(&writer);
    return has_room && onr_reader_is_done(&reader);
}

static void impossible_edits_are_malformed(void **state) {
    rig *r = *state;
    onr_blob *version = NULL;
    add_key(r, &version, 490);
    assert_true(is_taken(r, NULL, version));
    assert_false(is_taken(r, version, NULL));
    add_key(r, &version, 491);
    assert_false(is_taken(r, NULL, version));
    onr_blob_release(r->heap, version);
}

static void quota_stops_a_reader_at_the_element_that_exceeds_it(void **state) {
    rig *r = *state;
    onr_blob *version = NULL;
    for (uint64_t key = 0; key < 3; key++) add_key(r, &version, key);
    r->quota.weight = ONR_MAX_QUOTA_WEIGHT - 5 * (uint64_t)onr_element_weight(&r->field);
    assert_true(is_taken(r, NULL, version));
    assert_false(is_taken(r, NULL, version));
    assert_true(r->quota.is_exceeded && r->quota.weight == ONR_MAX_QUOTA_WEIGHT);
    onr_blob_release(r->heap, version);
}

static bool count_change(void *count, onr_leaf_change change) {
    (void)change;
    ++*(int *)count;
    return true;
}

/* These keys make the deepest trie that there is. */
static void an_edit_copies_and_compares_one_path_whatever_the_keys(void **state) {
    rig *r = *state;
    onr_blob *version = NULL;
    for (uint32_t bit = 0; bit < 64; bit++) add_key(r, &version, (uint64_t)1 << bit);
    for (uint64_t key = 0; key < 20000; key++) add_key(r, &version, UINT64_MAX - key);
    onr_blob *before = onr_blob_hold(version);
    add_key(r, &version, 0);
    assert_null(onr_trie_find(before, 0));
    assert_int_equal(onr_trie_count(version), onr_trie_count(before) + 1);
    assert_between(onr_blob_own_bytes(version), 1, 16 * 64 + 64);
    int changes = 0;
    onr_trie_walk walk = {.visit = count_change, .context = &changes};
    assert_true(onr_trie_compare(&walk, before, version));
    assert_int_equal(changes, 1);
    assert_between(walk.steps, 1, 17);
    onr_blob_release(r->heap, before);
    onr_blob_release(r->heap, version);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(any_bytes_leave_valid_elements, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(impossible_edits_are_malformed, open_rig, close_rig),
        cmocka_unit_test_setup_teardown(quota_stops_a_reader_at_the_element_that_exceeds_it,
                                        open_rig, close_rig),
        cmocka_unit_test_setup_teardown(an_edit_copies_and_compares_one_path_whatever_the_keys,
                                        open_rig, close_rig),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
