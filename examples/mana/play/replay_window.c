/* The match is drawn by the code that draws a live one. Only the bar and its keys are new. */
#include "replay_window.h"

#include <stdlib.h>

#include "font.h"
#include "hud.h"
#include "node.h"
#include "palette.h"
#include "score_mana.h"
#include "screen.h"

enum { MARGIN = 8, BAR_ROOM = 80, GRIP = 20, SMALL = 10, ZOOM = 32, FRAME_MS = 7 };

static const double SKIP_SECONDS = 5;
static const double LEAST_SPEED = 0.125;
static const double MOST_SPEED = 16;
static const double LONGEST_FRAME = 0.1;

static double tick_span(const onrep_playback *playback) {
    return fmax((double)(playback->last_tick - playback->first_tick), 1);
}

/* Orbs and sprites are this machine's own, so the library knows nothing of their past. */
static void jump_to(replay_window *w, double tick) {
    onrep_world *world = w->replay->game.world;
    const onrep_playback *playback = onrep_get_playback(world);
    uint64_t goal =
        (uint64_t)fmin(fmax(tick + 0.5, (double)playback->first_tick), (double)playback->last_tick);
    if (goal == playback->tick || onrep_seek(world, goal) != ONREP_OK) return;
    FOR_EACH_ACTOR(orb, world, CLASS_SCORE_ORB) onrep_destroy(world, orb);
    w->pane.sprite_count = 0;
}

static void obey_pointer(replay_window *w) {
    controls *c = &w->controls;
    if (c->has_clicked)
        w->is_scrubbing = fabsf(c->pointer_y - REPLAY_BAR.y - REPLAY_BAR.height / 2) < GRIP;
    c->has_clicked = false;
    if (!w->is_scrubbing) return;
    const onrep_playback *playback = onrep_get_playback(w->replay->game.world);
    float share = (c->pointer_x - REPLAY_BAR.x) / REPLAY_BAR.width;
    jump_to(w, (double)playback->first_tick + share * tick_span(playback));
    w->is_scrubbing = c->is_pointer_down;
}

static double take_difference(controls *c, action more, action less) {
    double presses = controls_take(c, more);
    return presses - controls_take(c, less);
}

static void obey_keys(replay_window *w) {
    onrep_world *world = w->replay->game.world;
    controls *c = &w->controls;
    w->is_paused ^= controls_take(c, ACTION_ATTACK) % 2;
    w->speed *= exp2(take_difference(c, ACTION_UP, ACTION_DOWN));
    w->speed = fmin(fmax(w->speed, LEAST_SPEED), MOST_SPEED);
    double skipped = take_difference(c, ACTION_RIGHT, ACTION_LEFT) * SKIP_SECONDS;
    jump_to(w, (double)onrep_get_playback(world)->tick + skipped / onrep_tick_seconds(world));
}

static point place_on_bar(const onrep_playback *playback, uint64_t tick) {
    double share = ((double)tick - (double)playback->first_tick) / tick_span(playback);
    return (point){REPLAY_BAR.x + REPLAY_BAR.width * clamped((float)share, 0, 1),
                   REPLAY_BAR.y + REPLAY_BAR.height / 2};
}

static void draw_markers(const canvas *c, onrep_world *world, const onrep_playback *playback) {
    const char *latest = "";
    for (uint32_t i = 0; i < playback->marker_count; i++) {
        uint64_t tick;
        const char *text = onrep_get_marker(world, i, &tick);
        canvas_disc(c, point_add(place_on_bar(playback, tick), 0, -11), 2.5F, SCORE_GOLD);
        if (tick <= playback->tick) latest = text;
    }
    font_draw_before(c, (point){REPLAY_BAR.x + REPLAY_BAR.width, CANVAS_HEIGHT - 16}, SMALL,
                     SCORE_GOLD, latest);
}

static void draw_bar(const replay_window *w, const canvas *c) {
    onrep_world *world = w->replay->game.world;
    const onrep_playback *playback = onrep_get_playback(world);
    point knob = place_on_bar(playback, playback->tick);
    box played = {REPLAY_BAR.x, REPLAY_BAR.y, knob.x - REPLAY_BAR.x, REPLAY_BAR.height};
    canvas_round_box(c, REPLAY_BAR, 4, PANEL_LINE);
    canvas_round_box(c, played, 4, SKY_BLUE);
    draw_markers(c, world, playback);
    canvas_disc(c, knob, 8, TEXT);

    double now = floor((double)(playback->tick - playback->first_tick) * onrep_tick_seconds(world));
    double whole = floor(tick_span(playback) * onrep_tick_seconds(world));
    font_print(c, (point){2 * MARGIN, knob.y + 5}, SMALL, TEXT, "%.0f:%02.0f / %.0f:%02.0f",
               floor(now / 60), fmod(now, 60), floor(whole / 60), fmod(whole, 60));
    font_print(c, (point){2 * MARGIN, CANVAS_HEIGHT - 16}, SMALL, DIM_TEXT,
               "Space: %s    Left, Right: skip %g s    Up, Down: speed x%g    Drag the bar: scrub"
               "    Esc: quit",
               w->is_paused ? "play" : "pause", SKIP_SECONDS, w->speed);
}

status replay_window_frame(replay_window *w, double seconds) {
    if (w->window.frame) window_poll(&w->controls);
    obey_keys(w);
    obey_pointer(w);
    /* Changing the clock's pace, and not the playback's, takes the game's own ticks along. */
    seconds *= w->is_paused || w->is_scrubbing ? 0 : w->speed;
    if (replay_frame(w->replay, seconds) != STATUS_OK) return STATUS_FAILED;

    canvas whole = {w->pixels, {0, 0, CANVAS_WIDTH, CANVAS_HEIGHT}};
    canvas_fill(&whole, whole.clip, NIGHT);
    pane *p = &w->pane;
    p->world = w->replay->game.world;
    p->canvas = (canvas){
        w->pixels, {MARGIN, MARGIN, CANVAS_WIDTH - 2 * MARGIN, CANVAS_HEIGHT - MARGIN - BAR_ROOM}};
    p->zoom = ZOOM;
    p->time = w->replay->time;
    p->interpolates = true;
    pane_follow_actors(p, (float)fmin(seconds, LONGEST_FRAME));
    screen_draw_world(p);
    hud_draw_scores(p);
    draw_bar(w, &whole);
    if (w->window.frame) window_show(&w->window, w->pixels);
    return STATUS_OK;
}

status replay_show(replay *r, program *p) {
    replay_window *w = calloc(1, sizeof *w);
    if (!w) {
        complain("out of memory");
        return STATUS_FAILED;
    }
    w->replay = r;
    w->speed = 1;
    status result = window_open(&w->window, "mana: replay");
    for (double last = node_clock();
         result == STATUS_OK && !p->is_stopping && !controls_take(&w->controls, ACTION_QUIT);) {
        double now = node_clock();
        uv_run(&p->loop, UV_RUN_NOWAIT);
        result = replay_window_frame(w, fmin(now - last, LONGEST_FRAME));
        uv_sleep((unsigned)fmax(0, FRAME_MS - 1000 * (node_clock() - now)));
        last = now;
    }
    window_close(&w->window);
    free(w);
    return result;
}
