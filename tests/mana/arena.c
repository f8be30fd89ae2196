/* Runs the mana game's machines on the simulator. */
#include "arena.h"

static const double STEP_SECONDS = 1.0 / 240;

static void hear(onrep_world *world, const news *item, void *context) {
    (void)world;
    seat *s = context;
    s->heard[item->kind]++;
    if (item->kind == NEWS_DRAIN_ENDED) s->last_drain_end = item->why;
}

static void play(onrep_world *world, void *context) {
    seat *s = context;
    bot_play(world, &s->bot);
}

static void hold_stick(onrep_world *world, void *context) {
    const seat *s = context;
    onrep_actor me = character_mine(world);
    if (me) character_request_move(world, me, s->stick);
}

static onrep_faults faults_of(const arena_desc *desc) {
    return (onrep_faults){.size = sizeof(onrep_faults),
                          .delay = desc->round_trip / 2,
                          .jitter = desc->jitter,
                          .loss = desc->loss};
}

static void open_seat(arena *a, seat *s, uint32_t mode, const char *name) {
    game_settings settings = {.seed = a->desc.seed + (uint64_t)a->client_count,
                              .players = a->desc.players ? a->desc.players : UINT32_MAX,
                              .kills = a->desc.kills,
                              .sends_seeds = a->desc.sends_seeds,
                              .on_tick = a->desc.has_bots ? play : hold_stick,
                              .on_news = hear,
                              .context = s};
    snprintf(settings.name, sizeof settings.name, "%s", name);
    onrep_world_desc world = {.mode = mode, .schema = a->schema};
    if (mode != ONREP_MODE_CLIENT) world.tick_rate = a->desc.tick_rate;
    onrep_error error;
    if (!game_open(&s->game, &settings, world, &error)) fail_msg("%s", error.message);
    assert_ok(onrep_simulator_add(a->network, s->game.world, NULL));
}

arena *arena_open(void **state, arena_desc desc) {
    arena_teardown(state);
    arena *a = must_exist(calloc(1, sizeof *a));
    *state = a;
    a->desc = desc;
    onrep_error error;
    a->schema = game_schema_create(&error);
    if (!a->schema) fail_msg("%s", error.message);
    onrep_faults faults = faults_of(&desc);
    a->network = must_exist(onrep_simulator_create(
        ONREP_DESC(onrep_simulator_desc, .seed = desc.seed, .faults = &faults), NULL));
    open_seat(a, &a->server, desc.is_hosted ? ONREP_MODE_HOST : ONREP_MODE_DEDICATED, "host");
    arena_run(a, 0.1);
    return a;
}

int arena_teardown(void **state) {
    arena *a = *state;
    if (!a) return 0;
    onrep_simulator_destroy(a->network);
    for (int i = 0; i < a->client_count; i++) game_close(&a->clients[i].game);
    game_close(&a->server.game);
    onrep_schema_destroy(a->schema);
    free(a);
    *state = NULL;
    return 0;
}

seat *arena_join(arena *a, const char *name) {
    assert_true(a->client_count < ARENA_MAX_CLIENTS);
    seat *s = &a->clients[a->client_count++];
    int entered = a->server.heard[NEWS_ENTERED];
    open_seat(a, s, ONREP_MODE_CLIENT, name);
    ARENA_AWAIT(a, 10, a->server.heard[NEWS_ENTERED] > entered);
    return s;
}

double arena_time(const arena *a) {
    return onrep_simulator_time(a->network);
}

static void run_frame(seat *s, double now) {
    if (now < s->next_frame_time) return;
    s->next_frame_time = now + s->frame_seconds;
    game_frame(&s->game);
}

void arena_step(arena *a) {
    assert_ok(onrep_simulator_advance(a->network, STEP_SECONDS, NULL));
    run_frame(&a->server, arena_time(a));
    for (int i = 0; i < a->client_count; i++) run_frame(&a->clients[i], arena_time(a));
}

void arena_run(arena *a, double seconds) {
    for (long steps = lround(seconds / STEP_SECONDS); steps > 0; steps--) arena_step(a);
}

void arena_cut_downlink(arena *a, seat *client, bool is_cut) {
    onrep_faults up = faults_of(&a->desc);
    onrep_faults down = up;
    if (is_cut) down.loss = 1;
    assert_ok(onrep_simulator_set_faults(a->network, client->game.world, &down, &up, NULL));
}

onrep_actor stage_enemy(arena *a) {
    return enemy_spawn(a->server.game.world, (vec3){11, 10, 0});
}

void stage_kill(arena *a, onrep_actor victim, onrep_actor killer) {
    enemy_hurt(a->server.game.world, victim, ENEMY_FULL_LIFE, killer);
}

onrep_actor stage_manas(arena *a, vec3 place) {
    onrep_world *world = a->server.game.world;
    onrep_actor newest = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) newest = actor;
    life_mana_drop(world, place);
    return onrep_next_actor(world, CLASS_LIFE_MANA, newest);
}

onrep_actor stage_resting_mana(arena *a) {
    onrep_actor mana = stage_manas(a, (vec3){0, 0, 0});
    arena_run(a, 3);
    assert_true(mana_at(&a->server, mana)->is_at_rest);
    return mana;
}

void stage_drinker(arena *a, seat *player, onrep_actor mana, int32_t life) {
    character *c = must_exist(onrep_write(a->server.game.world, seat_character(player)));
    c->life = life;
    c->position = mana_at(&a->server, mana)->position;
    c->position.z = 0;
}

onrep_actor seat_character(seat *s) {
    onrep_actor actor = character_mine(s->game.world);
    assert_int_not_equal(actor, 0);
    return actor;
}

int seat_count(seat *s, uint32_t class_id) {
    int count = 0;
    FOR_EACH_ACTOR(actor, s->game.world, class_id) count++;
    return count;
}

const character *character_at(seat *s, onrep_actor actor) {
    return must_exist((void *)read_as(s->game.world, actor, CLASS_CHARACTER));
}

const life_mana *mana_at(seat *s, onrep_actor actor) {
    return must_exist((void *)read_as(s->game.world, actor, CLASS_LIFE_MANA));
}
