/* Times saving, loading, recording and seeking, each against what the game does anyway. */
#include "files.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "match.h"
#include "server.h"

enum { ROUNDS = 3, SAVED_ACTORS = 100000, SEEKS = 200, HOUR_TICKS = 3600 * WL_TICK_RATE };

static double least_of(double *values) {
    return percentile(values, ROUNDS, 0.5 / ROUNDS);
}

static double us_since(uint64_t start) {
    return (double)(thread_ns() - start) / 1000;
}

static onrep_world *open_world(const onrep_schema *schema, uint32_t mode) {
    onrep_error error;
    onrep_world *world =
        onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema, .mode = mode), &error);
    if (!world) give_up("%s", error.message);
    return world;
}

/* ---- Recording ---- */

static struct {
    rules wrapped;
    const rules *own;
    uint32_t number;
} recorded;

static void populate_and_record(void *context, onrep_world *world) {
    recorded.own->populate(context, world);
    recorded.number = onrep_start_recording(world, NULL);
    must(world, recorded.number != 0);
}

static void take_parts_and_write(void *context, onrep_world *world) {
    while (onrep_next_part(world, recorded.number)) continue;
    recorded.own->write(context, world);
}

plan files_recorded(plan what) {
    recorded.own = what.rules;
    recorded.wrapped = *what.rules;
    recorded.wrapped.populate = populate_and_record;
    recorded.wrapped.write = take_parts_and_write;
    what.rules = &recorded.wrapped;
    return what;
}

/* Returns the time of a tick that is not recorded. */
static double report_recording(report *out, plan shooter) {
    plan with_recorder = files_recorded(shooter);
    double plain[ROUNDS], recording[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        plain[round] = match_run(&shooter, true).server_us;
        recording[round] = match_run(&with_recorder, true).server_us;
    }
    report_real(out, "server_us_encrypted", least_of(plain), 1);
    report_real(out, "recording_share", least_of(recording) / least_of(plain) - 1, 3);
    return least_of(plain);
}

/* ---- Seeking ---- */

/* With no clients, the server gives the players' inputs itself. */
static void play_alone(server *host, const plan *shooter) {
    onrep_world *world = host->world;
    host->rules->step(host->game);
    must(world, onrep_set_time(world, onrep_next_tick_time(world)) == ONREP_OK);
    must(world, onrep_dispatch(world) == ONREP_OK && onrep_next_tick(world));
    for (int32_t client = 0; client < shooter->scene.clients; client++)
        host->rules->control(host->game, client, world);
    host->rules->write(host->game, world);
    must(world, !onrep_next_tick(world));
}

static double time_seek(onrep_world *played, uint64_t tick) {
    uint64_t start = thread_ns();
    must(played, onrep_seek(played, tick) == ONREP_OK && onrep_dispatch(played) == ONREP_OK);
    double us = us_since(start);
    if (onrep_get_playback(played)->tick != tick ||
        onrep_world_status(played) != ONREP_STATUS_ONLINE)
        give_up("playback did not reach tick %llu", (unsigned long long)tick);
    return us;
}

/* The longest seeks are those to just before a keyframe. */
static void report_seeking(report *out, plan shooter, int32_t ticks, double tick_us) {
    server host;
    server_open(&host, &shooter, 0);
    onrep_world *played = open_world(host.schema, ONREP_MODE_CLIENT);
    uint32_t number = onrep_start_recording(host.world, NULL);
    uint64_t bytes = 0, last_keyframe = 0, longest_gap = 0, worst_tick = 1;
    for (int32_t tick = 0; tick < ticks; tick++) {
        play_alone(&host, &shooter);
        for (const onrep_part *part; (part = onrep_next_part(host.world, number)) != NULL;) {
            must(played, onrep_feed(played, part->data, part->data_size) == ONREP_OK);
            bytes += part->data_size;
            if (part->kind == ONREP_PART_DELTA && part->tick - last_keyframe - 1 > longest_gap) {
                longest_gap = part->tick - last_keyframe - 1;
                worst_tick = ONR_MAX(part->tick - 1, 1);
            }
            if (part->kind == ONREP_PART_KEYFRAME) last_keyframe = part->tick - 1;
        }
    }
    double times[SEEKS], worst[ROUNDS];
    uint64_t dice = shooter.seed;
    for (int i = 0; i < SEEKS; i++)
        times[i] = time_seek(played, 1 + onr_random(&dice) % (uint64_t)ticks);
    for (int round = 0; round < ROUNDS; round++) worst[round] = time_seek(played, worst_tick);
    report_real(out, "recorded_bytes_per_tick", (double)bytes / ticks, 0);
    report_real(out, "seek_ticks_median", percentile(times, SEEKS, 0.5) / tick_us, 1);
    report_real(out, "seek_ticks_longest", least_of(worst) / tick_us, 1);
    onrep_world_destroy(played);
    server_close(&host);
}

/* ---- Saving ---- */

typedef struct specimen {
    uint32_t class_id;
    const void *state;
} specimen;

static size_t list_specimens(const server *host, specimen *specimens) {
    size_t count = 0;
    for (uint32_t id = 0; id < onrep_schema_class_count(host->schema); id++) {
        for (onrep_actor actor = 0; (actor = onrep_next_actor(host->world, id, actor)) != 0;)
            specimens[count++] = (specimen){id, onrep_read(host->world, actor)};
    }
    return count;
}

/* Copies of the shooter's actors, as they stand in mid-play. */
static void report_saving(report *out, plan shooter) {
    server host;
    server_open(&host, &shooter, 0);
    for (int32_t tick = 0; tick < WL_WARMUP_TICKS; tick++) play_alone(&host, &shooter);
    specimen *specimens = zeroed(onrep_get_world_stats(host.world)->actors, sizeof *specimens);
    size_t count = list_specimens(&host, specimens);
    double spawning[ROUNDS], saving[ROUNDS], loading[ROUNDS];
    uint64_t size = 0;
    for (int round = 0; round < ROUNDS && count > 0; round++) {
        onrep_world *first = open_world(host.schema, ONREP_MODE_DEDICATED);
        onrep_world *second = open_world(host.schema, ONREP_MODE_DEDICATED);
        uint64_t start = thread_ns();
        for (size_t i = 0; i < SAVED_ACTORS; i++) {
            const specimen *like = &specimens[i % count];
            onrep_spawn(first, like->class_id, ONREP_DESC(onrep_spawn_desc, .state = like->state));
        }
        spawning[round] = us_since(start);
        start = thread_ns();
        const void *bytes = onrep_save(first, &size);
        saving[round] = us_since(start);
        must(first, bytes != NULL);
        start = thread_ns();
        must(second, onrep_load(second, bytes, size, NULL) == ONREP_OK);
        loading[round] = us_since(start);
        if (onrep_get_world_stats(second)->actors != SAVED_ACTORS) give_up("a load lost actors");
        onrep_world_destroy(first);
        onrep_world_destroy(second);
    }
    report_count(out, "save_bytes", size);
    report_real(out, "spawn_ms", least_of(spawning) / 1000, 1);
    report_real(out, "save_over_spawn", least_of(saving) / least_of(spawning), 2);
    report_real(out, "load_over_spawn", least_of(loading) / least_of(spawning), 2);
    free(specimens);
    server_close(&host);
}

void files_report(report *out, plan shooter, int32_t ticks) {
    report_saving(out, shooter);
    report_seeking(out, shooter, ticks ? ticks : HOUR_TICKS, report_recording(out, shooter));
}
