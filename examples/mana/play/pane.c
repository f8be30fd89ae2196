/* Decides where each actor is drawn in this frame. This is all that drawing asks of the network. */
#include "pane.h"

#include <stdlib.h>

#include "character.h"
#include "enemy.h"
#include "life_mana.h"
#include "score_mana.h"
#include "sword.h"

static const float LONG_AGO = 1000;

/* onrep_view glides in every role and mode. onrep_read gives the newest state, which jumps. */
static const void *state_to_draw(const pane *p, onrep_actor actor) {
    bool is_raw = !p->interpolates && onrep_role_of(p->world, actor) == ONREP_ROLE_SIMULATED;
    const void *view = is_raw ? NULL : onrep_view(p->world, actor);
    return view ? view : onrep_read(p->world, actor);
}

static void follow_body(sprite *s, vec3 place, float facing, int32_t life, float seconds) {
    float walked = s->age > 0 ? ground_distance(s->place, place) : 0;
    s->stride += walked;
    s->pace = clamped(s->pace + (walked > seconds / 2 ? 8.0F : -8.0F) * seconds, 0, 1);
    s->place = place;
    s->facing = facing;
    s->hurt_age = life < s->life ? 0 : s->hurt_age + seconds;
    s->life = life;
    s->bar_life = fmaxf((float)life, s->bar_life + ((float)life - s->bar_life) * 4 * seconds);
}

static void follow_character(const pane *p, sprite *s, float seconds) {
    const character *c = state_to_draw(p, s->actor);
    follow_body(s, c->position, c->facing, c->life, seconds);
    s->swing_age += seconds;
    if (c->shows_swing_until == s->swing_until) return;

    s->swing_until = c->shows_swing_until;
    s->swing_age = 0;
    onrep_actor foe =
        enemy_nearest(p->world, onrep_local_peer(p->world), s->place, 2 * SWORD_REACH);
    const sprite *target = pane_sprite(p, foe);
    s->swing_angle = target ? ground_angle(vec3_between(s->place, target->place)) : s->facing;
}

static void follow_enemy(const pane *p, sprite *s, float seconds) {
    const enemy *e = state_to_draw(p, s->actor);
    follow_body(s, e->position, e->facing, e->life, seconds);
}

/* A mana's or an orb's place is no field, so onrep_view does not smooth it between ticks. */
static void glide(const pane *p, sprite *s, vec3 place, float seconds) {
    if (s->age == 0) s->place = place;
    if (s->age == 0 || vec3_distance(place, s->glide_to) > 0) {
        s->glide_from = s->place;
        s->glide_to = place;
        s->glide_age = 0;
    }
    s->glide_age += seconds;
    float share = fminf(s->glide_age / (float)onrep_tick_seconds(p->world), 1);
    s->place = vec3_add(s->glide_from, vec3_scale(vec3_between(s->glide_from, place), share));
}

static void follow(const pane *p, sprite *s, float seconds) {
    const life_mana *mana = read_as(p->world, s->actor, CLASS_LIFE_MANA);
    const score_orb *orb = read_as(p->world, s->actor, CLASS_SCORE_ORB);
    if (s->class_id == CLASS_CHARACTER) follow_character(p, s, seconds);
    if (s->class_id == CLASS_ENEMY) follow_enemy(p, s, seconds);
    if (mana) glide(p, s, mana->position, seconds);
    if (orb) glide(p, s, orb->position, seconds);
    s->age += seconds;
}

const sprite *pane_sprite(const pane *p, onrep_actor actor) {
    for (size_t i = 0; i < p->sprite_count; i++) {
        if (p->sprites[i].actor == actor) return &p->sprites[i];
    }
    return NULL;
}

static int farthest_first(const void *a, const void *b) {
    const sprite *first = a;
    const sprite *second = b;
    if (first->place.y != second->place.y) return first->place.y > second->place.y ? -1 : 1;
    return first->actor < second->actor ? -1 : 1;
}

void pane_follow_actors(pane *p, float seconds) {
    size_t kept = 0;
    for (size_t i = 0; i < p->sprite_count; i++) {
        if (onrep_exists(p->world, p->sprites[i].actor)) p->sprites[kept++] = p->sprites[i];
    }
    p->sprite_count = kept;

    for (uint32_t class_id = 0; class_id < CLASS_COUNT; class_id++) {
        FOR_EACH_ACTOR(actor, p->world, class_id) {
            if (p->sprite_count == MAX_SPRITES || pane_sprite(p, actor)) continue;
            p->sprites[p->sprite_count++] = (sprite){
                .actor = actor, .class_id = class_id, .hurt_age = LONG_AGO, .swing_age = LONG_AGO};
        }
    }
    for (size_t i = 0; i < p->sprite_count; i++) follow(p, &p->sprites[i], seconds);
    qsort(p->sprites, p->sprite_count, sizeof *p->sprites, farthest_first);
}
