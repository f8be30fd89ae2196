/* Failed allocations that random matches have come upon. Each story is played once for each
 * allocation in it, with that one failing. */
#include "support/pawns.h"
#include "unpooled.h"

/* Returns whether the failure came about. */
static bool settle_failing(match *m, onrep_world *victim, uint64_t request) {
    counting_allocator *counter = allocator_of(victim);
    counter->fail_at = counter->requests + request;
    settle(m);
    counter->fail_at = 0;
    return counter->failures > 0;
}

static void client_that_lost_a_spawn_gets_no_later_call_and_is_not_synced(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_with_clients(state, 1);
        onrep_world *client = m->clients[0];
        assert_ok(onrep_set_ready(client, 0));
        settle(m);
        onrep_actor own = spawn_owned(m, PAWN, m->peers[0]), subject = spawn_owned(m, PAWN, 0);
        assert_ok(call_about(m->server, own, TELL, subject));
        assert_ok(onrep_set_ready(client, 1));
        has_failed = settle_failing(m, client, request);
        if (onrep_exists(client, subject)) continue;
        assert_true(has_failed);
        assert_int_equal(count_rpcs(client, own, TELL), 0);
        assert_int_equal(count_events(client, ONREP_EVENT_SYNCED, 0), 0);
    }
}

static void client_that_lost_a_last_state_gets_no_despawn(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_with_clients(state, 1);
        onrep_actor doomed = spawn_owned(m, PAWN, 0);
        settle(m);
        write_pawn(m->server, doomed)->life = 0;
        assert_ok(onrep_destroy(m->server, doomed));
        has_failed = settle_failing(m, m->clients[0], request);
        if (has_failed && count_events(m->clients[0], ONREP_EVENT_DESPAWN, doomed) == 0) continue;
        assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, doomed))->life, 0);
    }
}

static void client_that_lost_its_last_words_is_told_so_in_place_of_the_kick(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_with_clients(state, 1);
        onrep_actor own = spawn_owned(m, DURABLE_PAWN, m->peers[0]);
        assert_ok(call_with(m->server, own, TELL, 0));
        assert_ok(onrep_kick(m->server, m->peers[0], "out"));
        counting_allocator *counter = allocator_of(m->clients[0]);
        counter->fail_at = counter->requests + request;
        /* The goodbye arrives before the client polls. */
        for (int frame = 0; frame < 30; frame++) {
            assert_ok(onrep_simulator_advance(m->simulator, 1.0 / 30, NULL));
            assert_ok(onrep_dispatch(m->server));
            while (onrep_next_tick(m->server)) {
            }
        }
        settle(m);
        counter->fail_at = 0;
        has_failed = counter->failures > 0;
        uint32_t reason = only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0)->event.reason;
        if (count_rpcs(m->clients[0], own, TELL) == 0)
            assert_int_equal(reason, ONREP_REASON_MEMORY);
        if (!has_failed) assert_int_equal(reason, ONREP_REASON_KICKED);
    }
}

static void peer_near_a_new_actor_gets_its_multicast_or_is_disconnected(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_with_clients(state, 1);
        add_camera(m, m->peers[0], 0);
        settle(m);
        onrep_actor bell = spawn_at(m, NEARBY_PAWN, 1, 1, 1);
        assert_ok(call_with(m->server, bell, SHOUT, 0));
        has_failed = settle_failing(m, m->server, request);
        if (count_rpcs(m->clients[0], bell, SHOUT) == 1) continue;
        const logged_event *end = only_event(m->clients[0], ONREP_EVENT_PEER_LEFT, 0);
        assert_int_equal(end->event.reason, ONREP_REASON_MEMORY);
    }
}

typedef struct safe {
    int32_t is_locked, gold;
} safe;

static const onrep_field_desc safe_fields[] = {ONREP_FIELD(safe, is_locked, ONREP_I32),
                                               ONREP_FIELD(safe, gold, ONREP_I32,
                                                           .condition = ONREP_COND_CUSTOM,
                                                           .flags = ONREP_RESET_WHEN_HIDDEN)};
static const onrep_class_desc safe_classes[] = {
    ONREP_CLASS("safe", ONREP_STATE(safe, safe_fields))};

static void field_is_hidden_with_the_update_that_turns_it_off(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m =
            match_start(state, &(match_desc){.schema = ONREP_SCHEMA(safe_classes), .clients = 1});
        onrep_actor actor = onrep_spawn(m->server, 0, NULL);
        ((safe *)must_exist(onrep_write(m->server, actor)))->gold = 7;
        settle(m);
        ((safe *)must_exist(onrep_write(m->server, actor)))->is_locked = 1;
        assert_ok(onrep_set_field_active(m->server, actor, 1, 0));
        has_failed = settle_failing(m, m->clients[0], request);
        const safe *seen = onrep_read(m->clients[0], actor);
        assert_non_null(seen);
        assert_true(has_failed || seen->is_locked);
        assert_int_equal(seen->gold, seen->is_locked ? 0 : 7);
    }
}

static void actor_can_be_predicted_until_it_despawns_on_a_timeline(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                    .clients = 1,
                                                    .client.flags = ONREP_WORLD_TIMELINE});
        onrep_world *client = m->clients[0];
        onrep_actor own = spawn_owned(m, PAWN, m->peers[0]), doomed = spawn_owned(m, PAWN, 0);
        settle(m);
        assert_ok(onrep_destroy(m->server, doomed));
        counting_allocator *counter = allocator_of(client);
        counter->fail_at = counter->requests + request;
        while (onrep_exists(client, doomed) && counter->failures == 0) match_step(m);
        counter->fail_at = 0;
        has_failed = counter->failures > 0;
        /* The call fails if the lack of memory has ended the connection. */
        if (!onrep_exists(client, doomed) || call_about(client, own, ASK, doomed) != ONREP_OK)
            continue;
        assert_non_null(onrep_predict(client, doomed));
    }
}

static const onrep_field_desc own_safe_fields[] = {
    ONREP_FIELD(safe, gold, ONREP_I32, .flags = ONREP_OWNER_WRITTEN)};
static const onrep_class_desc own_safe_classes[] = {
    ONREP_CLASS("safe", ONREP_STATE(safe, own_safe_fields))};

static void add_gold(onrep_world *world) {
    if (onrep_is_server(world) || count_events(world, ONREP_EVENT_PEER_LEFT, 0) > 0) return;
    onrep_actor own = onrep_next_actor(world, 0, 0);
    safe *written = own ? onrep_write(world, own) : NULL;
    if (written) written->gold++;
}

static void owner_writes_its_actor_until_it_despawns_or_the_connection_ends(void **state) {
    bool has_failed = true;
    for (uint64_t request = 1; has_failed; request++) {
        match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(own_safe_classes),
                                                    .clients = 1,
                                                    .client.flags = ONREP_WORLD_TIMELINE});
        onrep_actor own =
            onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
        settle(m);
        assert_ok(onrep_destroy(m->server, own));
        m->on_tick = add_gold;
        counting_allocator *counter = allocator_of(m->clients[0]);
        counter->fail_at = counter->requests + request;
        match_steps(m, 30);
        counter->fail_at = 0;
        has_failed = counter->failures > 0;
        assert_int_equal(count_events(m->clients[0], ONREP_EVENT_WARNING, own), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(client_that_lost_a_spawn_gets_no_later_call_and_is_not_synced),
        ON_DEDICATED(client_that_lost_a_last_state_gets_no_despawn),
        ON_DEDICATED(client_that_lost_its_last_words_is_told_so_in_place_of_the_kick),
        ON_BOTH(peer_near_a_new_actor_gets_its_multicast_or_is_disconnected),
        ON_DEDICATED(field_is_hidden_with_the_update_that_turns_it_off),
        ON_DEDICATED(actor_can_be_predicted_until_it_despawns_on_a_timeline),
        ON_DEDICATED(owner_writes_its_actor_until_it_despawns_or_the_connection_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
