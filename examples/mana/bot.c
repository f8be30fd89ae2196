/* A bot's choices: fight while healthy, drain when hurt, and keep moving. */
#include "bot.h"

#include "character.h"
#include "drain.h"
#include "enemy.h"
#include "life_mana.h"
#include "sword.h"

/* A bot walks ahead of the server, so it goes closer than the rules require. */
static const float FIGHT_DISTANCE = SWORD_REACH - 0.5F;
static const float DRAIN_DISTANCE = DRAIN_SURE_RANGE - 0.5F;
static const float STROLL_ANGLE = 0.3F;
static const float INNER_LANE = 4;
static const float OUTER_LANE = 9;

enum { HURT_LIFE = 850, HEALED_LIFE = 950 };

/* Around the level, slowly enough for enemies to keep up. Each bot has a lane of its own. */
static move_input stroll(const bot *b, vec3 place) {
    vec3 ahead = ground_vector(ground_angle(place) + STROLL_ANGLE, b->lane);
    move_input input = movement_toward(place, ahead, 0);
    return (move_input){(int8_t)(input.x / 2), (int8_t)(input.y / 2)};
}

static bool wants_life(const character *c, bool is_enemy_about) {
    if (!is_enemy_about) return c->life < CHARACTER_FULL_LIFE;
    return c->life < (c->handled_mana ? HEALED_LIFE : HURT_LIFE);
}

static move_input go_drain(onrep_world *world, bot *b, onrep_actor me, onrep_actor mana) {
    const character *c = onrep_read(world, me);
    const life_mana *m = onrep_read(world, mana);
    if (c->handled_mana) return (move_input){0, 0};

    double now = game_time(world);
    if (now >= b->next_drain_time && ground_distance(c->position, m->position) <= DRAIN_DISTANCE) {
        b->next_drain_time = now + DRAIN_RETRY_SECONDS;
        drain_request(world, me, mana);
    }
    return movement_toward(c->position, m->position, DRAIN_DISTANCE);
}

static move_input go_fight(onrep_world *world, onrep_actor me, onrep_actor foe) {
    const character *c = onrep_read(world, me);
    const enemy *e = onrep_view(world, foe);
    if (c->handled_mana) drain_request(world, me, 0);
    return movement_toward(c->position, e->position, FIGHT_DISTANCE);
}

void bot_play(onrep_world *world, void *context) {
    onrep_actor me = character_mine(world);
    const character *c = read_as(world, me, CLASS_CHARACTER);
    if (!c || c->life == 0) return;

    bot *b = context;
    if (b->lane == 0) b->lane = dice_between(&game_of(world)->dice, INNER_LANE, OUTER_LANE);
    onrep_peer player = onrep_local_peer(world);
    if (enemy_nearest(world, player, c->position, SWORD_REACH)) sword_request_attack(world, me);
    onrep_actor foe = enemy_nearest(world, player, c->position, INFINITY);
    onrep_actor mana =
        wants_life(c, foe != 0) ? life_mana_nearest(world, c->position, INFINITY) : 0;

    move_input input = {0, 0};
    if (mana) {
        input = go_drain(world, b, me, mana);
    } else if (foe) {
        input = go_fight(world, me, foe);
    }
    if (foe && input.x == 0 && input.y == 0) input = stroll(b, c->position);
    character_request_move(world, me, input);
}
