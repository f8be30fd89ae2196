/* Knights, imps, manas and orbs, each made of a few balls and rods. Lengths are in metres. */
#include "figures.h"

#include "character.h"
#include "enemy.h"
#include "font.h"
#include "life_mana.h"
#include "palette.h"
#include "score_mana.h"
#include "sword.h"

static const float FLASH_SECONDS = 0.18F;
static const float SWING_ARC = 2.8F;
static const colour STEEL = 0xDDE5F5FF;
static const colour IMP_HIDE = 0xB23A62FF;

/* By the order of the handles, which unlike that of their arrival is the same everywhere. */
colour figure_colour(onrep_world *world, onrep_actor actor) {
    static const colour cloaks[] = {0x4FA3FFFF, 0xFF9F45FF, 0xB98AFFFF,
                                    0x3FD6D0FF, 0xFF8AC8FF, 0xC5DB55FF};
    size_t rank = 0;
    FOR_EACH_ACTOR(other, world, CLASS_CHARACTER) {
        if (other < actor) rank++;
    }
    return cloaks[rank % ONREP_COUNT(cloaks)];
}

static void rod(const pane *p, vec3 from, float from_radius, vec3 to, float to_radius, colour ink) {
    canvas_taper(&p->canvas, pane_point(p, from), from_radius * p->zoom, pane_point(p, to),
                 to_radius * p->zoom, ink);
}

static void dot(const pane *p, vec3 place, float radius, colour ink) {
    rod(p, place, radius, place, radius, ink);
}

/* Lit from the upper left. */
static void ball(const pane *p, vec3 place, float radius, colour ink) {
    point centre = pane_point(p, place);
    float r = radius * p->zoom;
    canvas_disc(&p->canvas, centre, r, colour_mix(ink, ink & 0xFF, 0.35F));
    canvas_disc(&p->canvas, point_add(centre, -0.08F * r, -0.12F * r), 0.84F * r, ink);
    canvas_glow(&p->canvas, point_add(centre, -0.3F * r, -0.38F * r), pane_round(p, 0.6F * radius),
                colour_fade(0xFFFFFF00 | (ink & 0xFF), 0.45F));
}

static vec3 beside(vec3 place, float angle, float distance, float height) {
    return raised(vec3_add(place, ground_vector(angle, distance)), height);
}

/* Flatter than the floor, so that two eyes stay side by side when a head turns. */
static vec3 on_face(vec3 head, float angle, float radius) {
    vec3 out = ground_vector(angle, radius);
    return (vec3){head.x + out.x, head.y + 0.3F * out.y, head.z};
}

static bool is_toward_camera(float angle) {
    return sinf(angle) < 0.3F;
}

static colour flashed(const sprite *s, colour ink, colour flash) {
    return colour_mix(flash, ink, s->hurt_age / FLASH_SECONDS);
}

/* ---- Characters ---- */

static float swing_progress(const sprite *s) {
    return s->swing_age / (float)SWING_SECONDS;
}

/* Fast at first, and slowing. */
static float swing_angle_at(const sprite *s, float progress) {
    float rest = 1 - clamped(progress, 0, 1);
    return s->swing_angle + SWING_ARC * (0.5F - rest * rest);
}

static void draw_slash(const pane *p, const sprite *s) {
    enum { PIECES = 14 };
    float progress = swing_progress(s);
    if (progress >= 1.5F) return;
    float head = swing_angle_at(s, progress);
    float tail = swing_angle_at(s, progress - 0.6F);
    vec3 last = beside(s->place, tail, 1.6F, 0.6F);
    for (int i = 1; i <= PIECES; i++) {
        float share = (float)i / PIECES;
        vec3 next = beside(s->place, tail + (head - tail) * share, 1.6F, 0.6F);
        float radius = 0.13F * share * fminf(1, 3 - 2 * progress);
        rod(p, last, 0.9F * radius, next, radius, colour_mix(0x41567EFF, WHITE, share));
        last = next;
    }
}

static void draw_sword(const pane *p, const sprite *s, float angle) {
    bool is_swinging = swing_progress(s) < 1;
    vec3 hand = beside(s->place, angle, 0.48F, 0.6F);
    vec3 tip = is_swinging ? beside(hand, angle, 1.15F, 0) : beside(hand, angle + 0.5F, 0.5F, 0.9F);
    vec3 guard = vec3_toward(hand, tip, 0.14F);
    rod(p, guard, 0.075F, tip, 0.02F, STEEL);
    dot(p, guard, 0.11F, SCORE_GOLD);
    dot(p, hand, 0.09F, 0xF2CDA8FF);
}

static void draw_knight(const pane *p, const sprite *s, float facing, colour cloak) {
    float step = sinf(s->stride * 4.5F) * s->pace;
    vec3 hips = raised(s->place, 0.48F + 0.05F * fabsf(step));
    vec3 head = raised(hips, 0.68F);
    for (int side = -1; side <= 1; side += 2) {
        vec3 foot = beside(s->place, facing + (float)side * FULL_TURN / 4, 0.18F, 0.05F);
        dot(p, beside(foot, facing, 0.25F * step * (float)side, 0), 0.13F, 0x1B1E2CFF);
    }
    rod(p, hips, 0.38F, raised(hips, 0.35F), 0.27F, colour_mix(cloak, BLACK, 0.35F));
    rod(p, (vec3){hips.x - 0.04F, hips.y, hips.z + 0.05F}, 0.32F, raised(hips, 0.35F), 0.24F,
        cloak);
    ball(p, head, 0.29F, flashed(s, STEEL, ENEMY_RED));
    if (is_toward_camera(facing)) {
        rod(p, on_face(head, facing - 0.9F, 0.2F), 0.055F, on_face(head, facing + 0.9F, 0.2F),
            0.055F, 0x1B1E2CFF);
    }
    rod(p, raised(head, 0.34F), 0.1F, beside(head, facing, -0.36F, 0.3F), 0.04F, cloak);
}

static void draw_character(const pane *p, const sprite *s) {
    colour cloak = figure_colour(p->world, s->actor);
    if (s->life == 0) {
        rod(p, beside(s->place, 0, -0.35F, 0.2F), 0.3F, beside(s->place, 0, 0.1F, 0.2F), 0.24F,
            colour_mix(cloak, NIGHT, 0.5F));
        ball(p, beside(s->place, 0, 0.48F, 0.2F), 0.27F, colour_mix(STEEL, NIGHT, 0.4F));
        return;
    }
    float progress = swing_progress(s);
    float facing = progress < 2.2F ? s->swing_angle : s->facing;
    float sword_angle = progress < 1 ? swing_angle_at(s, progress) : facing - 1.1F;
    if (!is_toward_camera(sword_angle)) draw_sword(p, s, sword_angle);
    draw_knight(p, s, facing, flashed(s, cloak, ENEMY_RED));
    if (is_toward_camera(sword_angle)) draw_sword(p, s, sword_angle);
}

/* Sparks that wind their way from the mana to whoever drains it. */
static void draw_beam(const pane *p, const sprite *s, const sprite *mana) {
    enum { SPARKS = 9 };
    vec3 chest = raised(s->place, 0.7F);
    vec3 way = vec3_between(mana->place, chest);
    rod(p, mana->place, 0.16F, chest, 0.08F, colour_fade(LIFE_GREEN, 0.3F));
    rod(p, mana->place, 0.05F, chest, 0.025F, colour_mix(LIFE_GREEN, WHITE, 0.5F));
    for (int i = 0; i < SPARKS; i++) {
        float share = (float)fmod(p->time * 1.4 + (double)i / SPARKS, 1);
        float swerve = 0.3F * sinf(share * FULL_TURN / 2) * pane_wave(p, 1.5F, 2.4F * (float)i);
        vec3 spark = raised(vec3_add(mana->place, vec3_scale(way, share)), swerve);
        canvas_glow(&p->canvas, pane_point(p, spark), pane_round(p, 0.25F),
                    colour_fade(LIFE_GREEN, 0.6F));
        dot(p, spark, 0.045F, WHITE);
    }
    canvas_glow(&p->canvas, pane_point(p, chest), pane_round(p, 1), colour_fade(LIFE_GREEN, 0.2F));
}

static void draw_life_bar(const pane *p, const sprite *s, point middle, float full, colour ink) {
    float width = roundf(1.2F * p->zoom);
    box bar = {roundf(middle.x - width / 2), roundf(middle.y), width, roundf(p->zoom / 10)};
    canvas_round_box(&p->canvas, (box){bar.x - 1, bar.y - 1, width + 2, bar.height + 2}, 2,
                     0x0B0D14D0);
    bar.width = width * s->bar_life / full;
    canvas_fill(&p->canvas, bar, WHITE);
    bar.width = width * (float)s->life / full;
    canvas_fill(&p->canvas, bar, ink);
}

static void draw_above_character(const pane *p, const sprite *s) {
    const character *c = onrep_read(p->world, s->actor);
    const sprite *mana = c->shows_drain ? pane_sprite(p, c->handled_mana) : NULL;
    if (mana) draw_beam(p, s, mana);
    draw_slash(p, s);
    point over = pane_point(p, raised(s->place, 2));
    draw_life_bar(p, s, over, CHARACTER_FULL_LIFE, LIFE_GREEN);
    font_label(&p->canvas, point_add(over, 0, -6), 10,
               colour_mix(figure_colour(p->world, s->actor), WHITE, 0.55F), c->name);
}

/* ---- Enemies ---- */

/* It grows out of the floor when it comes, and melts into it when it dies. */
static float enemy_size(const sprite *s) {
    return clamped(s->life > 0 ? s->age / 0.3F : 1 - s->hurt_age / 0.3F, 0, 1);
}

static void draw_enemy(const pane *p, const sprite *s) {
    float size = enemy_size(s);
    if (size == 0) return;
    float hop = 0.22F * fabsf(sinf(s->stride * 3)) * s->pace;
    float lunge = 0.12F * pane_wave(p, 1.25F, s->stride) * (1 - s->pace);
    vec3 body = beside(s->place, s->facing, lunge, (0.55F + hop) * size);
    for (int side = -1; side <= 1; side += 2) {
        vec3 root = {body.x + 0.3F * size * (float)side, body.y, body.z + 0.35F * size};
        vec3 tip = {body.x + 0.52F * size * (float)side, body.y, body.z + 0.95F * size};
        rod(p, root, 0.15F * size, tip, 0.01F, 0xF0DDC0FF);
    }
    ball(p, body, 0.55F * size, flashed(s, IMP_HIDE, WHITE));
    for (int side = -1; side <= 1; side += 2) {
        float angle = s->facing + 0.55F * (float)side;
        if (!is_toward_camera(angle)) continue;
        vec3 eye = on_face(raised(body, 0.1F), angle, 0.4F * size);
        dot(p, eye, 0.12F * size, 0xFFEFA0FF);
        dot(p, beside(eye, s->facing, 0.04F, 0), 0.055F * size, 0x2A0F1CFF);
    }
}

static void draw_above_enemy(const pane *p, const sprite *s) {
    enum { SPARKS = 7 };
    float burst = s->hurt_age / (1.5F * FLASH_SECONDS);
    for (int i = 0; i < SPARKS && burst < 1; i++) {
        float angle = (float)i * FULL_TURN / SPARKS + (float)s->life;
        rod(p, beside(s->place, angle, 0.5F + 0.8F * burst, 0.6F), 0,
            beside(s->place, angle, 0.8F + 0.6F * burst, 0.6F), 0.06F * (1 - burst), 0xFFE2B0FF);
    }
    if (s->life == 0 || s->life == ENEMY_FULL_LIFE) return;
    draw_life_bar(p, s, pane_point(p, raised(s->place, 1.85F)), ENEMY_FULL_LIFE, ENEMY_RED);
}

/* ---- Manas and orbs ---- */

static float mana_radius(const pane *p, const sprite *s) {
    const life_mana *m = onrep_read(p->world, s->actor);
    return 0.24F * sqrtf(m->size) * (1 + 0.06F * pane_wave(p, 0.8F, 5 * m->position.x));
}

static void draw_mana(const pane *p, const sprite *s) {
    float radius = mana_radius(p, s);
    canvas_glow(&p->canvas, pane_point(p, s->place), pane_round(p, 3.2F * radius),
                colour_fade(LIFE_GREEN, 0.35F));
    ball(p, s->place, radius, LIFE_GREEN);
}

static void draw_orb(const pane *p, const sprite *s) {
    const score_orb *orb = onrep_read(p->world, s->actor);
    colour gold = colour_fade(SCORE_GOLD, orb->opacity);
    vec3 centre = raised(s->place, 0.2F);
    vec3 tail = vec3_add(centre, vec3_scale(vec3_between(s->glide_to, s->glide_from), 2));
    rod(p, centre, 0.11F, tail, 0, colour_fade(gold, 0.5F));
    canvas_glow(&p->canvas, pane_point(p, centre), pane_round(p, 0.55F), colour_fade(gold, 0.5F));
    ball(p, centre, 0.14F, gold);
}

/* ---- The layers ---- */

static void draw_shadow(const pane *p, const sprite *s, float radius) {
    canvas_ellipse(&p->canvas, pane_point(p, on_ground(s->place)), pane_flat(p, radius),
                   (0.2F + 0.1F * s->place.z) * p->zoom, 0x05060C88);
}

void figure_draw_below(const pane *p, const sprite *s) {
    point foot = pane_point(p, on_ground(s->place));
    if (s->class_id == CLASS_CHARACTER) draw_shadow(p, s, 0.5F);
    if (s->class_id == CLASS_SCORE_ORB) draw_shadow(p, s, 0.13F);
    if (s->class_id == CLASS_ENEMY) draw_shadow(p, s, 0.58F * enemy_size(s));
    if (s->class_id == CLASS_LIFE_MANA) draw_shadow(p, s, 0.8F * mana_radius(p, s));
    if (s->class_id == CLASS_ENEMY && s->life == 0) {
        canvas_ellipse(&p->canvas, foot, pane_flat(p, 0.8F * (1 - enemy_size(s))), 3,
                       colour_fade(IMP_HIDE, 0.6F - 0.3F * s->hurt_age));
    }
}

void figure_draw(const pane *p, const sprite *s) {
    if (s->class_id == CLASS_CHARACTER) draw_character(p, s);
    if (s->class_id == CLASS_ENEMY) draw_enemy(p, s);
    if (s->class_id == CLASS_LIFE_MANA) draw_mana(p, s);
    if (s->class_id == CLASS_SCORE_ORB) draw_orb(p, s);
}

void figure_draw_above(const pane *p, const sprite *s) {
    if (s->class_id == CLASS_CHARACTER) draw_above_character(p, s);
    if (s->class_id == CLASS_ENEMY) draw_above_enemy(p, s);
}
