/* Placed actors: loaded by every machine, free until they change, and gone for late joiners too. */
#include "support/pawns.h"

enum { DOOR = 7, TREE = 30, FAR_TREE = 500, FAR = 5 * SIGHT, FOREST = 100000 };

#define PLACE(...)                                                                                 \
    { .size = sizeof(onrep_placement_desc), __VA_ARGS__ }
#define LEVEL(title, list)                                                                         \
    {                                                                                              \
        .size = sizeof(onrep_level_desc), .name = (title), .placements = (list),                   \
        .placement_count = ONREP_COUNT(list)                                                       \
    }

static int door_model;
static const pawn door_state = {.life = 5, .score = 3, .glow = 9, .secret = 11};
static const pawn tree_state = {.life = 20};
static const pawn far_state = {.position = {FAR}, .life = 20};

static const onrep_placement_desc glade_actors[] = {
    PLACE(.key = FAR_TREE, .class_id = NEARBY_PAWN, .state = &far_state),
    PLACE(.key = DOOR, .class_id = PAWN, .state = &door_state, .user = &door_model),
    PLACE(.key = TREE, .class_id = NEARBY_PAWN, .state = &tree_state),
};
static const onrep_placement_desc cave_actors[] = {PLACE(.key = DOOR, .class_id = PAWN)};
static const onrep_level_desc glade = LEVEL("glade", glade_actors);
static const onrep_level_desc cave = LEVEL("cave", cave_actors);

static onrep_world *join_with(match *m, const onrep_level_desc *level) {
    onrep_world *client = match_add_client(m, NULL);
    assert_ok(onrep_load_level(client, level));
    settle(m);
    return client;
}

static match *start_glade(void **state, uint32_t clients) {
    match *m = match_with_clients(state, 0);
    assert_ok(onrep_load_level(m->server, &glade));
    for (uint32_t i = 0; i < clients; i++) join_with(m, &glade);
    forget_events(m);
    return m;
}

static onrep_actor placed(const match *m, uint64_t key) {
    onrep_actor actor = onrep_find_placed(m->server, key);
    assert_true(actor);
    return actor;
}

#define assert_status(world, key, status)                                                          \
    assert_int_equal(onrep_placed_status_of(world, key), status)

static uint64_t spawns_sent(const match *m) {
    return onrep_get_world_stats(m->server)->spawns_sent;
}

static void client_spawns_its_own_copy_before_synced(void **state) {
    match *m = start_glade(state, 0);
    onrep_world *client = match_add_client(m, NULL);
    assert_ok(onrep_load_level(client, &glade));
    assert_status(client, DOOR, ONREP_PLACED_WAITING);
    assert_status(client, 8, ONREP_PLACED_UNKNOWN);
    settle(m);

    onrep_actor door = placed(m, DOOR);
    uint64_t key = 0;
    assert_int_equal(onrep_find_placed(client, DOOR), door);
    assert_true(onrep_is_placed(client, door, &key));
    assert_int_equal(key, DOOR);
    assert_false(onrep_is_placed(client, spawn_local(client, PAWN), NULL));
    assert_string_equal(story_of(client, door), "spawn life score secret");
    assert_memory_equal(read_pawn(client, door), &door_state, sizeof door_state);
    assert_ptr_equal(onrep_user_of(client, door), &door_model);
    assert_int_equal(onrep_role_of(client, door), ONREP_ROLE_SIMULATED);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, 0), 3);
    assert_int_equal(log_of(client)->items[log_of(client)->count - 1]->event.type,
                     ONREP_EVENT_SYNCED);
    assert_status(client, DOOR, ONREP_PLACED_AS_LOADED);
    assert_int_equal(spawns_sent(m), 0);
}

static void change_arrives_as_an_on_rep_and_reaches_late_joiners(void **state) {
    match *m = start_glade(state, 1);
    onrep_actor door = placed(m, DOOR);
    write_pawn(m->server, door)->life = door_state.life;
    settle(m);
    assert_int_equal(spawns_sent(m), 0);

    write_pawn(m->server, door)->life = FULL_LIFE;
    settle(m);
    assert_string_equal(story_of(m->clients[0], door), "life");
    assert_status(m->clients[0], DOOR, ONREP_PLACED_CURRENT);
    write_pawn(m->server, door)->score = 4;
    const pawn *seen = read_pawn(join_with(m, &glade), door);
    assert_int_equal(seen->life, FULL_LIFE);
    assert_int_equal(seen->score, 4);
    assert_int_equal(read_pawn(m->clients[0], door)->score, 4);
}

static void felled_tree_is_gone_and_not_merely_irrelevant(void **state) {
    match *m = start_glade(state, 0);
    onrep_actor felled = placed(m, FAR_TREE);
    onrep_actor standing = placed(m, TREE);
    assert_ok(onrep_destroy(m->server, felled));
    write_pawn(m->server, standing)->life = 19;
    settle(m);
    onrep_world *client = join_with(m, &glade);
    onrep_actor camera = add_camera(m, m->peers[0], 0);
    settle(m);
    move_pawn(m, camera, FAR, 0, 0);
    settle(m);

    assert_string_equal(story_of(client, felled), "");
    assert_int_equal(onrep_find_placed(client, FAR_TREE), 0);
    assert_status(client, FAR_TREE, ONREP_PLACED_GONE);
    assert_status(client, TREE, ONREP_PLACED_IRRELEVANT);
    assert_false(onrep_is_relevant(client, standing, m->peers[0]));
    assert_int_equal(read_pawn(client, standing)->life, 19);
}

static void change_out_of_sight_waits_but_destruction_does_not(void **state) {
    match *m = start_glade(state, 2);
    onrep_actor tree = placed(m, FAR_TREE);
    move_pawn(m, add_camera(m, m->peers[1], 0), FAR, 0, 0);
    write_pawn(m->server, tree)->life = 0;
    assert_ok(call_with(m->server, tree, SHOUT, 1));
    assert_ok(onrep_destroy(m->server, tree));
    settle(m);
    assert_string_equal(story_of(m->clients[0], tree), "despawn");
    assert_string_equal(story_of(m->clients[1], tree), "life shout despawn");
    const logged_event *despawn = only_event(m->clients[0], ONREP_EVENT_DESPAWN, tree);
    assert_int_equal(despawn->event.reason, ONREP_REASON_DESTROYED);
    assert_int_equal(pawn_in(despawn)->life, tree_state.life);
    assert_status(m->clients[0], FAR_TREE, ONREP_PLACED_GONE);
    assert_status(m->clients[1], FAR_TREE, ONREP_PLACED_GONE);
}

static void destroyed_actor_is_placed_only_during_its_own_events(void **state) {
    match *m = start_glade(state, 0);
    settle(m);
    onrep_actor door = placed(m, DOOR);
    assert_ok(onrep_destroy(m->server, door));
    assert_false(onrep_is_placed(m->server, door, NULL));

    uint64_t key = 0;
    const onrep_event *event = onrep_poll(m->server);
    assert_true(event && event->type == ONREP_EVENT_DESPAWN);
    assert_true(onrep_is_placed(m->server, door, &key));
    assert_int_equal(key, DOOR);
    assert_null(onrep_poll(m->server));
    assert_false(onrep_is_placed(m->server, door, NULL));
}

static void final_state_arrives_though_nothing_was_sent_before(void **state) {
    match *m = start_glade(state, 1);
    onrep_actor door = placed(m, DOOR);
    write_pawn(m->server, door)->life = 0;
    assert_ok(onrep_destroy(m->server, door));
    settle(m);
    assert_string_equal(story_of(m->clients[0], door), "life despawn");
}

static void hidden_field_keeps_the_levels_value_until_it_is_received(void **state) {
    match *m = start_glade(state, 2);
    onrep_actor door = placed(m, DOOR);
    write_pawn(m->server, door)->secret = 12;
    settle(m);
    assert_int_equal(spawns_sent(m), 0);

    assert_ok(onrep_set_owner(m->server, door, m->peers[1]));
    settle(m);
    write_pawn(m->server, door)->life = 6;
    settle(m);
    assert_string_equal(story_of(m->clients[0], door), "life");
    assert_int_equal(read_pawn(m->clients[0], door)->secret, door_state.secret);
    assert_int_equal(read_pawn(m->clients[1], door)->secret, 12);
    assert_int_equal(onrep_role_of(m->clients[1], door), ONREP_ROLE_AUTONOMOUS);
}

static void references_and_predictions_work_on_an_unchanged_actor(void **state) {
    match *m = start_glade(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor door = placed(m, DOOR);
    onrep_actor player = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, player)->target = door;
    settle(m);
    assert_int_equal(read_pawn(client, player)->target, door);

    assert_ok(call_about(client, player, ASK, door));
    ((pawn *)must_exist(onrep_predict(client, door)))->life = 1;
    settle(m);
    assert_int_equal(args_in(only_event(m->server, ONREP_EVENT_RPC, player))->subject, door);
    assert_string_equal(story_of(client, door), "life life");
    assert_int_equal(read_pawn(client, door)->life, door_state.life);

    assert_ok(onrep_destroy(m->server, door));
    settle(m);
    assert_int_equal(read_pawn(client, player)->target, 0);
}

static void child_follows_a_placed_parent_into_sight(void **state) {
    match *m = start_glade(state, 1);
    onrep_actor camera = add_camera(m, m->peers[0], 0);
    settle(m);
    onrep_actor nest = spawn_child(m, placed(m, FAR_TREE), 0);
    settle(m);
    assert_false(onrep_exists(m->clients[0], nest));
    move_pawn(m, camera, FAR, 0, 0);
    settle(m);
    assert_int_equal(onrep_parent_of(m->clients[0], nest), placed(m, FAR_TREE));
}

static void torn_off_actor_stays_with_those_that_saw_it(void **state) {
    match *m = start_glade(state, 2);
    onrep_actor tree = placed(m, TREE);
    add_camera(m, m->peers[0], 0);
    assert_ok(onrep_tear_off(m->server, tree));
    join_with(m, &glade);
    assert_int_equal(onrep_role_of(m->clients[0], tree), ONREP_ROLE_AUTHORITY);
    assert_false(onrep_exists(m->clients[1], tree));
    assert_false(onrep_exists(m->clients[2], tree));
    for (uint32_t i = 0; i < 3; i++) assert_status(m->clients[i], TREE, ONREP_PLACED_GONE);
}

static void client_in_another_level_is_told_and_gets_nothing(void **state) {
    match *m = start_glade(state, 0);
    onrep_actor player = spawn_owned(m, PAWN, 0);
    onrep_level_desc older_glade = glade;
    older_glade.placement_count--;
    const onrep_level_desc *others[] = {NULL, &cave, &older_glade};
    for (uint32_t i = 0; i < ONREP_COUNT(others); i++) {
        onrep_world *client = join_with(m, others[i]);
        assert_string_equal(only_event(client, ONREP_EVENT_LEVEL, 0)->event.text, "glade");
        assert_false(onrep_is_ready(m->server, m->peers[i]));
        assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, 0), 0);

        assert_ok(onrep_load_level(client, &glade));
        settle(m);
        assert_true(onrep_is_ready(m->server, m->peers[i]));
        assert_true(onrep_exists(client, player));
        assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 1);
    }
}

static void follow_the_server(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_LEVEL) return;
    assert_ok(onrep_load_level(world, strcmp(event->text, "cave") == 0 ? &cave : &glade));
}

static void clients_follow_the_server_and_no_handle_repeats(void **state) {
    match *m = start_glade(state, 2);
    m->on_event = follow_the_server;
    const onrep_level_desc *levels[] = {&glade, &cave, &glade};
    for (uint32_t i = 0; i < ONREP_COUNT(levels); i++) {
        onrep_actor former = placed(m, DOOR);
        write_pawn(m->server, former)->life = 1;
        settle(m);
        forget_events(m);
        assert_ok(onrep_load_level(m->server, levels[i]));
        assert_int_equal(onrep_is_ready(m->server, m->peers[1]), i == 0);
        settle(m);
        onrep_world *client = m->clients[1];
        assert_true(placed(m, DOOR) > former);
        assert_int_equal(count_events(client, ONREP_EVENT_DESPAWN, former), 1);
        assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 1);
        assert_int_equal(onrep_get_world_stats(client)->actors, levels[i]->placement_count);
        assert_int_equal(read_pawn(client, placed(m, DOOR))->life,
                         read_pawn(m->server, placed(m, DOOR))->life);
        assert_string_equal(onrep_level_name(client), levels[i]->name);
    }
}

static void unready_client_loses_placed_actors_and_gets_them_back(void **state) {
    match *m = start_glade(state, 1);
    onrep_world *client = m->clients[0];
    write_pawn(m->server, placed(m, DOOR))->life = 1;
    settle(m);
    assert_ok(onrep_set_ready(client, 0));
    settle(m);
    assert_int_equal(onrep_get_world_stats(client)->actors, 0);
    assert_status(client, DOOR, ONREP_PLACED_WAITING);

    assert_ok(onrep_destroy(m->server, placed(m, TREE)));
    assert_ok(onrep_set_ready(client, 1));
    settle(m);
    assert_int_equal(read_pawn(client, placed(m, DOOR))->life, 1);
    assert_status(client, TREE, ONREP_PLACED_GONE);
    assert_status(client, FAR_TREE, ONREP_PLACED_AS_LOADED);
}

static uint32_t roll(uint64_t *seed, uint32_t sides) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % sides;
}

static void make_a_change(match *m, uint64_t *seed) {
    onrep_world *client = m->clients[roll(seed, 2)];
    onrep_actor actor = onrep_find_placed(m->server, glade_actors[roll(seed, 3)].key);
    uint32_t choice = roll(seed, 24);
    if (choice == 0) assert_ok(onrep_load_level(m->server, roll(seed, 3) ? &glade : &cave));
    if (choice == 1) assert_ok(onrep_load_level(client, roll(seed, 3) ? &glade : &cave));
    if (choice == 2) assert_ok(onrep_set_ready(client, 0));
    if (choice == 3) assert_ok(onrep_set_ready(client, 1));
    if (choice == 4 && actor) assert_ok(onrep_destroy(m->server, actor));
    if (choice == 5 && actor) assert_ok(call_with(m->server, actor, SHOUT, 0));
    if (choice > 20 && actor) write_pawn(m->server, actor)->score++;
}

static void assert_converged(const match *m, onrep_world *client) {
    for (uint32_t i = 0; i < ONREP_COUNT(glade_actors); i++) {
        uint64_t key = glade_actors[i].key;
        onrep_actor actor = onrep_find_placed(m->server, key);
        assert_int_equal(onrep_find_placed(client, key), actor);
        if (actor && onrep_is_relevant(m->server, actor, onrep_local_peer(client))) {
            assert_int_equal(read_pawn(client, actor)->score, read_pawn(m->server, actor)->score);
        } else if (!actor) {
            assert_status(client, key, onrep_placed_status_of(m->server, key));
        }
    }
}

static void any_order_of_loads_and_changes_converges(void **state) {
    match *m = start_glade(state, 2);
    m->on_event = follow_the_server;
    add_camera(m, m->peers[0], 0);
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 60; round++) {
        for (uint32_t i = 0; i < 40; i++) {
            make_a_change(m, &seed);
            match_steps(m, roll(&seed, 2));
        }
        for (uint32_t i = 0; i < 2; i++) assert_ok(onrep_set_ready(m->clients[i], 1));
        settle(m);
        for (uint32_t i = 0; i < 2; i++) assert_converged(m, m->clients[i]);
        forget_events(m);
    }
}

static uint64_t bytes_to_join(match *m, const onrep_level_desc *level) {
    onrep_world *client = match_add_client(m, NULL);
    assert_ok(onrep_load_level(client, level));
    return bytes_sent_in(m, 1);
}

static void forest_costs_a_joiner_next_to_nothing(void **state) {
    onrep_placement_desc *trees = must_exist(calloc(FOREST, sizeof *trees));
    for (uint32_t i = 0; i < FOREST; i++) trees[i] = (onrep_placement_desc)PLACE(.key = i);
    onrep_level_desc forest = {sizeof forest, FOREST, "forest", trees};
    uint64_t with_no_level = bytes_to_join(match_with_clients(state, 0), NULL);
    match *m = match_with_clients(state, 0);
    m->is_unlogged = true;
    assert_ok(onrep_load_level(m->server, &forest));
    for (uint32_t key = 1000; key < 2000; key++)
        assert_ok(onrep_destroy(m->server, placed(m, key)));
    assert_between(bytes_to_join(m, &forest), with_no_level, with_no_level + 64);
    assert_int_equal(onrep_get_world_stats(m->clients[0])->actors, FOREST - 1000);
    free(trees);
}

typedef struct sign {
    char title[16], body[64];
    int32_t reads, style;
} sign;

static const onrep_field_desc sign_fields[] = {
    ONREP_FIELD(sign, title, ONREP_STRING, .flags = ONREP_NOTIFY),
    ONREP_FIELD(sign, body, ONREP_STRING, .flags = ONREP_NOTIFY | ONREP_STREAMED),
    ONREP_FIELD(sign, reads, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(sign, style, ONREP_I32, .condition = ONREP_COND_INITIAL_ONLY),
};
static const onrep_class_desc sign_classes[] = {
    ONREP_CLASS("sign", ONREP_STATE(sign, sign_fields))};
static const sign inn_sign = {.title = "inn", .body = "no rooms", .style = 2};
static const onrep_placement_desc signs[] = {PLACE(.key = 1, .state = &inn_sign),
                                             PLACE(.key = 2, .state = &inn_sign)};
static const onrep_level_desc street = LEVEL("street", signs);

static match *start_street(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(sign_classes)});
    assert_ok(onrep_load_level(m->server, &street));
    join_with(m, &street);
    forget_events(m);
    return m;
}

static void strings_stay_as_placed_until_they_change(void **state) {
    match *m = start_street(state);
    onrep_actor actor = placed(m, 1);
    ((sign *)onrep_write(m->server, actor))->reads = 1;
    *(sign *)onrep_write(m->server, placed(m, 2)) = (sign){.style = 2};
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "reads");
    assert_string_equal(story_of(m->clients[0], placed(m, 2)), "title body");
    onrep_world *late = join_with(m, &street);
    for (uint64_t key = 1; key <= 2; key++) {
        assert_memory_equal(onrep_read(late, placed(m, key)), onrep_read(m->server, placed(m, key)),
                            sizeof(sign));
    }
}

static void failed_load_changes_nothing(void **state) {
    match *m = start_street(state);
    onrep_placement_desc many[600];
    for (uint32_t i = 0; i < ONREP_COUNT(many); i++)
        many[i] = (onrep_placement_desc)PLACE(.key = i, .state = i < 3 ? &inn_sign : NULL);
    const onrep_level_desc square = LEVEL("square", many);
    onrep_world *worlds[] = {m->server, m->clients[0]};
    for (uint32_t i = 0; i < ONREP_COUNT(worlds); i++) {
        counting_allocator *allocator = allocator_of(worlds[i]);
        onrep_actor former = onrep_find_placed(worlds[i], 1);
        uint64_t request = 1;
        for (;; request += 1 + request / 32) {
            allocator->fail_at = allocator->requests + request;
            if (onrep_load_level(worlds[i], &square) == ONREP_OK) break;
            assert_last_error(worlds[i], ONREP_ERROR_MEMORY);
            assert_int_equal(onrep_find_placed(worlds[i], 1), former);
            assert_int_equal(onrep_get_world_stats(worlds[i])->actors, 2);
        }
        allocator->fail_at = 0;
        assert_true(request > 1);
        assert_string_equal(onrep_level_name(worlds[i]), "square");
    }
}

static void client_short_of_memory_is_whole_or_disconnected(void **state) {
    for (uint64_t request = 1; request < 40; request++) {
        match *m = start_street(state);
        onrep_world *client = m->clients[0];
        allocator_of(client)->fail_at = allocator_of(client)->requests + request;
        assert_ok(onrep_load_level(m->server, &street));
        settle(m);
        assert_ok(onrep_destroy(m->server, placed(m, 2)));
        settle(m);
        if (onrep_world_status(client) == ONREP_STATUS_ONLINE) {
            assert_int_equal(onrep_find_placed(client, 1), placed(m, 1));
            assert_status(client, 2, ONREP_PLACED_GONE);
        } else {
            assert_int_equal(only_event(client, ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                             ONREP_REASON_MEMORY);
        }
    }
}

static void assert_refused(onrep_world *world, onrep_placement_desc second, const char *words) {
    const onrep_placement_desc list[] = {PLACE(.key = 1), second};
    assert_fails(world, onrep_load_level(world, &(onrep_level_desc)LEVEL("bad", list)),
                 ONREP_ERROR_ARGUMENT);
    assert_contains(onrep_last_error(world)->message, words);
    assert_string_equal(onrep_level_name(world), "glade");
}

static void bad_level_is_refused_by_name(void **state) {
    match *m = start_glade(state, 0);
    const pawn aiming = {.target = placed(m, DOOR)};
    assert_refused(m->server, (onrep_placement_desc)PLACE(.key = 1), "key 1: two placements");
    assert_refused(m->server, (onrep_placement_desc)PLACE(.class_id = 99), "class_id");
    assert_refused(m->server, (onrep_placement_desc)PLACE(.state = &aiming), "reference");
    assert_refused(m->server, (onrep_placement_desc){.key = 2}, "size of placement 1");
    assert_fails(m->server, onrep_load_level(m->server, ONREP_DESC(onrep_level_desc, .name = "")),
                 ONREP_ERROR_ARGUMENT);

    match *small =
        match_start(state, &(match_desc){.schema = &pawn_schema, .server.max_actors = 3});
    assert_ok(onrep_load_level(small->server, &glade));
    assert_ok(onrep_load_level(small->server, &cave));
    spawn_owned(small, PAWN, 0);
    assert_fails(small->server, onrep_load_level(small->server, &glade), ONREP_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(client_spawns_its_own_copy_before_synced),
        ON_ALL(change_arrives_as_an_on_rep_and_reaches_late_joiners),
        ON_ALL(felled_tree_is_gone_and_not_merely_irrelevant),
        ON_ALL(change_out_of_sight_waits_but_destruction_does_not),
        ON_ALL(destroyed_actor_is_placed_only_during_its_own_events),
        ON_ALL(final_state_arrives_though_nothing_was_sent_before),
        ON_ALL(hidden_field_keeps_the_levels_value_until_it_is_received),
        ON_ALL(references_and_predictions_work_on_an_unchanged_actor),
        ON_ALL(child_follows_a_placed_parent_into_sight),
        ON_ALL(torn_off_actor_stays_with_those_that_saw_it),
        ON_ALL(client_in_another_level_is_told_and_gets_nothing),
        ON_ALL(clients_follow_the_server_and_no_handle_repeats),
        ON_ALL(unready_client_loses_placed_actors_and_gets_them_back),
        ON_ALL(any_order_of_loads_and_changes_converges),
        ON_ALL(strings_stay_as_placed_until_they_change),
        ON_DEDICATED(forest_costs_a_joiner_next_to_nothing),
        ON_DEDICATED(failed_load_changes_nothing),
        ON_DEDICATED(client_short_of_memory_is_whole_or_disconnected),
        ON_DEDICATED(bad_level_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
