/* mana replay: a client that is fed a file in place of datagrams. */
#include "replay.h"

#include <errno.h>
#include <string.h>

#include "report.h"

/* Damage is told of once, and what came before it plays. */
static status feed(replay *r) {
    char piece[1 << 14];
    clearerr(r->file);
    while (!r->is_damaged && !feof(r->file)) {
        size_t size = fread(piece, 1, sizeof piece, r->file);
        if (ferror(r->file)) {
            complain("cannot read %s: %s", r->path, strerror(errno));
            return STATUS_FAILED;
        }
        r->is_damaged = onrep_feed(r->game.world, piece, size) != ONREP_OK;
        if (r->is_damaged) complain("%s: %s", r->path, onrep_last_error(r->game.world)->message);
    }
    return STATUS_OK;
}

status replay_open(replay *r, const program *p) {
    *r = (replay){.path = p->opts->file, .file = fopen(p->opts->file, "rb")};
    if (!r->file) {
        complain("cannot open %s: %s", r->path, strerror(errno));
        return STATUS_FAILED;
    }
    onrep_error error;
    onrep_world_desc world = {.mode = ONREP_MODE_CLIENT, .schema = p->schema};
    if (!game_open(&r->game, &(game_settings){.seed = 1}, world, &error)) {
        complain("%s", error.message);
        return STATUS_FAILED;
    }
    if (replay_frame(r, 0) != STATUS_OK) return STATUS_FAILED;
    const onrep_playback *playback = onrep_get_playback(r->game.world);
    if (playback && playback->first_tick) return STATUS_OK;
    if (!r->is_damaged) complain("%s: it is empty, or cut short before its first tick", r->path);
    return STATUS_FAILED;
}

void replay_close(replay *r) {
    if (r->file) fclose(r->file);
    game_close(&r->game);
}

status replay_frame(replay *r, double seconds) {
    if (feed(r) != STATUS_OK) return STATUS_FAILED;
    r->time += seconds;
    onrep_set_time(r->game.world, r->time);
    game_frame(&r->game);
    if (r->game.failure) complain("%s: %s", r->path, r->game.ending);
    return r->game.failure ? STATUS_FAILED : STATUS_OK;
}

/* It plays every tick and does not seek, so that this machine spawns its score orbs. */
static status print_final_view(replay *r, program *p) {
    onrep_world *world = r->game.world;
    onrep_set_playback_speed(world, ONREP_MAX_PLAYBACK_SPEED);
    for (bool is_at_end = false; !is_at_end && !p->is_stopping;) {
        const onrep_playback *playback = onrep_get_playback(world);
        double ticks = (double)(playback->last_tick - playback->tick);
        is_at_end = ticks == 0;
        if (replay_frame(r, (1 + ticks / ONREP_MAX_PLAYBACK_SPEED) * onrep_tick_seconds(world)) !=
            STATUS_OK)
            return STATUS_FAILED;
        uv_run(&p->loop, UV_RUN_NOWAIT);
    }
    report_print_json(stdout, world);
    return r->is_damaged ? STATUS_FAILED : STATUS_OK;
}

status command_replay(program *p) {
    replay r;
    status result = replay_open(&r, p);
    if (result == STATUS_OK) result = p->opts->json ? print_final_view(&r, p) : replay_show(&r, p);
    replay_close(&r);
    return result;
}
