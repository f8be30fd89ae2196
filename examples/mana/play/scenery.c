/* A courtyard at night, lit by a fire on each pillar. */
#include "scenery.h"

#include "palette.h"

static const float PILLAR_HEIGHT = 1.7F;
static const float WALL_HEIGHT = 1.4F;
static const float SLAB = 1.5F;

static const colour LIT_STONE = 0x3A4560FF;
static const colour FAR_STONE = 0x1F2538FF;
static const colour MORTAR = 0x1A1F30FF;
static const colour WALL_TOP = 0x434D6AFF;
static const colour FIRE = 0xFF9A3CFF;

/* From its upper left corner to its lower right. */
static box box_between(const pane *p, vec3 from, vec3 to) {
    point a = pane_point(p, from);
    point b = pane_point(p, to);
    return (box){a.x, a.y, b.x - a.x, b.y - a.y};
}

static void draw_stone(const pane *p, box area, colour stone) {
    canvas_fill(&p->canvas, area, stone);
    canvas_fill(&p->canvas, (box){area.x + area.width - 1, area.y, 1, area.height}, MORTAR);
    canvas_fill(&p->canvas, (box){area.x, area.y + area.height - 1, area.width, 1}, MORTAR);
    canvas_fill(&p->canvas, (box){area.x, area.y, area.width - 1, 1},
                colour_mix(stone, WHITE, 0.05F));
}

/* Rows of slabs, each set off from the last by half a slab. */
static void draw_floor(const pane *p) {
    const float edge = LEVEL_HALF_WIDTH;
    const int count = (int)(2 * edge / SLAB);
    dice wear = {1};
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < count + row % 2; column++) {
            vec3 corner = {((float)column - (float)(row % 2) / 2) * SLAB - edge,
                           edge - (float)row * SLAB, 0};
            vec3 other = {fminf(corner.x + SLAB, edge), corner.y - SLAB, 0};
            corner.x = fmaxf(corner.x, -edge);
            float gloom = vec3_length(vec3_add(corner, other)) / (2.6F * edge);
            draw_stone(p, box_between(p, corner, other),
                       colour_mix(LIT_STONE, FAR_STONE, gloom + dice_between(&wear, 0, 0.22F)));
        }
    }
}

static void draw_emblem(const pane *p) {
    const colour inlay = 0x9DB4F024;
    point centre = pane_point(p, (vec3){0, 0, 0});
    canvas_ring(&p->canvas, centre, pane_flat(p, 2.6F), 0.12F * p->zoom, inlay);
    for (int i = 0; i < 8; i++) {
        float angle = (float)i * FULL_TURN / 8;
        canvas_taper(&p->canvas, pane_point(p, ground_vector(angle, 0.7F)), 0.12F * p->zoom,
                     pane_point(p, ground_vector(angle, i % 2 ? 1.5F : 2.2F)), 0, inlay);
    }
}

/* The near wall is cut away, so that it hides nobody. */
static void draw_walls(const pane *p) {
    const float edge = LEVEL_HALF_WIDTH;
    dice wear = {2};
    for (int y = LEVEL_HALF_WIDTH; y >= -LEVEL_HALF_WIDTH - 1; y--) {
        bool is_near = y < -LEVEL_HALF_WIDTH;
        bool is_across = is_near || y == LEVEL_HALF_WIDTH;
        for (int x = -LEVEL_HALF_WIDTH - 1; x <= LEVEL_HALF_WIDTH; x++) {
            if (!is_across && x >= -LEVEL_HALF_WIDTH && x < LEVEL_HALF_WIDTH) continue;
            vec3 top = {(float)x, (float)y, is_near ? 0 : WALL_HEIGHT};
            vec3 right = {top.x + 1, top.y, top.z};
            colour stone = colour_mix(WALL_TOP, FAR_STONE, dice_between(&wear, 0, 0.25F));
            draw_stone(p, box_between(p, top, on_ground(right)), colour_mix(stone, NIGHT, 0.5F));
            draw_stone(p, box_between(p, (vec3){top.x, top.y + 1, top.z}, right), stone);
        }
    }
    canvas_fill(&p->canvas, box_between(p, (vec3){-edge, edge, 0}, (vec3){edge, edge - 0.5F, 0}),
                0x00000040);
}

static float flicker(const pane *p, const pillar *which) {
    float phase = which->foot.x + 3 * which->foot.y;
    return (pane_wave(p, 2.3F, phase) + pane_wave(p, 3.7F, 2 * phase)) / 2;
}

void scenery_draw_ground(const pane *p) {
    draw_floor(p);
    draw_emblem(p);
    draw_walls(p);
    for (const pillar *at = level_pillars; at < level_pillars + LEVEL_PILLAR_COUNT; at++) {
        point foot = pane_point(p, at->foot);
        canvas_glow(&p->canvas, foot, pane_flat(p, 4),
                    colour_fade(FIRE, 0.26F + 0.02F * flicker(p, at)));
        canvas_ellipse(&p->canvas, foot, pane_flat(p, 1.6F * at->radius), 0.5F * p->zoom,
                       0x00000090);
    }
}

static void draw_fire(const pane *p, vec3 base, float sway) {
    const canvas *c = &p->canvas;
    point root = pane_point(p, raised(base, 0.18F));
    vec3 tip = {base.x + 0.1F * sway, base.y, base.z + 0.85F + 0.1F * sway};
    canvas_glow(c, root, pane_round(p, 1.2F), colour_fade(FIRE, 0.5F));
    canvas_taper(c, root, 0.24F * p->zoom, pane_point(p, tip), 0, FIRE);
    canvas_taper(c, root, 0.14F * p->zoom, pane_point(p, raised(base, 0.55F - 0.08F * sway)), 0,
                 0xFFEBA8FF);
}

void scenery_draw_pillar(const pane *p, const pillar *which) {
    const colour shaft = 0x4C5168FF;
    const canvas *c = &p->canvas;
    vec3 head = raised(which->foot, PILLAR_HEIGHT);
    point foot = pane_point(p, which->foot);
    point top = pane_point(p, head);
    point radii = pane_flat(p, which->radius);
    canvas_ellipse(c, foot, pane_flat(p, 1.2F * which->radius), 1, 0x363A4EFF);
    canvas_ellipse(c, point_add(foot, 0, -2), radii, 1, shaft);
    /* Strips of light and shade make it round. */
    for (int x = (int)lroundf(-radii.x); x < (int)lroundf(radii.x); x++) {
        float across = ((float)x + 0.5F) / radii.x;
        float bulge = radii.y * sqrtf(fmaxf(1 - across * across, 0));
        canvas_fill(c, (box){top.x + (float)x, top.y, 1, foot.y - top.y + bulge - 2},
                    colour_mix(0x727792FF, 0x30344AFF, fabsf(across + 0.35F)));
    }
    canvas_ellipse(c, top, pane_flat(p, 1.15F * which->radius), 1, 0xA8938AFF);
    canvas_ellipse(c, top, pane_flat(p, 0.75F * which->radius), 1, 0x4A2A22FF);
    draw_fire(p, head, flicker(p, which));
}
