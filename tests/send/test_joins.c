/* What a joining client gets first, and how a server spreads the work of many joins over ticks. */
#include "base/compiler.h"
#include "support/work.h"
#include "valley.h"

/* ---- The order of a join ---- */

enum { ROCKS = 2400 };

static const valley_desc slow_ways[] = {
    {.tick_rate = 30, .budget = 14000, .delay = 0.03},
    {.tick_rate = 10, .budget = 20000, .delay = 0.07},
    {.tick_rate = 60, .line = 18000, .delay = 0.02},
};

/* Rocks lie from the edge of sight inwards, so the nearest are the youngest. The client is not
 * ready yet. */
static match *start_among_rocks(void **state, valley_desc way, onrep_actor *rocks) {
    match *m = start_valley(state, way);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    settle(m);
    for (size_t i = ROCKS; i-- > 0;)
        rocks[i] = spawn_in_valley(m, ROCK, (float)i * VALLEY_RADIUS / ROCKS, 0);
    return m;
}

static size_t count_held(const match *m, const onrep_actor *actors, size_t count) {
    size_t held = 0;
    for (size_t i = 0; i < count; i++) held += onrep_exists(m->clients[0], actors[i]) != 0;
    return held;
}

static void run_until_held(match *m, const onrep_actor *actors, size_t count, size_t wanted) {
    for (uint32_t start = stamp_now(m); count_held(m, actors, count) < wanted; match_step(m))
        assert_between(seconds_since(m, start), 0, 10);
}

static void own_actors_come_first_and_then_the_near_ones(void **state) {
    for (size_t way = 0; way < ONREP_COUNT(slow_ways); way++) {
        onrep_actor rocks[ROCKS];
        match *m = start_among_rocks(state, slow_ways[way], rocks);
        spawn_in_valley(m, ALARM, 1, 0);
        spawn_hero(m, m->peers[0]);
        spawn_in_valley(m, ROCK, 50 * VALLEY_RADIUS, m->peers[0]);
        match_steps(m, 3);
        assert_ok(onrep_set_ready(m->clients[0], 1));

        run_until_held(m, rocks, ROCKS / 20, ROCKS / 20);
        for (size_t i = 0; i < 2; i++)
            assert_int_equal(nth_event(m->clients[0], ONREP_EVENT_SPAWN, 0, i)->owner, m->peers[0]);
        assert_int_equal(count_held(m, rocks + ROCKS / 3, 2 * ROCKS / 3), 0);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SYNCED, 0), 0);
        settle(m);
        assert_int_equal(count_held(m, rocks, ROCKS), ROCKS);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SYNCED, 0), 1);
    }
}

static void urgent_and_own_spawns_overtake_a_join(void **state) {
    for (size_t way = 0; way < ONREP_COUNT(slow_ways); way++) {
        onrep_actor rocks[ROCKS];
        match *m = start_among_rocks(state, slow_ways[way], rocks);
        spawn_hero(m, m->peers[0]);
        assert_ok(onrep_set_ready(m->clients[0], 1));
        run_until_held(m, rocks, ROCKS, ROCKS / 4);
        onrep_actor late[] = {spawn_in_valley(m, ALARM, 0.9F * VALLEY_RADIUS, 0),
                              spawn_in_valley(m, ROCK, 0.9F * VALLEY_RADIUS, m->peers[0])};
        match_run(m, 0.5);
        assert_int_equal(count_held(m, late, ONREP_COUNT(late)), ONREP_COUNT(late));
        assert_between(count_held(m, rocks, ROCKS), 0, 0.7 * ROCKS);
    }
}

static void hero_moves_while_the_rest_of_its_join_arrives(void **state) {
    for (size_t way = 0; way < ONREP_COUNT(slow_ways); way++) {
        onrep_actor rocks[ROCKS];
        match *m = start_among_rocks(state, slow_ways[way], rocks);
        onrep_actor hero = spawn_hero(m, m->peers[0]);
        assert_ok(onrep_set_ready(m->clients[0], 1));
        run_until_held(m, &hero, 1, 1);
        uint32_t start = stamp_now(m);
        while (seconds_since(m, start) < 1.5) {
            write_walker(m, hero)->stamp = stamp_now(m);
            match_step(m);
            const walker *seen = onrep_read(m->clients[0], hero);
            assert_between(seconds_since(m, ONR_MAX(seen->stamp, start)), 0, 0.5);
        }
        assert_between(count_held(m, rocks, ROCKS), ROCKS / 5.0, ROCKS - 1);
    }
}

static void calls_are_taken_while_a_join_fills_a_long_path(void **state) {
    match *m = start_valley(
        state, (valley_desc){.tick_rate = 30, .delay = 0.3, .max_queued_bytes = 65536});
    onrep_actor hero = spawn_hero(m, m->peers[0]);
    assert_ok(onrep_set_ready(m->clients[0], 0));
    match_run(m, 2);
    for (int i = 0; i < 100; i++) repaint(m, spawn_in_valley(m, CHUNK, 1, 0));
    assert_ok(onrep_set_ready(m->clients[0], 1));
    forget_events(m);
    size_t calls = 0;
    for (; calls < 900 && count_events(m->clients[0], ONREP_EVENT_SYNCED, 0) == 0; calls++) {
        /* An outage, so that no ack makes room. */
        if (calls == 200) match_deafen(m, NULL);
        if (calls == 240) match_mend(m);
        assert_ok(call_stamped(m, hero, PING));
        match_step(m);
    }
    match_run(m, 2);
    assert_between(calls, 240, 899);
    assert_int_equal(count_rpcs(m->clients[0], hero, PING), calls);
}

/* ---- Work in one tick ---- */

enum { PEERS = 70, ACTORS = 2800, PAIRS = PEERS * ACTORS, HALL = 3, TICKS_TO_CATCH_UP = 30 };

/* Only the last peer to be served has room for everything, which keeps these tests quick. */
static match *start_crowd(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &valley_schema,
                                                .clients = PEERS,
                                                .server.max_peers = PEERS,
                                                .server.send_bytes_per_second = 2000});
    m->is_unlogged = true;
    assert_ok(onrep_set_budget(m->server, m->peers[PEERS - 1], 4000000));
    return m;
}

static void set_all_ready(match *m, int32_t is_ready) {
    for (size_t i = 0; i < PEERS; i++) assert_ok(onrep_set_ready(m->clients[i], is_ready));
}

static void spawn_many(match *m, uint32_t class_id) {
    for (int i = 0; i < ACTORS; i++) {
        onrep_actor actor = spawn_in_valley(m, class_id, (float)(i % 150), 0);
        if (class_id == GUEST) assert_ok(onrep_set_group(m->server, actor, HALL));
    }
}

/* Runs until the work of every pair of peer and actor is done. Afterwards the last client holds
 * `actors`. */
static void assert_work_is_spread(match *m, uint32_t actors) {
    uint64_t total = 0, most = 0;
    take_work(m->server);
    for (int tick = 0; tick < TICKS_TO_CATCH_UP; tick++) {
        match_step(m);
        uint64_t work = take_work(m->server);
        total += work;
        most = ONR_MAX(most, work);
    }
    assert_between(total, PAIRS, 6 * PAIRS);
    assert_between(most, 1, (double)total / 3);
    assert_int_equal(onrep_get_world_stats(m->clients[PEERS - 1])->actors, actors);
}

static match *start_unready_crowd(void **state, uint32_t class_id) {
    match *m = start_crowd(state);
    set_all_ready(m, 0);
    match_steps(m, 5);
    spawn_many(m, class_id);
    match_steps(m, 5);
    return m;
}

static void mass_join_is_spread_over_ticks(void **state) {
    match *m = start_unready_crowd(state, WALKER);
    set_all_ready(m, 1);
    assert_work_is_spread(m, ACTORS);
}

static bool has_actors(const match *m, size_t client) {
    return onrep_get_world_stats(m->clients[client])->actors > 0;
}

static void joiners_keep_their_turns_when_an_earlier_peer_leaves(void **state) {
    match *m = start_unready_crowd(state, WALKER);
    assert_ok(onrep_close(m->clients[0], NULL));
    match_steps(m, 5);
    for (size_t i = 1; i < PEERS; i++) assert_ok(onrep_set_ready(m->clients[i], 1));
    for (int tick = 0; tick < TICKS_TO_CATCH_UP && !has_actors(m, PEERS - 1); tick++) match_step(m);
    for (size_t i = 1; i < PEERS; i++) assert_true(has_actors(m, i));
}

static void place_when_ready(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_PEER_READY || !onrep_is_server(world)) return;
    onrep_actor camera =
        onrep_spawn(world, WALKER, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL));
    assert_ok(onrep_set_viewpoint(world, event->peer, 0, camera));
    assert_ok(onrep_join_group(world, event->peer, HALL));
}

static void mass_join_into_one_place_is_spread_over_ticks(void **state) {
    match *m = start_unready_crowd(state, ROCK);
    m->on_event = place_when_ready;
    set_all_ready(m, 1);
    assert_work_is_spread(m, ACTORS);
}

static void mass_join_into_one_group_is_spread_over_ticks(void **state) {
    match *m = start_unready_crowd(state, GUEST);
    m->on_event = place_when_ready;
    set_all_ready(m, 1);
    assert_work_is_spread(m, ACTORS);
}

static void synced_peers_that_enter_one_place_or_group_are_spread_over_ticks(void **state) {
    const uint32_t kinds[] = {ROCK, GUEST};
    for (size_t kind = 0; kind < ONREP_COUNT(kinds); kind++) {
        match *m = start_crowd(state);
        spawn_many(m, kinds[kind]);
        match_steps(m, 5);
        for (uint32_t i = 0; i < PEERS; i++)
            place_when_ready(m->server,
                             &(onrep_event){.type = ONREP_EVENT_PEER_READY, .peer = m->peers[i]});
        assert_work_is_spread(m, ACTORS);
    }
}

static void mass_spawn_and_mass_destruction_are_spread_over_ticks(void **state) {
    match *m = start_crowd(state);
    spawn_many(m, WALKER);
    assert_work_is_spread(m, ACTORS);
    for (onrep_actor actor; (actor = onrep_next_actor(m->server, WALKER, 0)) != 0;)
        assert_ok(onrep_destroy(m->server, actor));
    assert_work_is_spread(m, 0);
}

static const onrep_placement_desc gate = {.size = sizeof gate, .class_id = WALKER, .key = 1};
static const onrep_level_desc gorge = {
    .size = sizeof gorge, .name = "gorge", .placement_count = 1, .placements = &gate};

static void level_change_is_spread_over_ticks(void **state) {
    match *m = start_crowd(state);
    spawn_many(m, WALKER);
    match_steps(m, TICKS_TO_CATCH_UP);
    assert_ok(onrep_load_level(m->server, &gorge));
    assert_work_is_spread(m, 0);
    for (size_t i = 0; i < PEERS; i++) assert_ok(onrep_load_level(m->clients[i], &gorge));
    assert_work_is_spread(m, ACTORS + 1);
}

/* ---- Multicasts on new actors ---- */

enum { LISTENERS = 4 };

static void expect_stamps_in_order(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || world != match_of(world)->clients[LISTENERS - 1]) return;
    uint32_t *heard = match_of(world)->user;
    assert_int_equal(((const stamped *)event->data)->stamp, (*heard)++);
}

/* Calls on new actors reach a peer's queue actor by actor, which is not the order of the calls. */
static uint64_t work_of_ringing(void **state, uint32_t bell_count, uint32_t rings) {
    match *m = match_start(state, &(match_desc){.schema = &valley_schema, .clients = LISTENERS});
    onrep_actor bells[1500];
    uint32_t heard = 0;
    m->is_unlogged = true;
    m->user = &heard;
    m->on_event = expect_stamps_in_order;
    take_work(m->server);
    for (uint32_t i = 0; i < bell_count; i++) bells[i] = spawn_in_valley(m, WALKER, 0, 0);
    shuffle_handles(bells, bell_count, rings);
    for (uint32_t i = 0; i < rings; i++)
        assert_ok(onrep_call(m->server, bells[i % bell_count], RING, &(stamped){i}));
    settle(m);
    assert_int_equal(heard, rings);
    return take_work(m->server);
}

static void multicasts_on_new_actors_keep_their_order_for_work_in_proportion(void **state) {
    static const uint32_t bell_counts[] = {1, 37, 1500}, rings[] = {2500, 1800, 3000};
    for (size_t i = 0; i < ONREP_COUNT(rings); i++) {
        assert_between(work_of_ringing(state, bell_counts[i], rings[i]), LISTENERS * rings[i],
                       4 * LISTENERS * (rings[i] + bell_counts[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(own_actors_come_first_and_then_the_near_ones),
        ON_DEDICATED(urgent_and_own_spawns_overtake_a_join),
        ON_DEDICATED(hero_moves_while_the_rest_of_its_join_arrives),
        ON_DEDICATED(calls_are_taken_while_a_join_fills_a_long_path),
        ON_DEDICATED(mass_join_is_spread_over_ticks),
        ON_DEDICATED(joiners_keep_their_turns_when_an_earlier_peer_leaves),
        ON_DEDICATED(mass_join_into_one_place_is_spread_over_ticks),
        ON_DEDICATED(mass_join_into_one_group_is_spread_over_ticks),
        ON_DEDICATED(synced_peers_that_enter_one_place_or_group_are_spread_over_ticks),
        ON_DEDICATED(mass_spawn_and_mass_destruction_are_spread_over_ticks),
        ON_DEDICATED(level_change_is_spread_over_ticks),
        ON_DEDICATED(multicasts_on_new_actors_keep_their_order_for_work_in_proportion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
