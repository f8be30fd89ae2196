/* Truncated, altered, repeated and random datagrams are dropped and counted, and harm nothing. */
#include "base/random.h"
#include "support/pawns.h"

static wire_fate hold_all(void *context, const wire_datagram *datagram) {
    (void)context;
    (void)datagram;
    return WIRE_HOLD;
}

/* Leaves an update and an RPC each way held on the wire. */
static match *start(void **state, uint32_t flags, onrep_actor *me) {
    match *m = match_start(state, &(match_desc){.schema = &pawn_schema,
                                                .clients = 1,
                                                .is_wired = true,
                                                .server.flags = flags,
                                                .client.flags = flags});
    *me = spawn_owned(m, PAWN, m->peers[0]);
    settle(m);
    forget_events(m);
    m->wire.tap = hold_all;
    write_pawn(m->server, *me)->score = 1;
    assert_ok(call_with(m->server, *me, TELL, 0));
    assert_ok(call_with(m->clients[0], *me, ASK, 0));
    match_steps(m, 2);
    m->wire.tap = NULL;
    assert_true(m->wire.held.count >= 2);
    return m;
}

static void assert_dropped(match *m, const wire_datagram *datagram) {
    onrep_world *world = m->wire.ports[datagram->to];
    uint64_t before = onrep_get_world_stats(world)->datagrams_dropped;
    assert_int_equal(wire_deliver(&m->wire, datagram), ONREP_ERROR_DATAGRAM);
    assert_int_equal(onrep_get_world_stats(world)->datagrams_dropped, before + 1);
}

static void assert_unharmed(match *m, onrep_actor me) {
    wire_release(&m->wire);
    settle(m);
    assert_string_equal(story_of(m->clients[0], 0), "score tell");
    assert_string_equal(story_of(m->server, 0), "ask");
    assert_int_equal(read_pawn(m->clients[0], me)->score, 1);
}

static void truncated_datagrams_are_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, 0, &me);
    for (size_t i = 0; i < m->wire.held.count; i++)
        for (wire_datagram cut = m->wire.held.items[i]; cut.size-- > 0;) assert_dropped(m, &cut);
    assert_unharmed(m, me);
}

static void check_flipped_bits(void **state, uint32_t flags) {
    onrep_actor me;
    match *m = start(state, flags, &me);
    for (size_t i = 0; i < m->wire.held.count; i++) {
        for (uint32_t bit = 0; bit < m->wire.held.items[i].size * 8; bit++) {
            wire_datagram altered = m->wire.held.items[i];
            altered.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
            assert_dropped(m, &altered);
        }
    }
    assert_unharmed(m, me);
}

static void datagrams_with_any_bit_flipped_are_dropped(void **state) {
    check_flipped_bits(state, 0);
    check_flipped_bits(state, ONREP_WORLD_NO_ENCRYPTION);
}

static void repeated_datagrams_are_dropped(void **state) {
    onrep_actor me;
    match *m = start(state, 0, &me);
    for (size_t i = 0; i < m->wire.held.count; i++) {
        assert_ok(wire_deliver(&m->wire, &m->wire.held.items[i]));
        assert_dropped(m, &m->wire.held.items[i]);
    }
    assert_unharmed(m, me);
}

static void random_datagrams_are_dropped_and_take_no_memory(void **state) {
    onrep_actor me;
    match *m = start(state, 0, &me);
    size_t held_bytes = allocator_of(m->server)->live_bytes;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 3000; i++) {
        /* From the other side, or from a stranger. */
        wire_datagram junk = {.to = i % 2, .from = i % 4 < 2 ? 1 - i % 2 : i};
        junk.size = (uint32_t)(onr_random(&seed) % (i % 3 ? 64 : ONREP_MAX_DATAGRAM_BYTES + 1));
        for (uint32_t j = 0; j < junk.size; j++) junk.bytes[j] = (uint8_t)onr_random(&seed);
        assert_dropped(m, &junk);
    }
    assert_int_equal(allocator_of(m->server)->live_bytes, held_bytes);
    assert_unharmed(m, me);
}

static void oversized_datagram_is_dropped(void **state) {
    match *m = match_with_clients(state, 1);
    static const uint8_t bytes[65536];
    onrep_address from = {{0}};
    assert_int_equal(onrep_receive(m->server, &from, bytes, sizeof bytes), ONREP_ERROR_DATAGRAM);
    assert_int_equal(onrep_get_world_stats(m->server)->datagrams_dropped, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(truncated_datagrams_are_dropped),
        ON_BOTH(datagrams_with_any_bit_flipped_are_dropped),
        ON_BOTH(repeated_datagrams_are_dropped),
        ON_BOTH(random_datagrams_are_dropped_and_take_no_memory),
        ON_DEDICATED(oversized_datagram_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
