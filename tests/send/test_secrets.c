/* What an onlooker is sent does not depend on a secret, not even through the learned codes. */
#include "support/pawns.h"

/* The bytes that client 1 gets, while client 0's secrets grow by `stride` in each tick. */
static uint64_t onlookers_bytes(void **state, uint32_t stride) {
    match *m = match_with_clients(state, 2);
    onrep_actor shown[8], hidden[8];
    m->is_unlogged = true;
    for (size_t i = 0; i < 8; i++) {
        shown[i] = spawn_owned(m, PAWN, m->peers[0]);
        hidden[i] = spawn_owned(m, PRIVATE_PAWN, m->peers[0]);
    }
    for (uint32_t tick = 0; tick < 600; tick++) {
        for (uint32_t i = 0; i < 8; i++) {
            move_pawn(m, shown[i], (float)(tick * tick % 97 + i), 0, 0);
            write_pawn(m->server, shown[i])->secret += stride * (1 + tick % 3);
            write_pawn(m->server, hidden[i])->score += (int32_t)stride;
        }
        match_step(m);
    }
    settle(m);
    assert_int_equal(read_pawn(m->clients[0], shown[0])->secret, stride * 1200);
    return onrep_get_world_stats(m->clients[1])->bytes_received;
}

static void onlooker_gets_the_same_bytes_whatever_the_secrets_do(void **state) {
    uint64_t bytes = onlookers_bytes(state, 0);
    assert_int_equal(onlookers_bytes(state, 1), bytes);
    assert_int_equal(onlookers_bytes(state, 50000), bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(onlooker_gets_the_same_bytes_whatever_the_secrets_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
