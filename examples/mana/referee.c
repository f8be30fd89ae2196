/* The course of a match. */
#include "referee.h"

#include "character.h"
#include "enemy.h"
#include "life_mana.h"

static const double ENEMY_SECONDS = 1.25;
static const double ENDLESS_SECONDS_PER_PLAYER = 3.75;
static const double ENDING_SECONDS = 3;
static const float GATE_DISTANCE = 9;

enum { ENEMIES_PER_PLAYER = 2 };

static uint32_t count_players(onrep_world *world) {
    uint32_t count = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        const character *c = onrep_read(world, actor);
        if (c->has_entered) count++;
    }
    return count;
}

static uint32_t count_living_enemies(onrep_world *world) {
    uint32_t count = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_ENEMY) {
        const enemy *e = onrep_read(world, actor);
        if (e->life > 0) count++;
    }
    return count;
}

/* Players drain less than enemies drop, so an endless match would fill up with manas. */
static void empty_oldest_manas(onrep_world *world) {
    uint32_t count = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) count++;
    FOR_EACH_ACTOR(actor, world, CLASS_LIFE_MANA) {
        if (count-- <= REFEREE_MAX_MANAS) break;
        life_mana_take(world, actor, LIFE_PER_MANA);
    }
}

/* An endless match must be one that a few players can keep up with. */
static double enemy_interval(const game *g, uint32_t players) {
    if (g->settings.kills > 0) return ENEMY_SECONDS;
    return fmax(ENEMY_SECONDS, ENDLESS_SECONDS_PER_PLAYER / players);
}

static void send_enemy(game *g, uint32_t players) {
    vec3 gate = ground_vector(dice_between(&g->dice, 0, FULL_TURN), GATE_DISTANCE);
    if (enemy_spawn(g->world, gate)) g->referee.enemies_sent++;
    g->referee.next_enemy_time = game_time(g->world) + enemy_interval(g, players);
}

void referee_tick(onrep_world *world) {
    game *g = game_of(world);
    referee *r = &g->referee;
    uint32_t players = count_players(world);
    if (!r->has_started && players < g->settings.players) return;
    r->has_started = true;

    double now = game_time(world);
    uint32_t living = count_living_enemies(world);
    if (living > 0) r->last_fight_time = now;

    bool is_endless = g->settings.kills == 0;
    if (is_endless) empty_oldest_manas(world);
    if (is_endless || r->enemies_sent < g->settings.kills) {
        if (now >= r->next_enemy_time && living < players * ENEMIES_PER_PLAYER)
            send_enemy(g, players);
    } else if (now - r->last_fight_time >= ENDING_SECONDS) {
        game_end(g, "the match is over");
    }
}
