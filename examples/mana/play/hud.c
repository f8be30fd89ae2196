/* Draws titles, scores, notices, the controls and the banner. */
#include "hud.h"

#include "character.h"
#include "figures.h"
#include "font.h"
#include "palette.h"

enum { SMALL = 10, LARGE = 14, HEADLINE = 21, TITLE_HEIGHT = 32, ROW = 19, MAX_ROWS = 8 };

static const double SILENCE_SECONDS = 1;
static const colour VEIL = 0x10131ED8;

static void draw_title(const play *p, size_t machine) {
    const canvas *c = &p->panes[machine].canvas;
    const node *n = &p->machines[machine];
    const options *opts = p->program->opts;
    canvas_fill(c, (box){c->clip.x, c->clip.y, c->clip.width, TITLE_HEIGHT}, VEIL);

    const char *title = !onrep_is_server(n->game.world)   ? "Client"
                        : !game_has_player(n->game.world) ? "Server"
                        : n->udp                          ? "Host"
                                                          : "Alone";
    point at = font_draw(c, (point){c->clip.x + 12, c->clip.y + 23}, LARGE, TEXT, title);
    at.x += 12;
    if (opts->connect) {
        font_print(c, at, SMALL, DIM_TEXT, "of %s", opts->connect);
    } else if (opts->host) {
        font_print(c, at, SMALL, DIM_TEXT, "on %s, port %u", opts->bind, (unsigned)n->port);
    } else if (opts->side_by_side) {
        font_draw(c, at, SMALL, DIM_TEXT,
                  machine == 0 ? "decides; has no score orbs" : n->game.settings.name);
    }
}

/* A tie goes by the handle, which is the same on every machine, unlike the order of arrival. */
static bool ranks_before(onrep_world *world, onrep_actor a, onrep_actor b) {
    const character *first = onrep_read(world, a);
    const character *second = onrep_read(world, b);
    return first->score > second->score || (first->score == second->score && a < b);
}

void hud_draw_scores(const pane *p) {
    enum { WIDTH = 132, NAME_WIDTH = 66 };
    const canvas *c = &p->canvas;
    box row = {c->clip.x + c->clip.width - WIDTH - 8, c->clip.y + TITLE_HEIGHT + 8, WIDTH, ROW};
    onrep_actor actor = 0;
    for (int i = 0; i < MAX_ROWS && (actor = character_next(p->world, actor, ranks_before)) != 0;
         i++) {
        const character *who = onrep_read(p->world, actor);
        char score[16];
        snprintf(score, sizeof score, "%lu", (unsigned long)who->score);
        point base = {row.x, row.y + 15};
        canvas_round_box(c, row, 5, VEIL);
        canvas_disc(c, point_add(base, 11, -5.5F), 4, figure_colour(p->world, actor));
        canvas name_room = {c->pixels, {row.x + 20, row.y, NAME_WIDTH, ROW}};
        font_draw(&name_room, point_add(base, 22, 0), SMALL, TEXT, who->name);
        font_draw_before(c, point_add(base, WIDTH - 5, 0), SMALL, SCORE_GOLD, score);
        row.y += ROW + 2;
    }
}

static const char *notice_of(const play *p) {
    const game *g = &p->mine->game;
    const character *me = read_as(g->world, character_mine(g->world), CLASS_CHARACTER);
    if (!me || g->is_over) return NULL;
    if (p->program->opts->connect && p->time - p->meter.heard_time > SILENCE_SECONDS) {
        return "the server is silent";
    }
    if (me->life == 0) return "fallen: you come back in a moment";
    if (onrep_is_server(g->world) && !g->referee.has_started) return "waiting for players";
    if (p->player.is_bot_playing) return "a bot plays for you: move to take over";
    return p->player.notice;
}

void hud_draw_pane(const play *p, size_t machine) {
    const canvas *c = &p->panes[machine].canvas;
    draw_title(p, machine);
    hud_draw_scores(&p->panes[machine]);

    const char *notice = &p->machines[machine] == p->mine ? notice_of(p) : NULL;
    if (!notice) return;
    point at = {c->clip.x + c->clip.width / 2, c->clip.y + c->clip.height - 20};
    float width = font_width(SMALL, notice) + 24;
    canvas_round_box(c, (box){at.x - width / 2, at.y - 18, width, 26}, 13, VEIL);
    font_label(c, at, SMALL, TEXT, notice);
}

/* ---- The controls ---- */

typedef struct hint_pen {
    const canvas *canvas;
    point at;
    bool has_gamepad;
} hint_pen;

/* `value` may be NULL. */
static void draw_hint(hint_pen *pen, const char *key, const char *button, const char *what,
                      const char *value, colour ink) {
    const char *cap = pen->has_gamepad ? button : key;
    float width = font_width(SMALL, cap) + 10;
    canvas_round_box(pen->canvas, (box){pen->at.x, pen->at.y - 15, width, 20}, 4, PANEL_LINE);
    font_draw(pen->canvas, point_add(pen->at, 6, 0), SMALL, TEXT, cap);
    pen->at = font_draw(pen->canvas, point_add(pen->at, width + 6, 0), SMALL, DIM_TEXT, what);
    if (value) pen->at = font_draw(pen->canvas, point_add(pen->at, 5, 0), SMALL, ink, value);
    pen->at.x += 13;
}

static void draw_switch(hint_pen *pen, const char *key, const char *button, const char *what,
                        bool is_on) {
    draw_hint(pen, key, button, what, is_on ? "on" : "off", is_on ? LIFE_GREEN : ENEMY_RED);
}

void hud_draw_controls(const play *p, const canvas *c) {
    hint_pen pen = {c, {c->clip.x, c->clip.y + 24}, p->player.controls.gamepads > 0};
    draw_hint(&pen, "WASD", "Stick", "move", NULL, 0);
    draw_hint(&pen, "Space", "A", "strike", NULL, 0);
    draw_hint(&pen, "E", "B", "hold to drain", NULL, 0);
    if (p->mine->udp) {
        char value[32];
        snprintf(value, sizeof value, "%.0f ms", 2000 * p->faults.delay);
        draw_hint(&pen, "1 2", "< >", "lag", value, SCORE_GOLD);
        snprintf(value, sizeof value, "%.0f%%", 100 * p->faults.loss);
        draw_hint(&pen, "3 4", "v ^", "loss", value, SCORE_GOLD);
    }
    if (!onrep_is_server(p->mine->game.world)) {
        draw_switch(&pen, "I", "LB", "interpolation", p->interpolates);
        draw_switch(&pen, "P", "RB", "prediction", !p->mine->game.settings.waits_for_server);
    }
    draw_hint(&pen, "O", "Y", "overlay", NULL, 0);
    draw_hint(&pen, "B", "X", "bot", NULL, 0);
    draw_hint(&pen, "Esc", "Back", "quit", NULL, 0);
}

/* ---- The banner ---- */

static void draw_banner(const canvas *c, const char *title, colour ink, const char *detail) {
    point middle = {c->clip.x + c->clip.width / 2, c->clip.y + c->clip.height / 2};
    float size = font_width(LARGE, detail) < c->clip.width - 80 ? LARGE : SMALL;
    float width = fmaxf(font_width(HEADLINE, title), font_width(size, detail)) + 80;
    canvas_fill(c, c->clip, colour_fade(NIGHT, 0.5F));
    canvas_round_box(c, (box){middle.x - width / 2, middle.y - 56, width, 112}, 12, PANEL);
    font_label(c, point_add(middle, 0, -8), HEADLINE, ink, title);
    font_label(c, point_add(middle, 0, 28), size, TEXT, detail);
}

void hud_draw_banner(const play *p, const canvas *c) {
    const game *g = &p->mine->game;
    if (g->is_over) {
        const char *failed = g->has_joined ? "Connection lost" : "Cannot join";
        draw_banner(c, g->failure ? failed : "The game has ended",
                    g->failure ? ENEMY_RED : SCORE_GOLD, g->ending);
    } else if (p->program->opts->connect && !g->has_joined) {
        draw_banner(c, "Connecting", SKY_BLUE, p->program->opts->connect);
    }
}
