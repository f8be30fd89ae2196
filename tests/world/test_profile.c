/* The traffic profile: every byte has a row, and the right one. */
#include "support/pawns.h"

static onrep_profile_row row_of(onrep_world *world, onrep_peer peer, uint32_t kind,
                                uint32_t class_id, uint32_t index) {
    const onrep_profile *profile = onrep_get_profile(world, peer);
    assert_non_null(profile);
    for (uint32_t i = 0; i < profile->row_count; i++) {
        const onrep_profile_row *row = onrep_get_profile_row(world, i);
        if (row->kind == kind && row->class_id == class_id && row->index == index) return *row;
    }
    return (onrep_profile_row){0};
}

static onrep_profile_row field_row(const match *m, onrep_peer peer, uint32_t field) {
    return row_of(m->server, peer, ONREP_PROFILE_FIELD, 0, field);
}

static uint64_t class_count(const match *m, onrep_peer peer, uint32_t kind, uint32_t class_id) {
    return row_of(m->server, peer, kind, class_id, ONREP_NO_INDEX).count;
}

static uint64_t bytes_sent(onrep_world *world) {
    return onrep_get_world_stats(world)->bytes_sent;
}

static void assert_rows_add_up(onrep_world *world, onrep_peer peer, uint64_t bytes) {
    const onrep_profile *profile = onrep_get_profile(world, peer);
    uint64_t sum = 0;
    uint64_t previous = UINT64_MAX;
    for (uint32_t i = 0; i < profile->row_count; i++) {
        uint64_t bits = onrep_get_profile_row(world, i)->bits;
        assert_true(bits <= previous);
        sum += previous = bits;
    }
    assert_int_equal(sum, bytes * 8);
    assert_int_equal(profile->bits, sum);
}

/* The score takes some 32 bits in each tick, and the secret a few. */
static void play(match *m, onrep_actor actor, uint32_t ticks) {
    for (uint32_t i = 1; i <= ticks; i++) {
        write_pawn(m->server, actor)->score = (int32_t)((i * i * i * 2654435761U) >> 1);
        write_pawn(m->server, actor)->secret = i / 2;
        match_step(m);
    }
    settle(m);
}

static void rows_add_up_to_the_bytes_sent_largest_first(void **state) {
    match *m = match_with_clients(state, 2);
    uint64_t before = bytes_sent(m->server);
    uint64_t peer_before = onrep_get_peer_stats(m->server, m->peers[1])->bytes_sent;
    assert_ok(onrep_start_profile(m->server));
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    assert_ok(call_with(m->server, actor, SHOUT, 1));
    play(m, actor, 100);
    match_join(m);
    assert_rows_add_up(m->server, 0, bytes_sent(m->server) - before);
    assert_rows_add_up(m->server, m->peers[1],
                       onrep_get_peer_stats(m->server, m->peers[1])->bytes_sent - peer_before);
    assert_rows_add_up(m->server, m->peers[2],
                       onrep_get_peer_stats(m->server, m->peers[2])->bytes_sent);
}

static void bits_go_to_the_field_and_the_peer_that_cost_them(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    uint64_t updates = onrep_get_world_stats(m->server)->updates_sent;
    assert_ok(onrep_start_profile(m->server));
    play(m, actor, 100);

    onrep_profile_row score = field_row(m, m->peers[0], PAWN_SCORE);
    assert_true(score.count >= 100);
    assert_between((double)score.bits / (double)score.count, 24, 44);
    assert_between(field_row(m, m->peers[0], PAWN_SECRET).bits, 1, (double)score.bits / 2);
    assert_int_equal(field_row(m, m->peers[1], PAWN_SECRET).bits, 0);
    assert_int_equal(field_row(m, 0, PAWN_SCORE).bits,
                     score.bits + field_row(m, m->peers[1], PAWN_SCORE).bits);
    assert_int_equal(class_count(m, 0, ONREP_PROFILE_UPDATES, PAWN),
                     onrep_get_world_stats(m->server)->updates_sent - updates);
}

static void spawns_despawns_and_rpcs_count_once_for_each_peer(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_start_profile(m->server));
    assert_ok(onrep_start_profile(m->clients[0]));
    onrep_actor actor = spawn_owned(m, DURABLE_PAWN, m->peers[0]);
    settle(m);
    assert_ok(call_with(m->server, actor, TELL, 1));
    assert_ok(call_with(m->server, actor, SHOUT_UNRELIABLY, 1));
    assert_ok(call_with(m->clients[0], actor, ASK, 1));
    assert_ok(call_with(m->clients[0], actor, ASK_UNRELIABLY, 1));
    settle(m);
    assert_ok(onrep_destroy(m->server, actor));
    settle(m);

    assert_int_equal(class_count(m, 0, ONREP_PROFILE_SPAWNS, DURABLE_PAWN), 2);
    assert_int_equal(class_count(m, m->peers[1], ONREP_PROFILE_DESPAWNS, DURABLE_PAWN), 1);
    assert_int_equal(class_count(m, 0, ONREP_PROFILE_SPAWNS, PAWN), 0);
    assert_int_equal(row_of(m->server, 0, ONREP_PROFILE_RPC, DURABLE_PAWN, TELL).count, 1);
    assert_int_equal(row_of(m->server, 0, ONREP_PROFILE_RPC, DURABLE_PAWN, SHOUT_UNRELIABLY).count,
                     2);
    assert_int_equal(row_of(m->server, 0, ONREP_PROFILE_RPC, DURABLE_PAWN, ASK).count, 0);
    assert_int_equal(row_of(m->clients[0], 0, ONREP_PROFILE_RPC, DURABLE_PAWN, ASK).count, 1);
    assert_int_equal(
        row_of(m->clients[0], m->peers[0], ONREP_PROFILE_RPC, DURABLE_PAWN, ASK_UNRELIABLY).count,
        1);
}

typedef struct book {
    char title[64], body[4000];
} book;

static void strings_and_streamed_fields_have_their_rows(void **state) {
    static const onrep_field_desc fields[] = {
        ONREP_FIELD(book, title, ONREP_STRING),
        ONREP_FIELD(book, body, ONREP_STRING, .flags = ONREP_STREAMED)};
    const onrep_class_desc classes[] = {ONREP_CLASS("book", ONREP_STATE(book, fields))};
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    assert_ok(onrep_start_profile(m->server));
    onrep_actor actor =
        onrep_spawn(m->server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(book){.title = "draft"}));
    settle(m);
    assert_int_equal(field_row(m, 0, 0).count, 0);

    book *written = onrep_write(m->server, actor);
    for (uint32_t i = 0; i < 3000; i++) written->body[i] = (char)('a' + i * i % 23);
    memcpy(written->title, written->body, 40);
    settle(m);
    assert_between(field_row(m, 0, 0).bits, 40 * 8, 50 * 8);
    assert_between(field_row(m, 0, 1).bits, 3000 * 8, 3200 * 8);
    assert_int_equal(field_row(m, 0, 1).count, 1);
}

static void profile_changes_nothing_that_is_sent(void **state) {
    uint64_t bytes[2];
    for (uint32_t is_on = 0; is_on < 2; is_on++) {
        match *m = match_with_clients(state, 2);
        if (is_on) assert_ok(onrep_start_profile(m->server));
        play(m, spawn_owned(m, PAWN, m->peers[0]), 1000);
        bytes[is_on] = bytes_sent(m->server);
    }
    assert_int_equal(bytes[0], bytes[1]);
}

/* Neighbours, close gaps and far ones, with short and long records, over several datagrams. */
static uint64_t bytes_for_a_herd(void **state, bool is_profiled) {
    enum { HERD = 1500, TICKS = 30 };
    match *m = match_with_clients(state, 1);
    onrep_actor herd[HERD];
    m->is_unlogged = true;
    for (uint32_t i = 0; i < HERD; i++) herd[i] = spawn_owned(m, PAWN, 0);
    match_run(m, 3);
    if (is_profiled) assert_ok(onrep_start_profile(m->server));
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        for (uint32_t i = 0; i < HERD; i++) {
            if (i % 500 > 400 && i % 100 % 7 != 0) continue;
            pawn *self = write_pawn(m->server, herd[i]);
            uint32_t noise = (tick * HERD + i) * (tick + i) * 2654435761U;
            self->score = (int32_t)(noise >> (i % 24 + 1));
            if (i % 37 == 0) self->position[0] = self->position[1] = (float)(noise % 9000);
        }
        match_step(m);
    }
    match_steps(m, 10);
    for (uint32_t i = 0; i < HERD; i++) {
        assert_int_equal(read_pawn(m->clients[0], herd[i])->score,
                         read_pawn(m->server, herd[i])->score);
    }
    return bytes_sent(m->server);
}

/* With a profile, a server writes records one by one, and not in runs. */
static void profile_changes_nothing_where_records_fill_datagrams(void **state) {
    assert_int_equal(bytes_for_a_herd(state, false), bytes_for_a_herd(state, true));
}

static void stopping_keeps_the_figures_and_starting_clears_them(void **state) {
    match *m = match_with_clients(state, 2);
    onrep_actor actor = spawn_owned(m, PAWN, 0);
    double start = match_time(m);
    assert_ok(onrep_start_profile(m->server));
    play(m, actor, 10);
    assert_ok(onrep_stop_profile(m->server));
    onrep_profile all = *onrep_get_profile(m->server, 0);
    onrep_profile one = *onrep_get_profile(m->server, m->peers[0]);
    assert_near(all.seconds, match_time(m) - start, 0.001);

    assert_ok(onrep_kick(m->server, m->peers[1], NULL));
    play(m, actor, 10);
    assert_memory_equal(onrep_get_profile(m->server, 0), &all, sizeof all);
    assert_memory_equal(onrep_get_profile(m->server, m->peers[0]), &one, sizeof one);
    assert_null(onrep_get_profile(m->server, m->peers[1]));
    assert_last_error(m->server, ONREP_ERROR_STALE);

    assert_ok(onrep_start_profile(m->server));
    assert_int_equal(onrep_get_profile(m->server, 0)->row_count, 0);
    assert_int_equal(onrep_get_profile(m->server, m->peers[0])->row_count, 0);
}

static void table_names_rows_and_peers_and_fits_any_buffer(void **state) {
    match *m = match_with_clients(state, 2);
    assert_ok(onrep_start_profile(m->server));
    onrep_actor actor = spawn_owned(m, PAWN, m->peers[1]);
    assert_ok(call_with(m->server, actor, TELL, 1));
    play(m, actor, 50);
    const char *text = onrep_format_profile(m->server, 0);
    assert_non_null(text);
    const char *in_order[] = {"overhead\n",    "pawn.score\n", "pawn spawns\n",
                              "pawn.tell()\n", "peer 1\n",     "peer 0\n"};
    const char *rest = text;
    for (uint32_t i = 0; i < ONREP_COUNT(in_order); i++) {
        assert_contains(rest, in_order[i]);
        rest = strstr(rest, in_order[i]);
    }
    assert_string_equal(rest, "peer 0\n");
    assert_null(strstr(onrep_format_profile(m->server, m->peers[0]), "peer"));
}

static void misuse_and_want_of_memory_are_errors(void **state) {
    match *m = match_with_clients(state, 1);
    assert_null(onrep_get_profile(NULL, 0));
    assert_null(onrep_get_profile(m->server, 0));
    assert_contains(onrep_last_error(m->server)->message, "onrep_start_profile");
    assert_fails(m->server, onrep_stop_profile(m->server), ONREP_ERROR_STATE);

    counting_allocator *allocator = allocator_of(m->server);
    for (uint64_t request = 1;; request++) {
        allocator->fail_at = allocator->requests + request;
        if (onrep_start_profile(m->server) == ONREP_OK) break;
        assert_last_error(m->server, ONREP_ERROR_MEMORY);
        assert_null(onrep_get_profile(m->server, 0));
    }
    allocator->fail_at = 0;
    assert_null(onrep_get_profile_row(m->server, 0));
    assert_last_error(m->server, ONREP_ERROR_ARGUMENT);
    assert_null(onrep_format_profile(m->server, 12345));
    assert_last_error(m->server, ONREP_ERROR_STALE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(rows_add_up_to_the_bytes_sent_largest_first),
        ON_BOTH(bits_go_to_the_field_and_the_peer_that_cost_them),
        ON_ALL(spawns_despawns_and_rpcs_count_once_for_each_peer),
        ON_ALL(strings_and_streamed_fields_have_their_rows),
        ON_ALL(profile_changes_nothing_that_is_sent),
        ON_DEDICATED(profile_changes_nothing_where_records_fill_datagrams),
        ON_BOTH(stopping_keeps_the_figures_and_starting_clears_them),
        ON_DEDICATED(table_names_rows_and_peers_and_fits_any_buffer),
        ON_DEDICATED(misuse_and_want_of_memory_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
