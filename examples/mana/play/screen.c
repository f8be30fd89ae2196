/* From the top: a pane for each machine, the overlay's panel if it is on, and the controls. */
#include "screen.h"

#include "character.h"
#include "figures.h"
#include "hud.h"
#include "overlay.h"
#include "palette.h"
#include "scenery.h"

enum { MARGIN = 8, PANEL_HEIGHT = 146, CONTROLS_HEIGHT = 38 };

static const float CAMERA_PER_SECOND = 3;

static void draw_in_depth_order(const pane *p) {
    bool is_drawn[LEVEL_PILLAR_COUNT] = {false};
    for (size_t i = 0; i <= p->sprite_count; i++) {
        bool is_past_all = i == p->sprite_count;
        for (int k = 0; k < LEVEL_PILLAR_COUNT; k++) {
            bool is_behind = is_past_all || level_pillars[k].foot.y > p->sprites[i].place.y;
            if (is_behind && !is_drawn[k]) scenery_draw_pillar(p, &level_pillars[k]);
            is_drawn[k] = is_behind;
        }
        if (!is_past_all) figure_draw(p, &p->sprites[i]);
    }
}

/* `first` is the first machine's world if the overlay is on, and otherwise NULL. */
static void draw_world(const pane *p, onrep_world *first) {
    const sprite *end = p->sprites + p->sprite_count;
    scenery_draw_ground(p);
    for (const sprite *s = p->sprites; s < end; s++) {
        figure_draw_below(p, s);
        if (first) overlay_draw_role(p, s);
    }
    draw_in_depth_order(p);
    for (const sprite *s = p->sprites; s < end; s++) {
        figure_draw_above(p, s);
        if (first) overlay_draw_ghost(p, s, onrep_is_server(first) ? first : NULL);
    }
}

void screen_draw_world(const pane *p) {
    draw_world(p, NULL);
}

/* All panes share the camera, so that what differs between them is the network's doing. */
static void move_camera(play *p, float seconds) {
    const pane *mine = &p->panes[p->mine - p->machines];
    const sprite *me = pane_sprite(mine, character_mine(mine->world));
    if (!me) return;
    box area = mine->canvas.clip;
    float most_x = fmaxf(0, LEVEL_HALF_WIDTH + 1 - area.width / 2 / mine->zoom);
    float most_y = fmaxf(0, LEVEL_HALF_WIDTH + 4 - area.height / 2 / mine->zoom / DEPTH_SLANT);
    vec3 goal = {clamped(me->place.x, -most_x, most_x), clamped(me->place.y, -most_y, most_y), 0};
    vec3 way = vec3_between(p->focus, goal);
    p->focus = vec3_add(p->focus, vec3_scale(way, CAMERA_PER_SECOND * seconds));
}

static void draw_panes(play *p, box area, float seconds) {
    float count = (float)p->machine_count;
    float width = (area.width - MARGIN * (count - 1)) / count;
    for (size_t i = 0; i < p->machine_count; i++) {
        pane *each = &p->panes[i];
        box clip = {area.x + (width + MARGIN) * (float)i, area.y, width, area.height};
        each->world = p->machines[i].game.world;
        each->canvas = (canvas){p->pixels, clip};
        each->focus = p->focus;
        each->zoom = p->machine_count > 1 ? 42 : 48;
        each->time = p->time;
        each->interpolates = p->interpolates;
        pane_follow_actors(each, seconds);
        draw_world(each, p->shows_overlay ? p->machines[0].game.world : NULL);
        hud_draw_pane(p, i);
    }
    move_camera(p, seconds);
}

void screen_draw(play *p, float seconds) {
    canvas whole = {p->pixels, {0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}};
    canvas_fill(&whole, whole.clip, NIGHT);

    box rest = {MARGIN, MARGIN, CANVAS_WIDTH - 2 * MARGIN,
                CANVAS_HEIGHT - MARGIN - CONTROLS_HEIGHT};
    hud_draw_controls(
        p, &(canvas){p->pixels, {rest.x, rest.y + rest.height, rest.width, CONTROLS_HEIGHT}});
    if (p->shows_overlay) {
        rest.height -= PANEL_HEIGHT + MARGIN;
        box panel = {rest.x, rest.y + rest.height + MARGIN, rest.width, PANEL_HEIGHT};
        overlay_draw_panel(&(canvas){p->pixels, panel}, &p->meter, p->machines[0].game.world);
    }
    draw_panes(p, rest, seconds);
    hud_draw_banner(p, &(canvas){p->pixels, rest});
}
