/* The numbers by which a client knows its actors. */
#include "send/slots.h"
#include "support/pawns.h"
#include "world/world.h"

typedef struct table {
    onr_registry *registry;
    onr_observed *observed;
    onr_slots slots;
} table;

static table table_with_actor(void **state) {
    match *m = match_start_offline(state, &(match_desc){.schema = &pawn_schema});
    onr_registry *registry = &m->server->registry;
    return (table){.registry = registry,
                   .observed = onr_as_observed(onr_find(registry, spawn_owned(m, PAWN, 0)))};
}

static uint32_t open_slot_of_kind(table *t, bool is_lively) {
    onr_spare_slots *spare = onr_spare_for(&t->slots, is_lively);
    assert_true(spare->numbers.count > 0 ||
                onr_add_slot_block(t->registry->heap, &t->slots, is_lively));
    return onr_open_slot(t->registry->heap, &t->slots, spare, t->observed);
}

static uint32_t open_slot(table *t) {
    return open_slot_of_kind(t, false);
}

static void close_all(table *t) {
    for (uint32_t index = 0; index < t->slots.all.count; index++) {
        if (onr_slot_at(&t->slots, index)->observed)
            onr_close_slot(t->registry, &t->slots, index, 0);
    }
    onr_validate_slots(&t->slots);
    onr_release_slots(t->registry->heap, &t->slots);
}

static void a_number_that_was_sent_is_free_only_once_its_despawn_is_acknowledged(void **state) {
    table t = table_with_actor(state);
    uint32_t holders = t.observed->replica.subject.actor.holders;
    uint32_t unsent = open_slot(&t);
    onr_close_slot(t.registry, &t.slots, unsent, 100);
    uint32_t sent = open_slot(&t);
    assert_int_equal(sent, unsent);

    onr_slot_at(&t.slots, sent)->holding = ONR_HELD;
    onr_close_slot(t.registry, &t.slots, sent, 100);
    onr_reuse_slots(&t.slots, 99);
    assert_int_not_equal(open_slot(&t), sent);
    onr_reuse_slots(&t.slots, 100);
    assert_int_equal(open_slot(&t), sent);
    close_all(&t);
    assert_int_equal(t.observed->replica.subject.actor.holders, holders);
}

static void a_number_is_listed_once_whoever_has_it(void **state) {
    table t = table_with_actor(state);
    uint32_t index = open_slot(&t);
    assert_true(onr_list_slot(t.registry->heap, &t.slots, index));
    onr_set_initial(&t.slots, onr_slot_at(&t.slots, index), true);
    onr_close_slot(t.registry, &t.slots, index, 0);
    assert_int_equal(t.slots.initial_count, 0);
    assert_true(onr_list_slot(t.registry->heap, &t.slots, open_slot(&t)));
    assert_int_equal(t.slots.listed.count, 1);

    onr_clear_listed(&t.slots);
    assert_true(onr_list_slot(t.registry->heap, &t.slots, index));
    assert_int_equal(t.slots.listed.count, 1);
    close_all(&t);
}

static void lively_actors_are_neighbours_until_that_would_waste_many_numbers(void **state) {
    table t = table_with_actor(state);
    uint32_t first = open_slot_of_kind(&t, true);
    for (uint32_t i = 1; i < ONR_SLOT_BLOCK; i++) {
        for (uint32_t still = 0; still < 20; still++) open_slot(&t);
        assert_int_equal(open_slot_of_kind(&t, true), first + i);
    }
    uint32_t count = t.slots.all.count;
    for (uint32_t index = ONR_SLOT_BLOCK; index < 300; index++)
        onr_close_slot(t.registry, &t.slots, index, 0);
    for (uint32_t i = 0; i < 100; i++) open_slot_of_kind(&t, true);
    assert_int_equal(t.slots.all.count, count);
    close_all(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_HOST(a_number_that_was_sent_is_free_only_once_its_despawn_is_acknowledged),
        ON_HOST(lively_actors_are_neighbours_until_that_would_waste_many_numbers),
        ON_HOST(a_number_is_listed_once_whoever_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
