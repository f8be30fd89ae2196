/* A world's time, and the fixed steps that it is cut into. */
#include "world/ticks.h"

#include <math.h>

#include "actors/lifetime.h"
#include "motion/motion.h"
#include "motion/timing.h"
#include "replay/playback.h"
#include "session/admission.h"
#include "session/server.h"
#include "world/checks.h"
#include "world/steps.h"
#include "world/unannounced.h"

/* A clock that adds a tick's length in floating point must get exactly one tick. */
#define EARLY_MARGIN ((onr_time)20)
#define MAX_CATCH_UP (ONR_SECOND / 4)
#define MAX_UPTIME_SECONDS 1e11
#define LEADERS_SILENCE 0.25 /* in seconds */

static onr_time next_tick_time(const onrep_world *world) {
    const onr_ticker *ticker = &world->ticker;
    return ticker->start + (onr_time)(ticker->count * ONR_SECOND / world->work.tick_rate);
}

double onrep_time(const onrep_world *world) {
    if (!world || !world->ticker.has_time) return NAN;
    return world->ticker.time_origin + onr_seconds_of(world->work.now);
}

static onr_time most_lateness(const onrep_world *world) {
    return ONR_MAX(MAX_CATCH_UP, 2 * ONR_SECOND / world->work.tick_rate);
}

double onrep_next_tick_time(const onrep_world *world) {
    return world ? world->ticker.time_origin + onr_seconds_of(next_tick_time(world)) : 0;
}

void onr_follow_tick_rate(onrep_world *world) {
    if (world->settings.tick_rate == world->work.tick_rate) return;
    world->settings.tick_rate = world->work.tick_rate;
    world->ticker.start = world->work.now;
    world->ticker.count = 1;
}

/* Ticks that a stall will skip are not counted, so that the moment does not have to come back. */
static void tell_motion(onrep_world *world) {
    onr_time lateness = ONR_MIN(world->work.now - next_tick_time(world), most_lateness(world));
    onr_motion_set_time(&world->motion, (double)(onrep_current_tick(world) + 1) +
                                            onr_seconds_of(lateness) * world->work.tick_rate);
}

void onr_resume_ticks(onrep_world *world) {
    if (world->ticker.has_time) {
        tell_motion(world);
    } else {
        onr_motion_set_time(&world->motion, (double)onrep_current_tick(world));
    }
}

static double uptime_at(const onrep_world *world, double seconds) {
    return world->ticker.has_time ? seconds - world->ticker.time_origin : 0;
}

static bool has_passed(const onrep_world *world, double seconds) {
    double uptime = uptime_at(world, seconds);
    return uptime < 0 || onr_time_of(uptime) < world->work.now;
}

static bool need_time(onrep_world *world, double seconds, const char *function) {
    if (!onr_need_no_callback(world, function)) return false;
    if (isfinite(seconds) && uptime_at(world, seconds) <= MAX_UPTIME_SECONDS) return true;
    onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: %g is no time", function, seconds);
    return false;
}

static onrep_result refuse_backwards(onrep_world *world, double by, const char *function) {
    return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: the time runs backwards, by %g seconds",
                      function, by);
}

/* Does nothing if the clock has passed that time. */
static void move_clock_to(onrep_world *world, double seconds) {
    onr_ticker *ticker = &world->ticker;
    if (has_passed(world, seconds)) return;
    world->work.now = onr_time_of(uptime_at(world, seconds));
    if (!ticker->has_time) ticker->time_origin = seconds;
    ticker->has_time = true;
    tell_motion(world);
    if (world->context.endpoint) onr_endpoint_set_time(world->context.endpoint, world->work.now);
    if (world->server) onr_expire_sessions(world->server);
    if (world->playback) onr_advance_playback(world->playback);
}

onrep_result onrep_set_time(onrep_world *world, double seconds) {
    if (!need_time(world, seconds, __func__)) return onr_failure(world);
    onr_transport_clock *clock = &world->default_transport.clock;
    bool is_overtaken = world->transports.first && clock->has_time && seconds >= clock->time;
    if (has_passed(world, seconds) && !is_overtaken)
        return refuse_backwards(world, onrep_time(world) - seconds, __func__);
    *clock = (onr_transport_clock){.has_time = true, .time = seconds};
    move_clock_to(world, seconds);
    return ONREP_OK;
}

static double world_time_at(const onr_transport_clock *clock, double seconds) {
    return clock->world_start + (seconds - clock->own_start);
}

onrep_result onr_follow_clock(onrep_world *world, onr_transport_clock *clock, double seconds,
                              const char *function) {
    onr_transport_clock next = *clock;
    if (!next.has_time && world->ticker.has_time) {
        next.own_start = seconds;
        next.world_start = onrep_time(world);
    }
    if (!need_time(world, world_time_at(&next, seconds), function)) return onr_failure(world);
    if (next.has_time && seconds < next.time)
        return refuse_backwards(world, next.time - seconds, function);
    /* A clock may lag for good, if it was attached while the world's was stale. Were it moved up
     * whenever it lagged, the two would ratchet each other and the world would run fast. So it
     * takes over only once the leader has fallen silent. */
    bool is_still = next.has_time && world->work.now == next.world_now;
    if (is_still && seconds - next.world_moved_at > LEADERS_SILENCE &&
        has_passed(world, world_time_at(&next, seconds))) {
        next.own_start = next.world_moved_at;
        next.world_start = onrep_time(world);
    }
    move_clock_to(world, world_time_at(&next, seconds));
    if (!next.has_time || world->work.now != next.world_now) next.world_moved_at = seconds;
    next.has_time = true;
    next.time = seconds;
    next.world_now = world->work.now;
    *clock = next;
    return ONREP_OK;
}

onrep_result onrep_set_unix_time(onrep_world *world, double seconds) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    if (!(seconds > 0 && seconds <= MAX_UPTIME_SECONDS)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: %g is not the seconds since 1970",
                          __func__, seconds);
    }
    if (!world->server || world->settings.unix_time != 0) return ONREP_OK;
    world->server->unix_origin = seconds - onr_seconds_of(world->work.now);
    world->server->has_wall_clock = true;
    return ONREP_OK;
}

void onr_end_tick(onrep_world *world) {
    onr_run_steps(world, true);
    onr_motion_settle_tick(&world->motion);
    if (world->settings.flags & ONREP_WORLD_CHECK_WRITES) onr_check_writes(world);
    onr_collect_changes(&world->registry);
    if (world->server) onr_end_server_tick(world->server);
    onr_motion_end_tick(&world->motion);
    onr_clear_changes(&world->registry, &world->work.jobs);
    if (world->server) onr_sync_host(world->server);
    if (world->server && world->server->saved.bytes) onr_writer_release(&world->server->saved);
    world->ticker.is_within_tick = false;
}

int32_t onrep_next_tick(onrep_world *world) {
    if (!onr_need_no_callback(world, __func__)) return 0;
    onr_ticker *ticker = &world->ticker;
    onr_forget_last_call(world->client);
    if (ticker->is_within_tick) onr_end_tick(world);
    onr_time lateness = world->work.now - next_tick_time(world);
    if (!ticker->has_time || lateness < -EARLY_MARGIN) return 0;
    if (lateness > most_lateness(world)) ticker->start += lateness - most_lateness(world);
    ticker->start += onr_time_of(onr_motion_drag(&world->motion) / world->work.tick_rate);
    ticker->count++;
    ticker->is_within_tick = true;
    onr_motion_begin_tick(&world->motion);
    return 1;
}

uint64_t onrep_current_tick(const onrep_world *world) {
    return world ? world->registry.tick - !world->ticker.is_within_tick : 0;
}

double onrep_tick_seconds(const onrep_world *world) {
    return world ? 1.0 / world->work.tick_rate : 0;
}
