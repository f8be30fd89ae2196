/* Arrays whose elements are told apart by a key. */
#include "base/random.h"
#include "support/match.h"

enum { CAPACITY = 256, KEYS = 400 };

typedef struct item {
    uint32_t id, amount;
} item;

typedef struct inventory {
    uint32_t count;
    item items[CAPACITY];
} inventory;

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, id, ONREP_U32),
    ONREP_FIELD(item, amount, ONREP_U32),
};
static const onrep_field_desc inventory_fields[] = {
    ONREP_ARRAY(inventory, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(inventory, count), .key = "id", .flags = ONREP_NOTIFY_AUTHORITY),
};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("inventory", ONREP_STATE(inventory, inventory_fields))};

static inventory *open_bag(match *m, onrep_actor bag) {
    return must_exist(onrep_write(m->server, bag));
}

static void insert_at(inventory *bag, uint32_t at, item added) {
    memmove(&bag->items[at + 1], &bag->items[at], (bag->count++ - at) * sizeof(item));
    bag->items[at] = added;
}

static void remove_at(inventory *bag, uint32_t at) {
    memmove(&bag->items[at], &bag->items[at + 1], (--bag->count - at) * sizeof(item));
}

/* The bag holds the ids from 1 to `count`. */
static match *start(void **state, uint32_t count, onrep_actor *bag) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    *bag = onrep_spawn(m->server, 0, NULL);
    for (uint32_t i = 0; i < count; i++)
        insert_at(open_bag(m, *bag), i, (item){i + 1, (uint32_t)onr_scramble(i + 1)});
    settle(m);
    forget_events(m);
    return m;
}

static void assert_same_bag(match *m, onrep_world *client, onrep_actor bag) {
    const inventory *truth = onrep_read(m->server, bag);
    assert_memory_equal(onrep_read(client, bag), truth,
                        offsetof(inventory, items) + truth->count * sizeof(item));
}

static size_t count_element_events(const onrep_world *world) {
    return count_events(world, ONREP_EVENT_ELEMENT_ADDED, 0) +
           count_events(world, ONREP_EVENT_ELEMENT_CHANGED, 0) +
           count_events(world, ONREP_EVENT_ELEMENT_REMOVED, 0);
}

/* The server and the client each had this element event and no other. */
static const onrep_event *only_element_event(match *m, uint32_t type, uint32_t element) {
    onrep_world *worlds[] = {m->server, m->clients[0]};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(count_element_events(worlds[i]), 1);
        assert_int_equal(only_event(worlds[i], type, 0)->event.element, element);
    }
    return &only_event(m->clients[0], type, 0)->event;
}

static void removing_the_first_of_many_costs_tens_of_bytes_and_one_event(void **state) {
    onrep_actor bag;
    match *m = start(state, CAPACITY, &bag);
    remove_at(open_bag(m, bag), 0);
    assert_change_costs_tens_of_bytes(m);
    assert_same_bag(m, m->clients[0], bag);
    const item *old = only_element_event(m, ONREP_EVENT_ELEMENT_REMOVED, 0)->old_value;
    assert_int_equal(old->id, 1);
}

static void inserting_among_many_costs_tens_of_bytes_and_one_event(void **state) {
    onrep_actor bag;
    match *m = start(state, CAPACITY - 1, &bag);
    insert_at(open_bag(m, bag), 3, (item){999, 5});
    assert_change_costs_tens_of_bytes(m);
    assert_same_bag(m, m->clients[0], bag);
    only_element_event(m, ONREP_EVENT_ELEMENT_ADDED, 3);
}

static void changed_element_comes_with_its_old_value(void **state) {
    onrep_actor bag;
    match *m = start(state, 10, &bag);
    item before = open_bag(m, bag)->items[6];
    open_bag(m, bag)->items[6].amount = 1;
    settle(m);
    assert_memory_equal(only_element_event(m, ONREP_EVENT_ELEMENT_CHANGED, 6)->old_value, &before,
                        sizeof before);
    assert_int_equal(count_on_reps(m->clients[0], bag, 0), 1);
}

static void reordering_gives_no_element_event(void **state) {
    onrep_actor bag;
    match *m = start(state, 10, &bag);
    item first = open_bag(m, bag)->items[0];
    remove_at(open_bag(m, bag), 0);
    insert_at(open_bag(m, bag), 9, first);
    settle(m);
    assert_same_bag(m, m->clients[0], bag);
    assert_string_equal(story_of(m->clients[0], bag), "items");
}

static void removals_come_highest_index_first(void **state) {
    onrep_actor bag;
    match *m = start(state, 10, &bag);
    static const uint32_t removed[] = {8, 5, 1};
    for (size_t i = 0; i < 3; i++) remove_at(open_bag(m, bag), removed[i]);
    settle(m);
    for (size_t i = 0; i < 3; i++) {
        const logged_event *logged = nth_event(m->clients[0], ONREP_EVENT_ELEMENT_REMOVED, bag, i);
        assert_int_equal(logged->event.element, removed[i]);
    }
}

static void late_joiner_gets_each_element_as_added(void **state) {
    onrep_actor bag;
    match *m = start(state, 10, &bag);
    onrep_world *late = match_join(m);
    assert_int_equal(count_element_events(late), 10);
    assert_true(nth_event(late, ONREP_EVENT_ELEMENT_ADDED, bag, 9)->event.flags &
                ONREP_EVENT_IS_INITIAL);
}

static void repeated_key_still_converges(void **state) {
    onrep_actor bag;
    match *m = start(state, 5, &bag);
    insert_at(open_bag(m, bag), 0, (item){3, 1});
    settle(m);
    assert_same_bag(m, m->clients[0], bag);
    remove_at(open_bag(m, bag), 3);
    settle(m);
    assert_same_bag(m, m->clients[0], bag);
}

/* Keeps each key's amount from the element events alone. Zero is absent. */
static void follow_events(onrep_world *world, const onrep_event *event) {
    if (onrep_is_server(world) || event->type < ONREP_EVENT_ELEMENT_ADDED ||
        event->type > ONREP_EVENT_ELEMENT_REMOVED)
        return;
    uint32_t *amounts = match_of(world)->user;
    const item *old = event->old_value;
    if (event->type != ONREP_EVENT_ELEMENT_ADDED) {
        assert_int_equal(amounts[old->id], old->amount);
        amounts[old->id] = 0;
    }
    if (event->type != ONREP_EVENT_ELEMENT_REMOVED) {
        const item *now =
            &((const inventory *)onrep_read(world, event->actor))->items[event->element];
        assert_int_equal(amounts[now->id], 0);
        amounts[now->id] = now->amount;
    }
}

static void rummage(inventory *bag, uint64_t *seed) {
    item chosen = {(uint32_t)(onr_random(seed) % KEYS), (uint32_t)(onr_random(seed) % 1000 + 1)};
    uint32_t at = 0;
    while (at < bag->count && bag->items[at].id != chosen.id) at++;
    if (at < bag->count && chosen.amount % 3 == 0)
        bag->items[at] = chosen;
    else if (at < bag->count)
        remove_at(bag, at);
    else if (bag->count < CAPACITY)
        insert_at(bag, (uint32_t)(onr_random(seed) % (bag->count + 1)), chosen);
}

static void element_events_alone_keep_a_copy_right(void **state) {
    onrep_actor bag;
    match *m = start(state, 0, &bag);
    uint32_t amounts[KEYS] = {0};
    m->user = amounts;
    m->on_event = follow_events;
    uint64_t seed = 1;
    for (int change = 0; change < 2000; change++) {
        rummage(open_bag(m, bag), &seed);
        if (change % 4 == 0) match_step(m);
    }
    settle(m);
    assert_same_bag(m, m->clients[0], bag);
    uint32_t expected[KEYS] = {0};
    const inventory *truth = onrep_read(m->server, bag);
    for (uint32_t i = 0; i < truth->count; i++)
        expected[truth->items[i].id] = truth->items[i].amount;
    assert_memory_equal(amounts, expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(removing_the_first_of_many_costs_tens_of_bytes_and_one_event),
        ON_BOTH(inserting_among_many_costs_tens_of_bytes_and_one_event),
        ON_ALL(changed_element_comes_with_its_old_value),
        ON_ALL(reordering_gives_no_element_event),
        ON_ALL(removals_come_highest_index_first),
        ON_ALL(late_joiner_gets_each_element_as_added),
        ON_ALL(repeated_key_still_converges),
        ON_ALL(element_events_alone_keep_a_copy_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
