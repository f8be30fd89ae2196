/* The shooter's rules. Predicted players roam, aim, fire bullets and loot; NPCs stroll; both are
 * hit now and then, which everyone nearby is told. The first `clients` of the scene's actors are
 * the players, and the rest NPCs. */
#include <math.h>

#include "base/random.h"
#include "rules.h"
#include "shooter_classes.h"

enum { SECOND = WL_TICK_RATE, BULLET_TICKS = 20, BULLET_SPEED = 40, FIRST_ITEMS = 20 };
enum { POSE_STANDING, POSE_WALKING, POSE_SPRINTING, POSE_IN_THE_AIR };

/* The mind of a player or an NPC, and what befalls it in this tick. */
typedef struct fighter {
    onrep_actor actor;
    command order;
    float turn_rate;
    int32_t ticks_to_decision;
    bool fires, is_hit, loots;
} fighter;

typedef struct battle {
    onrep_schema *schema;
    uint64_t random;
    float side;
    int32_t player_count, fighter_count, tick;
    int32_t ticks_between_shots;
    bool is_halted;
    fighter *fighters;
} battle;

static int32_t below(battle *game, int32_t bound) {
    return (int32_t)(onr_random(&game->random) % (uint64_t)bound);
}

static bool once_in(battle *game, int32_t times) {
    return below(game, times) == 0;
}

static float within(battle *game, double most) {
    return (float)((onr_random_share(&game->random) * 2 - 1) * most);
}

static void step_soldier(onrep_world *world, const onrep_event *event) {
    const command *order = event->data;
    const battle *game = onrep_world_user(world);
    soldier *player = onrep_write(world, event->actor);
    body_walk(&player->body, order, game->side);
    player->pitch = order->pitch;
    player->is_on_ground = player->body.position[2] <= 0;
    player->stamina = clamped(player->stamina + (order->is_sprinting ? -0.5F : 2), 0, 100);
}

static void *open_battle(const plan *what, const onrep_schema **schema) {
    battle *game = zeroed(1, sizeof *game);
    const wl_scene *scene = &what->scene;
    *game = (battle){.random = what->seed,
                     .side = (float)scene->side_cm / 100,
                     .player_count = scene->clients,
                     .fighter_count = scene->actors,
                     .ticks_between_shots = what->rules == &crowd_rules ? 5 * SECOND : SECOND,
                     .fighters = zeroed((size_t)scene->actors, sizeof(fighter))};
    *schema = game->schema = shooter_declare(game->side, step_soldier);
    return game;
}

static void close_battle(void *context) {
    battle *game = context;
    onrep_schema_destroy(game->schema);
    free(game->fighters);
    free(game);
}

static void equip(battle *game, soldier *player, int32_t number) {
    snprintf(player->name, sizeof player->name, "Soldier %d", number);
    player->team = number % 8;
    player->lean[3] = 1;
    player->rounds = MAGAZINE - 1;
    player->gold = 500;
    for (loot *item = player->bag; player->bag_count < FIRST_ITEMS; item++) {
        item->id = player->bag_count++;
        item->kind = below(game, ITEM_KINDS);
        item->amount = 1 + below(game, 20);
    }
}

static void populate(void *context, onrep_world *server) {
    battle *game = context;
    for (int32_t i = 0; i < game->fighter_count; i++) {
        fighter *who = &game->fighters[i];
        bool is_player = i < game->player_count;
        who->order.yaw = (float)(onr_random_share(&game->random) * FULL_TURN);
        soldier state = {.body = {.health = FULL_HEALTH, .yaw = who->order.yaw}};
        for (int axis = 0; axis < 2; axis++)
            state.body.position[axis] = game->side / 2 + within(game, game->side / 2);
        state.body.model = below(game, 256);
        state.body.level = below(game, 100);
        if (is_player) equip(game, &state, i);
        who->actor = onrep_spawn(server, is_player ? CLASS_PLAYER : CLASS_NPC,
                                 ONREP_DESC(onrep_spawn_desc, .state = &state));
        must(server, who->actor != 0);
    }
}

static onrep_actor avatar_of(void *context, int32_t client) {
    return ((const battle *)context)->fighters[client].actor;
}

/* Half of those who go forward follow a curve. */
static void choose_curve(battle *game, fighter *who) {
    who->turn_rate = who->order.move[0] > 0 && once_in(game, 2) ? within(game, 0.05) : 0;
}

static void turn(fighter *who, float angle) {
    who->order.yaw = fmodf(who->order.yaw + angle + (float)FULL_TURN, (float)FULL_TURN);
}

static void think_as_player(battle *game, fighter *who) {
    const double tremor = 0.005; /* a hand on a mouse is never still */
    command *order = &who->order;
    order->is_jumping = false;
    if (who->ticks_to_decision-- <= 0) {
        who->ticks_to_decision = 8 + below(game, SECOND);
        order->move[0] = once_in(game, 6) ? 0 : 0.7F;
        order->move[1] = (float)(below(game, 3) - 1) * 0.7F;
        order->is_sprinting = once_in(game, 3);
        order->is_jumping = once_in(game, 8);
        choose_curve(game, who);
    }
    turn(who, who->turn_rate + within(game, tremor));
    order->pitch = order->pitch * 0.98F + within(game, tremor);
    who->fires = once_in(game, game->ticks_between_shots);
    who->is_hit = once_in(game, 2 * game->ticks_between_shots);
    who->loots = once_in(game, 5 * SECOND);
}

static void think_as_npc(battle *game, fighter *who) {
    if (who->ticks_to_decision-- <= 0) {
        who->ticks_to_decision = SECOND + below(game, 3 * SECOND);
        who->order.move[0] = once_in(game, 2) ? 0 : 0.4F;
        choose_curve(game, who);
    }
    turn(who, who->turn_rate);
    who->is_hit = once_in(game, 20 * game->ticks_between_shots);
}

static void think(void *context) {
    battle *game = context;
    if (game->is_halted) return;
    for (int32_t i = 0; i < game->fighter_count; i++)
        (i < game->player_count ? think_as_player : think_as_npc)(game, &game->fighters[i]);
}

static void stand(void *context) {
    (void)context;
}

static void halt(void *context) {
    battle *game = context;
    game->is_halted = true;
    for (fighter *who = game->fighters; who < game->fighters + game->fighter_count; who++) {
        *who = (fighter){.actor = who->actor,
                         .order = {.yaw = who->order.yaw, .pitch = who->order.pitch}};
    }
}

static void animate(const battle *game, const fighter *who, body *self) {
    int32_t pose = who->order.is_sprinting ? POSE_SPRINTING : POSE_WALKING;
    if (who->order.move[0] <= 0) pose = POSE_STANDING;
    if (self->position[2] > 0) pose = POSE_IN_THE_AIR;
    if (pose == self->pose) return;
    self->pose = pose;
    self->pose_tick = game->tick;
}

/* Returns whether the hit kills. The dead get up at once. */
static bool take_hit(const battle *game, onrep_world *server, const fighter *who, body *self) {
    impact hit = {.damage = 10 + game->tick % 200};
    memcpy(hit.position, self->position, sizeof hit.position);
    self->target = game->tick % game->player_count;
    self->health -= hit.damage;
    bool kills = self->health <= 0;
    if (kills) self->health = FULL_HEALTH;
    must(server, onrep_call(server, who->actor, kills ? RPC_DEATH : RPC_HIT, &hit) == ONREP_OK);
    return kills;
}

static void shoot(const battle *game, onrep_world *server, const fighter *who, soldier *player) {
    player->shot_counter = (player->shot_counter + 1) & 255;
    if (player->rounds-- == 0) player->rounds = MAGAZINE - 1;
    if (player->spare_rounds-- == 0) player->spare_rounds = SPARE_ROUNDS - 1;
    float aim = who->order.yaw;
    body bullet = {.velocity = {BULLET_SPEED * cosf(aim), BULLET_SPEED * sinf(aim)},
                   .pose_tick = game->tick};
    memcpy(bullet.position, player->body.position, sizeof bullet.position);
    must(server, onrep_spawn(server, CLASS_BULLET, ONREP_DESC(onrep_spawn_desc, .state = &bullet)));
}

/* A full bag drops an item from near its start, which shifts the others. */
static void pick_up(const battle *game, soldier *player) {
    enum { DROPPED = 3 };
    if (player->bag_count < BAG_SIZE) {
        player->bag[player->bag_count++] = (loot){.id = BAG_SIZE + game->tick,
                                                  .kind = game->tick % ITEM_KINDS,
                                                  .amount = 1 + game->tick % 20};
    } else {
        player->bag_count--;
        for (int32_t i = DROPPED; i < player->bag_count; i++) player->bag[i] = player->bag[i + 1];
    }
    player->weapon = (player->weapon + 1) & 15;
    player->gold += 25;
    player->experience += 110;
}

/* The library has moved it already, by its client's input. */
static void write_player(const battle *game, onrep_world *server, const fighter *who) {
    soldier *player = onrep_write(server, who->actor);
    animate(game, who, &player->body);
    float tilt = 2 * who->turn_rate;
    player->lean[0] = tilt;
    player->lean[3] = sqrtf(1 - tilt * tilt);
    player->is_shooting = who->fires;
    if (who->fires) shoot(game, server, who, player);
    if (who->loots) pick_up(game, player);
    if (who->is_hit) {
        player->score += take_hit(game, server, who, &player->body);
        player->shield = player->body.health / 10;
    }
}

static void write_npc(const battle *game, onrep_world *server, const fighter *who) {
    const body *now = onrep_read(server, who->actor);
    bool is_still = now->pose == POSE_STANDING && now->velocity[0] == 0 && now->velocity[1] == 0;
    if (is_still && who->order.move[0] <= 0 && !who->is_hit) return;
    body *npc = onrep_write(server, who->actor);
    body_walk(npc, &who->order, game->side);
    animate(game, who, npc);
    if (who->is_hit) take_hit(game, server, who, npc);
}

static void write_battle(void *context, onrep_world *server) {
    battle *game = context;
    game->tick++;
    for (int32_t i = 0; i < game->fighter_count; i++)
        (i < game->player_count ? write_player : write_npc)(game, server, &game->fighters[i]);
    for (onrep_actor actor = 0; (actor = onrep_next_actor(server, CLASS_BULLET, actor));) {
        body *bullet = onrep_write(server, actor);
        body_drift(bullet, game->side);
        if (game->tick - bullet->pose_tick >= BULLET_TICKS) onrep_destroy(server, actor);
    }
}

static void control(void *context, int32_t client, onrep_world *world) {
    const fighter *who = &((const battle *)context)->fighters[client];
    if (onrep_is_mine(world, who->actor) || onrep_is_server(world))
        must(world, onrep_give_input(world, who->actor, &who->order) == ONREP_OK);
}

static void draw(void *context, onrep_world *world) {
    if (((const battle *)context)->is_halted) return;
    for (uint32_t type = 0; type < CLASS_COUNT; type++) {
        for (onrep_actor actor = 0; (actor = onrep_next_actor(world, type, actor));)
            must(world, onrep_view(world, actor) != NULL);
    }
}

#define BATTLE_RULES(thinking, drawing)                                                            \
    {                                                                                              \
        .open = open_battle, .close = close_battle, .populate = populate, .avatar_of = avatar_of,  \
        .step = (thinking), .write = write_battle, .control = control, .draw = (drawing),          \
        .halt = halt                                                                               \
    }

const rules shooter_rules = BATTLE_RULES(think, draw);
/* A crowd fights less, and is not drawn: that would be a fifth of the run, and is nothing to the
 * server. */
const rules crowd_rules = BATTLE_RULES(think, NULL);
const rules standing_rules = BATTLE_RULES(stand, draw);
