/* Opens the machines of each mode, and runs the window's loop. */
#include "play.h"

#include <stdlib.h>

#include "present.h"
#include "report.h"

static const double LAG_STEP = 0.05;
static const double MOST_LAG = 1;
static const double LOSS_STEP = 0.05;
static const double MOST_LOSS = 0.9;
static const double SCREENSHOT_PATIENCE = 10;

/* The least time for a frame, where no display sets the pace. */
enum { WINDOW_FRAME_MS = 7, SCREENSHOT_FRAME_MS = 16 };

static status open_side_by_side(play *p, const game_settings *mine) {
    game_settings settings = node_game_settings(p->program->opts);
    char address[LOOPBACK_ADDRESS_SIZE];
    status result = node_open_loopback_server(&p->machines[0], p->program, &settings, address);
    if (result == STATUS_OK) result = node_open_client(p->mine, p->program, mine, address);
    if (result == STATUS_OK) result = node_open_bot(&p->machines[2], p->program, "bob", 2, address);
    return result;
}

static status open_machines(play *p) {
    const options *opts = p->program->opts;
    game_settings settings = node_game_settings(opts);
    snprintf(settings.name, sizeof settings.name, "%s", opts->name);
    settings.on_tick = player_on_tick;
    settings.on_news = player_on_news;
    settings.context = &p->player;

    p->machine_count = opts->side_by_side ? MAX_MACHINES : 1;
    p->mine = &p->machines[opts->side_by_side ? 1 : 0];
    if (opts->side_by_side) return open_side_by_side(p, &settings);
    if (opts->connect) return node_open_client(p->mine, p->program, &settings, opts->connect);
    if (opts->host) return node_open_server(p->mine, p->program, &settings, ONREP_MODE_HOST);
    return node_open_alone(p->mine, p->program, &settings);
}

status play_open(play *p, program *owner) {
    const options *opts = owner->opts;
    p->program = owner;
    p->faults = node_faults(opts);
    p->interpolates = true;
    p->shows_overlay = opts->side_by_side;
    p->player.is_bot_playing = opts->side_by_side || opts->screenshot;

    status result = open_machines(p);
    if (result != STATUS_OK) return result;
    /* If this fails, a plot stays empty. */
    onrep_start_profile(p->machines[0].game.world);
    if (opts->screenshot) return STATUS_OK;

    char title[NAME_SIZE + 8];
    snprintf(title, sizeof title, "mana: %s", opts->name);
    return window_open(&p->window, title);
}

static void adjust(play *p, double *value, action less, action more, double step, double most) {
    double steps = controls_take(&p->player.controls, more);
    steps -= controls_take(&p->player.controls, less);
    if (steps == 0 || !p->mine->udp) return;
    *value = fmax(0, fmin(*value + steps * step, fmax(most, *value)));
    /* Side by side, the clients' sockets have the faults and the server's has none. */
    for (node *n = p->mine; n < p->machines + p->machine_count; n++) {
        onrep_udp_set_faults(n->udp, &p->faults);
    }
}

static void obey_keys(play *p) {
    /* A socket's delay counts twice in the round trip. */
    adjust(p, &p->faults.delay, ACTION_LESS_LAG, ACTION_MORE_LAG, LAG_STEP / 2, MOST_LAG / 2);
    adjust(p, &p->faults.loss, ACTION_LESS_LOSS, ACTION_MORE_LOSS, LOSS_STEP, MOST_LOSS);
    present_take_switches(p);
}

bool play_frame(play *p) {
    uv_run(&p->program->loop, UV_RUN_NOWAIT);
    if (p->window.frame) window_poll(&p->player.controls);
    obey_keys(p);
    for (size_t i = 0; i < p->machine_count; i++) node_frame(&p->machines[i], p->program);

    present_draw(p, node_clock());
    if (p->window.frame) window_show(&p->window, p->pixels);

    /* A game that was lost stays up, to show why. One that never began has nothing to show. */
    bool is_lost = p->mine->game.failure && p->mine->game.has_joined;
    return !p->program->is_stopping && (!p->mine->has_failed || is_lost);
}

status play_close(play *p) {
    window_close(&p->window);
    status result = STATUS_OK;
    bool has_run = p->time > 0;
    if (has_run) {
        p->program->is_stopping = true;
        result = node_run_all(p->machines, p->machine_count, p->program);
    }
    if (has_run && result == STATUS_OK && p->program->opts->json) {
        report_print_json(stdout, p->mine->game.world);
    }
    for (size_t i = 0; i < p->machine_count; i++) node_close(&p->machines[i]);
    return result;
}

/* Orbs in the air and a sword in mid-swing, or else the end of patience or of the match. */
static bool is_worth_a_picture(const play *p) {
    const pane *seen = &p->panes[p->mine - p->machines];
    bool has_orbs = false;
    bool has_swing = false;
    for (const sprite *s = seen->sprites; s < seen->sprites + seen->sprite_count; s++) {
        if (s->class_id == CLASS_SCORE_ORB && s->age > 0.4F) has_orbs = true;
        if (s->swing_age > 0.1F && s->swing_age < 0.2F) has_swing = true;
    }
    return (has_orbs && has_swing) || p->mine->game.is_over ||
           game_time(seen->world) > SCREENSHOT_PATIENCE;
}

static status run(play *p) {
    const char *screenshot = p->program->opts->screenshot;
    double least_ms = screenshot ? SCREENSHOT_FRAME_MS : WINDOW_FRAME_MS;
    while (play_frame(p)) {
        if (screenshot && is_worth_a_picture(p)) return window_save_bmp(p->pixels, screenshot);
        uv_sleep((unsigned)fmax(0, least_ms - 1000 * (node_clock() - p->time)));
    }
    if (p->mine->has_failed) return STATUS_FAILED;
    if (!screenshot) return STATUS_OK;
    complain("stopped before %s was written", screenshot);
    return STATUS_FAILED;
}

status command_play(program *owner) {
    play *p = calloc(1, sizeof *p);
    if (!p) {
        complain("out of memory");
        return STATUS_FAILED;
    }
    status result = play_open(p, owner);
    if (result == STATUS_OK) result = run(p);
    status ending = play_close(p);
    free(p);
    return result == STATUS_OK ? ending : result;
}
