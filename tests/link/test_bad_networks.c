/* What a game gets from bad networks, through the public API, at 100 ms of round trip. */
#include "base/random.h"
#include "link/duet.h"
#include "support/match.h"

enum { CRATE_BYTES = 700, PARCEL_BYTES = 1 << 20, CRATE = 0, SHIP = 0 };

typedef struct crate {
    uint8_t cargo[CRATE_BYTES];
} crate;

typedef struct parcel {
    uint8_t cargo[PARCEL_BYTES];
} parcel;

static const onrep_field_desc crate_fields[] = {ONREP_FIELD(crate, cargo, ONREP_BYTES)};
static const onrep_field_desc parcel_fields[] = {ONREP_FIELD(parcel, cargo, ONREP_BYTES)};
static const onrep_rpc_desc crate_rpcs[] = {
    ONREP_RPC("ship", ONREP_RPC_MULTICAST, ONREP_ARGS(parcel, parcel_fields))};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("crate", ONREP_STATE(crate, crate_fields), ONREP_RPCS(crate_rpcs))};
static const onrep_schema_desc schema = {
    .size = sizeof schema, .classes = classes, .class_count = ONREP_COUNT(classes)};

/* Bytes that no codec can shrink. */
static void fill(uint8_t *bytes, size_t size, uint64_t *random) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)onr_random(random);
}

static onrep_actor spawn_crate(onrep_world *server, uint64_t *random) {
    onrep_actor actor = onrep_spawn(server, CRATE, NULL);
    fill(must_exist(onrep_write(server, actor)), CRATE_BYTES, random);
    return actor;
}

static void ship_parcel(onrep_world *server, onrep_actor actor, uint64_t *random) {
    parcel *args = must_exist(malloc(sizeof *args));
    fill(args->cargo, sizeof args->cargo, random);
    onrep_result result = onrep_call(server, actor, SHIP, args);
    free(args);
    assert_ok(result);
}

/* A client starts to connect over these faults. */
static match *start(void **state, uint64_t seed, uint32_t tick_rate, onrep_faults faults) {
    match *m = match_start(
        state, &(match_desc){.schema = &schema, .seed = seed, .server.tick_rate = tick_rate});
    faults.size = sizeof faults;
    faults.delay = 0.05;
    match_set_faults(m, NULL, &faults, &faults);
    match_add_client(m, NULL);
    return m;
}

static bool is_synced(const match *m) {
    return count_events(m->clients[0], ONREP_EVENT_SYNCED, 0) > 0;
}

static void wait_for_sync(match *m, double deadline) {
    while (!is_synced(m) && match_time(m) < deadline) match_step(m);
    assert_true(is_synced(m));
}

static void big_join_on_a_slow_link_keeps_the_queue_short(void **state) {
    const double rate = 32000;
    for (uint32_t tick_rate = 30; tick_rate <= 60; tick_rate += 30) {
        uint64_t random = tick_rate;
        match *m = start(state, 0, tick_rate, (onrep_faults){.bytes_per_second = rate});
        for (int i = 0; i * CRATE_BYTES < 200 * 1024; i++) spawn_crate(m->server, &random);
        double queueing = 0;
        uint32_t ticks = 0;
        uint32_t slow_ticks = 0;
        for (; !is_synced(m); ticks++) {
            assert_between(match_time(m), 0, 10);
            queueing += (double)bytes_sent_in(m, 1.0 / tick_rate) / rate;
            assert_between(queueing, 0, 0.15);
            if (queueing >= 0.1) slow_ticks++;
            queueing = ONR_MAX(queueing - 1.0 / tick_rate, 0);
        }
        assert_near(ticks, match_time(m) * tick_rate, 0.5);
        assert_between(slow_ticks, 0, ticks * 0.05);
    }
}

static void small_join_takes_about_a_second(void **state) {
    uint64_t random = 1;
    match *m = start(state, 0, 30, (onrep_faults){0});
    for (int i = 0; i * CRATE_BYTES < 50000; i++) spawn_crate(m->server, &random);
    wait_for_sync(m, 1.5);
}

static void mebibyte_crosses_a_fast_link_in_4_seconds(void **state) {
    for (uint32_t tick_rate = 30; tick_rate <= 60; tick_rate += 30) {
        uint64_t random = tick_rate;
        match *m = start(state, 0, tick_rate, (onrep_faults){.bytes_per_second = 2500000});
        onrep_actor actor = spawn_crate(m->server, &random);
        wait_for_sync(m, 2);
        ship_parcel(m->server, actor, &random);
        match_run(m, 4);
        assert_int_equal(count_rpcs(m->clients[0], actor, SHIP), 1);
    }
}

enum { TIMINGS = 96 };

/* Common frame rates, some of which drift, at twelve offsets each; some frames are uneven. */
static duet *start_out_of_step(uint32_t timing, onrep_faults faults) {
    static const double rates[][3] = {{30, 30, 30}, {30, 30, 30.1}, {30, 30, 29.7}, {30, 30, 60},
                                      {30, 60, 30}, {60, 60, 30},   {60, 60, 59.9}, {30, 30, 144}};
    const double *rate = rates[timing / 12];
    return duet_create(&(duet_desc){.schema = &schema,
                                    .seed = timing,
                                    .tick_rate = (uint32_t)rate[0],
                                    .server_hz = rate[1],
                                    .client_hz = rate[2],
                                    .phase = timing % 12 / 12.0,
                                    .wobble = timing % 4 == 3 ? 0.1 : 0,
                                    .faults = faults});
}

static void slow_links_queue_stays_short_however_frames_fall(void **state) {
    (void)state;
    for (uint32_t timing = 0; timing < TIMINGS; timing++) {
        uint64_t random = timing;
        duet *d =
            start_out_of_step(timing, (onrep_faults){.delay = 0.05, .bytes_per_second = 32000});
        for (int i = 0; i * CRATE_BYTES < 200 * 1024; i++) spawn_crate(d->server.world, &random);
        /* Two sides at 30 Hz that drift apart blur the round trip the most. */
        bool is_blurred = d->server.hz == 30 && d->client.hz != 30 && d->client.hz < 31;
        uint32_t ticks = 0;
        uint32_t slow_ticks = 0;
        for (; !d->client.events[ONREP_EVENT_SYNCED]; ticks++) {
            assert_between(d->now, 0, 10);
            double queueing = duet_tick(d);
            assert_between(queueing, 0, 0.15);
            if (queueing >= (is_blurred ? 0.12 : 0.1)) slow_ticks++;
        }
        assert_between(slow_ticks, 0, ticks * 0.05);
        duet_destroy(d);
    }
}

/* One lucky round trip, a frame shorter than the rest, must not make those look like a queue. */
/* A first window is a second and a half of such a line, and its queue holds no two datagrams. */
static void crawling_line_is_sent_about_what_it_carries_however_frames_fall(void **state) {
    (void)state;
    enum { RATE = 4000, SECONDS = 30, STRIDE = 3 };
    double mean_load = 0;
    for (uint32_t timing = 0; timing < TIMINGS; timing += STRIDE) {
        uint64_t random = timing;
        onrep_faults line = {
            .delay = 0.025, .bytes_per_second = RATE, .queue_bytes = timing % 2 ? 1500 : 2000};
        duet *d = start_out_of_step(timing, line);
        for (int i = 0; i * CRATE_BYTES < 300 * 1024; i++) spawn_crate(d->server.world, &random);
        while (d->now < SECONDS) duet_tick(d);
        double load = (double)onrep_get_world_stats(d->server.world)->bytes_sent / (RATE * SECONDS);
        assert_between(load, 0.8, 1.25);
        mean_load += load * STRIDE / TIMINGS;
        duet_destroy(d);
    }
    assert_between(mean_load, 0.9, 1.02);
}

static void fast_link_is_filled_however_frames_fall(void **state) {
    (void)state;
    for (uint32_t timing = 0; timing < TIMINGS; timing++) {
        uint64_t random = timing;
        duet *d =
            start_out_of_step(timing, (onrep_faults){.delay = 0.05, .bytes_per_second = 2500000});
        onrep_actor actor = spawn_crate(d->server.world, &random);
        while (!d->client.events[ONREP_EVENT_SYNCED] && d->now < 2) duet_tick(d);
        ship_parcel(d->server.world, actor, &random);
        for (double deadline = d->now + 4; d->now < deadline;) duet_tick(d);
        assert_int_equal(d->client.events[ONREP_EVENT_RPC], 1);
        duet_destroy(d);
    }
}

static void fifth_lost_holds_a_game_back_on_under_1_percent_of_ticks(void **state) {
    enum { TICKS = 1500 };
    for (uint64_t seed = 0; seed < 10; seed++) {
        uint64_t random = seed;
        match *m = start(state, seed, seed % 2 ? 60 : 30, (onrep_faults){.loss = 0.2});
        onrep_actor actor = spawn_crate(m->server, &random);
        wait_for_sync(m, 10);
        uint32_t held_ticks = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            fill(must_exist(onrep_write(m->server, actor)), CRATE_BYTES, &random);
            uint64_t before = onrep_get_world_stats(m->server)->bytes_sent;
            match_step(m);
            if (onrep_get_world_stats(m->server)->bytes_sent - before < CRATE_BYTES) held_ticks++;
        }
        assert_true(held_ticks * 100 < TICKS);
    }
}

static void crowd_that_connects_at_once_all_gets_in(void **state) {
    enum { CROWD = 1000 };
    onrep_world_desc plain = {.flags = ONREP_WORLD_NO_ENCRYPTION, .max_peers = CROWD};
    match *m =
        match_start(state, &(match_desc){.schema = &schema, .server = plain, .client = plain});
    match_set_faults(m, NULL, &bad_network, &bad_network);
    for (int i = 0; i < CROWD; i++) match_add_client(m, NULL);
    match_run(m, 6);
    assert_int_equal(count_events(m->server, ONREP_EVENT_PEER_JOINED, 0), CROWD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(big_join_on_a_slow_link_keeps_the_queue_short),
        ON_DEDICATED(small_join_takes_about_a_second),
        ON_DEDICATED(mebibyte_crosses_a_fast_link_in_4_seconds),
        cmocka_unit_test(slow_links_queue_stays_short_however_frames_fall),
        cmocka_unit_test(crawling_line_is_sent_about_what_it_carries_however_frames_fall),
        cmocka_unit_test(fast_link_is_filled_however_frames_fall),
        ON_DEDICATED(fifth_lost_holds_a_game_back_on_under_1_percent_of_ticks),
        ON_DEDICATED(crowd_that_connects_at_once_all_gets_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
