/* Seeded matches of collections under loss and a short budget, against a model that keeps every
 * revision as a plain table. ONREP_SEEDS says how many. */
#include "base/random.h"
#include "support/match.h"

enum { CLIENTS = 3, CHESTS = 3, TARGETS = 4, SLOTS = 96, TICKS = 240, BUDGET = 6000 };
enum { CHEST, KEPT_CHEST, TARGET };
enum { OPEN, SECRET, STREAMED, COLLECTIONS };

/* Clients predict only in every so many slots of OPEN, and only this amount. */
enum { GUESSED_SLOTS = 8, GUESSED_AMOUNT = 1000 };

typedef struct ware {
    int64_t id;
    uint32_t amount; /* zero in a table where there is none */
    onrep_actor maker;
    uint8_t size, label[20];
} ware;

typedef struct chest {
    uint32_t revision;
} chest;

typedef struct contents {
    ware wares[COLLECTIONS][SLOTS];
} contents;

typedef struct model {
    uint64_t random;
    uint32_t revision;
    onrep_actor chests[CHESTS], targets[TARGETS];
    contents history[CHESTS][TICKS + 1];
    bool is_hidden[CLIENTS][CHESTS], could_see[CLIENTS][CHESTS][TICKS + 1];
    contents told[CLIENTS][CHESTS]; /* made from element events alone */
    uint32_t streamed_revision[CLIENTS][CHESTS];
    uint32_t checks, guesses;
} model;

static const onrep_field_desc ware_fields[] = {
    ONREP_FIELD(ware, id, ONREP_I64),
    ONREP_FIELD(ware, amount, ONREP_U32, .int_max = GUESSED_AMOUNT),
    ONREP_FIELD(ware, label, ONREP_BYTES, ONREP_COUNTED_BY(ware, size)),
    ONREP_FIELD(ware, maker, ONREP_ACTOR),
};

/* All but the reference. */
static const onrep_struct_desc plain_ware = {.size = sizeof plain_ware,
                                             .struct_size = sizeof(ware),
                                             .field_count = 3,
                                             .fields = ware_fields};

#define PLAIN_WARES(title, ...)                                                                    \
    {                                                                                              \
        .size = sizeof(onrep_field_desc), .type = ONREP_COLLECTION, .name = (title), .key = "id",  \
        .members = &plain_ware, __VA_ARGS__                                                        \
    }

static const onrep_field_desc chest_fields[] = {
    ONREP_COLLECTION_OF("open", ware, ware_fields, .key = "id", .flags = ONREP_NOTIFY),
    PLAIN_WARES("secret", .condition = ONREP_COND_OWNER_ONLY,
                .flags = ONREP_NOTIFY | ONREP_RESET_WHEN_HIDDEN),
    PLAIN_WARES("streamed", .flags = ONREP_NOTIFY | ONREP_STREAMED),
    ONREP_FIELD(chest, revision, ONREP_U32),
};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("ask", ONREP_RPC_SERVER)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("chest", ONREP_STATE(chest, chest_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("kept_chest", .base = "chest", .flags = ONREP_KEEP_WHEN_IRRELEVANT),
    ONREP_CLASS("target"),
};

static uint32_t roll(model *game, uint32_t sides) {
    return (uint32_t)(onr_random(&game->random) % sides);
}

/* Half of the keys are neighbours around zero, and the others lie anywhere. */
static int64_t id_of(uint32_t slot) {
    return slot % 2 ? (int64_t)onr_scramble(slot) : (int64_t)slot / 2 - SLOTS / 4;
}

static uint32_t slot_of(int64_t id) {
    uint32_t slot = 0;
    while (slot < SLOTS && id_of(slot) != id) slot++;
    assert_true(slot < SLOTS);
    return slot;
}

static bool is_alike(const ware *a, const ware *b) {
    return a->amount == b->amount && a->size == b->size && !memcmp(a->label, b->label, a->size);
}

static bool are_alike(const ware *a, const ware *b) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        if (!is_alike(&a[slot], &b[slot])) return false;
    }
    return true;
}

static contents contents_of(onrep_world *world, onrep_actor actor) {
    contents shown = {0};
    for (uint32_t field = 0; field < COLLECTIONS; field++) {
        ware listed[SLOTS + 1];
        uint32_t count = onrep_list_elements(world, actor, field, NULL, listed, SLOTS + 1);
        assert_int_equal(count, onrep_count_elements(world, actor, field));
        for (uint32_t i = 0; i < count; i++) {
            assert_true(i == 0 || listed[i - 1].id < listed[i].id);
            shown.wares[field][slot_of(listed[i].id)] = listed[i];
        }
    }
    return shown;
}

static void follow_events(onrep_world *world, const onrep_event *event) {
    match *m = match_of(world);
    model *game = m->user;
    uint32_t c = 0, a = 0;
    while (c < CLIENTS && m->clients[c] != world) c++;
    while (a < CHESTS && game->chests[a] != event->actor) a++;
    if (c == CLIENTS || a == CHESTS) return;
    if (event->type == ONREP_EVENT_SPAWN) {
        game->told[c][a] = (contents){0};
        game->streamed_revision[c][a] = 0;
    }
    if (event->type < ONREP_EVENT_ELEMENT_ADDED || event->type > ONREP_EVENT_ELEMENT_REMOVED)
        return;
    const ware *old = event->old_value, *now = event->data;
    ware *told = &game->told[c][a].wares[event->index][slot_of((now ? now : old)->id)];
    assert_true(old ? is_alike(told, old) && told->maker == old->maker : told->amount == 0);
    *told = now ? *now : (ware){0};
}

static void check_open(match *m, onrep_world *client, const ware *shown, const ware *truth,
                       bool has_settled) {
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        onrep_actor maker = truth[slot].maker;
        bool may_be_guess = shown[slot].amount == 0 || shown[slot].amount == GUESSED_AMOUNT;
        if (slot % GUESSED_SLOTS == 0 && may_be_guess && !has_settled) continue;
        assert_true(is_alike(&shown[slot], &truth[slot]));
        /* The server's null may come before the target's despawn. */
        if (shown[slot].maker || onrep_exists(m->server, maker))
            assert_int_equal(shown[slot].maker, onrep_exists(client, maker) ? maker : 0);
    }
}

static void check_chest(match *m, uint32_t c, uint32_t a, bool has_settled) {
    static const contents none;
    model *game = m->user;
    onrep_world *client = m->clients[c];
    if (has_settled) assert_true(onrep_exists(client, game->chests[a]));
    if (!onrep_exists(client, game->chests[a])) return;
    uint32_t revision = ((const chest *)onrep_read(client, game->chests[a]))->revision;
    const contents shown = contents_of(client, game->chests[a]),
                   *truth = &game->history[a][revision];
    assert_true(game->could_see[c][a][revision]);
    check_open(m, client, shown.wares[OPEN], truth->wares[OPEN], has_settled);
    bool is_owner = onrep_is_mine(client, game->chests[a]);
    assert_true(are_alike(shown.wares[SECRET], (is_owner ? truth : &none)->wares[SECRET]));

    /* A streamed one is whole, at some revision that was visible, and never goes back. */
    uint32_t *streamed = &game->streamed_revision[c][a];
    if (has_settled) *streamed = TICKS;
    while (!game->could_see[c][a][*streamed] ||
           !are_alike(shown.wares[STREAMED], game->history[a][*streamed].wares[STREAMED]))
        assert_true(++*streamed <= game->revision);

    for (uint32_t field = 0; field < COLLECTIONS; field++)
        assert_true(are_alike(shown.wares[field], game->told[c][a].wares[field]));
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        assert_int_equal(shown.wares[OPEN][slot].maker, game->told[c][a].wares[OPEN][slot].maker);
    if (has_settled) assert_int_equal(revision, TICKS);
    game->checks++;
}

static void edit_chest(onrep_world *server, model *game, uint32_t a) {
    uint32_t field = roll(game, COLLECTIONS), edits = roll(game, 12) ? roll(game, 3) : 2 * SLOTS;
    for (bool empties = roll(game, 4) == 0; edits > 0; edits--) {
        uint32_t slot = roll(game, SLOTS);
        ware *kept = &game->history[a][game->revision].wares[field][slot];
        if (empties) {
            *kept = (ware){0};
            assert_ok(onrep_remove_element(server, game->chests[a], field, id_of(slot)));
            continue;
        }
        kept->id = id_of(slot);
        kept->amount = 1 + roll(game, 3);
        if (field == OPEN && roll(game, 2)) kept->maker = game->targets[roll(game, TARGETS)];
        if (roll(game, 2)) kept->size = (uint8_t)roll(game, sizeof kept->label + 1);
        if (roll(game, 2)) memset(kept->label, (int)roll(game, 3), kept->size);
        assert_ok(onrep_set_element(server, game->chests[a], field, kept));
    }
}

static void set_hidden(match *m, uint32_t c, onrep_actor actor, bool is_hidden) {
    assert_ok(onrep_set_override(m->server, actor, m->peers[c],
                                 is_hidden ? ONREP_OVERRIDE_HIDE : ONREP_OVERRIDE_NONE));
}

static void rearrange(match *m, model *game) {
    uint32_t c = roll(game, CLIENTS), a = roll(game, CHESTS), choice = roll(game, 24);
    onrep_actor *target = &game->targets[roll(game, TARGETS)];
    if (choice == 0) assert_ok(onrep_set_owner(m->server, game->chests[a], m->peers[c]));
    if (choice == 1 || choice == 2) {
        game->is_hidden[c][a] = choice == 1;
        set_hidden(m, c, game->chests[a], choice == 1);
    }
    if (choice == 3 || choice == 4) set_hidden(m, c, *target, choice == 3);
    if (choice == 5) {
        assert_ok(onrep_destroy(m->server, *target));
        *target = onrep_spawn(m->server, TARGET, NULL);
    }
}

static void play_server(onrep_world *server) {
    match *m = match_of(server);
    model *game = m->user;
    if (server != m->server || game->revision == TICKS) return;
    game->revision++;
    rearrange(m, game);
    for (uint32_t a = 0; a < CHESTS; a++) {
        game->history[a][game->revision] = game->history[a][game->revision - 1];
        ((chest *)onrep_write(server, game->chests[a]))->revision = game->revision;
        edit_chest(server, game, a);
        for (uint32_t c = 0; c < CLIENTS; c++) {
            game->could_see[c][a][game->revision] =
                !game->is_hidden[c][a] || onrep_owner_of(server, game->chests[a]) == m->peers[c];
        }
    }
}

static void predict(onrep_world *client, model *game, onrep_actor actor) {
    if (!onrep_is_mine(client, actor) || roll(game, 4)) return;
    assert_ok(onrep_call(client, actor, 0, NULL));
    assert_non_null(onrep_predict(client, actor));
    ware guess = {.id = id_of(roll(game, SLOTS / GUESSED_SLOTS) * GUESSED_SLOTS),
                  .amount = GUESSED_AMOUNT};
    bool is_set = roll(game, 2);
    assert_ok(is_set ? onrep_set_element(client, actor, OPEN, &guess)
                     : onrep_remove_element(client, actor, OPEN, guess.id));
    assert_int_equal(onrep_get_element(client, actor, OPEN, guess.id, NULL), is_set);
    game->guesses++;
}

static void play(void **state, model *game, uint64_t seed) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes),
                                                .clients = CLIENTS,
                                                .seed = seed,
                                                .server.send_bytes_per_second = seed % 2 * BUDGET});
    memset(game, 0, sizeof *game);
    game->random = seed;
    for (uint32_t i = 0; i < TARGETS; i++) game->targets[i] = onrep_spawn(m->server, TARGET, NULL);
    for (uint32_t a = 0; a < CHESTS; a++) {
        game->chests[a] =
            onrep_spawn(m->server, a % 2, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[a]));
        for (uint32_t c = 0; c < CLIENTS; c++) game->could_see[c][a][0] = true;
    }
    m->user = game;
    m->is_unlogged = true;
    m->on_event = follow_events;
    m->on_tick = play_server;
    while (game->revision < TICKS) {
        match_step(m);
        for (uint32_t i = 0; i < CLIENTS * CHESTS; i++) {
            check_chest(m, i / CHESTS, i % CHESTS, false);
            predict(m->clients[i / CHESTS], game, game->chests[i % CHESTS]);
        }
    }
    for (uint32_t i = 0; i < CLIENTS * CHESTS; i++) {
        set_hidden(m, i / CHESTS, game->chests[i % CHESTS], false);
        game->could_see[i / CHESTS][i % CHESTS][TICKS] = true;
    }
    match_run(m, 30);
    for (uint32_t i = 0; i < CLIENTS * CHESTS; i++) check_chest(m, i / CHESTS, i % CHESTS, true);
    assert_true(game->checks > TICKS && game->guesses > 0);
    m->on_event = NULL;
    m->on_tick = NULL;
}

static void clients_hold_whole_revisions_that_they_could_see(void **state) {
    static model game;
    const char *wanted = getenv("ONREP_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 8;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        if (wanted) print_message("seed %u\n", (unsigned)seed);
        play(state, &game, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BAD_NETWORK(clients_hold_whole_revisions_that_they_could_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
