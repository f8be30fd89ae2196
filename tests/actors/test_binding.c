/* Actors whose state lives in the game's own memory. */
#include "support/pawns.h"

static void first_bind_copies_the_state_out_and_a_rebind_copies_nothing(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn places[2] = {0};
    assert_ok(onrep_bind(m->server, actor, &places[0]));
    assert_int_equal(places[0].life, FULL_LIFE);
    assert_ptr_equal(write_pawn(m->server, actor), &places[0]);

    places[1].life = 5;
    assert_ok(onrep_bind(m->server, actor, &places[1]));
    assert_ptr_equal(write_pawn(m->server, actor), &places[1]);
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->life, 5);
}

static void unbinding_takes_the_state_back(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn place;
    assert_ok(onrep_bind(m->server, actor, &place));
    write_pawn(m->server, actor)->score = 2;
    assert_ok(onrep_bind(m->server, actor, NULL));
    place.score = 3;
    settle(m);
    assert_int_equal(read_pawn(m->server, actor)->score, 2);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 2);
}

static void destroy_captures_bound_state_at_once(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    pawn place;
    assert_ok(onrep_bind(m->server, actor, &place));
    settle(m);
    write_pawn(m->server, actor)->score = 2;
    assert_ok(onrep_destroy(m->server, actor));
    place.score = 3;
    settle(m);
    assert_int_equal(pawn_in(only_event(m->server, ONREP_EVENT_DESPAWN, actor))->score, 2);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor))->score, 2);
}

static void reuse_the_place_on_despawn(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_DESPAWN || onrep_is_server(world)) return;
    pawn *place = match_of(world)->user;
    place->score = -1;
    assert_int_equal(read_pawn(world, event->actor)->score, 3);
}

static void client_gets_updates_in_its_own_memory_until_the_despawn(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    pawn place;
    assert_ok(onrep_bind(m->clients[0], actor, &place));
    write_pawn(m->server, actor)->score = 2;
    settle(m);
    assert_int_equal(place.score, 2);

    m->user = &place;
    m->on_event = reuse_the_place_on_despawn;
    write_pawn(m->server, actor)->score = 3;
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_int_equal(place.score, -1);
}

enum { ENTITIES = 5 };

/* Entity storage with an array for each component and no holes. */
typedef struct columns {
    size_t count;
    onrep_actor actors[ENTITIES];
    int32_t lives[ENTITIES], scores[ENTITIES];
} columns;

static void bind_row(onrep_world *world, columns *table, size_t row) {
    assert_ok(onrep_bind_field(world, table->actors[row], PAWN_LIFE, &table->lives[row], NULL));
    assert_ok(onrep_bind_field(world, table->actors[row], PAWN_SCORE, &table->scores[row], NULL));
}

static void remove_row(onrep_world *world, columns *table, size_t row) {
    size_t last = --table->count;
    if (row == last) return;
    table->actors[row] = table->actors[last];
    table->lives[row] = table->lives[last];
    table->scores[row] = table->scores[last];
    table->lives[last] = table->scores[last] = -1;
    bind_row(world, table, row);
}

static void mirror_on_the_client(onrep_world *world, const onrep_event *event) {
    columns *table = match_of(world)->user;
    if (onrep_is_server(world)) return;
    if (event->type == ONREP_EVENT_SPAWN) {
        table->actors[table->count] = event->actor;
        bind_row(world, table, table->count++);
    }
    for (size_t row = 0; row < table->count; row++)
        if (event->type == ONREP_EVENT_DESPAWN && table->actors[row] == event->actor)
            remove_row(world, table, row);
}

static void actors_keep_their_state_when_the_last_row_fills_a_hole(void **state) {
    match *m = match_with_clients(state, 1);
    columns table = {0};
    columns mirror = {0};
    m->user = &mirror;
    m->on_event = mirror_on_the_client;
    for (; table.count < ENTITIES; table.count++) {
        table.actors[table.count] = spawn_owned(m, PAWN, 0);
        bind_row(m->server, &table, table.count);
    }
    settle(m);

    for (size_t row = 0; row < ENTITIES; row++) {
        write_pawn(m->server, table.actors[row]);
        table.scores[row] = 10 + (int32_t)row;
    }
    onrep_actor dead = table.actors[1];
    assert_ok(onrep_destroy(m->server, dead));
    remove_row(m->server, &table, 1);
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, dead))->score, 11);
    assert_int_equal(mirror.count, ENTITIES - 1);
    assert_memory_equal(table.scores, ((int32_t[]){10, 14, 12, 13}), 4 * sizeof(int32_t));
    for (size_t row = 0; row < mirror.count; row++) {
        assert_int_equal(mirror.lives[row], FULL_LIFE);
        assert_int_equal(mirror.scores[row], read_pawn(m->server, mirror.actors[row])->score);
    }
}

static void bound_reference_is_nulled_where_it_lives(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    onrep_actor victim = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->target = victim;
    settle(m);
    onrep_actor targets[2];
    assert_ok(onrep_bind_field(m->server, actor, PAWN_TARGET, &targets[0], NULL));
    assert_ok(onrep_bind_field(m->clients[0], actor, PAWN_TARGET, &targets[1], NULL));
    for (size_t i = 0; i < 2; i++) assert_int_equal(targets[i], victim);
    assert_ok(onrep_destroy(m->server, victim));
    settle(m);
    for (size_t i = 0; i < 2; i++) assert_int_equal(targets[i], 0);
}

typedef struct bag {
    uint16_t count;
    int32_t items[4];
} bag;

static const onrep_field_desc bag_fields[] = {
    ONREP_ARRAY(bag, items, ONREP_I32, ONREP_COUNTED_BY(bag, count)),
};
static const onrep_class_desc bag_classes[] = {ONREP_CLASS("bag", ONREP_STATE(bag, bag_fields))};

static void counted_field_binds_with_its_count(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(bag_classes), .clients = 1});
    onrep_actor actor = onrep_spawn(m->server, 0, NULL);
    settle(m);
    int32_t items[2][4];
    uint16_t counts[2];
    assert_fails(m->server, onrep_bind_field(m->server, actor, 0, items[0], NULL),
                 ONREP_ERROR_ARGUMENT);
    assert_ok(onrep_bind_field(m->server, actor, 0, items[0], &counts[0]));
    assert_ok(onrep_bind_field(m->clients[0], actor, 0, items[1], &counts[1]));
    assert_non_null(onrep_write(m->server, actor));
    items[0][1] = 9;
    counts[0] = 2;
    settle(m);
    assert_int_equal(counts[1], 2);
    assert_int_equal(items[1][1], 9);
}

static void actor_can_be_spawned_where_its_state_already_lives(void **state) {
    static pawn mine;
    match *m = match_with_clients(state, 1);
    mine = (pawn){.life = 77};
    onrep_actor actor = onrep_spawn(
        m->server, PAWN, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_BOUND, .state = &mine));
    assert_ptr_equal(onrep_write(m->server, actor), &mine);
    mine.score = 5;
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->life, 77);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 5);
    assert_false(
        onrep_spawn(m->server, PAWN, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_BOUND)));
    assert_last_error(m->server, ONREP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(actor_can_be_spawned_where_its_state_already_lives),
        ON_BOTH(first_bind_copies_the_state_out_and_a_rebind_copies_nothing),
        ON_BOTH(unbinding_takes_the_state_back),
        ON_ALL(destroy_captures_bound_state_at_once),
        ON_ALL(client_gets_updates_in_its_own_memory_until_the_despawn),
        ON_ALL(actors_keep_their_state_when_the_last_row_fills_a_hole),
        ON_BOTH(bound_reference_is_nulled_where_it_lives),
        ON_BOTH(counted_field_binds_with_its_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
