/* Listing children, and the events for a new owner or parent. */
#include "base/random.h"
#include "support/match.h"

enum { PLAIN, NOTIFYING, HEIR, HIDDEN };
static const onrep_class_desc classes[] = {
    ONREP_CLASS("plain"), ONREP_CLASS("notifying", .flags = ONREP_NOTIFY_RELATIONS),
    ONREP_CLASS("heir", .base = "notifying"),
    ONREP_CLASS("hidden", .relevancy = ONREP_RELEVANT_TO_OWNER)};

static match *start(void **state) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 2});
}

static onrep_actor spawn_under(match *m, uint32_t class_id, onrep_actor parent) {
    return onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .parent = parent));
}

static void children_come_oldest_first_and_may_go_on_the_way(void **state) {
    match *m = start(state);
    onrep_actor car = spawn_under(m, PLAIN, 0), seat = spawn_under(m, PLAIN, 0);
    onrep_actor wheel = spawn_under(m, PLAIN, car), door = spawn_under(m, PLAIN, car);
    spawn_under(m, PLAIN, door);
    assert_ok(onrep_set_parent(m->server, seat, car));
    assert_int_equal(onrep_next_child(m->server, car, 0), seat);
    assert_ok(onrep_set_parent(m->server, seat, wheel));
    assert_int_equal(onrep_next_child(m->server, car, seat), wheel);
    assert_ok(onrep_destroy(m->server, wheel));
    assert_int_equal(onrep_next_child(m->server, car, wheel), door);
    assert_int_equal(onrep_next_child(m->server, car, door), 0);
    assert_int_equal(onrep_next_child(m->server, wheel, 0), 0);
    assert_last_error(m->server, ONREP_ERROR_STALE);
}

/* Returns how many there are in all. */
static uint32_t check_children(onrep_world *world) {
    uint32_t listed = 0, expected = 0;
    for (uint32_t id = PLAIN; id <= NOTIFYING; id++) {
        for (onrep_actor actor = 0; (actor = onrep_next_actor(world, id, actor)) != 0;) {
            expected += onrep_parent_of(world, actor) != 0;
            for (onrep_actor child = 0; (child = onrep_next_child(world, actor, child)); listed++)
                assert_int_equal(onrep_parent_of(world, child), actor);
        }
    }
    assert_int_equal(listed, expected);
    return listed;
}

static onrep_actor told_parents[4096];
static size_t told_count;

/* Each actor's user pointer leads to the parent that its events have told of. */
static void follow_parents(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_SPAWN && event->type != ONREP_EVENT_PARENT) return;
    if (event->type == ONREP_EVENT_SPAWN) {
        assert_true(told_count < ONREP_COUNT(told_parents));
        assert_ok(onrep_set_user(world, event->actor, &told_parents[told_count++]));
    }
    onrep_actor *told = must_exist(onrep_user_of(world, event->actor));
    if (event->old_value) assert_int_equal(*(const onrep_actor *)event->old_value, *told);
    *told = onrep_parent_of(world, event->actor);
}

static void check_told_parents(onrep_world *world) {
    for (onrep_actor actor = 0; (actor = onrep_next_actor(world, NOTIFYING, actor)) != 0;) {
        const onrep_actor *told = must_exist(onrep_user_of(world, actor));
        assert_int_equal(*told, onrep_parent_of(world, actor));
    }
}

static void change_at_random(match *m, uint64_t *seed, onrep_actor *actor, onrep_actor other) {
    onrep_peer peer = m->peers[onr_random(seed) % 2];
    uint64_t choice = onr_random(seed) % 16;
    if (!onrep_exists(m->server, *actor)) *actor = spawn_under(m, choice % 2, 0);
    if (choice == 0) onrep_destroy(m->server, *actor);
    if (choice == 1) onrep_tear_off(m->server, *actor);
    if (choice == 2) onrep_set_parent(m->server, *actor, 0);
    if (choice == 3) onrep_set_owner(m->server, *actor, peer);
    if (choice >= 4 && choice < 7)
        onrep_set_override(m->server, *actor, peer, (uint32_t)choice - 4);
    if (choice >= 7) onrep_set_parent(m->server, *actor, other);
}

static void lists_and_events_agree_with_parents_everywhere(void **state) {
    match *m = start(state);
    told_count = 0;
    m->on_event = follow_parents;
    m->is_unlogged = true;
    onrep_actor actors[40] = {0};
    uint64_t seed = 5;
    uint32_t listed = 0;
    for (uint32_t step = 1; step <= 600; step++) {
        for (int i = 0; i < 3; i++) {
            onrep_actor other = actors[onr_random(&seed) % ONREP_COUNT(actors)];
            change_at_random(m, &seed, &actors[onr_random(&seed) % ONREP_COUNT(actors)], other);
        }
        match_step(m);
        if (step > 50) listed += check_children(m->clients[0]);
        check_children(m->server);
        if (step % 100 != 0) continue;
        match_run(m, 3);
        check_told_parents(m->server);
        check_told_parents(m->clients[0]);
        check_told_parents(m->clients[1]);
    }
    assert_true(listed > 1000);
}

static void a_new_owner_and_parent_are_told_on_every_machine(void **state) {
    match *m = start(state);
    onrep_actor hero =
        onrep_spawn(m->server, PLAIN, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    onrep_actor sword = spawn_under(m, HEIR, 0), gem = spawn_under(m, NOTIFYING, sword);
    settle(m);
    assert_string_equal(story_of(m->clients[1], gem), "spawn");
    forget_events(m);
    assert_ok(onrep_set_parent(m->server, sword, hero));
    settle(m);
    assert_string_equal(story_of(m->server, sword), "owner parent");
    assert_string_equal(story_of(m->clients[0], sword), "role owner parent");
    assert_string_equal(story_of(m->clients[1], sword), "owner parent");
    assert_string_equal(story_of(m->clients[1], gem), "owner");
    assert_int_equal(only_event(m->clients[1], ONREP_EVENT_OWNER, gem)->event.peer, m->peers[0]);

    forget_events(m);
    assert_ok(onrep_set_owner(m->server, hero, m->peers[1]));
    settle(m);
    assert_int_equal(count_events(m->server, ONREP_EVENT_OWNER, hero), 0);
    const onrep_event *event = &only_event(m->clients[0], ONREP_EVENT_OWNER, sword)->event;
    assert_int_equal(*(const onrep_peer *)event->old_value, m->peers[0]);
}

static void a_parent_that_comes_into_sight_is_told(void **state) {
    match *m = start(state);
    onrep_actor car = spawn_under(m, HIDDEN, 0), rider = spawn_under(m, NOTIFYING, car);
    assert_ok(onrep_set_owner(m->server, rider, m->peers[0]));
    settle(m);
    assert_ok(onrep_set_override(m->server, car, m->peers[0], ONREP_OVERRIDE_SHOW));
    settle(m);
    assert_string_equal(story_of(m->clients[0], rider), "spawn parent");
    assert_int_equal(onrep_next_child(m->clients[0], car, 0), rider);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(children_come_oldest_first_and_may_go_on_the_way),
        ON_ALL(lists_and_events_agree_with_parents_everywhere),
        ON_ALL(a_new_owner_and_parent_are_told_on_every_machine),
        ON_ALL(a_parent_that_comes_into_sight_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
