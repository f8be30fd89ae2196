/* The code in docs/patterns.md, and what that page says of it. */
#include "support/match.h"

enum { ROOM, NOTES, SEAT, PLAYER };
enum { HEAR };
enum { HALL = 1, ATTIC, RED_TEAM };

typedef struct seat {
    uint8_t hand_size;  /* public */
    uint8_t hand[8];    /* private */
    uint64_t player_id; /* not declared: the server's own */
    uint64_t team;      /* likewise */
} seat;

static const onrep_field_desc seat_fields[] = {
    ONREP_FIELD(seat, hand_size, ONREP_U8, .int_max = 8),
    ONREP_ARRAY(seat, hand, ONREP_U8, .condition = ONREP_COND_OWNER_ONLY,
                .flags = ONREP_RESET_WHEN_HIDDEN),
};

typedef struct notes {
    char text[32];
} notes;

static const onrep_field_desc notes_fields[] = {
    ONREP_FIELD(notes, text, ONREP_STRING, .condition = ONREP_COND_GROUP,
                .flags = ONREP_RESET_WHEN_HIDDEN),
};
static const onrep_rpc_desc room_rpcs[] = {ONREP_RPC("chime", ONREP_RPC_MULTICAST)};
static const onrep_field_desc line_fields[] = {ONREP_FIELD(notes, text, ONREP_STRING)};
static const onrep_rpc_desc player_rpcs[] = {
    [HEAR] = ONREP_RPC("hear", ONREP_RPC_CLIENT, ONREP_ARGS(notes, line_fields)),
};
static const onrep_class_desc classes[] = {
    [ROOM] = ONREP_CLASS("room", .relevancy = ONREP_RELEVANT_TO_GROUP, ONREP_RPCS(room_rpcs)),
    [NOTES] = ONREP_CLASS("notes", ONREP_STATE(notes, notes_fields)),
    [SEAT] = ONREP_CLASS("seat", ONREP_STATE(seat, seat_fields), .flags = ONREP_OUTLIVES_OWNER),
    [PLAYER] = ONREP_CLASS("player", ONREP_RPCS(player_rpcs)),
};

static match *start(void **state, uint32_t clients) {
    return match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = clients});
}

static const seat *seat_on(onrep_world *world, onrep_actor actor) {
    const seat *s = onrep_read(world, actor);
    assert_non_null(s);
    return s;
}

static void a_room_shows_its_children_to_its_group(void **state) {
    match *m = start(state, 3);
    onrep_world *world = m->server;
    onrep_peer player = m->peers[0], spectator = m->peers[1];
    onrep_actor room = onrep_spawn(world, ROOM, ONREP_DESC(onrep_spawn_desc, .group = HALL));
    onrep_actor chair = onrep_spawn(world, SEAT, ONREP_DESC(onrep_spawn_desc, .parent = room));
    onrep_join_group(world, player, HALL);
    onrep_set_owner(world, chair, player);
    onrep_join_group(world, spectator, HALL);

    onrep_actor plan =
        onrep_spawn(world, NOTES, ONREP_DESC(onrep_spawn_desc, .parent = room, .group = RED_TEAM));
    onrep_join_group(world, player, RED_TEAM);

    *(seat *)onrep_write(world, chair) = (seat){.hand_size = 1, .hand = {9}};
    *(notes *)onrep_write(world, plan) = (notes){"go left"};
    settle(m);
    assert_int_equal(seat_on(m->clients[0], chair)->hand[0], 9);
    assert_int_equal(seat_on(m->clients[1], chair)->hand[0], 0);
    assert_int_equal(seat_on(m->clients[1], chair)->hand_size, 1);
    assert_string_equal(((const notes *)onrep_read(m->clients[0], plan))->text, "go left");
    assert_string_equal(((const notes *)onrep_read(m->clients[1], plan))->text, "");
    assert_false(onrep_exists(m->clients[2], chair) || onrep_exists(m->clients[2], plan));

    onrep_leave_group(world, player, RED_TEAM);
    settle(m);
    assert_string_equal(((const notes *)onrep_read(m->clients[0], plan))->text, "");

    /* An owner keeps its actor outside the room, and an owned child outlives the room. */
    onrep_leave_group(world, player, HALL);
    settle(m);
    assert_false(onrep_exists(m->clients[0], room));
    assert_true(onrep_exists(m->clients[0], chair));
    assert_false(onrep_exists(m->clients[2], chair));
    onrep_destroy(world, room);
    settle(m);
    assert_false(onrep_exists(world, plan));
    assert_true(onrep_exists(m->clients[2], chair));
}

static void a_closed_room_leaves_no_owned_child(void **state) {
    match *m = start(state, 1);
    onrep_world *world = m->server;
    onrep_actor room = onrep_spawn(world, ROOM, ONREP_DESC(onrep_spawn_desc, .group = HALL));
    for (int i = 0; i < 3; i++)
        onrep_spawn(world, SEAT,
                    ONREP_DESC(onrep_spawn_desc, .parent = room, .owner = m->peers[0]));
    settle(m);
    assert_true(onrep_next_actor(m->clients[0], SEAT, 0));

    for (onrep_actor a = 0; (a = onrep_next_child(world, room, a));) onrep_destroy(world, a);
    onrep_destroy(world, room);
    settle(m);
    assert_false(onrep_next_actor(m->clients[0], SEAT, 0));
}

static void a_host_holds_and_hears_rooms_that_it_is_not_in(void **state) {
    match *m = start(state, 1);
    onrep_actor room = onrep_spawn(m->server, ROOM, ONREP_DESC(onrep_spawn_desc, .group = ATTIC));
    assert_ok(onrep_call(m->server, room, 0, NULL));
    settle(m);
    assert_int_equal(count_rpcs(m->server, room, 0), 1);
    assert_false(onrep_is_relevant(m->server, room, m->host));
    onrep_join_group(m->server, m->host, ATTIC);
    assert_true(onrep_is_relevant(m->server, room, m->host));
}

static void give_back_seat(onrep_world *world, onrep_peer peer) { /* on ONREP_EVENT_PEER_JOINED */
    uint64_t id = onrep_player_id_of(world, peer);
    for (onrep_actor a = 0; id && (a = onrep_next_actor(world, SEAT, a));) {
        const seat *s = onrep_read(world, a);
        if (s->player_id != id) continue;
        onrep_set_owner(world, a, peer);
        onrep_join_group(world, peer, HALL);
        onrep_join_group(world, peer, s->team);
    }
}

static void seat_on_joining(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        give_back_seat(world, event->peer);
}

static void a_player_gets_its_seat_back_before_and_after_the_timeout(void **state) {
    match_desc desc = {.schema = ONREP_SCHEMA(classes), .clients = 1};
    desc.server.flags = ONREP_WORLD_GUEST_IDS | ONREP_WORLD_UNIQUE_IDS;
    match *m = match_start(state, &desc);
    uint8_t secret[16];
    assert_ok(onrep_random_bytes(secret, sizeof secret, NULL));
    const onrep_world_desc guest = {.ticket = secret, .ticket_size = sizeof secret};
    match_add_client(m, &guest);
    settle(m);
    seat kept = {.hand = {9}, .team = RED_TEAM};
    kept.player_id = onrep_player_id_of(m->server, m->peers[1]);
    assert_int_equal(onrep_player_id_of(m->clients[0], m->peers[1]), 0);

    m->on_event = seat_on_joining;
    onrep_actor chair = onrep_spawn(m->server, SEAT, ONREP_DESC(onrep_spawn_desc, .state = &kept));
    for (int absence = 0; absence <= 30; absence += 15) {
        onrep_world *client = match_add_client(m, &guest);
        match_run(m, 3);
        assert_true(onrep_is_mine(client, chair));
        assert_int_equal(seat_on(client, chair)->hand[0], 9);
        assert_true(onrep_is_in_group(m->server, onrep_local_peer(client), RED_TEAM));
        match_unplug(m, client);
        match_run(m, absence);
    }
    assert_int_equal(onrep_owner_of(m->server, chair), 0);
}

static void keep_in_own_memory(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_SPAWN && event->class_id == SEAT) {
        seat *mine = malloc(sizeof *mine); /* or a row of your own table */
        onrep_set_user(world, event->actor, mine);
        onrep_bind(world, event->actor, mine);
    }
    if (event->type == ONREP_EVENT_DESPAWN) free(onrep_user_of(world, event->actor));
}

static void state_travels_between_the_games_own_structs(void **state) {
    match *m = start(state, 1);
    m->on_event = keep_in_own_memory;
    onrep_world *world = m->server;
    onrep_actor actor = onrep_spawn(world, SEAT, NULL);
    settle(m);
    seat *mine = onrep_user_of(world, actor);
    mine->hand_size = 3;
    onrep_write(world, actor); /* says that it changed */
    settle(m);
    assert_int_equal(((seat *)onrep_user_of(m->clients[0], actor))->hand_size, 3);
    onrep_destroy(world, actor);
    /* This one is gone before its spawn event binds it. */
    assert_ok(onrep_destroy(world, onrep_spawn(world, SEAT, NULL)));
    settle(m);
    assert_false(onrep_exists(m->clients[0], actor));
}

static void owners_and_groups_outlast_a_change_of_level(void **state) {
    match *m = start(state, 1);
    onrep_world *client = m->clients[0];
    onrep_actor room = onrep_spawn(m->server, ROOM, ONREP_DESC(onrep_spawn_desc, .group = HALL));
    onrep_actor chair =
        onrep_spawn(m->server, SEAT, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    onrep_join_group(m->server, m->peers[0], HALL);
    settle(m);

    const onrep_level_desc *level = ONREP_DESC(onrep_level_desc, .name = "inn");
    assert_ok(onrep_load_level(m->server, level));
    settle(m);
    assert_false(onrep_exists(client, room) || onrep_exists(client, chair));
    assert_ok(onrep_load_level(client, level));
    settle(m);
    assert_true(onrep_exists(client, room) && onrep_is_mine(client, chair));
}

static void tell_room(onrep_world *world, uint64_t room, const void *line) {
    for (onrep_peer p = 0; (p = onrep_next_peer(world, p));)
        if (onrep_is_in_group(world, p, room))
            onrep_call(world, onrep_find_owned(world, p, PLAYER), HEAR, line);
}

static void chat_waits_through_a_change_of_level_and_a_multicast_does_not(void **state) {
    match *m = start(state, 2);
    onrep_actor room = onrep_spawn(m->server, ROOM, ONREP_DESC(onrep_spawn_desc, .group = HALL));
    for (int i = 0; i < 2; i++)
        onrep_spawn(m->server, PLAYER, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[i]));
    onrep_join_group(m->server, m->peers[0], HALL);
    settle(m);

    const onrep_level_desc *level = ONREP_DESC(onrep_level_desc, .name = "inn");
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 10) assert_ok(onrep_load_level(m->server, level));
        if (frame == 20) assert_ok(onrep_call(m->server, room, 0, NULL));
        for (int i = 0; frame == 40 && i < 2; i++)
            assert_ok(onrep_load_level(m->clients[i], level));
        tell_room(m->server, HALL, &(notes){"hello"});
        match_step(m);
    }
    settle(m);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_RPC, 0), 60);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_RPC, room), 0);
    assert_int_equal(count_events(m->clients[1], ONREP_EVENT_RPC, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(a_room_shows_its_children_to_its_group),
        ON_ALL(a_closed_room_leaves_no_owned_child),
        ON_HOST(a_host_holds_and_hears_rooms_that_it_is_not_in),
        ON_BOTH(a_player_gets_its_seat_back_before_and_after_the_timeout),
        ON_ALL(state_travels_between_the_games_own_structs),
        ON_ALL(chat_waits_through_a_change_of_level_and_a_multicast_does_not),
        ON_ALL(owners_and_groups_outlast_a_change_of_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
