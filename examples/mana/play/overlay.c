/* Draws the marks on the actors, their legends, and the plots. */
#include "overlay.h"

#include "character.h"
#include "enemy.h"
#include "font.h"
#include "palette.h"

enum { GAP = 8, PADDING = 12, SMALL = 10, LINE = 19, GLOSSARY_HEIGHT = 26 };

static const colour GHOST = 0xFFFFFFC8;

typedef struct swatch {
    const char *name;
    colour ink;
} swatch;

static const swatch roles[] = {
    [ONREP_ROLE_AUTHORITY] = {"Authority", 0xFFB347FF},
    [ONREP_ROLE_AUTONOMOUS] = {"Autonomous", 0x4DE8FFFF},
    [ONREP_ROLE_SIMULATED] = {"Simulated", 0xC792FFFF},
};

static const swatch traffic[TRAFFIC_KINDS] = {
    [CLASS_CHARACTER] = {"character", SKY_BLUE},   [CLASS_ENEMY] = {"enemy", ENEMY_RED},
    [CLASS_LIFE_MANA] = {"life mana", LIFE_GREEN}, [CLASS_SCORE_ORB] = {"score orb", SCORE_GOLD},
    [TRAFFIC_OVERHEAD] = {"overhead", 0x4A5370FF},
};

void overlay_draw_role(const pane *p, const sprite *s) {
    bool is_body = s->class_id == CLASS_CHARACTER || s->class_id == CLASS_ENEMY;
    colour ink = roles[onrep_role_of(p->world, s->actor)].ink;
    canvas_ring(&p->canvas, pane_point(p, on_ground(s->place)),
                pane_flat(p, is_body ? 0.72F : 0.2F), is_body ? 2 : 1,
                colour_fade(ink, is_body ? 1 : 0.7F));
}

static void draw_cross(const canvas *c, point at) {
    canvas_line(c, point_add(at, -3, -3), point_add(at, 3, 3), 1.5F, GHOST);
    canvas_line(c, point_add(at, -3, 3), point_add(at, 3, -3), 1.5F, GHOST);
}

void overlay_draw_ghost(const pane *p, const sprite *s, onrep_world *server) {
    uint32_t role = onrep_role_of(p->world, s->actor);
    /* A client's own character reads as it is predicted, and not as the server said. */
    if (role == ONREP_ROLE_AUTHORITY || (role == ONREP_ROLE_AUTONOMOUS && !server)) return;
    const character *c = read_as(server ? server : p->world, s->actor, CLASS_CHARACTER);
    const enemy *e = read_as(server ? server : p->world, s->actor, CLASS_ENEMY);
    if (!c && !e) return;

    vec3 place = c ? c->position : e->position;
    /* It fades as it comes to lie on the drawn body, where it would only hide it. */
    colour ink = colour_fade(GHOST, 4 * ground_distance(place, s->place));
    point at = pane_point(p, place);
    canvas_line(&p->canvas, pane_point(p, s->place), at, 1, ink);
    canvas_ring(&p->canvas, at, pane_flat(p, 0.5F), 1.2F, ink);
    if (ground_distance(place, s->place) > 0.1F) draw_cross(&p->canvas, at);
}

/* Takes a card off the left of `rest`, and returns the room under its title. */
static box draw_card(const canvas *c, box *rest, float width, const char *title) {
    box card = {rest->x, rest->y, width, rest->height};
    rest->x += width + GAP;
    rest->width -= width + GAP;
    canvas_round_box(c, card, 6, PANEL);
    font_draw(c, (point){card.x + PADDING, card.y + 21}, SMALL, DIM_TEXT, title);
    return (box){card.x + PADDING, card.y + 32, width - 2 * PADDING, card.height - 32 - PADDING};
}

static void draw_legend(const canvas *c, box area) {
    point at = {area.x + 8, area.y + 7};
    for (size_t role = ONREP_ROLE_AUTHORITY; role < ONREP_COUNT(roles); role++) {
        canvas_ring(c, at, (point){7, 5}, 2, roles[role].ink);
        font_draw(c, point_add(at, 16, 5), SMALL, TEXT, roles[role].name);
        at.y += LINE;
    }
    draw_cross(c, at);
    font_draw(c, point_add(at, 16, 5), SMALL, TEXT, "server's position");
}

/* Explains the mark at `at`, and returns where the next one goes. */
static point explain_mark(const canvas *c, point at, const char *name, const char *meaning) {
    point end = font_draw(c, point_add(at, 13, 5), SMALL, TEXT, name);
    end = font_draw(c, point_add(end, GAP, 0), SMALL, DIM_TEXT, meaning);
    return (point){end.x + 3 * GAP, at.y};
}

static void draw_glossary(const canvas *c, box area) {
    canvas_round_box(c, area, 6, PANEL);
    point at = {area.x + PADDING + 8, area.y + area.height / 2};
    canvas_disc(c, at, 7, LIFE_GREEN);
    at = explain_mark(c, at, "life mana", "drain it to heal");
    canvas_disc(c, at, 5, SCORE_GOLD);
    at = explain_mark(c, at, "score orb", "local, never sent");
    canvas_ring(c, at, (point){7, 5}, 1, TEXT);
    at = explain_mark(c, at, "empty ring", "under a floating mana, or a slain enemy");
    canvas_disc(c, at, 4, traffic[TRAFFIC_OVERHEAD].ink);
    explain_mark(c, at, "overhead", "headers, encryption, acks");
}

static float highest(const float values[METER_READINGS], float least) {
    float top = least;
    for (int i = 0; i < METER_READINGS; i++) {
        while (values[i] > top) top *= 2;
    }
    return top;
}

static void draw_curve(const canvas *c, box area, const float values[METER_READINGS], float top,
                       colour ink, float fill) {
    point last = {0, 0};
    float bottom = area.y + area.height;
    for (int x = 0; x < (int)area.width; x++) {
        float at = (float)x / area.width * (METER_READINGS - 1);
        int i = (int)at;
        float value = values[i] + (values[i + 1] - values[i]) * (at - (float)i);
        point next = {area.x + (float)x, bottom - area.height * value / top};
        canvas_fill(c, (box){next.x, next.y, 1, bottom - next.y}, colour_fade(ink, fill));
        if (x > 0) canvas_line(c, last, next, 1.2F, ink);
        last = next;
    }
}

/* Rules the plot and names its top, and returns the room that is left for curves. */
static box draw_scale(const canvas *c, box area, float top) {
    font_print(c, (point){area.x, area.y + 9}, 8, DIM_TEXT, "%.0f", top);
    font_draw(c, (point){area.x, area.y + area.height}, 8, DIM_TEXT, "0");
    area.x += 36;
    area.width -= 36;
    for (int i = 0; i <= 2; i++) {
        canvas_fill(c, (box){area.x, area.y + area.height * (float)i / 2, area.width, 1},
                    PANEL_LINE);
    }
    return area;
}

static void draw_plot(const canvas *c, box area, const float values[METER_READINGS],
                      float least_top, const char *unit, colour ink) {
    char now[32];
    snprintf(now, sizeof now, "%.0f%s", values[METER_READINGS - 1], unit);
    font_draw_before(c, (point){area.x + area.width, area.y - 11}, SMALL, ink, now);
    float top = highest(values, least_top);
    draw_curve(c, draw_scale(c, area, top), values, top, ink, 0.15F);
}

/* Over the last second, so that it holds still long enough to be read. */
static reading recent_traffic(const meter *m) {
    enum { COUNT = 4 };
    reading mean = {0};
    for (int i = METER_READINGS - COUNT; i < METER_READINGS; i++) {
        for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
            mean.sent[kind] += m->readings[i].sent[kind] / COUNT;
        }
        mean.received += m->readings[i].received / COUNT;
    }
    return mean;
}

/* Stacked: each curve is the sum of its own kind and all that follow it, and those cover its foot.
 */
static void draw_traffic(const canvas *c, box area, const meter *m) {
    enum { KEY_WIDTH = 156 };
    float sums[TRAFFIC_KINDS + 1][METER_READINGS] = {{0}};
    for (int kind = TRAFFIC_KINDS - 1; kind >= 0; kind--) {
        for (int i = 0; i < METER_READINGS; i++) {
            sums[kind][i] = sums[kind + 1][i] + m->readings[i].sent[kind];
        }
    }
    area.width -= KEY_WIDTH;
    float top = highest(sums[0], 1000);
    box plot = draw_scale(c, area, top);
    reading mean = recent_traffic(m);
    for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
        draw_curve(c, plot, sums[kind], top, traffic[kind].ink, 1);
        point at = {area.x + area.width + 18, area.y - 11 + (float)(LINE * kind)};
        canvas_disc(c, point_add(at, 0, -5), 4, traffic[kind].ink);
        font_draw(c, point_add(at, 11, 0), SMALL, DIM_TEXT, traffic[kind].name);
        char rate[32];
        snprintf(rate, sizeof rate, "%.0f", mean.sent[kind]);
        font_draw_before(c, point_add(at, KEY_WIDTH - 18, 0), SMALL, TEXT, rate);
    }
}

void overlay_draw_panel(const canvas *c, const meter *m, const onrep_world *metered) {
    float round_trips[METER_READINGS];
    float losses[METER_READINGS];
    for (int i = 0; i < METER_READINGS; i++) {
        round_trips[i] = m->readings[i].round_trip_ms;
        losses[i] = m->readings[i].loss_percent;
    }
    box rest = c->clip;
    draw_glossary(c, (box){rest.x, rest.y, rest.width, GLOSSARY_HEIGHT});
    rest.y += GLOSSARY_HEIGHT + GAP;
    rest.height -= GLOSSARY_HEIGHT + GAP;
    draw_legend(c, draw_card(c, &rest, 174, "Roles"));
    draw_plot(c, draw_card(c, &rest, 240, "Round trip"), round_trips, 100, " ms", SKY_BLUE);
    draw_plot(c, draw_card(c, &rest, 240, "Loss"), losses, 25, "%", ENEMY_RED);

    char title[80] = "Bytes a second that the server sends";
    if (!onrep_is_server(metered)) {
        snprintf(title, sizeof title, "Bytes a second that this client sends (it gets %.0f)",
                 recent_traffic(m).received);
    }
    draw_traffic(c, draw_card(c, &rest, rest.width, title), m);
}
