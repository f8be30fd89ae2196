/* What one peer can cost a server: bytes, RPCs, queued memory and time. */
#include <string.h>

#include "security/venue.h"

enum { KIB = 1024, PARCEL_BYTES = 8000 };

static machine *joined(venue *v) {
    machine *client = CLIENT(v, .flags = 0);
    assert_joins(v, client);
    return client;
}

/* Calls until the queue is full, and returns the number of the last call that was taken. */
static uint32_t fill_queue(const machine *m, onrep_actor actor, uint32_t rpc, uint32_t last) {
    onrep_result result = ONREP_OK;
    for (int i = 0; i < 1000 && result == ONREP_OK; i++) {
        result = send_parcel(m, actor, rpc, last + 1, PARCEL_BYTES);
        last += result == ONREP_OK;
    }
    assert_int_equal(result, ONREP_ERROR_BUSY);
    return last;
}

static void server_takes_no_more_bytes_than_its_limit(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .receive_bytes_per_second = 40000);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    for (uint32_t i = 1; i <= 100; i++)
        assert_int_equal(send_parcel(client, actor, UPLOAD, i, PARCEL_BYTES), ONREP_OK);
    venue_run(v, 10);
    assert_true(server->rpcs[UPLOAD] * PARCEL_BYTES <= 12 * 40000);
    venue_run(v, 60);
    assert_int_equal(server->rpcs[UPLOAD], 100);
    assert_int_equal(client->ending, 0);
}

static void server_sends_no_more_than_the_budget(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .send_bytes_per_second = 20000);
    machine *client = joined(v);
    fill_queue(server, give_box(v, client), DOWNLOAD, 0);
    venue_run(v, 1);
    uint64_t before = onrep_get_world_stats(client->world)->bytes_received;
    venue_run(v, 10);
    uint64_t bytes = onrep_get_world_stats(client->world)->bytes_received - before;
    assert_true(bytes >= 180000 && bytes <= 200000 + 2 * ONREP_MAX_DATAGRAM_BYTES);
}

static void reliable_rpcs_above_the_rate_wait_and_hold_up_nobody_else(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .receive_rpcs_per_second = 100);
    machine *noisy = joined(v);
    machine *quiet = joined(v);
    onrep_actor noisy_box = give_box(v, noisy);
    onrep_actor quiet_box = give_box(v, quiet);
    for (uint32_t i = 1; i <= 3000; i++)
        assert_int_equal(send_parcel(noisy, noisy_box, ASK, i, 0), ONREP_OK);
    venue_run(v, 5);
    /* The limit is checked a packet at a time, and a call takes at least four bytes. */
    assert_true(server->rpcs[ASK] >= 1000);
    assert_true(server->rpcs[ASK] <= 1000 + 5 * 100 + ONREP_MAX_DATAGRAM_BYTES / 4);
    assert_int_equal(send_parcel(quiet, quiet_box, UPLOAD, 1, 0), ONREP_OK);
    venue_run(v, 0.1);
    assert_int_equal(server->rpcs[UPLOAD], 1);
    venue_run(v, 20);
    assert_int_equal(server->rpcs[ASK], 3000);
}

static void unreliable_rpcs_above_the_rate_are_dropped_and_counted(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .receive_rpcs_per_second = 10);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    for (uint32_t i = 1; i <= 300; i++) {
        assert_int_equal(send_parcel(client, actor, HINT, i, 0), ONREP_OK);
        venue_run(v, 1.0 / 60);
    }
    venue_run(v, 1);
    assert_true(server->rpcs[HINT] >= 100 && server->rpcs[HINT] <= 100 + 5 * 10 + 1);
    assert_int_equal(onrep_get_world_stats(server->world)->rpcs_dropped, 300 - server->rpcs[HINT]);
    assert_int_equal(server->warning, ONREP_ERROR_RATE);
    assert_int_equal(client->ending, 0);
}

static void rpc_runs_no_more_often_than_it_declares(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    for (uint32_t i = 1; i <= 50; i++)
        assert_int_equal(send_parcel(client, actor, RARE, i, 0), ONREP_OK);
    venue_run(v, 1);
    assert_int_equal(server->rpcs[RARE], 5);
    assert_int_equal(server->warning, ONREP_ERROR_RATE);
    assert_int_equal(send_parcel(client, actor, RARE, 51, 0), ONREP_OK);
    venue_run(v, 1);
    assert_int_equal(server->last_number[RARE], 51);
}

static void unpolled_rpcs_take_bounded_memory(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .max_queued_bytes = 64 * KIB, .max_rpc_bytes = 16 * KIB);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    size_t before = server->memory;
    server->is_napping = true;
    uint32_t last = fill_queue(client, actor, UPLOAD, 0);
    for (uint32_t i = 1; i <= 1200; i++) {
        send_parcel(client, actor, HINT, i, 1000);
        venue_run(v, 1.0 / 60);
    }
    assert_true(server->memory - before <= 512 * KIB);
    server->is_napping = false;
    venue_run(v, 60);
    assert_int_equal(server->rpcs[UPLOAD], last);
}

static void full_queue_is_busy_and_loses_nothing(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .max_queued_bytes = 64 * KIB, .max_rpc_bytes = 16 * KIB);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    uint32_t last = fill_queue(server, actor, DOWNLOAD, 0);
    assert_true(last * PARCEL_BYTES <= 64 * KIB + PARCEL_BYTES);
    assert_non_null(strstr(onrep_last_error(server->world)->message, "max_queued_bytes"));
    venue_run(v, 3);
    last = fill_queue(server, actor, DOWNLOAD, last);
    venue_run(v, 3);
    assert_int_equal(client->rpcs[DOWNLOAD], last);
}

static void peer_that_cannot_keep_up_goes_and_slows_nobody(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .max_queued_bytes = 32 * KIB, .max_rpc_bytes = 16 * KIB);
    machine *slow = joined(v);
    machine *fast = joined(v);
    onrep_actor actor = give_box(v, fast);
    assert_int_equal(onrep_set_budget(server->world, slow->peer, 2000), ONREP_OK);
    for (uint32_t i = 1; i <= 300; i++) {
        assert_int_equal(send_parcel(server, actor, BROADCAST, i, 1000), ONREP_OK);
        venue_run(v, 1.0 / 30);
    }
    venue_run(v, 0.1);
    assert_int_equal(fast->rpcs[BROADCAST], 300);
    assert_ended(server, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TOO_SLOW, "");
    assert_ended(slow, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TOO_SLOW, server->text);
}

static void client_with_a_higher_rpc_limit_cannot_exceed_the_servers(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .max_rpc_bytes = 1000);
    machine *client = joined(v);
    assert_int_equal(send_parcel(client, give_box(v, client), UPLOAD, 1, PARCEL_BYTES), ONREP_OK);
    venue_run(v, 1);
    assert_int_equal(server->rpcs[UPLOAD], 0);
    assert_true(server->ending || server->warning);
}

static void waiting_applicants_are_bounded(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = ONREP_WORLD_MANUAL_ADMISSION, .max_pending_peers = 2);
    machine *clients[3];
    for (int i = 0; i < 3; i++) {
        clients[i] = CLIENT(v, .flags = 0);
        venue_run(v, 1);
    }
    venue_run(v, 7);
    assert_int_equal(server->events[ONREP_EVENT_PEER_ASKS], 2);
    assert_int_equal(clients[0]->ending + clients[1]->ending, 0);
    assert_ended(clients[2], ONREP_EVENT_PEER_REFUSED, ONREP_REASON_SERVER_FULL, "admission");
}

static void client_that_said_so_may_block_for_20_seconds(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = joined(v);
    onrep_actor actor = give_box(v, client);
    assert_int_equal(onrep_set_ready(client->world, 0), ONREP_OK);
    venue_run(v, 1.0 / 60);
    client->is_frozen = true;
    venue_run(v, 20);
    client->is_frozen = false;
    assert_int_equal(onrep_set_ready(client->world, 1), ONREP_OK);
    venue_run(v, 5);
    assert_int_equal(server->ending + client->ending, 0);
    assert_int_equal(client->events[ONREP_EVENT_SYNCED], 2);
    assert_true(onrep_is_mine(client->world, actor));
}

static void loading_client_still_times_out_in_the_end(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .loading_timeout = 30);
    machine *client = CLIENT(v, .flags = ONREP_WORLD_START_UNREADY);
    assert_joins(v, client);
    client->is_frozen = true;
    venue_run(v, 28);
    assert_int_equal(server->ending, 0);
    venue_run(v, 3);
    assert_ended(server, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
}

static void silent_client_times_out_and_both_sides_say_so(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = joined(v);
    client->is_frozen = true;
    venue_run(v, 9);
    assert_int_equal(server->ending, 0);
    venue_run(v, 2);
    assert_ended(server, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
    client->is_frozen = false;
    venue_run(v, 11);
    assert_ended(client, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
}

static void load_level(const machine *m, const char *name) {
    assert_int_equal(onrep_load_level(m->world, ONREP_DESC(onrep_level_desc, .name = name)),
                     ONREP_OK);
}

static void freeze_for(venue *v, machine *m, double seconds) {
    m->is_frozen = true;
    venue_run(v, seconds);
    m->is_frozen = false;
}

static void both_ends_may_block_during_a_change_of_level_and_no_longer(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = joined(v), *other = joined(v);
    load_level(server, "keep");
    venue_run(v, 1.0 / 60);
    freeze_for(v, server, 100);
    venue_run(v, 1);
    freeze_for(v, client, 100);
    load_level(client, "keep");
    load_level(other, "keep");
    venue_run(v, 2);
    assert_int_equal(server->ending + client->ending + other->ending, 0);
    assert_int_equal(client->events[ONREP_EVENT_SYNCED], 2);

    freeze_for(v, client, 12);
    assert_ended(server, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
    freeze_for(v, server, 12);
    assert_ended(other, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
}

static void a_client_that_joins_from_another_level_may_block_to_load(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    load_level(server, "keep");
    machine *client = joined(v);
    freeze_for(v, client, 100);
    load_level(client, "keep");
    venue_run(v, 2);
    assert_int_equal(client->events[ONREP_EVENT_SYNCED], 1);
    assert_int_equal(server->ending, 0);
}

static void a_synced_of_the_level_before_does_not_end_the_wait(void **state) {
    venue *v = *state;
    machine *server = SERVER(v, .flags = 0);
    machine *client = CLIENT(v, .loading_timeout = 30);
    load_level(server, "keep");
    load_level(client, "keep");
    assert_joins(v, client);
    client->is_napping = true;
    load_level(server, "keep");
    venue_run(v, 1);
    load_level(server, "moat");
    venue_run(v, 1);
    client->is_napping = false;
    venue_run(v, 1);
    assert_int_equal(client->events[ONREP_EVENT_SYNCED], 2);
    freeze_for(v, server, 28);
    assert_int_equal(client->ending, 0);
    freeze_for(v, server, 4);
    assert_ended(client, ONREP_EVENT_PEER_LEFT, ONREP_REASON_TIMEOUT, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AT_VENUE(server_takes_no_more_bytes_than_its_limit),
        AT_VENUE(server_sends_no_more_than_the_budget),
        AT_VENUE(reliable_rpcs_above_the_rate_wait_and_hold_up_nobody_else),
        AT_VENUE(unreliable_rpcs_above_the_rate_are_dropped_and_counted),
        AT_VENUE(rpc_runs_no_more_often_than_it_declares),
        AT_VENUE(unpolled_rpcs_take_bounded_memory),
        AT_VENUE(full_queue_is_busy_and_loses_nothing),
        AT_VENUE(peer_that_cannot_keep_up_goes_and_slows_nobody),
        AT_VENUE(client_with_a_higher_rpc_limit_cannot_exceed_the_servers),
        AT_VENUE(waiting_applicants_are_bounded),
        AT_VENUE(client_that_said_so_may_block_for_20_seconds),
        AT_VENUE(loading_client_still_times_out_in_the_end),
        AT_VENUE(silent_client_times_out_and_both_sides_say_so),
        AT_VENUE(both_ends_may_block_during_a_change_of_level_and_no_longer),
        AT_VENUE(a_client_that_joins_from_another_level_may_block_to_load),
        AT_VENUE(a_synced_of_the_level_before_does_not_end_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
