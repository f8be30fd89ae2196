/* Spawns, references and RPCs when chosen datagrams are lost, late or repeated. */
#include "support/pawns.h"

/* Gives the datagrams to the first client the fate at `context`. */
static wire_fate rule_the_client(void *context, const wire_datagram *datagram) {
    return datagram->to == 1 ? *(wire_fate *)context : WIRE_PASS;
}

/* Two steps take a write through its tick and onto the wire. */
static void send_with_fate(match *m, wire_fate fate, uint32_t steps) {
    m->wire.tap = rule_the_client;
    m->wire.tap_context = &fate;
    match_steps(m, steps);
    m->wire.tap = NULL;
    m->wire.tap_context = NULL;
}

typedef struct spawn_loss {
    uint64_t marker;
    int losses_left;
} spawn_loss;

static wire_fate lose_marked_datagrams(void *context, const wire_datagram *datagram) {
    spawn_loss *loss = context;
    if (loss->losses_left == 0 || !wire_carries(datagram, &loss->marker, sizeof loss->marker))
        return WIRE_PASS;
    loss->losses_left--;
    return WIRE_DROP;
}

/* The same in either byte order, so that it can be found in a datagram on any machine. */
#define MARKER UINT64_C(0x9E37C15A5AC1379E)

static match *plain_text_match(void **state) {
    return match_start(state, &(match_desc){.schema = &pawn_schema,
                                            .clients = 1,
                                            .is_wired = true,
                                            .server.flags = ONREP_WORLD_NO_ENCRYPTION,
                                            .client.flags = ONREP_WORLD_NO_ENCRYPTION});
}

static void reference_waits_for_a_spawn_that_is_lost_twice(void **state) {
    match *m = plain_text_match(state);
    onrep_actor a = spawn_owned(m, PAWN, 0);
    settle(m);
    spawn_loss loss = {MARKER, 2};
    m->wire.tap = lose_marked_datagrams;
    m->wire.tap_context = &loss;
    onrep_actor b = spawn_owned(m, PAWN, m->peers[0]);
    write_pawn(m->server, b)->secret = MARKER;
    write_pawn(m->server, a)->target = b;
    for (int i = 0; i < 300 && !onrep_exists(m->clients[0], b); i++) {
        assert_int_equal(read_pawn(m->clients[0], a)->target, 0);
        match_step(m);
    }
    settle(m);
    assert_int_equal(loss.losses_left, 0);
    assert_int_equal(read_pawn(m->clients[0], a)->target, b);
    assert_string_equal(story_of(m->clients[0], a), "spawn target");
}

static void actors_that_name_each_other_both_resolve_before_an_rpc(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor a = spawn_owned(m, PAWN, 0);
    onrep_actor b = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, a)->target = b;
    write_pawn(m->server, b)->target = a;
    assert_ok(call_about(m->server, a, SHOUT, b));
    settle(m);
    assert_string_equal(story_of(m->clients[0], a), "spawn target shout");
    assert_string_equal(story_of(m->clients[0], b), "spawn target");
    assert_int_equal(args_in(only_event(m->clients[0], ONREP_EVENT_RPC, a))->subject, b);
    assert_int_equal(read_pawn(m->clients[0], a)->target, b);
    assert_int_equal(read_pawn(m->clients[0], b)->target, a);
}

static void actor_can_name_itself(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->target = actor;
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_SPAWN, actor))->target, actor);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "spawn target despawn");
}

static void field_set_before_the_spawn_is_sent_gives_one_initial_on_rep(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    for (int32_t score = 1; score <= 3; score++) write_pawn(m->server, actor)->score = score;
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_SPAWN, actor))->score, 3);
    assert_true(only_event(m->clients[0], ONREP_EVENT_ON_REP, actor)->event.flags &
                ONREP_EVENT_IS_INITIAL);
}

static void first_on_rep_sees_the_second_fields_new_value(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    *write_pawn(m->server, actor) = (pawn){.life = 1, .score = 2};
    settle(m);
    const logged_event *first = nth_event(m->clients[0], ONREP_EVENT_ON_REP, actor, 0);
    assert_int_equal(first->event.index, PAWN_LIFE);
    assert_int_equal(first->event.flags, 0);
    assert_int_equal(pawn_in(first)->score, 2);
}

static void death_shout_and_despawn_of_one_tick_arrive_in_that_order(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, actor)->life = 0;
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "spawn life shout despawn");
}

static void rpc_can_name_an_actor_that_is_destroyed_in_the_same_tick(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor killer = spawn_owned(m, PAWN, 0);
    onrep_actor victim = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(call_about(m->server, killer, SHOUT, victim));
    assert_ok(onrep_destroy(m->server, victim));
    settle(m);
    assert_int_equal(args_in(only_event(m->clients[0], ONREP_EVENT_RPC, killer))->subject, victim);
}

static void actor_that_dies_unsent_is_seen_whole_or_not_at_all(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    write_pawn(m->server, actor)->score = 1;
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    const char *story = story_of(m->clients[0], actor);
    if (story[0]) assert_string_equal(story, "spawn score despawn");
    assert_int_equal(onrep_get_world_stats(m->clients[0])->actors, 0);
}

/* The first actor's update and RPC stay on the way for `wait` steps after its destruction. */
static void check_late_datagrams_miss_the_heir(match *m, uint32_t wait) {
    onrep_actor first = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, first)->score = 1;
    assert_ok(call_with(m->server, first, SHOUT_UNRELIABLY, 0));
    send_with_fate(m, WIRE_HOLD, 2);
    assert_true(m->wire.held.count > 0);
    assert_ok(onrep_destroy(m->server, first));
    match_steps(m, wait);
    onrep_actor heir = spawn_owned(m, PAWN, 0);
    match_steps(m, 3);
    wire_release(&m->wire);
    settle(m);
    assert_string_equal(story_of(m->clients[0], heir), "spawn");
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, first))->score, 1);
    assert_ok(onrep_destroy(m->server, heir));
}

static void late_datagrams_do_not_land_on_the_actor_that_took_a_slot(void **state) {
    match *m = wired_match_with_clients(state, 1);
    for (uint32_t wait = 0; wait < 8; wait++) check_late_datagrams_miss_the_heir(m, wait);
}

static void early_update_does_not_land_on_the_actor_that_had_the_slot(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor first = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_destroy(m->server, first));
    onrep_actor heir = spawn_owned(m, PAWN, 0);
    send_with_fate(m, WIRE_HOLD, 2);
    write_pawn(m->server, heir)->score = 1;
    assert_ok(call_with(m->server, heir, SHOUT_UNRELIABLY, 0));
    match_steps(m, 2);
    wire_release(&m->wire);
    settle(m);
    assert_string_equal(story_of(m->clients[0], first), "spawn despawn");
    assert_int_equal(read_pawn(m->clients[0], heir)->score, 1);
}

static void late_update_does_not_bring_an_old_value_back(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    write_pawn(m->server, actor)->score = 1;
    send_with_fate(m, WIRE_HOLD, 2);
    write_pawn(m->server, actor)->score = 2;
    match_steps(m, 3);
    forget_events(m);
    wire_release(&m->wire);
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "");
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 2);
}

static wire_fate lose_acknowledgements(void *context, const wire_datagram *datagram) {
    (void)context;
    return datagram->to == WIRE_SERVER ? WIRE_DROP : WIRE_PASS;
}

static void value_that_returns_to_the_acknowledged_one_is_still_sent(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    m->wire.tap = lose_acknowledgements;
    write_pawn(m->server, actor)->score = 1;
    match_steps(m, 3);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 1);
    write_pawn(m->server, actor)->score = 0;
    send_with_fate(m, WIRE_DROP, 3);
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], actor)->score, 0);
}

static void late_unreliable_rpc_is_dropped_with_a_reason_unless_it_is_unordered(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    for (int32_t number = 0; number < 2; number++) {
        assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, number));
        assert_ok(call_with(m->server, actor, SHOUT_UNORDERED, number));
        send_with_fate(m, number == 0 ? WIRE_HOLD : WIRE_PASS, 2);
    }
    wire_release(&m->wire);
    settle(m);
    assert_int_equal(count_rpcs(m->clients[0], actor, SHOUT_UNRELIABLY), 1);
    assert_int_equal(count_rpcs(m->clients[0], actor, SHOUT_UNORDERED), 2);
    assert_int_equal(count_warnings(m->clients[0], ONREP_ERROR_LATE), 1);
}

typedef struct secret_watch {
    bool is_losing;
    int sightings;
} secret_watch;

static wire_fate watch_for_the_secret(void *context, const wire_datagram *datagram) {
    secret_watch *watch = context;
    const uint64_t marker = MARKER;
    watch->sightings += wire_carries(datagram, &marker, sizeof marker);
    return watch->is_losing && datagram->to != WIRE_SERVER ? WIRE_DROP : WIRE_PASS;
}

static void lost_rpc_still_runs_and_a_later_secret_never_leaves_the_server(void **state) {
    match *m = plain_text_match(state);
    onrep_world *client = m->clients[0];
    onrep_actor actor = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    settle(m);
    secret_watch watch = {.is_losing = true};
    m->wire.tap = watch_for_the_secret;
    m->wire.tap_context = &watch;
    write_pawn(m->server, actor)->score = 1;
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    match_steps(m, 2);

    assert_ok(onrep_set_owner(m->server, actor, 0));
    *write_pawn(m->server, actor) = (pawn){.life = 2, .score = 2, .secret = MARKER};
    match_steps(m, 2);
    watch.is_losing = false;
    settle(m);
    assert_int_equal(count_rpcs(client, actor, SHOUT), 1);
    const pawn *last = pawn_in(only_event(client, ONREP_EVENT_DESPAWN, actor));
    assert_int_equal(last->score, 1);
    assert_int_equal(last->life, FULL_LIFE);
    assert_int_equal(watch.sightings, 0);

    /* The watch does see a secret that is sent. */
    assert_ok(onrep_set_owner(m->server, actor, m->peers[0]));
    settle(m);
    assert_true(watch.sightings > 0);
}

static void write_in_the_tick_that_hides_an_actor_stays_on_the_server(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(call_with(m->server, actor, SHOUT, 0));
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
    write_pawn(m->server, actor)->score = 1;
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor))->score, 0);
}

static void
write_to_an_actor_that_is_hidden_and_destroyed_at_once_stays_on_the_server(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    assert_ok(onrep_set_override(m->server, actor, m->peers[0], ONREP_OVERRIDE_HIDE));
    write_pawn(m->server, actor)->score = 1;
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_int_equal(pawn_in(only_event(m->clients[0], ONREP_EVENT_DESPAWN, actor))->score, 0);
}

static wire_fate refuse_every_third(void *context, const wire_datagram *datagram) {
    unsigned *sent = context;
    return datagram->from == WIRE_SERVER && ++*sent % 3 == 0 ? WIRE_DROP : WIRE_PASS;
}

static void datagram_that_the_socket_refuses_mid_tick_counts_as_lost(void **state) {
    match *m = wired_match_with_clients(state, 1);
    onrep_actor actors[500];
    for (size_t i = 0; i < ONREP_COUNT(actors); i++) actors[i] = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    unsigned sent = 0;
    m->wire.tap = refuse_every_third;
    m->wire.tap_context = &sent;
    for (int32_t i = 0; i < (int32_t)ONREP_COUNT(actors); i++) {
        write_pawn(m->server, actors[i])->secret = actors[i] * MARKER;
        if (i < 100) assert_ok(call_with(m->server, actors[i], TELL, i));
    }
    settle(m);
    assert_rpcs_count_up(m->clients[0], 100);
    for (size_t i = 0; i < ONREP_COUNT(actors); i++)
        assert_int_equal(read_pawn(m->clients[0], actors[i])->secret, actors[i] * MARKER);
    assert_true(onrep_get_peer_stats(m->server, m->peers[0])->datagrams_lost > 0);
}

static void calls_on_old_and_new_actors_keep_their_order_within_a_tick(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor old = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    for (int32_t n = 0; n < 30; n++) {
        onrep_actor actor = n % 2 ? spawn_owned(m, PAWN, 0) : old;
        assert_ok(call_with(m->server, actor, n % 4 ? SHOUT : TELL, n));
    }
    settle(m);
    assert_rpcs_count_up(m->clients[0], 30);
}

static void unreliable_call_in_an_actors_first_and_last_tick_runs(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, 0));
    settle(m);
    assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, 1));
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor),
                        "spawn shout_unreliably shout_unreliably despawn");
}

static void check_parent_is_here(onrep_world *world, const onrep_event *event) {
    const onrep_actor *child = match_of(world)->user;
    if (event->type == ONREP_EVENT_SPAWN && event->actor == *child)
        assert_int_not_equal(onrep_parent_of(world, *child), 0);
}

static void parent_spawns_before_its_child_even_if_it_is_younger(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor child = spawn_owned(m, PAWN, 0);
    assert_ok(onrep_set_parent(m->server, child, spawn_owned(m, PAWN, 0)));
    m->user = &child;
    m->on_event = check_parent_is_here;
    assert_true(onrep_exists(match_join(m), child));
}

static void references_of_many_actors_to_one_all_heal(void **state) {
    match *m = match_with_clients(state, 1);
    onrep_actor prey = spawn_owned(m, PAWN, 0);
    onrep_actor hunters[6];
    for (size_t i = 0; i < 6; i++) {
        hunters[i] = spawn_owned(m, PAWN, 0);
        write_pawn(m->server, hunters[i])->target = prey;
    }
    settle(m);
    for (size_t i = 0; i < 3; i++) {
        assert_ok(onrep_destroy(m->server, hunters[5 - 2 * i]));
        settle(m);
    }
    assert_ok(onrep_destroy(m->server, prey));
    settle(m);
    for (size_t i = 0; i < 6; i += 2) {
        assert_int_equal(read_pawn(m->server, hunters[i])->target, 0);
        assert_int_equal(read_pawn(m->clients[0], hunters[i])->target, 0);
    }
}

static void state_is_right_after_an_outage_of_hundreds_of_ticks(void **state) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                .clients = 1,
                                                .is_wired = true,
                                                .server.tick_rate = 200});
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    settle(m);
    int32_t score = 0;
    for (int32_t outage = 250; outage <= 520; outage += 30) {
        for (int32_t tick = 0; tick < outage + 200; tick++) {
            write_pawn(m->server, actor)->score = ++score;
            send_with_fate(m, tick < outage ? WIRE_HOLD : WIRE_PASS, 1);
        }
        wire_release(&m->wire);
    }
    settle(m);
    int32_t seen = 0;
    for (size_t i = 0; i < count_on_reps(m->clients[0], actor, PAWN_SCORE); i++) {
        const logged_event *entry = nth_event(m->clients[0], ONREP_EVENT_ON_REP, actor, i);
        assert_between(pawn_in(entry)->score, seen + 1, score);
        seen = pawn_in(entry)->score;
    }
    assert_int_equal(seen, score);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(reference_waits_for_a_spawn_that_is_lost_twice),
        ON_ALL(actors_that_name_each_other_both_resolve_before_an_rpc),
        ON_ALL(actor_can_name_itself),
        ON_ALL(field_set_before_the_spawn_is_sent_gives_one_initial_on_rep),
        ON_ALL(first_on_rep_sees_the_second_fields_new_value),
        ON_ALL(death_shout_and_despawn_of_one_tick_arrive_in_that_order),
        ON_ALL(rpc_can_name_an_actor_that_is_destroyed_in_the_same_tick),
        ON_ALL(actor_that_dies_unsent_is_seen_whole_or_not_at_all),
        ON_BOTH(late_datagrams_do_not_land_on_the_actor_that_took_a_slot),
        ON_BOTH(early_update_does_not_land_on_the_actor_that_had_the_slot),
        ON_BOTH(late_update_does_not_bring_an_old_value_back),
        ON_BOTH(value_that_returns_to_the_acknowledged_one_is_still_sent),
        ON_BOTH(late_unreliable_rpc_is_dropped_with_a_reason_unless_it_is_unordered),
        ON_BOTH(lost_rpc_still_runs_and_a_later_secret_never_leaves_the_server),
        ON_ALL(write_in_the_tick_that_hides_an_actor_stays_on_the_server),
        ON_ALL(write_to_an_actor_that_is_hidden_and_destroyed_at_once_stays_on_the_server),
        ON_BOTH(datagram_that_the_socket_refuses_mid_tick_counts_as_lost),
        ON_ALL(calls_on_old_and_new_actors_keep_their_order_within_a_tick),
        ON_BOTH(unreliable_call_in_an_actors_first_and_last_tick_runs),
        ON_ALL(parent_spawns_before_its_child_even_if_it_is_younger),
        ON_ALL(references_of_many_actors_to_one_all_heal),
        ON_BOTH(state_is_right_after_an_outage_of_hundreds_of_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
