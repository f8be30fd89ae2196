/* A client follows each target of a long array of references, at a cost that is not the array's. */
#include "support/match.h"
#include "support/work.h"

enum { UNITS = 2000, SQUAD = 1, SEATS = 4 };
enum { ROSTER, UNIT };
enum { ROSTER_UNITS, ROSTER_SEATS };

typedef struct seat {
    uint32_t number;
    onrep_actor driver, gunner;
} seat;

typedef struct roster {
    onrep_actor units[UNITS];
    seat seats[SEATS];
    uint32_t unit_count, seat_count;
} roster;

static const onrep_field_desc seat_fields[] = {ONREP_FIELD(seat, number, ONREP_U32),
                                               ONREP_FIELD(seat, driver, ONREP_ACTOR),
                                               ONREP_FIELD(seat, gunner, ONREP_ACTOR)};
static const onrep_field_desc roster_fields[] = {
    ONREP_ARRAY(roster, units, ONREP_ACTOR, ONREP_COUNTED_BY(roster, unit_count),
                .flags = ONREP_NOTIFY),
    ONREP_ARRAY(roster, seats, ONREP_STRUCT, ONREP_COUNTED_BY(roster, seat_count),
                .members = ONREP_LAYOUT(seat, seat_fields), .key = "number",
                .flags = ONREP_NOTIFY)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("roster", ONREP_STATE(roster, roster_fields)),
    ONREP_CLASS("unit", .relevancy = ONREP_RELEVANT_TO_GROUP)};
static const onrep_schema_desc *const schema = ONREP_SCHEMA(classes);

static onrep_actor spawn_unit(match *m) {
    return onrep_spawn(m->server, UNIT, ONREP_DESC(onrep_spawn_desc, .group = SQUAD));
}

/* What one roster showed at its last OnRep. */
typedef struct witness {
    onrep_actor actor;
    onrep_actor units[UNITS];
    size_t on_reps;
} witness;

static void check_that_one_unit_changed(onrep_world *world, const onrep_event *event) {
    witness *seen = match_of(world)->user;
    if (event->type != ONREP_EVENT_ON_REP) return;
    seen += event->actor != seen->actor;
    const roster *now = onrep_read(world, event->actor);
    assert_true(memcmp(event->old_value, seen->units, sizeof seen->units) == 0);
    assert_int_equal(((const roster *)event->old_state)->unit_count, UNITS);
    size_t changes = 0;
    for (size_t i = 0; i < UNITS; i++) changes += now->units[i] != seen->units[i];
    assert_int_equal(changes, 1);
    memcpy(seen->units, now->units, sizeof seen->units);
    seen->on_reps++;
}

static void each_target_that_comes_or_goes_gives_an_on_rep_for_a_few_steps(void **state) {
    static witness seen[2];
    static roster listed = {.unit_count = UNITS};
    match *m = match_start(state, &(match_desc){.schema = schema, .clients = 1});
    m->is_unlogged = true;
    for (size_t i = 0; i < UNITS; i++) listed.units[i] = spawn_unit(m);
    for (size_t i = 0; i < 2; i++) {
        shuffle_handles(listed.units, UNITS, i);
        seen[i].actor =
            onrep_spawn(m->server, ROSTER, ONREP_DESC(onrep_spawn_desc, .state = &listed));
    }
    settle(m);
    m->user = seen;
    m->on_event = check_that_one_unit_changed;
    take_work(m->clients[0]);

    assert_ok(onrep_join_group(m->server, m->peers[0], SQUAD));
    settle(m);
    assert_int_equal(seen[0].on_reps + seen[1].on_reps, 2 * UNITS);
    assert_memory_equal(seen[1].units, listed.units, sizeof listed.units);
    assert_between(take_work(m->clients[0]), UNITS, 4 * UNITS);

    assert_ok(onrep_leave_group(m->server, m->peers[0], SQUAD));
    settle(m);
    assert_int_equal(seen[0].on_reps + seen[1].on_reps, 4 * UNITS);
    assert_between(take_work(m->clients[0]), UNITS, 4 * UNITS);
}

/* One hidden unit has the last place among the units, one of seat 1, and both of seat 3. */
static onrep_actor spawn_roster_of_one(match *m, onrep_actor unit) {
    onrep_actor actor = onrep_spawn(m->server, ROSTER, NULL);
    roster *written = onrep_write(m->server, actor);
    written->unit_count = UNITS;
    written->units[UNITS - 1] = unit;
    written->seat_count = SEATS;
    for (uint32_t i = 0; i < SEATS; i++) written->seats[i].number = 10 - i;
    written->seats[1].gunner = written->seats[3].driver = written->seats[3].gunner = unit;
    settle(m);
    forget_events(m);
    return actor;
}

static void keyed_elements_change_once_each_and_in_order(void **state) {
    match *m = match_start(state, &(match_desc){.schema = schema, .clients = 1});
    onrep_actor unit = spawn_unit(m);
    onrep_actor actor = spawn_roster_of_one(m, unit);
    onrep_world *client = m->clients[0];
    assert_ok(onrep_join_group(m->server, m->peers[0], SQUAD));
    settle(m);
    assert_int_equal(count_on_reps(client, actor, ROSTER_UNITS), 1);
    assert_int_equal(count_on_reps(client, actor, ROSTER_SEATS), 1);
    assert_int_equal(count_events(client, ONREP_EVENT_ELEMENT_CHANGED, actor), 2);
    for (size_t i = 0; i < 2; i++) {
        const onrep_event *event = &nth_event(client, ONREP_EVENT_ELEMENT_CHANGED, actor, i)->event;
        const seat *was = event->old_value;
        assert_int_equal(event->element, 1 + 2 * i);
        assert_int_equal(was->number, 10 - event->element);
        assert_int_equal(was->gunner, 0);
    }
    assert_int_equal(((const roster *)onrep_read(client, actor))->seats[3].driver, unit);
}

static void bound_array_follows_its_targets(void **state) {
    static onrep_actor units[UNITS];
    static uint32_t count;
    match *m = match_start(state, &(match_desc){.schema = schema, .clients = 1});
    onrep_actor unit = spawn_unit(m);
    onrep_actor actor = spawn_roster_of_one(m, unit);
    assert_ok(onrep_bind_field(m->clients[0], actor, ROSTER_UNITS, units, &count));
    assert_ok(onrep_join_group(m->server, m->peers[0], SQUAD));
    settle(m);
    assert_int_equal(units[UNITS - 1], unit);

    assert_ok(onrep_leave_group(m->server, m->peers[0], SQUAD));
    settle(m);
    assert_int_equal(units[UNITS - 1], 0);
    assert_int_equal(count_on_reps(m->clients[0], actor, ROSTER_UNITS), 2);
    assert_int_equal(count_warnings(m->clients[0], ONREP_ERROR_ROLE), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(each_target_that_comes_or_goes_gives_an_on_rep_for_a_few_steps),
        ON_ALL(keyed_elements_change_once_each_and_in_order),
        ON_DEDICATED(bound_array_follows_its_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
