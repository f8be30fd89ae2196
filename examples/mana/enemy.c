/* Declares the enemy, and makes it hunt and die. */
#include "enemy.h"

#include "character.h"
#include "level.h"
#include "life_mana.h"
#include "score_mana.h"

static const float WALK_SPEED = 2.5F;
static const float STANDOFF = 1.4F;
static const float ELBOW_ROOM = 1.2F;
static const float BLOW_REACH = 2.5F; /* longer than a sword, so that every enemy hurts someone */
static const int32_t BLOW_DAMAGE = 60;
static const double BLOW_SECONDS = 0.8;
static const double CORPSE_SECONDS = 2;

static const onrep_field_desc fields[] = {
    ONREP_FIELD(enemy, position, LEVEL_PLACE, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(enemy, facing, MOVEMENT_FACING, .flags = ONREP_INTERPOLATE),
    /* A host is the Authority and has a player too, who must see the orbs as a client does. */
    ONREP_FIELD(enemy, life, ONREP_I32, .int_max = ENEMY_FULL_LIFE,
                .on_rep = score_mana_on_enemy_life, .flags = ONREP_NOTIFY_AUTHORITY),
    ONREP_FIELD(enemy, last_damager, ONREP_ACTOR),
};

/* An initial OnRep fires for a field that differs from its default, so also for a life of 0. */
static const enemy defaults = {.life = ENEMY_FULL_LIFE};

const onrep_class_desc enemy_class =
    ONREP_CLASS("enemy", ONREP_STATE(enemy, fields), .defaults = &defaults);

/* Only the place and the facing go back in time: the life is today's, so nothing dies twice. */
static const enemy *as_seen_by(onrep_world *world, onrep_peer viewer, onrep_actor actor) {
    const enemy *seen = viewer == onrep_local_peer(world) ? onrep_view(world, actor)
                                                          : onrep_rewind(world, actor, viewer);
    /* A player who lags by more than the server will rewind must aim at the present. */
    return seen ? seen : onrep_read(world, actor);
}

onrep_actor enemy_nearest(onrep_world *world, onrep_peer viewer, vec3 place, float range) {
    onrep_actor nearest = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_ENEMY) {
        const enemy *e = as_seen_by(world, viewer, actor);
        float distance = ground_distance(place, e->position);
        if (e->life == 0 || distance > range) continue;
        nearest = actor;
        range = distance;
    }
    return nearest;
}

onrep_actor enemy_spawn(onrep_world *world, vec3 position) {
    enemy state = defaults;
    state.position = position;
    return onrep_spawn(world, CLASS_ENEMY, ONREP_DESC(onrep_spawn_desc, .state = &state));
}

void enemy_hurt(onrep_world *world, onrep_actor actor, int32_t damage, onrep_actor damager) {
    enemy *e = onrep_write(world, actor);
    if (e->life == 0) return;
    e->life = e->life > damage ? e->life - damage : 0;
    e->last_damager = damager;
    if (e->life > 0) return;

    e->vanish_time = game_time(world) + CORPSE_SECONDS;
    score_mana_award(world, damager);
    life_mana_drop(world, e->position);
}

static onrep_actor nearest_prey(onrep_world *world, vec3 place) {
    onrep_actor nearest = 0;
    float range = INFINITY;
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        const character *c = onrep_read(world, actor);
        float distance = ground_distance(place, c->position);
        if (c->life == 0 || distance > range) continue;
        nearest = actor;
        range = distance;
    }
    return nearest;
}

/* Or all that hunt one character would come to stand on one spot. */
static void make_room(onrep_world *world, enemy *e, float seconds) {
    FOR_EACH_ACTOR(actor, world, CLASS_ENEMY) {
        const enemy *other = onrep_read(world, actor);
        if (other == e || other->life == 0) continue;
        if (ground_distance(e->position, other->position) > ELBOW_ROOM) continue;
        move_input toward = movement_toward(e->position, other->position, 0);
        e->position = movement_step(e->position, toward, -WALK_SPEED / 2, seconds);
    }
}

static void hunt(onrep_world *world, enemy *e) {
    onrep_actor prey = nearest_prey(world, e->position);
    if (!prey) return;
    const character *c = onrep_read(world, prey);

    float seconds = (float)onrep_tick_seconds(world);
    move_input input = movement_toward(e->position, c->position, STANDOFF);
    e->position = movement_step(e->position, input, WALK_SPEED, seconds);
    make_room(world, e, seconds);
    e->facing = ground_angle(vec3_between(e->position, c->position));

    double now = game_time(world);
    if (now < e->next_blow_time || ground_distance(e->position, c->position) > BLOW_REACH) return;
    e->next_blow_time = now + BLOW_SECONDS;
    character_hurt(world, prey, BLOW_DAMAGE);
}

void enemy_tick(onrep_world *world) {
    FOR_EACH_ACTOR(actor, world, CLASS_ENEMY) {
        const enemy *e = onrep_read(world, actor);
        if (e->life > 0) {
            hunt(world, onrep_write(world, actor));
        } else if (game_time(world) >= e->vanish_time) {
            onrep_destroy(world, actor);
        }
    }
}
