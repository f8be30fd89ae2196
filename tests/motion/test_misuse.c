/* Wrong declarations and calls get a clear error, and a step may do anything that a callback may.
 */
#include <math.h>

#include "motion/rig.h"

typedef struct odd {
    float real, many[ONREP_MAX_MOTION_NUMBERS + 1], more[ONREP_MAX_WRITTEN_NUMBERS + 1];
    int32_t whole;
    onrep_actor target;
    char name[8];
} odd;

static void assert_refused(onrep_class_desc type, const char *words) {
    onrep_error error;
    const onrep_class_desc classes[] = {type};
    assert_null(onrep_schema_create(ONREP_SCHEMA(classes), &error));
    assert_contains(error.message, "class \"odd\"");
    assert_contains(error.message, words);
}

static int32_t allow(onrep_world *world, const onrep_event *event) {
    return world && event;
}

static void wrong_declaration_names_its_cause(void **state) {
    static const onrep_field_desc plain[] = {ONREP_FIELD(odd, real, ONREP_F32)};
    static const struct {
        onrep_field_desc field[1];
        const char *words;
    } states[] =
        {
            {{ONREP_FIELD(odd, whole, ONREP_I32, .flags = ONREP_INTERPOLATE)}, "needs a real"},
            {{ONREP_FIELD(odd, name, ONREP_STRING, .flags = ONREP_OWNER_WRITTEN)}, "a fixed size"},
            {{ONREP_FIELD(odd, target, ONREP_ACTOR, .flags = ONREP_OWNER_WRITTEN)}, "no reference"},
            {{ONREP_FIELD(odd, real, ONREP_F32, .flags = ONREP_PREDICTED | ONREP_OWNER_WRITTEN)},
             "either"},
            {{ONREP_FIELD(odd, real, ONREP_F32, .flags = ONREP_PREDICTED,
                          .condition = ONREP_COND_SKIP_OWNER)},
             "includes the owner"},
            {{ONREP_ARRAY(odd, more, ONREP_F32, .flags = ONREP_OWNER_WRITTEN)}, "numbers"},
        },
      inputs[] = {
          {{ONREP_FIELD(odd, name, ONREP_STRING)}, "use an RPC"},
          {{ONREP_FIELD(odd, target, ONREP_ACTOR)}, "use an RPC"},
          {{ONREP_ARRAY(odd, many, ONREP_F32)}, "numbers"},
      };
    (void)state;
#define ODD(...) (onrep_class_desc) ONREP_CLASS("odd", __VA_ARGS__)
    for (size_t i = 0; i < ONREP_COUNT(states); i++)
        assert_refused(ODD(ONREP_STATE(odd, states[i].field), ONREP_INPUT(odd, plain)),
                       states[i].words);
    for (size_t i = 0; i < ONREP_COUNT(inputs); i++)
        assert_refused(ODD(ONREP_INPUT(odd, inputs[i].field)), inputs[i].words);
    assert_refused(ODD(.on_step = game_step), "on_step needs an input");
    assert_refused(ODD(.flags = ONREP_STEPPED), "ONREP_STEPPED needs an input");
    assert_refused(ODD(.validate_write = allow), "validate_write needs");
    const onrep_rpc_desc timed[] = {ONREP_RPC("tell", ONREP_RPC_CLIENT, .flags = ONREP_TIMED)};
    assert_refused(ODD(ONREP_RPCS(timed)), "ONREP_TIMED");
}

static uint64_t hash_of(uint32_t field_flags, int64_t most_input, uint32_t class_flags,
                        uint32_t rpc_flags) {
    const onrep_field_desc fields[] = {ONREP_FIELD(odd, real, ONREP_F32, .flags = field_flags)};
    const onrep_field_desc input[] = {ONREP_FIELD(odd, whole, ONREP_I32, .int_max = most_input)};
    const onrep_rpc_desc rpcs[] = {ONREP_RPC("ask", ONREP_RPC_SERVER, .flags = rpc_flags)};
    const onrep_class_desc classes[] = {ONREP_CLASS("odd", ONREP_STATE(odd, fields),
                                                    ONREP_INPUT(odd, input), ONREP_RPCS(rpcs),
                                                    .flags = class_flags)};
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    uint64_t hash = onrep_schema_hash(schema);
    onrep_schema_destroy(schema);
    return hash;
}

static void all_that_motion_declares_is_in_the_hash(void **state) {
    const uint64_t hashes[] = {hash_of(0, 1, 0, 0),
                               hash_of(ONREP_INTERPOLATE, 1, 0, 0),
                               hash_of(ONREP_PREDICTED, 1, 0, 0),
                               hash_of(ONREP_OWNER_WRITTEN, 1, 0, 0),
                               hash_of(0, 2, 0, 0),
                               hash_of(0, 1, ONREP_PREDICTED_SPAWN, 0),
                               hash_of(0, 1, 0, ONREP_TIMED)};
    (void)state;
    for (size_t i = 0; i < ONREP_COUNT(hashes); i++) {
        for (size_t k = 0; k < i; k++) assert_int_not_equal(hashes[i], hashes[k]);
    }
}

static void null_world_is_refused(void **state) {
    (void)state;
    assert_true(onrep_server_time(NULL) == 0 && onrep_view_time(NULL) == 0);
    assert_int_equal(onrep_server_tick(NULL), 0);
    assert_null(onrep_view(NULL, 1));
    assert_null(onrep_rewind(NULL, 1, 1));
    assert_null(onrep_next_step(NULL));
    assert_null(onrep_get_motion_stats(NULL));
    assert_int_equal(onrep_teleport(NULL, 1), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_give_input(NULL, 1, &(controls){0}), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_run_steps(NULL), ONREP_ERROR_ARGUMENT);
}

static void bad_input_is_refused_and_leaves_the_one_before(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_world *world = r->player->world;
    onrep_actor stone = rig_spawn(r, STONE, r->player);
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    r->player->is_idle = true;
    assert_ok(onrep_give_input(world, pawn, &(controls){.push = 1}));
    assert_fails(world, onrep_give_input(world, pawn, &(controls){.push = -2}), ONREP_ERROR_VALUE);
    assert_contains(onrep_last_error(world)->message, "input \"push\"");
    assert_fails(world, onrep_give_input(world, pawn, &(controls){.aim = NAN}), ONREP_ERROR_VALUE);
    assert_fails(world, onrep_give_input(world, pawn, NULL), ONREP_ERROR_ARGUMENT);
    assert_fails(world, onrep_give_input(world, stone, &(controls){0}), ONREP_ERROR_ARGUMENT);
    rig_run(r, 1);
    assert_near(x_of(r->server->world, pawn), SPEED / 30, 0.001);
}

static void copy_with_a_wrong_class_row_or_count_is_refused(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_world *world = r->player->world;
    rig_spawn(r, RUNNER, NULL);
    uint32_t count = 1, longest = sizeof(onrep_actor) + sizeof *view_of(world, 0);
    assert_int_equal(onrep_copy_actors(NULL, RUNNER, 1, 8, NULL, 0, &count), ONREP_ERROR_ARGUMENT);
    assert_int_equal(count, 0);
    assert_fails(world, onrep_copy_actors(world, 999, 1, 8, NULL, 0, &count), ONREP_ERROR_ARGUMENT);
    assert_fails(world, onrep_copy_actors(world, RUNNER, 1, 8, NULL, 0, NULL),
                 ONREP_ERROR_ARGUMENT);
    const uint32_t sizes[] = {0, 7, longest + 1};
    for (size_t i = 0; i < ONREP_COUNT(sizes); i++) {
        assert_fails(world, onrep_copy_actors(world, RUNNER, 1, sizes[i], NULL, 0, &count),
                     ONREP_ERROR_ARGUMENT);
        assert_contains(onrep_last_error(world)->message, "must be from 8 to");
    }
}

static void call_in_the_wrong_role_or_place_is_refused(void **state) {
    rig *r = rig_start(state, (rig_desc){.has_other = true});
    onrep_world *server = r->server->world;
    onrep_world *owner = r->player->world;
    onrep_world *other = r->other->world;
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    assert_fails(server, onrep_give_input(server, pawn, &(controls){0}), ONREP_ERROR_ROLE);
    assert_fails(other, onrep_give_input(other, pawn, &(controls){0}), ONREP_ERROR_ROLE);
    assert_fails(owner, onrep_teleport(owner, pawn), ONREP_ERROR_ROLE);
    assert_fails(server, onrep_move_owner(server, pawn), ONREP_ERROR_ARGUMENT);
    onrep_actor prop = rig_spawn(r, PROP, r->player);
    assert_fails(owner, onrep_move_owner(owner, prop), ONREP_ERROR_ROLE);
    assert_fails(other, onrep_teleport(other, prop), ONREP_ERROR_ROLE);
    assert_fails(owner, onrep_run_steps(owner), ONREP_ERROR_STATE);
    assert_null(onrep_next_step(server));
    assert_last_error(server, ONREP_ERROR_STATE);
    assert_null(onrep_rewind(owner, pawn, r->player->peer));
    assert_last_error(owner, ONREP_ERROR_ROLE);
    assert_null(onrep_rewind(server, pawn, r->other->peer));
    assert_contains(onrep_last_error(server)->message, "has given no input");
    assert_null(onrep_rewind(server, pawn, 0));

    assert_ok(onrep_destroy(server, pawn));
    assert_null(onrep_view(server, pawn));
    assert_null(onrep_rewind(server, pawn, r->player->peer));
    assert_fails(server, onrep_teleport(server, pawn), ONREP_ERROR_STALE);
    assert_fails(server, onrep_give_input(server, pawn, &(controls){0}), ONREP_ERROR_STALE);
}

static void step_again(onrep_world *world, const onrep_event *event) {
    (void)event;
    assert_fails(world, onrep_run_steps(world), ONREP_ERROR_STATE);
    assert_null(onrep_next_step(world));
}

static void run_steps_early(onrep_world *world) {
    uint64_t before = seat_of(world)->steps;
    assert_ok(onrep_run_steps(world));
    assert_ok(onrep_run_steps(world));
    assert_int_equal(seat_of(world)->steps, before + 1);
}

static void steps_run_once_a_tick_wherever_the_game_asks(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    rig_spawn(r, PAWN, r->player);
    r->player->on_tick = run_steps_early;
    r->player->on_step = step_again;
    uint64_t steps = r->player->steps;
    uint64_t tick = onrep_current_tick(r->player->world);
    rig_run(r, 1);
    assert_int_equal(r->player->steps - steps, onrep_current_tick(r->player->world) - tick);
}

static onrep_actor pawns[6];

static void wreak_havoc(onrep_world *world, const onrep_event *event) {
    if (event->actor == pawns[0]) {
        assert_ok(onrep_destroy(world, pawns[0]));
        assert_ok(onrep_destroy(world, pawns[1]));
    } else if (event->actor == pawns[2]) {
        assert_ok(onrep_set_owner(world, pawns[2], 0));
    } else if (event->actor == pawns[3]) {
        assert_ok(onrep_tear_off(world, pawns[3]));
    } else if (event->actor == pawns[4]) {
        assert_ok(onrep_destroy(world, pawns[4]));
        /* Only a game that polls its steps can poll between them. */
        while (onrep_poll(world)) continue;
    }
}

static void step_may_destroy_tear_off_and_give_away(void **state) {
    rig *r = rig_start(state, (rig_desc){.line = &steady_line});
    r->player->input.push = 1;
    for (size_t i = 0; i < ONREP_COUNT(pawns); i++) pawns[i] = rig_spawn(r, PAWN, r->player);
    uint64_t steps = r->server->steps;
    r->server->on_step = wreak_havoc;
    rig_tick(r, r->server);
    r->server->on_step = NULL;
    assert_int_equal(r->server->steps - steps, ONREP_COUNT(pawns) - 1);

    r->player->input.push = 0;
    rig_run(r, 2);
    assert_int_equal(count_actors(r->player->world, PAWN), 3);
    assert_near(drawn_x(r->player->world, pawns[5]), x_of(r->server->world, pawns[5]), 0.005);
}

static void kick_the_peer(onrep_world *world, const onrep_event *event) {
    onrep_kick(world, event->peer, NULL);
}

static void leave_in_a_replay(onrep_world *world, const onrep_event *event) {
    if (event->flags & ONREP_EVENT_IS_REPLAY) onrep_close(world, NULL);
}

static void step_may_end_the_connection(void **state) {
    for (int is_kicked = 0; is_kicked < 2; is_kicked++) {
        rig *r = rig_start(state, (rig_desc){.line = &steady_line});
        onrep_actor pawn = rig_spawn(r, PAWN, r->player);
        edit(r->server->world, pawn)->position[0] = 1;
        if (is_kicked) r->server->on_step = kick_the_peer;
        if (!is_kicked) r->player->on_step = leave_in_a_replay;
        rig_run(r, 2);
        assert_int_equal(onrep_world_status(r->player->world), ONREP_STATUS_CLOSED);
        assert_false(onrep_exists(r->server->world, pawn));
    }
}

static void destroy_the_actor(onrep_world *world, const onrep_event *event) {
    assert_ok(onrep_destroy(world, event->actor));
}

static void write_event_may_destroy_its_actor(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_actor prop = rig_spawn(r, PROP, r->player);
    r->server->on_step = destroy_the_actor;
    edit(r->player->world, prop)->glide = 1;
    rig_run(r, 1);
    assert_false(onrep_exists(r->player->world, prop));
}

/* The teardown finds any leak. */
static void world_can_be_destroyed_in_the_middle_of_its_steps(void **state) {
    rig *r = rig_start(state, (rig_desc){0});
    onrep_world *world = r->server->world;
    onrep_actor pawn = rig_spawn(r, PAWN, r->player);
    assert_ok(onrep_set_time(world, onrep_next_tick_time(world)));
    assert_true(onrep_next_tick(world));
    assert_non_null(onrep_next_step(world));
    assert_ok(onrep_destroy(world, pawn));
    while (onrep_poll(world)) continue;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_declaration_names_its_cause),
        cmocka_unit_test(all_that_motion_declares_is_in_the_hash),
        cmocka_unit_test(null_world_is_refused),
        AS_EVERYONE(bad_input_is_refused_and_leaves_the_one_before),
        AS_CLIENT(copy_with_a_wrong_class_row_or_count_is_refused),
        AS_CLIENT(call_in_the_wrong_role_or_place_is_refused),
        AS_EVERYONE(steps_run_once_a_tick_wherever_the_game_asks),
        AS_EVERYONE(step_may_destroy_tear_off_and_give_away),
        AS_EACH_CLIENT(step_may_end_the_connection),
        AS_POLLING_CLIENT(write_event_may_destroy_its_actor),
        AS_EVERYONE(world_can_be_destroyed_in_the_middle_of_its_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
