/* A server that runs for long, with players who come and go over changing networks.
 *
 * Each simulated minute is 45 seconds of play, then 15 without writes, then a check. SOAK_MINUTES
 * sets how many, and SOAK_SEED the seed. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "base/random.h"
#include "onrep/onrep.h"
#include "security/counted.h"
#include "world/world.h"

enum { SEATS = 5, CRATES = 24, RATE = 30, DEFAULT_MINUTES = 12 };
enum { AVATAR, CRATE };
enum { ASK, TELL, HINT, RPC_COUNT };

typedef struct thing {
    int32_t stamp, mirror; /* written together, and `stamp` only grows */
    int32_t secret;
    onrep_actor other;
} thing;

typedef struct note {
    uint32_t number;
    int32_t stamp; /* the actor's, when the server called */
} note;

/* One connection, with what both of its ends have called and run. */
typedef struct seat {
    onrep_world *world;
    uint64_t player_id;
    onrep_peer peer;
    onrep_actor avatar;
    bool is_leaving;
    size_t memory;
    uint32_t called[RPC_COUNT], ran[RPC_COUNT];
} seat;

typedef struct soak {
    onrep_schema *schema;
    onrep_simulator *network;
    onrep_world *server;
    size_t memory;
    uint64_t random, joins, rpcs;
    int32_t stamp;
    seat seats[SEATS]; /* the first player never leaves */
    onrep_actor crates[CRATES];
} soak;

static const onrep_field_desc thing_fields[] = {
    ONREP_FIELD(thing, stamp, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_FIELD(thing, mirror, ONREP_I32),
    ONREP_FIELD(thing, secret, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_FIELD(thing, other, ONREP_ACTOR),
};
static const onrep_field_desc note_fields[] = {
    ONREP_FIELD(note, number, ONREP_U32),
    ONREP_FIELD(note, stamp, ONREP_I32),
};
static const onrep_rpc_desc avatar_rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, ONREP_ARGS(note, note_fields)),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, ONREP_ARGS(note, note_fields)),
    ONREP_RPC("hint", ONREP_RPC_SERVER, ONREP_ARGS(note, note_fields), .flags = ONREP_UNRELIABLE),
};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("avatar", ONREP_STATE(thing, thing_fields), ONREP_RPCS(avatar_rpcs)),
    ONREP_CLASS("crate", ONREP_STATE(thing, thing_fields), .relevancy = ONREP_RELEVANT_TO_GROUP),
};

static uint32_t roll(soak *s, uint32_t sides) {
    return (uint32_t)(onr_random(&s->random) % sides);
}

static void change_network(soak *s, seat *at) {
    double delay = 0.01 * (1 + roll(s, 15));
    onrep_faults faults = {.size = sizeof faults, .delay = delay, .jitter = delay / 3};
    faults.loss = 0.05 * roll(s, 5);
    faults.burst = roll(s, 2) * 2;
    faults.duplicates = faults.reordering = 0.05 * roll(s, 3);
    faults.bytes_per_second = roll(s, 3) ? 0 : 8000;
    faults.queue_bytes = 4000;
    assert_int_equal(onrep_simulator_set_faults(s->network, at->world, &faults, &faults, NULL), 0);
}

static void join(soak *s, seat *at) {
    *at = (seat){.player_id = ++s->joins};
    at->world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = s->schema,
                   .allocator = COUNTED(&at->memory), .connect_timeout = 15,
                   .ticket = &at->player_id, .ticket_size = sizeof at->player_id),
        NULL);
    assert_int_equal(onrep_simulator_add(s->network, at->world, NULL), ONREP_OK);
    change_network(s, at);
}

static void vanish(soak *s, seat *at) {
    assert_int_equal(onrep_simulator_remove(s->network, at->world, NULL), ONREP_OK);
    assert_int_equal(onrep_world_destroy(at->world), ONREP_OK);
    assert_int_equal(at->memory, 0);
    *at = (seat){0};
}

static void leave(soak *s, seat *at) {
    uint32_t way = roll(s, 3);
    at->is_leaving = true;
    if (way == 0) assert_int_equal(onrep_close(at->world, NULL), ONREP_OK);
    if (way == 1) assert_int_equal(onrep_kick(s->server, at->peer, NULL), ONREP_OK);
    if (way == 2) vanish(s, at);
}

static void check_order(soak *s, seat *at, const onrep_event *event) {
    uint32_t number = ((const note *)event->data)->number;
    if (event->index == HINT) {
        assert_true(number > at->ran[HINT]);
    } else {
        assert_int_equal(number, at->ran[event->index] + 1);
    }
    at->ran[event->index] = number;
    s->rpcs++;
}

static void on_server_event(soak *s, const onrep_event *event) {
    uint64_t player_id = 0;
    if (event->type == ONREP_EVENT_PEER_ASKS) memcpy(&player_id, event->data, sizeof player_id);
    for (seat *at = s->seats; at < s->seats + SEATS; at++) {
        if (player_id && at->player_id == player_id) {
            at->peer = event->peer;
            assert_int_equal(onrep_admit(s->server, at->peer, player_id), ONREP_OK);
        }
        if (!at->peer || at->peer != event->peer) continue;
        if (event->type == ONREP_EVENT_RPC) check_order(s, at, event);
        if (event->type == ONREP_EVENT_PEER_LEFT && !at->is_leaving) fail_msg("%s", event->text);
        if (event->type != ONREP_EVENT_PEER_JOINED) continue;
        at->avatar =
            onrep_spawn(s->server, AVATAR, ONREP_DESC(onrep_spawn_desc, .owner = at->peer));
        assert_int_equal(onrep_join_group(s->server, at->peer, 1), ONREP_OK);
    }
}

static void on_client_event(soak *s, seat *at, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_LEFT || event->type == ONREP_EVENT_PEER_REFUSED) {
        if (!at->is_leaving) fail_msg("%s", event->text);
    }
    if (event->type != ONREP_EVENT_RPC && event->type != ONREP_EVENT_ON_REP) return;
    const thing *now = onrep_read(at->world, event->actor);
    assert_int_equal(now->mirror, -now->stamp);
    assert_int_equal(now->secret, event->actor == at->avatar ? now->stamp : 0);
    if (event->type == ONREP_EVENT_ON_REP) {
        assert_true(now->stamp > *(const int32_t *)event->old_value);
    } else {
        assert_true(now->stamp >= ((const note *)event->data)->stamp);
        check_order(s, at, event);
    }
}

static void write_thing(soak *s, onrep_actor actor) {
    thing *t = onrep_write(s->server, actor);
    assert_non_null(t);
    t->stamp = t->secret = ++s->stamp;
    t->mirror = -t->stamp;
    if (roll(s, 10) == 0) t->other = s->crates[roll(s, CRATES)];
}

static void call(onrep_world *world, seat *at, uint32_t rpc) {
    note args = {++at->called[rpc], ((const thing *)onrep_read(world, at->avatar))->stamp};
    assert_int_equal(onrep_call(world, at->avatar, rpc, &args), ONREP_OK);
}

static void play_seat(soak *s, seat *at) {
    if (!at->world && roll(s, 5 * RATE) == 0) join(s, at);
    if (!at->world || at->is_leaving || !onrep_exists(at->world, at->avatar)) return;
    write_thing(s, at->avatar);
    if (roll(s, 4) == 0) call(s->server, at, TELL);
    if (roll(s, 4) == 0) call(at->world, at, ASK);
    if (roll(s, 2) == 0) call(at->world, at, HINT);
    if (roll(s, 20 * RATE) == 0) change_network(s, at);
    if (at != s->seats && roll(s, 40 * RATE) == 0) leave(s, at);
}

static void play(soak *s) {
    onrep_actor *crate = &s->crates[roll(s, CRATES)];
    if (*crate && roll(s, 10) == 0) {
        assert_int_equal(onrep_destroy(s->server, *crate), ONREP_OK);
        *crate = 0;
    }
    if (!*crate) *crate = onrep_spawn(s->server, CRATE, ONREP_DESC(onrep_spawn_desc, .group = 1));
    if (roll(s, 10) == 0) assert_int_equal(onrep_set_group(s->server, *crate, 1 + roll(s, 2)), 0);
    write_thing(s, *crate);
    for (seat *at = s->seats; at < s->seats + SEATS; at++) play_seat(s, at);
}

static void run_frame(soak *s, bool is_playing) {
    assert_int_equal(onrep_simulator_advance(s->network, 1.0 / RATE, NULL), ONREP_OK);
    for (const onrep_event *event; (event = onrep_poll(s->server));) on_server_event(s, event);
    for (seat *at = s->seats; at < s->seats + SEATS; at++) {
        if (!at->world) continue;
        for (const onrep_event *event; (event = onrep_poll(at->world));)
            on_client_event(s, at, event);
        while (onrep_next_tick(at->world)) continue;
        if (onrep_world_status(at->world) == ONREP_STATUS_CLOSED) vanish(s, at);
    }
    while (onrep_next_tick(s->server)) {
        if (is_playing) play(s);
    }
}

static void assert_converged(soak *s, const seat *at) {
    assert_int_equal(at->ran[ASK], at->called[ASK]);
    assert_int_equal(at->ran[TELL], at->called[TELL]);
    uint32_t relevant = 0;
    for (uint32_t type = AVATAR; type <= CRATE; type++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(s->server, type, a));) {
            if (!onrep_is_relevant(s->server, a, at->peer)) continue;
            relevant++;
            const thing *truth = onrep_read(s->server, a);
            const thing *copy = onrep_read(at->world, a);
            assert_non_null(copy);
            assert_int_equal(copy->stamp, truth->stamp);
            assert_int_equal(copy->other, onrep_exists(at->world, truth->other) ? truth->other : 0);
        }
    }
    assert_true(relevant > 0);
    assert_int_equal(onrep_get_world_stats(at->world)->actors, relevant);
}

/* A world takes memory in slabs as large as all that this match needs. The newest one's untouched
 * rest would hide a slow leak for hours, and then make one more block look like a doubling. */
static size_t touched_bytes(const onrep_world *world, size_t allocated) {
    return allocated - world->heap.uncut_bytes;
}

static uint32_t setting(const char *name, uint32_t otherwise) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

static void guarantees_hold_and_memory_stays_flat(void **state) {
    (void)state;
    const uint32_t minutes = setting("SOAK_MINUTES", DEFAULT_MINUTES);
    soak s = {.random = setting("SOAK_SEED", 1)};
    s.schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    s.network = onrep_simulator_create(ONREP_DESC(onrep_simulator_desc, .seed = s.random), NULL);
    s.server = onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED,
                                             .schema = s.schema, .allocator = COUNTED(&s.memory),
                                             .flags = ONREP_WORLD_MANUAL_ADMISSION),
                                  NULL);
    assert_int_equal(onrep_simulator_add(s.network, s.server, NULL), ONREP_OK);

    size_t peaks[2][2] = {{0}}; /* the server's and the first player's; a third in, and in all */
    for (uint32_t minute = 0; minute < minutes; minute++) {
        for (uint32_t frame = 0; frame < 60 * RATE; frame++) {
            run_frame(&s, frame < 45 * RATE);
            peaks[0][1] = ONR_MAX(peaks[0][1], touched_bytes(s.server, s.memory));
            if (!s.seats[0].world) continue;
            peaks[1][1] = ONR_MAX(peaks[1][1], touched_bytes(s.seats[0].world, s.seats[0].memory));
        }
        for (const seat *at = s.seats; at < s.seats + SEATS; at++) {
            if (at->world && !at->is_leaving) assert_converged(&s, at);
        }
        for (int i = 0; i < 2 && minute < minutes / 3; i++) peaks[i][0] = peaks[i][1];
    }
    print_message("%u minutes, %u joins, %.0f RPCs. Peak bytes after a third and at the end: "
                  "server %u, %u; client %u, %u\n",
                  minutes, (unsigned)s.joins, (double)s.rpcs, (unsigned)peaks[0][0],
                  (unsigned)peaks[0][1], (unsigned)peaks[1][0], (unsigned)peaks[1][1]);
    /* A leak at a steady rate would treble it. A rare burst may set a slightly higher peak. */
    for (int i = 0; i < 2; i++) assert_true(peaks[i][1] <= peaks[i][0] + peaks[i][0] / 4);
    assert_true(s.joins > minutes);

    for (seat *at = s.seats; at < s.seats + SEATS; at++) {
        if (at->world) vanish(&s, at);
    }
    onrep_simulator_destroy(s.network);
    onrep_world_destroy(s.server);
    onrep_schema_destroy(s.schema);
    assert_int_equal(s.memory, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(guarantees_hold_and_memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
