/* A program that was built against older or newer headers passes shorter or longer descriptors.
 * One small game uses every kind, and each test changes the length of one kind at a time. */
#include <inttypes.h>
#include <stdio.h>

#include "support/test.h"

enum { ROOM = 1024, MAX_COPIES = 24, EXTRA_BYTES = 16, MIN_BYTES = 8 };

#define KIND(type)                                                                                 \
    { #type, sizeof(type) }
static const struct kind {
    const char *name;
    uint32_t size;
} kinds[] = {
    KIND(onrep_allocator),   KIND(onrep_schema_desc),    KIND(onrep_class_desc),
    KIND(onrep_struct_desc), KIND(onrep_field_desc),     KIND(onrep_rpc_desc),
    KIND(onrep_world_desc),  KIND(onrep_spawn_desc),     KIND(onrep_path),
    KIND(onrep_level_desc),  KIND(onrep_placement_desc), KIND(onrep_ticket_desc),
    KIND(onrep_faults),      KIND(onrep_simulator_desc), KIND(onrep_udp_desc),
};

/* How the game's headers differ from today's. */
typedef struct headers {
    const char *kind;
    uint32_t size;
    uint32_t known;    /* today's bytes past these are zero, or are not there */
    uint32_t set_byte; /* if not zero, this byte is set in the last element */
} headers;

typedef struct game {
    headers built_with;
    uint64_t copies[MAX_COPIES][ROOM / 8];
    uint32_t copy_count;
    onrep_schema *schema;
    onrep_world *server, *client;
    onrep_error error;
    char seen[512]; /* all that the descriptors did */
} game;

typedef struct crate {
    int32_t gold, locks;
} crate;

#define SEE(g, ...)                                                                                \
    snprintf((g)->seen + strlen((g)->seen), sizeof(g)->seen - strlen((g)->seen), __VA_ARGS__)

/* Lays an array out as the game's compiler would. What follows it is not zero, and not to be read.
 */
static const void *lay_out(game *g, const char *kind, size_t size, const void *array,
                           uint32_t count) {
    headers h = {.size = (uint32_t)size, .known = (uint32_t)size};
    if (strcmp(kind, g->built_with.kind) == 0) h = g->built_with;
    assert_true(g->copy_count < MAX_COPIES && count * h.size < ROOM);
    uint8_t *copy = memset(g->copies[g->copy_count++], 0xFF, ROOM);
    for (size_t i = 0; i < count; i++) {
        uint8_t *element = memset(copy + i * h.size, 0, h.size);
        memcpy(element, (const uint8_t *)array + i * size, h.known);
        memcpy(element, &h.size, sizeof h.size);
        if (h.set_byte && i == count - 1) element[h.set_byte] = 1;
    }
    return copy;
}

#define MANY(g, type, list) lay_out(g, #type, sizeof(type), list, ONREP_COUNT(list))
#define ONE(g, type, ...) lay_out(g, #type, sizeof(type), &(type){__VA_ARGS__}, 1)

/* These need no context, which a short allocator lacks. */
static int live_blocks;

static void *allocate(void *context, size_t bytes) {
    (void)context;
    live_blocks++;
    return must_exist(malloc(bytes));
}

static void release(void *context, void *memory, size_t bytes) {
    (void)context;
    (void)bytes;
    live_blocks--;
    free(memory);
}

static bool declare(game *g) {
    const onrep_field_desc fields[] = {
        ONREP_FIELD(crate, gold, ONREP_I32, .int_max = 1000),
        ONREP_FIELD(crate, locks, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY)};
    const onrep_struct_desc *state =
        ONE(g, onrep_struct_desc, .struct_size = sizeof(crate), .field_count = 2,
            .fields = MANY(g, onrep_field_desc, fields), .name = "crate");
    const onrep_rpc_desc rpcs[] = {ONREP_RPC("open", ONREP_RPC_SERVER, .max_per_second = 2),
                                   ONREP_RPC("creak", ONREP_RPC_CLIENT, .flags = ONREP_UNRELIABLE)};
    const onrep_class_desc classes[] = {ONREP_CLASS("crate", .state = state),
                                        ONREP_CLASS("chest", .state = state,
                                                    .rpcs = MANY(g, onrep_rpc_desc, rpcs),
                                                    .rpc_count = 2)};
    const onrep_allocator *allocator =
        ONE(g, onrep_allocator, .allocate = allocate, .release = release);
    g->schema = onrep_schema_create(ONE(g, onrep_schema_desc, .class_count = 2,
                                        .classes = MANY(g, onrep_class_desc, classes),
                                        .allocator = allocator),
                                    &g->error);
    if (!g->schema) return false;
    SEE(g, "schema %" PRIx64 ", own memory %d, ", onrep_schema_hash(g->schema), live_blocks > 0);
    return true;
}

static bool create_worlds(game *g) {
    g->server = onrep_world_create(ONE(g, onrep_world_desc, .mode = ONREP_MODE_DEDICATED,
                                       .schema = g->schema, .tick_rate = 50, .max_rewind = 0.125),
                                   &g->error);
    if (!g->server) return false;
    const onrep_world_desc *settings = onrep_world_settings(g->server);
    assert_int_equal(settings->size, sizeof *settings);
    SEE(g, "rate %u, rewind %g, ", settings->tick_rate, settings->max_rewind);
    g->client = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = g->schema), &g->error);
    return g->client != NULL;
}

static bool take_error(game *g) {
    g->error = *onrep_last_error(g->server);
    return false;
}

static bool load_level(game *g) {
    const onrep_placement_desc placements[] = {{.key = 5, .state = &(crate){.gold = 50}},
                                               {.key = 6, .state = &(crate){.gold = 60}}};
    const onrep_level_desc *level = ONE(g, onrep_level_desc, .name = "vault", .placement_count = 2,
                                        .placements = MANY(g, onrep_placement_desc, placements));
    if (onrep_load_level(g->server, level) != ONREP_OK) return take_error(g);
    const crate *last = onrep_read(g->server, onrep_find_placed(g->server, 6));
    /* A class that was cut short has no state to read. */
    const onrep_class_desc *type = must_exist((void *)onrep_schema_class(g->schema, 0, NULL));
    bool has_state = type->state && type->state->struct_size == sizeof(crate);
    SEE(g, "placed %d, ", last && has_state ? last->gold : -1);
    return true;
}

static bool spawn_and_read(game *g) {
    onrep_actor actor =
        onrep_spawn(g->server, 1, ONE(g, onrep_spawn_desc, .state = &(crate){7, 3}, .user = g));
    if (!actor) return take_error(g);
    const onrep_class_desc *chest = must_exist((void *)onrep_schema_class(g->schema, 1, NULL));
    const onrep_path *path =
        ONE(g, onrep_path, .depth = 1, .layout = chest->state, .steps = (uint32_t[]){1});
    int64_t locks = 0;
    if (onrep_get_int(onrep_read(g->server, actor), path, &locks, &g->error) != ONREP_OK) {
        return false;
    }
    SEE(g, "locks %d, user %d, ", (int)locks, onrep_user_of(g->server, actor) == g);
    return true;
}

static bool issue_ticket(game *g) {
    static const uint8_t issuer[ONREP_KEY_BYTES] = {1}, server[ONREP_KEY_BYTES] = {2};
    uint8_t ticket[ONREP_SIGNED_TICKET_BYTES];
    uint32_t size = 0;
    const onrep_ticket_desc *desc = ONE(g, onrep_ticket_desc, .player_id = 9, .expires_at = 2e9,
                                        .secret_key = issuer, .server_key = server);
    if (onrep_ticket_issue(desc, ticket, sizeof ticket, &size, &g->error) != ONREP_OK) return false;
    SEE(g, "ticket %d, ", size > 0);
    return true;
}

static bool join(game *g) {
    const onrep_faults *faults = ONE(g, onrep_faults, .delay = 0.1, .bytes_per_second = 1e6);
    onrep_simulator *net = onrep_simulator_create(
        ONE(g, onrep_simulator_desc, .seed = 1, .faults = faults), &g->error);
    if (!net) return false;
    assert_ok(onrep_simulator_add(net, g->server, NULL));
    assert_ok(onrep_simulator_add(net, g->client, NULL));
    while (onrep_world_status(g->client) == ONREP_STATUS_CONNECTING) {
        assert_ok(onrep_simulator_advance(net, 0.05, NULL));
        assert_ok(onrep_dispatch(g->server));
        assert_ok(onrep_dispatch(g->client));
    }
    SEE(g, "delayed %d, ", onrep_simulator_time(net) > 0.35);
    onrep_simulator_destroy(net);
    return true;
}

static bool open_socket(game *g) {
    onrep_world *open = must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = g->schema, .flags = ONREP_WORLD_NO_ENCRYPTION),
        NULL));
    onrep_udp *udp = onrep_udp_create(
        open, ONE(g, onrep_udp_desc, .address = "127.0.0.1", .flags = ONREP_UDP_ALLOW_UNENCRYPTED));
    bool is_open = udp != NULL;
    if (!is_open) g->error = *onrep_last_error(open);
    if (is_open) SEE(g, "port %d", onrep_udp_port(udp) > 0);
    onrep_udp_destroy(udp);
    onrep_world_destroy(open);
    return is_open;
}

/* Plays as far as it can. */
static void play(game *g, headers built_with) {
    *g = (game){.built_with = built_with};
    bool is_done = declare(g) && create_worlds(g) && load_level(g) && spawn_and_read(g) &&
                   issue_ticket(g) && join(g) && open_socket(g);
    assert_int_equal(is_done, g->error.code == ONREP_OK);
    onrep_world_destroy(g->client);
    onrep_world_destroy(g->server);
    onrep_schema_destroy(g->schema);
    assert_int_equal(live_blocks, 0);
}

static game actual, expected;

static void assert_same_outcome(void) {
    assert_string_equal(actual.error.message, expected.error.message);
    assert_string_equal(actual.seen, expected.seen);
}

static void a_longer_descriptor_works_while_its_tail_is_zero(void **state) {
    (void)state;
    play(&expected, (headers){.kind = "none"});
    assert_contains(expected.seen, "own memory 1, rate 50, rewind 0.125, placed 60, locks 3, "
                                   "user 1, ticket 1, delayed 1, port 1");
    for (const struct kind *k = kinds; k < kinds + ONREP_COUNT(kinds); k++) {
        play(&actual, (headers){k->name, k->size + EXTRA_BYTES, k->size, 0});
        assert_same_outcome();
    }
}

static void a_member_that_the_library_does_not_know_is_refused(void **state) {
    (void)state;
    for (const struct kind *k = kinds; k < kinds + ONREP_COUNT(kinds); k++) {
        const uint32_t ends[] = {k->size, k->size + EXTRA_BYTES - 1};
        for (uint32_t i = 0; i < ONREP_COUNT(ends); i++) {
            play(&actual, (headers){k->name, k->size + EXTRA_BYTES, k->size, ends[i]});
            assert_int_equal(actual.error.code, ONREP_ERROR_ARGUMENT);
            assert_contains(actual.error.message, k->name);
            assert_contains(actual.error.message, "this version of the library");
        }
    }
}

static void what_a_shorter_descriptor_lacks_counts_as_zero(void **state) {
    (void)state;
    for (const struct kind *k = kinds; k < kinds + ONREP_COUNT(kinds); k++) {
        for (uint32_t size = MIN_BYTES; size < k->size; size += sizeof(void *)) {
            play(&expected, (headers){k->name, k->size, size, 0});
            play(&actual, (headers){k->name, size, size, 0});
            assert_same_outcome();
        }
    }
}

static void a_size_that_no_version_had_is_refused(void **state) {
    (void)state;
    for (const struct kind *k = kinds; k < kinds + ONREP_COUNT(kinds); k++) {
        const uint32_t sizes[] = {4, k->size + 1};
        for (uint32_t i = 0; i < ONREP_COUNT(sizes); i++) {
            play(&actual, (headers){k->name, sizes[i], 4, 0});
            assert_int_equal(actual.error.code, ONREP_ERROR_ARGUMENT);
            assert_contains(actual.error.message, k->name);
        }
    }
}

static void the_library_has_the_version_of_its_headers(void **state) {
    (void)state;
    assert_int_equal(onrep_version() / 10000, ONREP_VERSION_MAJOR);
    assert_int_equal(onrep_version() / 100 % 100, ONREP_VERSION_MINOR);
    assert_int_equal(onrep_version() % 100, ONREP_VERSION_PATCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_longer_descriptor_works_while_its_tail_is_zero),
        cmocka_unit_test(a_member_that_the_library_does_not_know_is_refused),
        cmocka_unit_test(what_a_shorter_descriptor_lacks_counts_as_zero),
        cmocka_unit_test(a_size_that_no_version_had_is_refused),
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
