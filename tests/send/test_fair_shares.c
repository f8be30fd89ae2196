/* When a line is full, no kind of traffic freezes another. */
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "valley.h"

/* Each carries about 60 kB a second, held to that by the line or by a budget. */
static const valley_desc narrow_ways[] = {
    {.tick_rate = 30, .line = 60000, .delay = 0.03},
    {.tick_rate = 20, .budget = 55000, .delay = 0.06},
    {.tick_rate = 64, .budget = 90000, .line = 70000, .delay = 0.015},
};

#define EACH_WAY(ways)                                                                             \
    for (const valley_desc *way = (ways); way < (ways) + ONREP_COUNT(ways); way++)

/* The longest that any of these lines should keep a short message. */
#define PROMPTLY 0.5

/* Follows one walker, whose stamp and name are the tick of their writing. */
typedef struct probe {
    onrep_actor actor;
    uint32_t first_write;
    double oldest_stamp, oldest_name; /* the most seconds that the client's have been behind */
    double slowest_ping;
    uint32_t pings_sent, pings_run;
} probe;

static void time_pings(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || event->index != PING) return;
    const match *m = match_of(world);
    probe *p = m->user;
    double took = seconds_since(m, ((const stamped *)event->data)->stamp);
    p->slowest_ping = ONR_MAX(p->slowest_ping, took);
    p->pings_run++;
}

static void write_probe(match *m, const probe *p) {
    walker *written = write_walker(m, p->actor);
    written->stamp = stamp_now(m);
    (void)snprintf(written->name, sizeof written->name, "%u", (unsigned)written->stamp);
}

/* Spawns the client's hero, which the probe then follows. */
static void start_probe(match *m, probe *p) {
    *p = (probe){.actor = spawn_hero(m, m->peers[0])};
    m->user = p;
    m->on_event = time_pings;
    settle(m);
}

static void step_with_probe(match *m, probe *p) {
    if (!p->first_write) p->first_write = stamp_now(m);
    write_probe(m, p);
    match_step(m);
    const walker *seen = must_exist((void *)onrep_read(m->clients[0], p->actor));
    uint32_t name = (uint32_t)strtoul(seen->name, NULL, 10);
    double stamp_age = seconds_since(m, ONR_MAX(seen->stamp, p->first_write));
    double name_age = seconds_since(m, ONR_MAX(name, p->first_write));
    p->oldest_stamp = ONR_MAX(p->oldest_stamp, stamp_age);
    p->oldest_name = ONR_MAX(p->oldest_name, name_age);
}

static void step_with_ping(match *m, probe *p) {
    if (stamp_now(m) % 4 == 0) {
        assert_ok(call_stamped(m, p->actor, PING));
        p->pings_sent++;
    }
    step_with_probe(m, p);
}

static void assert_state_was_prompt(const probe *p) {
    assert_between(p->oldest_stamp, 0.001, PROMPTLY);
    assert_between(p->oldest_name, 0.001, PROMPTLY);
}

static void assert_pings_were_prompt(match *m, const probe *p) {
    match_run(m, PROMPTLY);
    assert_true(p->pings_sent > 0);
    assert_int_equal(p->pings_run, p->pings_sent);
    assert_between(p->slowest_ping, 0, PROMPTLY);
}

static bool has_voxels(match *m, onrep_actor terrain) {
    const chunk *seen = onrep_read(m->clients[0], terrain), *real = onrep_read(m->server, terrain);
    return seen && memcmp(seen->voxels, real->voxels, VOXEL_BYTES) == 0;
}

/* ---- Long messages ---- */

static void long_call_holds_back_later_calls_but_no_other_actors_state(void **state) {
    EACH_WAY(narrow_ways) {
        match *m = start_valley(state, *way);
        onrep_actor mailbox = spawn_in_valley(m, WALKER, 0, m->peers[0]);
        probe p;
        start_probe(m, &p);
        p.actor = spawn_in_valley(m, WALKER, 0, 0);
        settle(m);
        forget_events(m);
        uint32_t start = stamp_now(m);
        assert_ok(call_stamped(m, mailbox, DELIVER));
        assert_ok(call_stamped(m, mailbox, PING));
        while (p.pings_run == 0 && seconds_since(m, start) < 10) step_with_probe(m, &p);
        assert_between(seconds_since(m, start), 2.5, 6);
        assert_string_equal(story_of(m->clients[0], mailbox), "deliver ping");
        assert_state_was_prompt(&p);
    }
}

static void spawn_and_despawn_overtake_a_long_call_on_another_actor(void **state) {
    EACH_WAY(narrow_ways) {
        match *m = start_valley(state, *way);
        onrep_actor hero = spawn_hero(m, m->peers[0]), old = spawn_in_valley(m, ROCK, 9, 0);
        settle(m);
        assert_ok(call_stamped(m, hero, DELIVER));
        match_run(m, 0.7);
        onrep_actor young = spawn_in_valley(m, ROCK, 150, 0);
        assert_ok(onrep_destroy(m->server, old));
        match_run(m, PROMPTLY);
        assert_true(onrep_exists(m->clients[0], young));
        assert_false(onrep_exists(m->clients[0], old));
        assert_int_equal(count_rpcs(m->clients[0], hero, DELIVER), 0);
    }
}

static void streamed_fields_freeze_no_state_string_or_call(void **state) {
    EACH_WAY(narrow_ways) {
        match *m = start_valley(state, *way);
        probe p;
        start_probe(m, &p);
        onrep_actor terrain[12];
        for (size_t i = 0; i < ONREP_COUNT(terrain); i++)
            terrain[i] = spawn_in_valley(m, CHUNK, 15 * (float)i, 0);
        uint32_t start = stamp_now(m);
        for (size_t i = 0; i < ONREP_COUNT(terrain); i++) {
            while (!has_voxels(m, terrain[i]) && seconds_since(m, start) < 10)
                step_with_ping(m, &p);
        }
        assert_between(seconds_since(m, start), 3, 8);
        assert_state_was_prompt(&p);
        assert_pings_were_prompt(m, &p);
    }
}

static void streamed_field_and_a_long_call_share_the_line(void **state) {
    EACH_WAY(narrow_ways) {
        match *m = start_valley(state, *way);
        onrep_actor hero = spawn_hero(m, m->peers[0]);
        settle(m);
        assert_ok(call_stamped(m, hero, DELIVER));
        onrep_actor terrain = spawn_in_valley(m, CHUNK, 50, 0);
        match_run(m, 2);
        assert_true(has_voxels(m, terrain));
        assert_int_equal(count_rpcs(m->clients[0], hero, DELIVER), 0);
    }
}

/* ---- Update rates ---- */

enum { CROWD = 56 };

static const valley_desc short_budgets[] = {
    {.tick_rate = 12, .budget = 1500, .delay = 0.05},
    {.tick_rate = 50, .budget = 2400, .delay = 0.02},
    {.tick_rate = 100, .budget = 5000, .delay = 0.04},
};

/* The longest that one write waits, of several, while a crowd wants many times the budget. */
static double longest_wait_in_a_crowd(match *m, uint32_t class_id) {
    onrep_actor slow = spawn_in_valley(m, class_id, 0, 0), crowd[CROWD];
    for (size_t i = 0; i < CROWD; i++) crowd[i] = spawn_in_valley(m, WALKER, 0, 0);
    settle(m);
    double longest = 0;
    for (int round = 0; round < 6; round++) {
        uint32_t stamp = write_walker(m, slow)->stamp = stamp_now(m);
        while (((const walker *)onrep_read(m->clients[0], slow))->stamp != stamp &&
               seconds_since(m, stamp) < 10) {
            stir_walkers(m, crowd, CROWD);
            match_step(m);
        }
        longest = ONR_MAX(longest, seconds_since(m, stamp));
    }
    assert_true(onrep_get_world_stats(m->server)->updates_deferred > CROWD);
    return longest;
}

/* The heavy one could take every turn of a tick, and has more to send in the next. */
static void streamed_fields_share_the_line_by_weight_however_long_a_tick_is(void **state) {
    enum { BUDGET = 60000, HEAVIER = 10 };
    for (uint32_t tick_rate = 5; tick_rate <= 20; tick_rate *= 2) {
        match *m = start_valley(state, (valley_desc){.tick_rate = tick_rate, .budget = BUDGET});
        spawn_hero(m, m->peers[0]);
        onrep_actor heavy = spawn_in_valley(m, CHUNK, 1, 0),
                    light = spawn_in_valley(m, CHUNK, 1, 0);
        assert_ok(onrep_set_priority(m->server, heavy, HEAVIER));
        match_steps(m, 3 * tick_rate);
        repaint(m, light);
        const chunk *written = onrep_read(m->server, light);
        const chunk *seen = must_exist((void *)onrep_read(m->clients[0], light));
        uint32_t start = stamp_now(m);
        while (memcmp(seen->voxels, written->voxels, VOXEL_BYTES) != 0 &&
               seconds_since(m, start) < 60) {
            repaint(m, heavy);
            match_step(m);
        }
        double fair = (HEAVIER + 1.0) * VOXEL_BYTES / BUDGET;
        assert_between(seconds_since(m, start), fair / 2, fair * 2);
    }
}

static void slow_class_of_high_priority_goes_on_its_next_beat(void **state) {
    EACH_WAY(short_budgets) {
        double longest = longest_wait_in_a_crowd(start_valley(state, *way), SCOREBOARD);
        assert_between(longest, 0, 1.0 / SLOW_RATE + 0.3);
    }
}

static void slow_class_that_misses_its_beat_stays_due(void **state) {
    enum { RECORD_BYTES = 16 };
    EACH_WAY(short_budgets) {
        double round_of_crowd = (double)CROWD * RECORD_BYTES / way->budget;
        double longest = longest_wait_in_a_crowd(start_valley(state, *way), WEATHER);
        assert_between(longest, 0, 1.0 / SLOW_RATE + round_of_crowd + 0.3);
    }
}

/* ---- Leaving sight ---- */

/* Their voxels come to far more than the four times max_queued_bytes that make a peer too slow. */
enum { CHUNKS = 30, LITTLE_QUEUE = 48000 };

static void teleport_from_unsent_terrain_delays_nothing_and_drops_nobody(void **state) {
    EACH_WAY(narrow_ways) {
        valley_desc desc = *way;
        desc.max_queued_bytes = LITTLE_QUEUE;
        match *m = start_valley(state, desc);
        probe p;
        start_probe(m, &p);
        for (int i = 0; i < CHUNKS; i++) spawn_in_valley(m, CHUNK, (float)i, 0);
        match_run(m, 0.8);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SPAWN, 0), 1 + CHUNKS);

        write_walker(m, p.actor)->position[0] = 9000;
        onrep_actor ground = spawn_in_valley(m, CHUNK, 9001, 0);
        for (uint32_t start = stamp_now(m); seconds_since(m, start) < 2;) {
            step_with_ping(m, &p);
            assert_between(onrep_get_peer_stats(m->server, m->peers[0])->queued_bytes, 0,
                           LITTLE_QUEUE);
        }
        assert_state_was_prompt(&p);
        assert_pings_were_prompt(m, &p);
        assert_true(has_voxels(m, ground));

        settle(m);
        assert_int_equal(onrep_world_status(m->clients[0]), ONREP_STATUS_ONLINE);
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_DESPAWN, 0), CHUNKS);
    }
}

static void teleport_drops_the_spawns_that_were_never_sent(void **state) {
    enum { ROCKS = 1500 };
    match *m = start_valley(state, (valley_desc){.budget = 6000, .delay = 0.04});
    onrep_actor hero = spawn_hero(m, m->peers[0]);
    for (int i = 0; i < ROCKS; i++) spawn_in_valley(m, ROCK, (float)(i % 100), 0);
    match_run(m, 0.5);
    write_walker(m, hero)->position[0] = -4000;
    match_step(m);
    uint64_t sent = onrep_get_world_stats(m->server)->spawns_sent;
    assert_between(sent, 20, ROCKS / 4.0);
    settle(m);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_SPAWN, 0), sent);
    assert_int_equal(onrep_get_world_stats(m->clients[0])->actors, 1);
}

/* ---- Unreliable calls ---- */

static const valley_desc flooded_ways[] = {
    {.tick_rate = 30, .budget = 9000, .delay = 0.04},
    {.tick_rate = 15, .budget = 20000, .delay = 0.02},
    {.tick_rate = 60, .line = 45000, .delay = 0.03},
};

enum { SPARKS = 300, SPARKS_PER_SECOND = 900, FLOOD_SECONDS = 6 };

static void assert_flood_is_harmless(match *m, bool is_on_new_actors) {
    onrep_actor sparks[SPARKS];
    probe p;
    for (size_t i = 0; i < SPARKS; i++) sparks[i] = spawn_in_valley(m, WALKER, 0, 0);
    start_probe(m, &p);
    m->is_unlogged = true;
    uint64_t calls = 0, most_queued = 0;
    for (uint32_t start = stamp_now(m); seconds_since(m, start) < FLOOD_SECONDS;) {
        for (; (double)calls < seconds_since(m, start) * SPARKS_PER_SECOND; calls++) {
            onrep_actor *spark = &sparks[calls % SPARKS];
            if (is_on_new_actors) {
                assert_ok(onrep_destroy(m->server, *spark));
                *spark = spawn_in_valley(m, WALKER, 0, 0);
            }
            assert_ok(call_stamped(m, *spark, GOSSIP));
        }
        step_with_ping(m, &p);
        most_queued =
            ONR_MAX(most_queued, onrep_get_peer_stats(m->server, m->peers[0])->queued_bytes);
    }
    assert_true(onrep_get_world_stats(m->server)->rpcs_dropped > calls / 4);
    assert_between(most_queued, 0, 8000);
    assert_state_was_prompt(&p);
    assert_pings_were_prompt(m, &p);
}

static void flood_of_unreliable_calls_delays_no_state_or_reliable_call(void **state) {
    EACH_WAY(flooded_ways) assert_flood_is_harmless(start_valley(state, *way), false);
}

static void unreliable_calls_force_no_spawns_into_the_stream(void **state) {
    EACH_WAY(flooded_ways) assert_flood_is_harmless(start_valley(state, *way), true);
}

/* ---- Predictions ---- */

enum { RIPE = 7, PICKED = 40 };

static void pick_and_destroy(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC || event->index != PICK) return;
    write_walker(match_of(world), event->actor)->stamp = PICKED;
    assert_ok(onrep_destroy(world, event->actor));
}

static void assert_guess_stands_until_the_despawn(match *m, int busy_chunks) {
    onrep_world *client = m->clients[0];
    onrep_actor berry = spawn_hero(m, m->peers[0]);
    spawn_hero(m, m->peers[0]);
    write_walker(m, berry)->stamp = RIPE;
    settle(m);
    for (int i = 0; i < busy_chunks; i++) spawn_in_valley(m, CHUNK, 1, 0);
    match_run(m, 0.3);
    forget_events(m);
    m->on_event = pick_and_destroy;
    assert_ok(onrep_call(client, berry, PICK, &(stamped){0}));
    ((walker *)must_exist(onrep_predict(client, berry)))->stamp = PICKED;
    match_run(m, 2 * PROMPTLY);
    assert_string_equal(story_of(client, berry), "stamp despawn");
    const walker *last = only_event(client, ONREP_EVENT_DESPAWN, berry)->state;
    assert_int_equal(last->stamp, PICKED);
}

static void right_guess_about_an_actor_that_its_call_destroys_never_flickers(void **state) {
    EACH_WAY(narrow_ways) {
        assert_guess_stands_until_the_despawn(start_valley(state, *way), 0);
        assert_guess_stands_until_the_despawn(start_valley(state, *way), 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(long_call_holds_back_later_calls_but_no_other_actors_state),
        ON_DEDICATED(spawn_and_despawn_overtake_a_long_call_on_another_actor),
        ON_DEDICATED(streamed_fields_freeze_no_state_string_or_call),
        ON_DEDICATED(streamed_field_and_a_long_call_share_the_line),
        ON_DEDICATED(streamed_fields_share_the_line_by_weight_however_long_a_tick_is),
        ON_DEDICATED(slow_class_of_high_priority_goes_on_its_next_beat),
        ON_DEDICATED(slow_class_that_misses_its_beat_stays_due),
        ON_DEDICATED(teleport_from_unsent_terrain_delays_nothing_and_drops_nobody),
        ON_DEDICATED(teleport_drops_the_spawns_that_were_never_sent),
        ON_DEDICATED(flood_of_unreliable_calls_delays_no_state_or_reliable_call),
        ON_DEDICATED(unreliable_calls_force_no_spawns_into_the_stream),
        ON_DEDICATED(right_guess_about_an_actor_that_its_call_destroys_never_flickers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
