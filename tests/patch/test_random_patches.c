/* Three versions of a random schema play together on a server of each, under loss, against the
 * model. ONREP_SEEDS says how many schemas, and ONREP_FIRST_SEED which is the first. */
#include <stdio.h>

#include "expect.h"
#include "schema/lanes.h"
#include "support/match.h"

enum { VERSIONS = 3, PLACED = 4, MOST_ACTORS = 24, TICKS = 90, MOST_STAMPS = 1024 };

typedef struct model_actor {
    onrep_actor handle;
    const onrep_class_desc *type; /* the server's */
    uint32_t first_stamp, last_stamp;
    bool is_alive, is_off; /* `is_off`: its custom fields */
    onrep_peer owner;
    /* By client. */
    bool has_been_owner[VERSIONS], has_been_in_group[VERSIONS];
    uint64_t group;
} model_actor;

typedef struct model_call {
    const onrep_struct_desc *layout; /* the caller's */
    uint32_t id;
    uint32_t allowed, owed; /* a bit for each world where it may run, and where it must */
} model_call;

typedef struct model {
    dice dice;
    uint64_t seed;
    match *match;
    version *versions[VERSIONS];
    const version *server;
    model_actor actors[MOST_ACTORS];
    uint32_t actor_count;
    /* Each write and each call takes the next stamp, and leaves a copy of its struct under it. */
    uint8_t *copies[MOST_STAMPS];
    model_call calls[MOST_STAMPS];
    uint32_t stamp_count;
} model;

/* Those that have run on a client and on a server, and came from another version. */
static uint32_t translated_calls[2];

#define CHECK(game, condition, what) ((condition) ? (void)0 : fail_check(game, what, __LINE__))

static void fail_check(const model *game, const char *what, int line) {
    fail_msg("seed %llu, line %d: %s", (unsigned long long)game->seed, line, what);
}

static const onrep_class_desc *class_in(const version *v, uint32_t id) {
    return onrep_schema_class(v->schema, class_with_id(v, id), NULL);
}

static uint32_t stamp_in(const onrep_struct_desc *layout, const uint8_t *data) {
    uint32_t stamp;
    memcpy(&stamp, data + field_with_id(layout, STAMP_ID)->offset, sizeof stamp);
    return stamp;
}

static uint32_t take_stamp(model *game, const onrep_struct_desc *layout, uint8_t *data) {
    uint32_t stamp = ++game->stamp_count;
    assert_true(stamp < MOST_STAMPS);
    memcpy(data + field_with_id(layout, STAMP_ID)->offset, &stamp, sizeof stamp);
    game->copies[stamp] = must_exist(malloc(layout->struct_size));
    memcpy(game->copies[stamp], data, layout->struct_size);
    return stamp;
}

/* Only a placed actor is never destroyed, so no reference to one is nulled behind the model. */
static onrep_actor lasting_actor(model *game) {
    return roll(&game->dice, 2) ? game->actors[roll(&game->dice, PLACED)].handle : 0;
}

static void write_actor(model *game, model_actor *actor) {
    const onrep_struct_desc *layout = actor->type->state;
    uint8_t *state = must_exist(onrep_write(game->match->server, actor->handle));
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onrep_field_desc *field = &layout->fields[i];
        bool is_set_once = field->condition == ONREP_COND_INITIAL_ONLY ||
                           field->condition == ONREP_COND_INITIAL_OR_OWNER;
        if ((!is_set_once || !actor->first_stamp) && roll(&game->dice, 2))
            fill_field(&game->dice, field, state, lasting_actor(game));
    }
    assert_ok(onrep_round(game->match->server, actor->handle));
    actor->last_stamp = take_stamp(game, layout, state);
    if (!actor->first_stamp) actor->first_stamp = actor->last_stamp;
}

static void change_who_sees(model *game, model_actor *actor) {
    match *m = game->match;
    uint32_t client = roll(&game->dice, VERSIONS);
    switch (roll(&game->dice, 3)) {
    case 0:
        actor->owner = m->peers[client];
        actor->has_been_owner[client] = true;
        assert_ok(onrep_set_owner(m->server, actor->handle, actor->owner));
        break;
    case 1:
        actor->group = client + 1;
        actor->has_been_in_group[client] = true;
        assert_ok(onrep_set_group(m->server, actor->handle, actor->group));
        break;
    default:
        actor->is_off = !actor->is_off;
        for (uint32_t i = 0; i < actor->type->state->field_count; i++) {
            if (actor->type->state->fields[i].condition == ONREP_COND_CUSTOM)
                assert_ok(onrep_set_field_active(m->server, actor->handle, i, !actor->is_off));
        }
    }
}

static void spawn_actor(model *game) {
    if (game->actor_count == MOST_ACTORS) return;
    uint32_t class_id = roll(&game->dice, game->server->desc.class_count);
    model_actor *actor = &game->actors[game->actor_count++];
    *actor = (model_actor){.handle = onrep_spawn(game->match->server, class_id, NULL),
                           .type = onrep_schema_class(game->server->schema, class_id, NULL),
                           .is_alive = true};
    write_actor(game, actor);
    change_who_sees(game, actor);
}

/* ---- Calls. World number VERSIONS is the server. ---- */

static bool has_rpc(const version *v, const model_actor *actor, uint32_t id) {
    const onrep_class_desc *type = class_in(v, id_of(actor->type->name));
    return type && rpc_with_id(type, id) != ONREP_NO_INDEX;
}

static expectation expect_args(onrep_world *world, const onrep_struct_desc *sent_layout,
                               const uint8_t *sent, const onrep_struct_desc *layout,
                               const uint8_t *got) {
    expectation e = {.world = world};
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onrep_field_desc *field = &layout->fields[i];
        expect_field(&e, (field_view){field_with_id(sent_layout, id_of(field->name)), sent},
                     (field_view){field, got}, NULL);
    }
    return e;
}

/* Its arguments are rounded, so that they are just what the caller's own schema would send. */
static model_call *make_call(model *game, const version *caller, const model_actor *actor,
                             uint32_t index, const uint8_t **args) {
    const onr_class *type =
        &caller->schema->classes[class_with_id(caller, id_of(actor->type->name))];
    const onrep_rpc_desc *rpc = type->rpcs[index].desc;
    uint8_t *data = must_exist(calloc(1, rpc->args->struct_size));
    for (uint32_t i = 0; i < rpc->args->field_count; i++) {
        fill_field(&game->dice, &rpc->args->fields[i], data, 0);
        onr_round(&type->rpcs[index].args.fields[i], data);
    }
    uint32_t stamp = take_stamp(game, rpc->args, data);
    free(data);
    *args = game->copies[stamp];
    game->calls[stamp] = (model_call){.layout = rpc->args, .id = id_of(rpc->name)};
    return &game->calls[stamp];
}

static void call_from_server(model *game, const model_actor *actor) {
    match *m = game->match;
    if (actor->type->rpc_count == 0) return;
    uint32_t index = roll(&game->dice, actor->type->rpc_count);
    const onrep_rpc_desc *rpc = &actor->type->rpcs[index];
    if (rpc->kind == ONREP_RPC_SERVER || (rpc->kind == ONREP_RPC_CLIENT && !actor->owner)) return;
    const uint8_t *args;
    model_call *call = make_call(game, game->server, actor, index, &args);
    for (uint32_t i = 0; i < VERSIONS; i++) {
        bool is_addressed = rpc->kind == ONREP_RPC_MULTICAST || actor->owner == m->peers[i];
        if (is_addressed && has_rpc(game->versions[i], actor, call->id)) call->allowed |= 1U << i;
    }
    if (rpc->kind == ONREP_RPC_MULTICAST) call->allowed |= 1U << VERSIONS;
    call->owed = rpc->flags & ONREP_UNRELIABLE ? 0 : call->allowed;
    onrep_result result = onrep_call(m->server, actor->handle, index, args);
    CHECK(game, result == (call->allowed ? ONREP_OK : ONREP_ERROR_SCHEMA), "the server's call");
}

static void call_from_client(model *game, const model_actor *actor, uint32_t client) {
    onrep_world *world = game->match->clients[client];
    const onrep_class_desc *type = class_in(game->versions[client], id_of(actor->type->name));
    if (!onrep_is_mine(world, actor->handle) || type->rpc_count == 0) return;
    uint32_t index = roll(&game->dice, type->rpc_count);
    if (type->rpcs[index].kind != ONREP_RPC_SERVER) return;
    const uint8_t *args;
    model_call *call = make_call(game, game->versions[client], actor, index, &args);
    onrep_result result = onrep_call(world, actor->handle, index, args);
    if (!has_rpc(game->server, actor, call->id)) {
        CHECK(game, result == ONREP_ERROR_SCHEMA, "a call that the server lacks");
        return;
    }
    CHECK(game, result == ONREP_OK || result == ONREP_ERROR_VALUE, "the client's call");
    /* The actor may change hands on the way, so it is not owed. */
    call->allowed = result == ONREP_OK ? 1U << VERSIONS : 0;
}

static void check_call(onrep_world *world, const onrep_event *event) {
    match *m = match_of(world);
    model *game = m->user;
    if (event->type != ONREP_EVENT_RPC) return;
    uint32_t here = 0;
    while (here < VERSIONS && m->clients[here] != world) here++;
    const version *own = here < VERSIONS ? game->versions[here] : game->server;
    const onrep_rpc_desc *rpc =
        &onrep_schema_class(own->schema, event->class_id, NULL)->rpcs[event->index];
    uint32_t stamp = stamp_in(rpc->args, event->data);
    model_call *call = &game->calls[stamp];
    CHECK(game, call->id == id_of(rpc->name) && call->allowed >> here & 1, "a call ran wrongly");
    call->allowed &= ~(1U << here);
    call->owed &= ~(1U << here);
    expectation e = expect_args(world, call->layout, game->copies[stamp], rpc->args, event->data);
    CHECK(game, !e.fault, e.fault);
    CHECK(game, here < VERSIONS || !e.has_misfit, "the server got an argument that was clamped");
    translated_calls[here == VERSIONS] += call->layout != rpc->args;
}

/* ---- State ---- */

/* The server's struct that the client's field must show now, or NULL if several are right. */
static const uint8_t *shown_state(const model *game, const model_actor *actor, uint32_t client,
                                  const onrep_field_desc *source, uint32_t stamp, bool is_settled) {
    bool is_owner = actor->owner == game->match->peers[client];
    bool is_sent = true;
    switch (source->condition) {
    case ONREP_COND_OWNER_ONLY:
        if (!actor->has_been_owner[client]) return actor->type->defaults;
        is_sent = is_settled && is_owner;
        break;
    case ONREP_COND_GROUP:
        if (!actor->has_been_in_group[client]) return actor->type->defaults;
        is_sent = is_settled && actor->group == client + 1;
        break;
    case ONREP_COND_SKIP_OWNER:
        is_sent = !actor->has_been_owner[client] || (is_settled && !is_owner);
        break;
    case ONREP_COND_CUSTOM:
        is_sent = is_settled && !actor->is_off;
        break;
    default:
        break;
    }
    if (!is_sent || (source->flags & ONREP_STREAMED && !is_settled)) return NULL;
    return stamp ? game->copies[stamp] : actor->type->defaults;
}

static void check_actor(const model *game, const model_actor *actor, uint32_t client,
                        bool is_settled) {
    onrep_world *world = game->match->clients[client];
    const onrep_class_desc *type = class_in(game->versions[client], id_of(actor->type->name));
    bool is_here = onrep_exists(world, actor->handle);
    CHECK(game, is_settled ? is_here == (type && actor->is_alive) : type || !is_here, "existence");
    if (!is_here) return;
    const uint8_t *state = onrep_read(world, actor->handle);
    uint32_t stamp = stamp_in(type->state, state);
    CHECK(game, !is_settled || stamp == actor->last_stamp, "an old state");
    expectation e = {.world = world};
    for (uint32_t i = 0; i < type->state->field_count; i++) {
        const onrep_field_desc *field = &type->state->fields[i];
        field_view sent = {field_with_id(actor->type->state, id_of(field->name)), NULL};
        if (sent.field) sent.data = shown_state(game, actor, client, sent.field, stamp, is_settled);
        if (sent.field && !sent.data) continue;
        expect_field(&e, sent, (field_view){field, state}, type->defaults);
        if (is_settled && field->flags & ONREP_INTERPOLATE)
            expect_field(&e, sent, (field_view){field, onrep_view(world, actor->handle)},
                         type->defaults);
    }
    CHECK(game, !e.fault, e.fault);
}

static void check_clients(const model *game, bool is_settled) {
    for (uint32_t client = 0; client < VERSIONS; client++) {
        for (uint32_t i = 0; i < game->actor_count; i++)
            check_actor(game, &game->actors[i], client, is_settled);
    }
}

/* ---- The match ---- */

/* Placement i has stamp i, and otherwise its own version's defaults. */
static void load_level(model *game, onrep_world *world, const version *v) {
    const onrep_class_desc *type = class_in(v, 0);
    size_t size = type->state->struct_size;
    uint8_t *states = must_exist(malloc(PLACED * size));
    onrep_placement_desc placements[PLACED];
    for (uint32_t i = 0; i < PLACED; i++) {
        uint8_t *state = memcpy(states + i * size, type->defaults, size);
        memcpy(state + field_with_id(type->state, STAMP_ID)->offset, &i, sizeof i);
        if (world == game->match->server && i > 0) take_stamp(game, type->state, state);
        placements[i] = *ONREP_DESC(onrep_placement_desc, .class_id = class_with_id(v, 0), .key = i,
                                    .state = i > 0 ? state : NULL);
    }
    assert_ok(
        onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = "arena",
                                           .placements = placements, .placement_count = PLACED)));
    free(states);
}

static void start_match(void **state, model *game) {
    match *m = game->match =
        match_start(state, &(match_desc){.schema = &game->server->desc,
                                         .seed = game->seed,
                                         .server.send_bytes_per_second = game->seed % 2 ? 4000 : 0,
                                         .server.flags = ONREP_WORLD_ALLOW_PATCHES});
    m->is_unlogged = true;
    m->user = game;
    m->on_event = check_call;
    load_level(game, m->server, game->server);
    for (uint32_t i = 0; i < PLACED; i++) {
        game->actors[game->actor_count++] = (model_actor){.handle = onrep_find_placed(m->server, i),
                                                          .type = class_in(game->server, 0),
                                                          .first_stamp = 1,
                                                          .last_stamp = i,
                                                          .is_alive = true};
    }
    for (uint32_t i = 0; i < VERSIONS; i++) {
        const version *v = game->versions[i];
        load_level(game, match_add_client(m, &(onrep_world_desc){.schema = v->schema}), v);
    }
    settle(m);
    for (uint32_t i = 0; i < VERSIONS; i++) {
        CHECK(game, m->peers[i], "a client did not join");
        assert_ok(onrep_join_group(m->server, m->peers[i], i + 1));
    }
    check_clients(game, true);
}

static void act(model *game) {
    uint32_t index = roll(&game->dice, game->actor_count);
    model_actor *actor = &game->actors[index];
    uint32_t move = roll(&game->dice, 30);
    if (move == 0 || !actor->is_alive) {
        spawn_actor(game);
    } else if (move == 1 && index >= PLACED) {
        assert_ok(onrep_destroy(game->match->server, actor->handle));
        actor->is_alive = false;
    } else if (move < 5) {
        change_who_sees(game, actor);
    } else if (move < 10) {
        call_from_server(game, actor);
    } else if (move < 18) {
        call_from_client(game, actor, roll(&game->dice, VERSIONS));
    } else {
        write_actor(game, actor);
    }
}

static void play(void **state, model *game) {
    start_match(state, game);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t moves = roll(&game->dice, 8); moves > 0; moves--) act(game);
        match_step(game->match);
        check_clients(game, false);
    }
    settle(game->match);
    match_run(game->match, 2);
    check_clients(game, true);
    for (uint32_t stamp = 1; stamp <= game->stamp_count; stamp++) {
        CHECK(game, !game->calls[stamp].owed, "a reliable call was lost");
        free(game->copies[stamp]);
    }
    game->match->on_event = NULL;
}

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void old_and_new_clients_play_together_on_each_server(void **state) {
    (void)state;
    uint64_t first = setting("ONREP_FIRST_SEED", 1);
    for (uint64_t seed = first; seed < first + setting("ONREP_SEEDS", 30); seed++) {
        dice d = {.state = seed};
        version *versions[VERSIONS] = {random_version(&d)};
        for (uint32_t i = 1; i < VERSIONS; i++) versions[i] = patched_version(&d, versions[i - 1]);
        for (uint32_t i = 0; i < VERSIONS; i++) {
            model *game = must_exist(calloc(1, sizeof *game));
            *game = (model){
                .dice = {.state = seed * VERSIONS + i}, .seed = seed, .server = versions[i]};
            memcpy((void *)game->versions, (void *)versions, sizeof versions);
            void *matches = NULL;
            assert_int_equal(match_on_bad_network(&matches), 0);
            play(&matches, game);
            assert_int_equal(match_teardown(&matches), 0);
            free(game);
        }
        for (uint32_t i = VERSIONS; i-- > 0;) free_version(versions[i]);
    }
    assert_true(translated_calls[0] > 0 && translated_calls[1] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_and_new_clients_play_together_on_each_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
