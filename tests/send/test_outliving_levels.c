/* Actors that stay on a client through a change of level. */
#include "support/match.h"

typedef struct party {
    int32_t gold;
    float x;
    char motto[16];
} party;

typedef struct stride {
    float length;
} stride;

static void walk(onrep_world *world, const onrep_event *event) {
    ((party *)onrep_write(world, event->actor))->x += ((const stride *)event->data)->length;
}

typedef struct member {
    int32_t id, rank;
} member;

static const onrep_field_desc member_fields[] = {ONREP_FIELD(member, id, ONREP_I32),
                                                 ONREP_FIELD(member, rank, ONREP_I32)};

enum { MEMBERS };
static const onrep_field_desc party_fields[] = {
    ONREP_COLLECTION_OF("members", member, member_fields, .key = "id", .flags = ONREP_NOTIFY),
    ONREP_FIELD(party, gold, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(party, motto, ONREP_STRING, .flags = ONREP_NOTIFY)};
static const onrep_field_desc walker_fields[] = {
    ONREP_FIELD(party, x, ONREP_F32, .flags = ONREP_PREDICTED | ONREP_INTERPOLATE)};
static const onrep_field_desc stride_fields[] = {ONREP_FIELD(stride, length, ONREP_F32)};
static const onrep_rpc_desc party_rpcs[] = {ONREP_RPC("say", ONREP_RPC_SERVER)};

static const onrep_field_desc guild_fields[] = {
    ONREP_OVERRIDE_FIELD("members", .flags = ONREP_STREAMED),
    ONREP_OVERRIDE_FIELD("motto", .flags = ONREP_STREAMED)};

enum { PARTY, RAID, WALKER, ORDINARY, GUILD };
static const onrep_class_desc classes[] = {
    ONREP_CLASS("party", ONREP_STATE(party, party_fields), ONREP_RPCS(party_rpcs),
                .flags = ONREP_OUTLIVES_LEVEL),
    ONREP_CLASS("raid", .base = "party"),
    ONREP_CLASS("walker", ONREP_STATE(party, walker_fields), ONREP_INPUT(stride, stride_fields),
                .on_step = walk, .flags = ONREP_OUTLIVES_LEVEL),
    ONREP_CLASS("ordinary"),
    ONREP_CLASS("guild", .base = "party", ONREP_STATE(party, guild_fields))};

static void load(onrep_world *world, const char *name) {
    const onrep_placement_desc placed = {.size = sizeof placed, .class_id = PARTY, .key = 1};
    assert_ok(onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = name,
                                                 .placements = &placed, .placement_count = 1)));
}

static match *start(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    load(m->server, "town");
    load(m->clients[0], "town");
    settle(m);
    return m;
}

static onrep_actor spawn_settled(match *m, uint32_t class_id) {
    onrep_actor actor = onrep_spawn(
        m->server, class_id,
        ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0], .state = &(party){5, 0, "onward"}));
    settle(m);
    forget_events(m);
    return actor;
}

static party *write_party(match *m, onrep_actor actor) {
    return must_exist(onrep_write(m->server, actor));
}

static void it_stays_and_then_catches_up_in_place(void **state) {
    match *m = start(state);
    onrep_world *client = m->clients[0];
    onrep_actor ordinary = spawn_settled(m, ORDINARY), raid = spawn_settled(m, RAID);
    onrep_actor placed = onrep_find_placed(client, 1);
    const party *seen = onrep_read(client, raid);
    load(m->server, "cave");
    settle(m);
    write_party(m, raid)->gold = 9;
    assert_ok(onrep_call(client, raid, 0, NULL));
    settle(m);
    assert_int_equal(count_rpcs(m->server, raid, 0), 1);
    assert_false(onrep_exists(client, ordinary) || onrep_exists(client, placed));
    assert_true(onrep_is_mine(client, raid));
    assert_false(onrep_is_relevant(client, raid, m->peers[0]));
    assert_int_equal(seen->gold, 5);

    load(client, "cave");
    settle(m);
    assert_string_equal(story_of(client, raid), "relevancy relevancy gold");
    assert_ptr_equal(onrep_read(client, raid), seen);
    assert_string_equal(seen->motto, "onward");
    assert_true(onrep_is_relevant(client, raid, m->peers[0]));
    write_party(m, raid)->gold = 10;
    settle(m);
    assert_int_equal(seen->gold, 10);
}

static void its_collection_tells_only_of_what_changed(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_settled(m, PARTY);
    for (int32_t id = 0; id < 3; id++)
        assert_ok(onrep_set_element(m->server, actor, MEMBERS, &(member){id, 1}));
    settle(m);
    load(m->server, "cave");
    settle(m);
    assert_ok(onrep_remove_element(m->server, actor, MEMBERS, 1));
    forget_events(m);
    load(m->clients[0], "cave");
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "relevancy removed members");
    assert_int_equal(onrep_count_elements(m->clients[0], actor, MEMBERS), 2);
}

static void streamed_fields_keep_their_values_until_the_new_ones_come(void **state) {
    match *m = start(state);
    onrep_world *client = m->clients[0];
    onrep_actor actor = spawn_settled(m, GUILD);
    for (int32_t id = 0; id < 3; id++)
        assert_ok(onrep_set_element(m->server, actor, MEMBERS, &(member){id, 1}));
    load(m->server, "cave");
    load(client, "cave");
    settle(m);
    assert_ok(onrep_remove_element(m->server, actor, MEMBERS, 1));
    settle(m);
    forget_events(m);
    load(m->server, "cave");
    settle(m);
    assert_string_equal(story_of(client, actor), "relevancy relevancy");

    load(m->server, "town");
    settle(m);
    for (int32_t id = 0; id < 3; id++)
        assert_ok(onrep_remove_element(m->server, actor, MEMBERS, id));
    *write_party(m, actor) = (party){.gold = 5};
    forget_events(m);
    load(client, "town");
    settle(m);
    assert_string_equal(story_of(client, actor), "relevancy removed removed members motto");
}

static void a_prediction_made_meanwhile_ends_when_it_returns(void **state) {
    match *m = start(state);
    onrep_world *client = m->clients[0];
    for (uint32_t round = 0; round < 8; round++) {
        onrep_actor actor = spawn_settled(m, round % 2 ? GUILD : PARTY);
        assert_ok(onrep_set_ready(client, 0));
        settle(m);
        assert_ok(onrep_call(client, actor, 0, NULL));
        party *guess = must_exist(onrep_predict(client, actor));
        *guess = (party){99, 0, "backward"};
        assert_ok(onrep_set_element(client, actor, MEMBERS, &(member){7, 1}));
        match_steps(m, round / 2 * 3);
        assert_int_equal(guess->gold, 99);
        assert_ok(onrep_set_ready(client, 1));
        settle(m);
        assert_int_equal(guess->gold, 5);
        assert_string_equal(guess->motto, "onward");
        assert_int_equal(onrep_count_elements(client, actor, MEMBERS), 0);
    }
}

static void one_that_ended_meanwhile_goes_before_synced(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_settled(m, PARTY);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    forget_events(m);
    assert_ok(onrep_set_ready(m->clients[0], 1));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "despawn");
    assert_contains(story_of(m->clients[0], 0), "despawn synced");
}

static void it_outlives_changes_that_overtake_each_other(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_settled(m, PARTY);
    for (uint32_t round = 1; round <= 30; round++) {
        write_party(m, actor)->gold = (int32_t)round;
        if (round % 3 == 0) assert_ok(onrep_set_ready(m->clients[0], round % 2 == 0));
        load(m->server, "town");
        match_steps(m, round % 5);
    }
    match_run(m, 10);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_DESPAWN, actor), 0);
    assert_int_equal(((const party *)onrep_read(m->clients[0], actor))->gold, 30);
}

static void walk_on(onrep_world *world) {
    onrep_actor walker = onrep_find_owned(world, onrep_local_peer(world), WALKER);
    if (walker) assert_ok(onrep_give_input(world, walker, &(stride){1}));
    if (walker) assert_non_null(onrep_view(world, walker));
}

static void a_predicted_one_waits_and_goes_on_from_its_new_place(void **state) {
    match *m = start(state);
    onrep_actor actor = spawn_settled(m, WALKER);
    const party *seen = onrep_read(m->clients[0], actor);
    m->on_tick = walk_on;
    match_run(m, 2);
    load(m->server, "cave");
    match_run(m, 2);
    float waiting = seen->x;
    write_party(m, actor)->x = -1000;
    match_run(m, 2);
    assert_near(seen->x, waiting, 0);
    load(m->clients[0], "cave");
    match_run(m, 4);
    float there = write_party(m, actor)->x;
    assert_between(there, -960, -880);
    assert_between(seen->x, there, there + 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(it_stays_and_then_catches_up_in_place),
        ON_ALL(its_collection_tells_only_of_what_changed),
        ON_ALL(streamed_fields_keep_their_values_until_the_new_ones_come),
        ON_ALL(a_prediction_made_meanwhile_ends_when_it_returns),
        ON_ALL(one_that_ended_meanwhile_goes_before_synced),
        ON_ALL(it_outlives_changes_that_overtake_each_other),
        ON_ALL(a_predicted_one_waits_and_goes_on_from_its_new_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
