/* With ONREP_WORLD_TIMELINE a client gets each change as its views reach it. */
#include <math.h>

#include "motion/rig.h"

#define ROCKET_SPEED 30.0F
#define WALL 30.0F
#define FRAME (1.0 / 60)

typedef struct body {
    float x; /* from its holder's, while it has one */
    onrep_actor holder;
    int32_t life;
    float speed; /* not declared */
} body;

typedef struct aim {
    onrep_actor target;
} aim;

typedef struct mark {
    int32_t key;
} mark;

enum { BODY, SLOW_BODY, STIFF_BODY, STATUE, TRACKED_BODY };
enum { FIELD_MARKS = 1 }; /* a statue's */
enum { SHOOT, HIT, FLASH };

static const onrep_field_desc body_fields[] = {
    ONREP_FIELD(body, x, ONREP_F32, .min = -5000, .max = 5000, .step = 0.001,
                .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(body, holder, ONREP_ACTOR, .flags = ONREP_NOTIFY),
    ONREP_FIELD(body, life, ONREP_I32, .flags = ONREP_NOTIFY),
};
static const onrep_field_desc tracked_fields[] = {
    ONREP_FIELD(body, x, ONREP_F32, .flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN),
    ONREP_FIELD(body, holder, ONREP_ACTOR),
};
static const onrep_field_desc mark_fields[] = {ONREP_FIELD(mark, key, ONREP_I32)};
static const onrep_field_desc statue_fields[] = {
    ONREP_FIELD(body, life, ONREP_I32, .flags = ONREP_NOTIFY),
    ONREP_COLLECTION_OF("marks", mark, mark_fields, .key = "key", .flags = ONREP_NOTIFY),
};
static const onrep_field_desc aim_fields[] = {ONREP_FIELD(aim, target, ONREP_ACTOR)};
static const onrep_rpc_desc rpcs[] = {
    ONREP_RPC("shoot", ONREP_RPC_SERVER),
    ONREP_RPC("hit", ONREP_RPC_MULTICAST, ONREP_ARGS(aim, aim_fields)),
    ONREP_RPC("flash", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE),
};
#define GLIDING ONREP_STATE(body, body_fields), ONREP_RPCS(rpcs), .flags = ONREP_PREDICTED_SPAWN
static const onrep_class_desc classes[] = {
    ONREP_CLASS("body", GLIDING),
    ONREP_CLASS("slow body", GLIDING, .update_rate = 10),
    ONREP_CLASS("stiff body", GLIDING | ONREP_NO_EXTRAPOLATION),
    ONREP_CLASS("statue", ONREP_STATE(body, statue_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("tracked body", ONREP_STATE(body, tracked_fields)),
};

static const uint32_t tick_rates[] = {30, 60, 128};

static struct {
    rig *rig;
    onrep_world *server, *client;
    onrep_actor actor, other;
    uint32_t class_id;
    bool is_owned;
    bool lands; /* a stand-in stays at the wall */
    float muzzle, leeway;
    double x, least_step, most_step;
    uint32_t frames, still_frames;
    double heard_at[ONREP_EVENT_ELEMENT_REMOVED + 1]; /* by type: the view's time, in ticks */
} the;

static const body *read_body(onrep_world *world, onrep_actor actor) {
    const body *state = onrep_read(world, actor);
    assert_non_null(state);
    return state;
}

static body *write_body(onrep_actor actor) {
    return must_exist(onrep_write(the.server, actor));
}

static onrep_actor spawn_body(uint32_t class_id, body state, onrep_peer owner) {
    onrep_actor actor = onrep_spawn(the.server, class_id,
                                    ONREP_DESC(onrep_spawn_desc, .state = &state, .owner = owner));
    assert_int_not_equal(actor, 0);
    return actor;
}

/* What has a speed flies, and ends at the wall if it is a rocket. */
static void fly(onrep_world *world) {
    for (uint32_t id = BODY; id <= STIFF_BODY; id++) {
        for (onrep_actor a = onrep_next_actor(world, id, 0), next; a; a = next) {
            next = onrep_next_actor(world, id, a);
            if (read_body(world, a)->speed == 0) continue;
            body *flier = onrep_write(world, a);
            flier->x += flier->speed * (float)onrep_tick_seconds(world);
            if (flier->speed != ROCKET_SPEED || flier->x < WALL) continue;
            flier->x = WALL;
            if (world == the.server || !the.lands) assert_ok(onrep_destroy(world, a));
        }
    }
}

static double view_ticks(onrep_world *world) {
    return onrep_view_time(world) / onrep_tick_seconds(world);
}

static void hear(onrep_world *world, const onrep_event *event) {
    if (world == the.server && event->type == ONREP_EVENT_RPC && event->index == SHOOT)
        spawn_body(the.class_id, (body){.x = the.muzzle, .speed = ROCKET_SPEED},
                   the.is_owned ? event->peer : 0);
    if (world != the.client) return;
    if (event->type < ONREP_COUNT(the.heard_at)) the.heard_at[event->type] = view_ticks(world);
    if (event->replaced) the.actor = event->actor;
    if (seat_of(world)->on_event) seat_of(world)->on_event(world, event);
}

static rig *start_with(void **state, const onrep_faults *line, uint32_t tick_rate,
                       const onrep_schema *clients_schema) {
    rig *r = rig_start(
        state, (rig_desc){.line = line,
                          .seed = tick_rate,
                          .schema = ONREP_SCHEMA(classes),
                          .server = {.tick_rate = tick_rate,
                                     .flags = ONREP_WORLD_TIMELINE | ONREP_WORLD_ALLOW_PATCHES},
                          .client = {.schema = clients_schema, .flags = ONREP_WORLD_TIMELINE}});
    memset(&the, 0, sizeof the);
    the.rig = r;
    the.server = r->server->world;
    the.client = r->player->world;
    r->match->on_tick = fly;
    r->match->on_event = hear;
    rig_run(r, 3);
    forget_events(r->match);
    return r;
}

static rig *start(void **state, const onrep_faults *line, uint32_t tick_rate) {
    return start_with(state, line, tick_rate, NULL);
}

static void see_at(double x) {
    if (the.frames++ > 0) {
        the.least_step = fmin(the.least_step, x - the.x);
        the.most_step = fmax(the.most_step, x - the.x);
        the.still_frames += x == the.x;
    }
    the.x = x;
}

static double place_drawn(onrep_world *world, onrep_actor actor) {
    body drawn = *(const body *)onrep_view(world, actor);
    return drawn.x + (drawn.holder ? place_drawn(world, drawn.holder) : 0);
}

static void draw(onrep_world *world) {
    if (onrep_exists(world, the.actor)) see_at(place_drawn(world, the.actor));
}

static void follow(onrep_actor actor) {
    the.actor = actor;
    the.frames = the.still_frames = 0;
    the.least_step = INFINITY;
    the.most_step = -INFINITY;
    the.rig->player->on_frame = draw;
}

/* What the server does next belongs to this tick. */
static double coming_tick(void) {
    return (double)onrep_current_tick(the.server) + 1;
}

static void assert_heard_as_view_reaches(uint32_t type, double tick) {
    assert_near(the.heard_at[type], tick + 0.55 * FRAME / onrep_tick_seconds(the.client),
                0.55 * FRAME / onrep_tick_seconds(the.client) + 1e-6);
}

static void projectile_moves_from_its_first_frame_to_the_wall(void **state) {
    for (uint32_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, &jittery_line, tick_rates[i]);
        for (uint32_t shot_number = 0; shot_number < 8; shot_number++) {
            follow(spawn_body(shot_number % 2, (body){.speed = ROCKET_SPEED}, 0));
            rig_run(r, 1.51);
            assert_false(onrep_exists(the.client, the.actor));
            assert_near(the.x, WALL, 0.001);
            assert_between(the.frames, 57, 64);
            assert_between(the.still_frames, 0, 1);
        }
    }
}

static void projectile_whose_flight_was_lost_is_still_drawn_at_the_wall(void **state) {
    rig *r = start(state, &steady_line, 30);
    follow(spawn_body(BODY, (body){.x = WALL - 3, .speed = ROCKET_SPEED}, 0));
    rig_tick(r, r->server);
    rig_set_line(r, &dead_line, &steady_line);
    rig_run(r, 0.2);
    assert_near(the.x, WALL - 2, 0.001);
    rig_set_line(r, &steady_line, &steady_line);
    rig_run(r, 2);
    assert_false(onrep_exists(the.client, the.actor));
    assert_near(the.x, WALL, 0.001);
}

static void predicted_projectile_hands_over_without_going_backwards(void **state) {
    static const onrep_faults long_line = {.size = sizeof long_line, .delay = 0.25};
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, i % 2 ? &long_line : &jittery_line, tick_rates[i / 2]);
        onrep_actor gun = spawn_body(STATUE, (body){0}, r->player->peer);
        rig_run(r, 1);
        for (uint32_t shot_number = 0; shot_number < 8; shot_number++) {
            the.class_id = shot_number % 2;
            the.is_owned = shot_number / 2 % 2;
            assert_ok(onrep_call(the.client, gun, SHOOT, NULL));
            onrep_actor stand_in = onrep_predict_spawn(
                the.client, the.class_id,
                ONREP_DESC(onrep_spawn_desc, .state = &(body){.speed = ROCKET_SPEED}));
            follow(stand_in);
            rig_run(r, 2.01);
            assert_int_equal(only_event(the.client, ONREP_EVENT_DESPAWN, stand_in)->event.reason,
                             ONREP_REASON_REPLACED);
            assert_true(the.least_step >= 0);
            assert_true(the.x >= WALL - 0.001);
        }
    }
}

static void draw_before_the_wall(onrep_world *world) {
    draw(world);
    assert_between(the.x, 0, WALL + the.leeway + 0.001);
}

static void shoot_from(rig *r, onrep_actor gun, float muzzle) {
    body first = {.x = the.muzzle = muzzle, .speed = ROCKET_SPEED};
    assert_ok(onrep_call(the.client, gun, SHOOT, NULL));
    follow(onrep_predict_spawn(the.client, the.class_id,
                               ONREP_DESC(onrep_spawn_desc, .state = &first)));
    r->player->on_frame = draw_before_the_wall;
    rig_run(r, 2.01);
    assert_false(onrep_exists(the.client, the.actor));
    assert_true(the.least_step >= -0.001);
    assert_true(the.x >= WALL - 0.001);
}

static void predicted_projectile_stops_at_the_wall(void **state) {
    for (uint32_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, &steady_line, tick_rates[i]);
        onrep_actor gun = spawn_body(STATUE, (body){0}, r->player->peer);
        the.lands = true;
        rig_run(r, 1);
        shoot_from(r, gun, WALL - 3);
        the.leeway = 1.5F; /* this class only slows down */
        for (int way = 6; way <= 30; way += 2) shoot_from(r, gun, WALL - (float)way);
        rig_set_line(r, &lossy_line, &lossy_line);
        the.class_id = STIFF_BODY;
        the.leeway = 0;
        for (int way = 3; way <= 30; way += 3) shoot_from(r, gun, WALL - (float)way);
    }
}

static void projectile_without_extrapolation_waits_for_its_lost_end(void **state) {
    rig *r = start(state, &steady_line, 30);
    follow(spawn_body(STIFF_BODY, (body){.speed = ROCKET_SPEED}, 0));
    r->player->on_frame = draw_before_the_wall;
    rig_run(r, 0.9);
    rig_set_line(r, &dead_line, &steady_line);
    rig_run(r, 0.3);
    rig_set_line(r, &steady_line, &steady_line);
    rig_run(r, 2);
    assert_false(onrep_exists(the.client, the.actor));
    assert_near(the.x, WALL, 0.001);
}

static void draw_the_living(onrep_world *world) {
    const body *hero = onrep_view(world, the.actor);
    if (hero->life <= 0) return;
    assert_near(hero->x, 50.0 * hero->life, 0.001);
    the.frames++;
}

static void revived_player_is_never_drawn_alive_where_they_died(void **state) {
    for (uint32_t i = 0; i < 2 * ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, &lossy_line, tick_rates[i / 2]);
        the.actor = spawn_body(i % 2, (body){0}, i == 1 ? r->player->peer : 0);
        rig_run(r, 1);
        r->player->on_frame = draw_the_living;
        for (int32_t life = 1; life <= 10; life++) {
            *write_body(the.actor) = (body){.x = 50.0F * (float)life, .life = life};
            assert_ok(onrep_teleport(the.server, the.actor));
            /* A call brings the state before a slow body's view gets there. */
            if (life % 2) assert_ok(onrep_call(the.server, the.actor, HIT, &(aim){0}));
            rig_run(r, 0.5);
            write_body(the.actor)->life = 0;
            rig_run(r, 0.5);
        }
        assert_between(the.frames, 250, 400);
    }
}

static void thrown_sword_does_not_jump(void **state) {
    for (uint32_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, &jittery_line, tick_rates[i]);
        onrep_actor hand = spawn_body(BODY, (body){.x = 100, .speed = (float)SPEED}, 0);
        onrep_actor sword = spawn_body(BODY, (body){.x = 0.5F, .holder = hand}, 0);
        assert_ok(onrep_set_parent(the.server, sword, hand));
        rig_run(r, 1);
        follow(sword);
        for (int throws = 0; throws < 6; throws++) {
            bool is_held = throws % 2;
            *write_body(sword) =
                is_held ? (body){.x = 0.5F, .holder = hand}
                        : (body){.x = read_body(the.server, hand)->x + 0.5F, .speed = (float)SPEED};
            assert_ok(onrep_set_parent(the.server, sword, is_held ? hand : 0));
            assert_ok(onrep_teleport(the.server, sword));
            rig_run(r, 0.51);
            assert_int_equal(onrep_parent_of(the.client, sword), is_held ? hand : 0);
        }
        /* No view glides across a teleport, so a catch holds it until the next update. */
        assert_true(the.least_step >= 0);
        assert_true(the.most_step < SPEED * (3 * FRAME + onrep_tick_seconds(the.server)));
    }
}

static void dropped_sword_stays_put_as_it_changes_role(void **state) {
    rig *r = start(state, &jittery_line, 30);
    onrep_actor hand = spawn_body(BODY, (body){.x = 100}, 0);
    for (uint32_t i = 0; i < 3; i++) {
        bool is_torn_off = i == 2;
        onrep_actor sword =
            spawn_body(i == 0 ? TRACKED_BODY : BODY, (body){.x = 0.5F, .holder = hand},
                       is_torn_off ? 0 : r->player->peer);
        rig_run(r, 1);
        follow(sword);
        rig_run(r, 0.2);
        assert_ok(is_torn_off ? onrep_tear_off(the.server, sword)
                              : onrep_set_owner(the.server, sword, 0));
        *write_body(sword) = (body){.x = 100.5F};
        assert_ok(onrep_teleport(the.server, sword));
        rig_run(r, 1);
        assert_int_equal(read_body(the.client, sword)->holder, 0);
        assert_near(the.least_step, 0, 0.002);
        assert_near(the.most_step, 0, 0.002);
    }
}

static void compare_state_and_view(onrep_world *world) {
    double stride = SPEED * onrep_tick_seconds(world);
    double lead = place_drawn(world, the.actor) - read_body(world, the.actor)->x;
    assert_near(lead, stride / 2, stride / 2 + 0.002);
    the.frames++;
}

static void state_is_that_of_the_tick_in_view(void **state) {
    rig *r = start(state, &steady_line, 30);
    the.actor = spawn_body(BODY, (body){.speed = (float)SPEED}, 0);
    rig_run(r, 1);
    r->player->on_frame = compare_state_and_view;
    rig_run(r, 2);
    assert_between(the.frames, 119, 121);
}

static void every_event_comes_as_the_view_reaches_its_tick(void **state) {
    for (uint32_t i = 0; i < ONREP_COUNT(tick_rates); i++) {
        rig *r = start(state, &steady_line, tick_rates[i]);
        double tick = coming_tick();
        onrep_actor statue = spawn_body(STATUE, (body){0}, 0);
        rig_run(r, 1);
        assert_heard_as_view_reaches(ONREP_EVENT_SPAWN, tick);
        assert_true(only_event(the.client, ONREP_EVENT_SPAWN, statue)->event.age < 1.1 * FRAME);

        tick = coming_tick();
        write_body(statue)->life = 1;
        rig_run(r, 1);
        assert_heard_as_view_reaches(ONREP_EVENT_ON_REP, tick);

        /* A call between ticks, on an unwritten actor, belongs to the last. */
        tick = coming_tick() - 1;
        assert_ok(onrep_call(the.server, statue, HIT, &(aim){0}));
        rig_run(r, 1);
        assert_near(the.heard_at[ONREP_EVENT_RPC], tick + 1, 1.1 * FRAME * tick_rates[i] + 1);
        assert_true(the.heard_at[ONREP_EVENT_RPC] >= tick);

        tick = coming_tick();
        assert_ok(onrep_set_element(the.server, statue, FIELD_MARKS, &(mark){3}));
        rig_run(r, 1);
        assert_heard_as_view_reaches(ONREP_EVENT_ELEMENT_ADDED, tick);

        tick = coming_tick();
        assert_ok(onrep_destroy(the.server, statue));
        rig_run(r, 1);
        assert_heard_as_view_reaches(ONREP_EVENT_DESPAWN, tick);
    }
}

static void owned_actor_is_applied_on_arrival(void **state) {
    rig *r = start(state, &jittery_line, 30);
    double tick = coming_tick();
    onrep_actor hero = spawn_body(SLOW_BODY, (body){0}, r->player->peer);
    rig_run(r, 1);
    assert_true(the.heard_at[ONREP_EVENT_SPAWN] < tick);

    tick = coming_tick();
    assert_ok(onrep_set_owner(the.server, hero, 0));
    rig_run(r, 1);
    assert_true(the.heard_at[ONREP_EVENT_ROLE] < tick);

    tick = coming_tick();
    write_body(hero)->life = 1;
    rig_run(r, 1);
    assert_true(the.heard_at[ONREP_EVENT_ON_REP] >= tick);

    tick = coming_tick();
    assert_ok(onrep_set_owner(the.server, hero, r->player->peer));
    rig_run(r, 1);
    assert_true(the.heard_at[ONREP_EVENT_ROLE] < tick);
}

static void expect_target_alive(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    assert_int_equal(read_body(world, event->actor)->life, 7);
    assert_int_equal(read_body(world, ((const aim *)event->data)->target)->life, 9);
}

static void check_what_a_call_brings(rig *r) {
    onrep_actor caller = spawn_body(SLOW_BODY, (body){0}, 0);
    rig_run(r, 1);
    forget_events(r->match);
    r->player->on_event = expect_target_alive;
    double tick = coming_tick();
    onrep_actor bystander = spawn_body(SLOW_BODY, (body){0}, 0);
    onrep_actor target = spawn_body(SLOW_BODY, (body){.life = 9}, 0);
    write_body(caller)->life = 7;
    assert_ok(onrep_call(the.server, caller, HIT, &(aim){target}));
    rig_run(r, 1);
    assert_heard_as_view_reaches(ONREP_EVENT_RPC, tick);
    assert_int_equal(last_event(the.client, ONREP_EVENT_SPAWN, 0)->event.actor, bystander);
    assert_heard_as_view_reaches(ONREP_EVENT_SPAWN, tick + 5);
}

static void call_brings_its_actor_and_arguments_and_no_others(void **state) {
    check_what_a_call_brings(start(state, &steady_line, 60));
}

static void call_brings_them_on_a_client_with_another_schema(void **state) {
    const onrep_field_desc fields[] = {body_fields[2], body_fields[0]};
    const onrep_field_desc args[] = {ONREP_FIELD(body, life, ONREP_I32), aim_fields[0]};
    const onrep_rpc_desc only_hit[] = {
        ONREP_RPC("hit", ONREP_RPC_MULTICAST, ONREP_ARGS(body, args))};
    const onrep_class_desc only_slow[] = {ONREP_CLASS("slow body", ONREP_STATE(body, fields),
                                                      ONREP_RPCS(only_hit), .update_rate = 10)};
    onrep_schema *schema = must_exist(onrep_schema_create(ONREP_SCHEMA(only_slow), NULL));
    rig *r = start_with(state, &steady_line, 60, schema);
    onrep_schema_destroy(schema);
    check_what_a_call_brings(r);
}

static void expect_parent(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_SPAWN || event->actor == the.other) return;
    assert_int_equal(onrep_parent_of(world, event->actor), the.other);
    the.frames++;
}

static void parent_goes_before_a_child_that_is_drawn_sooner(void **state) {
    rig *r = start(state, &steady_line, 60);
    r->player->on_event = expect_parent;
    for (int is_owned = 0; is_owned < 2; is_owned++) {
        onrep_actor child = spawn_body(BODY, (body){0}, is_owned ? r->player->peer : 0);
        the.other = spawn_body(SLOW_BODY, (body){0}, 0);
        assert_ok(onrep_set_parent(the.server, child, the.other));
        rig_run(r, 1);
    }
    assert_int_equal(the.frames, 2);
}

static void last_effects_play_before_the_despawn(void **state) {
    rig *r = start(state, &steady_line, 30);
    for (uint32_t i = 0; i < 6; i++) {
        onrep_actor bomb = spawn_body(i % 3, (body){0}, i < 3 ? 0 : r->player->peer);
        assert_ok(onrep_call(the.server, bomb, FLASH, NULL));
        rig_run(r, 0.51);
        write_body(bomb)->life = 1;
        assert_ok(onrep_call(the.server, bomb, i % 2 ? HIT : FLASH, i % 2 ? &(aim){0} : NULL));
        assert_ok(onrep_destroy(the.server, bomb));
        rig_run(r, 0.5);
        assert_string_equal(story_of(the.client, bomb), i % 2 ? "spawn flash life hit despawn"
                                                              : "spawn flash life flash despawn");
    }
}

static void goodbye_comes_after_all_that_waited(void **state) {
    rig *r = start(state, &steady_line, 30);
    onrep_actor hero = spawn_body(SLOW_BODY, (body){.life = 1}, 0);
    assert_ok(onrep_call(the.server, hero, HIT, &(aim){0}));
    assert_ok(onrep_close(the.server, NULL));
    rig_run(r, 1);
    assert_string_equal(story_of(the.client, hero), "spawn life hit");
    const event_log *log = log_of(the.client);
    assert_int_equal(log->items[log->count - 1]->event.type, ONREP_EVENT_PEER_LEFT);
}

static void paused_server_leaves_nothing_waiting(void **state) {
    rig *r = start(state, &steady_line, 30);
    onrep_actor hero = spawn_body(SLOW_BODY, (body){.life = 1}, 0);
    rig_tick(r, r->server);
    stall(r->server, 8);
    rig_run(r, 1);
    assert_int_equal(read_body(the.client, hero)->life, 1);
}

static match *start_crowd(void **state, onrep_world_desc client) {
    client.flags = ONREP_WORLD_TIMELINE;
    match *m = match_start(
        state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1, .client = client});
    m->is_unlogged = true;
    m->on_tick = fly;
    the.server = m->server;
    the.client = m->clients[0];
    match_run(m, 2);
    return m;
}

static void client_that_stops_polling_does_not_grow(void **state) {
    match *m = start_crowd(state, (onrep_world_desc){0});
    for (int i = 0; i < 200; i++) the.actor = spawn_body(BODY, (body){.speed = 1}, 0);
    match_run(m, 1);
    size_t held = 0;
    for (int tick = 0; tick < 240; tick++) {
        if (tick == 90) held = allocator_of(the.client)->live_bytes;
        assert_ok(onrep_simulator_advance(m->simulator, onrep_tick_seconds(m->server), NULL));
        while (onrep_next_tick(m->server)) fly(m->server);
    }
    assert_true(allocator_of(the.client)->live_bytes <= held);
    match_run(m, 1);
    assert_near(read_body(the.client, the.actor)->x, read_body(m->server, the.actor)->x, 0.2);
}

static void what_waits_for_a_view_does_not_hold_back_calls(void **state) {
    match *m = start_crowd(state, (onrep_world_desc){.max_queued_bytes = 4096});
    for (int i = 0; i < 40; i++) spawn_body(SLOW_BODY, (body){.speed = 1}, 0);
    onrep_actor statue = spawn_body(STATUE, (body){0}, 0);
    match_run(m, 2);
    m->is_unlogged = false;
    for (size_t calls = 1; calls <= 6; calls++) {
        assert_ok(onrep_call(m->server, statue, HIT, &(aim){0}));
        match_steps(m, 4);
        assert_int_equal(count_rpcs(the.client, statue, HIT), calls);
    }
}

static void full_client_takes_a_spawn_while_a_despawn_waits(void **state) {
    match *m = start_crowd(state, (onrep_world_desc){.max_actors = 1});
    onrep_actor first = spawn_body(SLOW_BODY, (body){0}, 0);
    match_run(m, 1);
    assert_ok(onrep_destroy(m->server, first));
    match_step(m);
    onrep_actor second = spawn_body(STATUE, (body){0}, m->peers[0]);
    match_run(m, 1);
    assert_true(onrep_exists(the.client, second));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AS_EACH_CLIENT(projectile_moves_from_its_first_frame_to_the_wall),
        AS_CLIENT(projectile_whose_flight_was_lost_is_still_drawn_at_the_wall),
        AS_CLIENT(predicted_projectile_hands_over_without_going_backwards),
        AS_CLIENT(predicted_projectile_stops_at_the_wall),
        AS_CLIENT(projectile_without_extrapolation_waits_for_its_lost_end),
        AS_CLIENT(revived_player_is_never_drawn_alive_where_they_died),
        AS_CLIENT(thrown_sword_does_not_jump),
        AS_CLIENT(dropped_sword_stays_put_as_it_changes_role),
        AS_CLIENT(state_is_that_of_the_tick_in_view),
        AS_EACH_CLIENT(every_event_comes_as_the_view_reaches_its_tick),
        AS_CLIENT(owned_actor_is_applied_on_arrival),
        AS_CLIENT(call_brings_its_actor_and_arguments_and_no_others),
        AS_CLIENT(call_brings_them_on_a_client_with_another_schema),
        AS_CLIENT(parent_goes_before_a_child_that_is_drawn_sooner),
        AS_CLIENT(last_effects_play_before_the_despawn),
        AS_CLIENT(goodbye_comes_after_all_that_waited),
        AS_CLIENT(paused_server_leaves_nothing_waiting),
        ON_DEDICATED(client_that_stops_polling_does_not_grow),
        ON_DEDICATED(what_waits_for_a_view_does_not_hold_back_calls),
        ON_DEDICATED(full_client_takes_a_spawn_while_a_despawn_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
