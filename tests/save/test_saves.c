/* A server is saved, and another carries on from the bytes. */
#include "support/files.h"

static const onrep_world_desc guests = {.flags = ONREP_WORLD_GUEST_IDS};

static match *reload(void **state, match *before, const onrep_level_desc *level) {
    file saved = save_of(before->server);
    match *after = start_realm(state, NULL, guests);
    assert_ok(onrep_load(after->server, saved.data, saved.size, level));
    free(saved.data);
    return after;
}

static onrep_peer join_as(match *m, const char *secret) {
    if (onrep_world_status(m->server) == ONREP_STATUS_OFFLINE) match_listen(m);
    onrep_world *client = match_add_client(
        m, &(onrep_world_desc){.ticket = secret, .ticket_size = (uint32_t)strlen(secret)});
    settle(m);
    return onrep_local_peer(client);
}

static void values_come_back_exactly_under_their_handles(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor actors[20];
    for (int i = 0; i < 20; i++) actors[i] = spawn_knight(m->server, KNIGHT, i, 0);
    match_steps(m, 3);
    match *next = reload(state, m, NULL);
    onrep_actor listed = 0;
    for (int i = 0; i < 20; i++) {
        knight expected = knight_numbered(i);
        expected.mood = 0;
        assert_int_equal(first_unequal_field(read_knight(next->server, actors[i]), &expected, 0),
                         KNIGHT_FIELDS);
        listed = onrep_next_actor(next->server, KNIGHT, listed);
        assert_int_equal(listed, actors[i]);
    }
}

static void the_tick_the_time_and_ages_go_on(void **state) {
    match *m = start_realm(state, NULL, guests);
    match_steps(m, 100);
    onrep_actor hero = spawn_knight(m->server, KNIGHT, 1, 0);
    match_steps(m, 60);
    match *next = reload(state, m, NULL);
    assert_int_equal(onrep_current_tick(next->server), onrep_current_tick(m->server));
    assert_near(onrep_server_time(next->server), onrep_server_time(m->server), 0.07);
    match_step(next);
    const onrep_event *spawn = &only_event(next->server, ONREP_EVENT_SPAWN, hero)->event;
    assert_int_equal(spawn->flags, 0);
    assert_near(spawn->age, 2, 0.04);
    assert_between(onrep_current_tick(next->server) - onrep_current_tick(m->server), 1, 2);
}

static void another_tick_rate_gives_a_warning(void **state) {
    match *m = start_realm(state, NULL, (onrep_world_desc){.tick_rate = 30});
    match_steps(m, 10);
    file saved = save_of(m->server);
    for (uint32_t rate = 30; rate <= 60; rate += 30) {
        match *next = start_realm(state, NULL, (onrep_world_desc){.tick_rate = rate});
        assert_ok(onrep_load(next->server, saved.data, saved.size, NULL));
        match_step(next);
        assert_int_equal(count_events(next->server, ONREP_EVENT_WARNING, 0), rate != 30);
    }
    free(saved.data);
}

static void no_handle_of_the_old_server_is_used_again(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor gone[6];
    for (int i = 0; i < 6; i++) {
        gone[i] = spawn_knight(m->server, i < 3 ? KNIGHT : SPARK, i, 0);
        if (i < 3) assert_ok(onrep_destroy(m->server, gone[i]));
        match_step(m);
    }
    match *next = reload(state, m, NULL);
    for (int i = 0; i < 10; i++) spawn_knight(next->server, KNIGHT, i, 0);
    for (int i = 0; i < 6; i++) assert_false(onrep_exists(next->server, gone[i]));
}

static void references_parents_and_settings_come_back(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor child = spawn_knight(m->server, SCOUT, 1, 0);
    onrep_actor parent = spawn_knight(m->server, SPY, 2, 0);
    onrep_actor local =
        onrep_spawn(m->server, KNIGHT, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL));
    onrep_actor torn = spawn_knight(m->server, KNIGHT, 3, 0);
    assert_ok(onrep_tear_off(m->server, torn));
    assert_ok(onrep_set_parent(m->server, child, parent));
    assert_ok(onrep_set_group(m->server, parent, 77));
    assert_ok(onrep_set_radius(m->server, child, 12));
    assert_ok(onrep_set_priority(m->server, child, 4));
    assert_ok(onrep_set_field_active(m->server, child, KNIGHT_CREST, 0));
    assert_ok(onrep_set_element(m->server, child, KNIGHT_DEEDS, &(deed){-5, torn, 0, "mine"}));
    write_knight(m->server, child)->foe = local;

    match *next = reload(state, m, NULL);
    onrep_world *server = next->server;
    const onrep_actor_settings *settings = onrep_get_actor_settings(server, child, 0);
    assert_true(settings->radius == 12 && settings->priority == 4);
    assert_int_equal(settings->inactive_count, 1);
    assert_int_equal(onrep_parent_of(server, child), parent);
    assert_int_equal(onrep_group_of(server, parent), 77);
    assert_int_equal(read_knight(server, child)->foe, local);
    deed held;
    assert_true(onrep_get_element(server, child, KNIGHT_DEEDS, -5, &held));
    assert_int_equal(held.land, torn);
    assert_string_equal(held.motto, "mine");

    join_as(next, "a newcomer");
    assert_int_equal(count_events(next->clients[0], ONREP_EVENT_SPAWN, 0), 0);
    assert_ok(onrep_destroy(server, local));
    assert_ok(onrep_destroy(server, torn));
    settle(next);
    assert_int_equal(read_knight(server, child)->foe, 0);
    assert_true(onrep_get_element(server, child, KNIGHT_DEEDS, -5, &held));
    assert_int_equal(held.land, 0);
    assert_ok(onrep_destroy(server, parent));
    assert_false(onrep_exists(server, child));
}

static void a_transient_class_stays_out_with_its_children(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor spark = spawn_knight(m->server, SPARK, 1, 0);
    onrep_actor child =
        onrep_spawn(m->server, KNIGHT, ONREP_DESC(onrep_spawn_desc, .parent = spark));
    onrep_actor hero = spawn_knight(m->server, KNIGHT, 2, 0);
    write_knight(m->server, hero)->foe = spark;
    match *next = reload(state, m, NULL);
    assert_false(onrep_exists(next->server, spark) || onrep_exists(next->server, child));
    assert_int_equal(read_knight(next->server, hero)->foe, 0);
}

static void a_field_can_be_saved_and_never_sent(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor hero = spawn_knight(m->server, KNIGHT, 41, join_as(m, "the owner"));
    settle(m);
    write_knight(m->server, hero)->plan++;
    settle(m);
    assert_int_equal(read_knight(m->clients[0], hero)->plan, 0);
    assert_int_equal(read_knight(reload(state, m, NULL)->server, hero)->plan, 43);
}

static void a_returning_player_gets_all_that_was_its_own(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_peer ann = join_as(m, "ann's secret");
    onrep_actor hero = spawn_knight(m->server, KNIGHT, 1, ann);
    onrep_actor horse =
        onrep_spawn(m->server, KNIGHT, ONREP_DESC(onrep_spawn_desc, .parent = hero));
    onrep_actor spy = onrep_spawn(m->server, SPY, ONREP_DESC(onrep_spawn_desc, .group = 5));
    onrep_actor scout = spawn_knight(m->server, SCOUT, 2, 0);
    onrep_actor hidden = spawn_knight(m->server, KNIGHT, 3, 0);
    write_knight(m->server, spy)->liege = ann;
    assert_ok(onrep_set_element(m->server, spy, KNIGHT_DEEDS, &(deed){.witness = ann}));
    assert_ok(onrep_join_group(m->server, ann, 5));
    assert_ok(onrep_set_viewpoint(m->server, ann, 2, hero));
    assert_ok(onrep_set_override(m->server, hidden, ann, ONREP_OVERRIDE_HIDE));

    /* It stays away for a whole life of a server. */
    match *between = reload(state, m, NULL);
    join_as(between, "bob's secret");
    assert_int_equal(onrep_owner_of(between->server, hero), 0);
    assert_int_equal(read_knight(between->server, spy)->liege, 0);
    assert_int_equal(onrep_get_actor_settings(between->server, hero, 0)->awaited_player_id,
                     onrep_player_id_of(m->server, ann));

    match *next = reload(state, between, NULL);
    join_as(next, "carl's secret");
    ann = join_as(next, "ann's secret");
    onrep_world *client = next->clients[1];
    assert_true(onrep_is_mine(client, hero) && onrep_is_mine(client, horse));
    assert_int_equal(read_knight(client, hero)->gold, knight_numbered(1).gold);
    assert_int_equal(read_knight(client, spy)->liege, ann);
    deed held;
    assert_true(onrep_get_element(client, spy, KNIGHT_DEEDS, 0, &held));
    assert_int_equal(held.witness, ann);
    assert_true(onrep_exists(client, scout));
    assert_false(onrep_exists(client, hidden));
    assert_int_equal(onrep_get_actor_settings(next->server, hero, 0)->awaited_player_id, 0);
}

static void what_was_hidden_stays_so_if_it_ends_as_the_player_returns(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_peer ann = join_as(m, "ann's secret");
    onrep_actor hidden[8];
    for (uint32_t i = 0; i < 8; i++) {
        hidden[i] = spawn_knight(m->server, KNIGHT, 1, 0);
        assert_ok(onrep_set_override(m->server, hidden[i], ann, ONREP_OVERRIDE_HIDE));
    }
    match *next = reload(state, m, NULL);
    match_listen(next);
    onrep_world *client =
        match_add_client(next, &(onrep_world_desc){.ticket = "ann's secret", .ticket_size = 12});
    for (uint32_t i = 0; i < 8; i++) {
        assert_ok(onrep_destroy(next->server, hidden[i]));
        match_step(next);
    }
    assert_int_equal(count_events(client, ONREP_EVENT_PEER_JOINED, 0), 1);
    settle(next);
    assert_int_equal(count_events(client, ONREP_EVENT_SPAWN, 0), 0);
}

static void giving_an_actor_away_ends_its_wait(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_peer ann = join_as(m, "ann's secret");
    onrep_actor freed = spawn_knight(m->server, KNIGHT, 1, ann);
    onrep_actor given = spawn_knight(m->server, KNIGHT, 2, ann);
    match *next = reload(state, m, NULL);
    onrep_peer bob = join_as(next, "bob's secret");
    assert_ok(onrep_set_owner(next->server, freed, 0));
    assert_ok(onrep_set_owner(next->server, given, bob));
    join_as(next, "ann's secret");
    assert_int_equal(onrep_owner_of(next->server, freed), 0);
    assert_int_equal(onrep_owner_of(next->server, given), bob);
}

static void without_ids_only_the_host_gets_its_actors_back(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor own = spawn_knight(m->server, KNIGHT, 1, onrep_local_peer(m->server));
    match_listen(m);
    onrep_actor guest = spawn_knight(m->server, KNIGHT, 2, onrep_local_peer(match_join(m)));
    match *next = reload(state, m, NULL);
    assert_true(onrep_is_mine(next->server, own));
    match_listen(next);
    match_join(next);
    assert_true(onrep_exists(next->server, guest));
    assert_int_equal(onrep_owner_of(next->server, guest), 0);
}

static match *play_in_the_keep(void **state) {
    match *m = start_realm(state, NULL, guests);
    assert_ok(onrep_load_level(m->server, &keep));
    match_step(m);
    assert_ok(onrep_load_level(m->server, &keep));
    write_knight(m->server, onrep_find_placed(m->server, GATE))->speed = 1.5F;
    write_knight(m->server, onrep_find_placed(m->server, GATE))->foe =
        onrep_find_placed(m->server, WELL);
    assert_ok(onrep_destroy(m->server, onrep_find_placed(m->server, TOWER)));
    assert_ok(onrep_destroy(m->server, onrep_find_placed(m->server, TORCH)));
    match_step(m);
    return m;
}

static void the_level_comes_back_as_it_was_left(void **state) {
    match *m = play_in_the_keep(state);
    match *next = reload(state, m, &keep);
    onrep_actor gate = onrep_find_placed(next->server, GATE);
    assert_int_equal(gate, onrep_find_placed(m->server, GATE));
    assert_ptr_equal(onrep_user_of(next->server, gate), &keep_placements[0]);
    assert_int_equal(read_knight(next->server, gate)->undeclared, 9);
    match_listen(next);
    onrep_world *client = match_add_client(next, NULL);
    assert_ok(onrep_load_level(client, &keep));
    settle(next);
    assert_true(read_knight(client, gate)->speed == 1.5F);
    assert_int_equal(read_knight(client, gate)->life, 7);
    assert_int_equal(onrep_placed_status_of(client, TOWER), ONREP_PLACED_GONE);
    assert_int_equal(onrep_placed_status_of(client, WELL), ONREP_PLACED_AS_LOADED);
    assert_int_equal(onrep_placed_status_of(client, TORCH), ONREP_PLACED_AS_LOADED);
}

static void a_level_that_was_edited_is_matched_by_key(void **state) {
    knight stronger = {.life = 50, .lean = {0, 0, 0, 1}};
    const onrep_placement_desc placements[] = {
        {sizeof placements[0], KNIGHT, 1, NULL, NULL},
        {sizeof placements[0], KNIGHT, GATE, &stronger, NULL},
        {sizeof placements[0], KNIGHT, TOWER, NULL, NULL},
        {sizeof placements[0], KNIGHT, WELL, NULL, NULL}};
    onrep_level_desc edited = {sizeof edited, 4, "keep", placements};
    match *m = play_in_the_keep(state);
    onrep_world *server = reload(state, m, &edited)->server;
    const knight *gate = read_knight(server, onrep_find_placed(server, GATE));
    assert_true(gate->life == 50 && gate->speed == 1.5F);
    assert_int_equal(gate->foe, onrep_find_placed(server, WELL));
    assert_true(onrep_find_placed(server, 1) && !onrep_find_placed(server, TOWER));

    edited.placement_count = 3;
    match *smaller = reload(state, m, &edited);
    assert_int_equal(read_knight(smaller->server, onrep_find_placed(smaller->server, GATE))->foe,
                     0);
    match_step(smaller);
    assert_int_equal(count_warnings(smaller->server, ONREP_ERROR_SCHEMA), 1);
    assert_contains(only_event(smaller->server, ONREP_EVENT_WARNING, 0)->event.text,
                    "the first of class \"knight\"");
}

static void a_save_opens_after_a_patch(void **state) {
    match *m = start_realm(state, NULL, guests);
    onrep_actor strong = spawn_knight(m->server, KNIGHT, 900, 0);
    onrep_actor plain = onrep_spawn(m->server, KNIGHT, NULL);
    onrep_actor spy = spawn_knight(m->server, SPY, 1, 0);
    write_knight(m->server, strong)->foe = spy;
    assert_ok(onrep_set_element(m->server, strong, KNIGHT_DEEDS, &(deed){3, plain, 0, "mine"}));
    file saved = save_of(m->server);

    realm_plan plan;
    draw_realm(&plan);
    plan.fields[KNIGHT_LIFE].name = "health";
    plan.fields[KNIGHT_LIFE].former_names = "life";
    plan.fields[KNIGHT_LIFE].int_max = 500;
    plan.fields[KNIGHT_CREST].name = "banner";
    plan.defaults.life = 1;
    plan.defaults.crest = 2;
    plan.classes[SPY] = plan.classes[KNIGHT];
    plan.classes[KNIGHT].name = "squire";
    match *next = start_realm(state, &plan, guests);
    assert_ok(onrep_load(next->server, saved.data, saved.size, NULL));
    knight expected = knight_numbered(900);
    expected.life = 500, expected.crest = 2, expected.mood = 0;
    assert_int_equal(first_unequal_field(read_knight(next->server, strong), &expected, 0),
                     KNIGHT_FIELDS);
    assert_int_equal(onrep_class_of(next->server, strong), SPY);
    assert_int_equal(read_knight(next->server, plain)->life, 100);
    assert_int_equal(onrep_count_elements(next->server, strong, KNIGHT_DEEDS), 1);
    assert_false(onrep_exists(next->server, spy));
    match_step(next);
    assert_int_equal(count_warnings(next->server, ONREP_ERROR_VALUE), 1);
    assert_int_equal(count_warnings(next->server, ONREP_ERROR_SCHEMA), 1);

    plan.fields[KNIGHT_SPEED].type = ONREP_I32;
    onrep_world *refusing = start_realm(state, &plan, guests)->server;
    assert_fails(refusing, onrep_load(refusing, saved.data, saved.size, NULL), ONREP_ERROR_SCHEMA);
    assert_contains(onrep_last_error(refusing)->message, "\"speed\"");
    free(saved.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(values_come_back_exactly_under_their_handles),
        ON_BOTH(the_tick_the_time_and_ages_go_on),
        ON_DEDICATED(another_tick_rate_gives_a_warning),
        ON_DEDICATED(no_handle_of_the_old_server_is_used_again),
        ON_BOTH(references_parents_and_settings_come_back),
        ON_DEDICATED(a_transient_class_stays_out_with_its_children),
        ON_DEDICATED(a_field_can_be_saved_and_never_sent),
        ON_ALL(a_returning_player_gets_all_that_was_its_own),
        ON_DEDICATED(what_was_hidden_stays_so_if_it_ends_as_the_player_returns),
        ON_DEDICATED(giving_an_actor_away_ends_its_wait),
        ON_HOST(without_ids_only_the_host_gets_its_actors_back),
        ON_BOTH(the_level_comes_back_as_it_was_left),
        ON_DEDICATED(a_level_that_was_edited_is_matched_by_key),
        ON_DEDICATED(a_save_opens_after_a_patch)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
