/* The public functions that play a recording. */
#include "replay/playback.h"

#include "world/checks.h"
#include "world/ticks.h"

static onr_playback *begin_playback(onrep_world *world, const char *function) {
    if (world->server) {
        onr_refuse(world, ONREP_ERROR_ROLE, "%s: only a world with ONREP_MODE_CLIENT plays",
                   function);
    } else if (world->context.status != ONREP_STATUS_OFFLINE) {
        onr_refuse(world, ONREP_ERROR_STATE, "%s: the world has connected, or is closed", function);
    } else {
        world->playback = onr_create_playback(world->client);
        if (!world->playback) onr_refuse_memory(world, function);
    }
    return world->playback;
}

onrep_result onrep_feed(onrep_world *world, const void *bytes, uint64_t size) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    if (!bytes && size > 0)
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: bytes is NULL", __func__);
    if (!world->playback && !begin_playback(world, __func__)) return onr_failure(world);
    if (world->context.status >= ONREP_STATUS_CLOSING)
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: playback has ended", __func__);
    onrep_result result = onr_feed_playback(world->playback, bytes, size);
    onr_follow_tick_rate(world);
    if (result == ONREP_OK) return result;
    return onr_refuse(world, result, "%s: %s", __func__, world->playback->reel.error.message);
}

static onr_playback *need_playback(onrep_world *world, const char *function) {
    if (world && !world->playback)
        onr_refuse(world, ONREP_ERROR_STATE, "%s: the world has been fed no recording", function);
    return world ? world->playback : NULL;
}

onrep_result onrep_seek(onrep_world *world, uint64_t tick) {
    onr_playback *playback = need_playback(world, __func__);
    if (!playback) return onr_failure(world);
    if (!playback->has_begun || world->context.status != ONREP_STATUS_ONLINE) {
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: %s", __func__,
                          playback->has_begun ? "playback has ended" : "no keyframe has been fed");
    }
    onr_seek_playback(playback, tick);
    return ONREP_OK;
}

onrep_result onrep_set_playback_speed(onrep_world *world, double speed) {
    onr_playback *playback = need_playback(world, __func__);
    if (!playback) return onr_failure(world);
    if (!(speed >= 0 && speed <= ONREP_MAX_PLAYBACK_SPEED)) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: a speed is from 0 to %d, not %g",
                          __func__, ONREP_MAX_PLAYBACK_SPEED, speed);
    }
    onr_set_playback_speed(playback, speed);
    return ONREP_OK;
}

const onrep_playback *onrep_get_playback(onrep_world *world) {
    onr_playback *playback = need_playback(world, __func__);
    if (!playback) return NULL;
    const onr_reel *reel = &playback->reel;
    playback->readback =
        (onrep_playback){.size = sizeof(onrep_playback),
                         .marker_count = reel->markers.count,
                         .first_tick = playback->has_begun ? reel->segments.items[0].tick : 0,
                         .last_tick = reel->last_tick,
                         .tick = onr_played_tick(playback),
                         .speed = playback->speed,
                         .waiting_bytes = reel->waiting.count};
    return &playback->readback;
}

const char *onrep_get_marker(onrep_world *world, uint32_t index, uint64_t *tick) {
    const onr_playback *playback = need_playback(world, __func__);
    if (!playback) return NULL;
    const onr_reel *reel = &playback->reel;
    if (index >= reel->markers.count) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: there is no marker %u; there are %u", __func__,
                   index, reel->markers.count);
        return NULL;
    }
    if (tick) *tick = reel->markers.items[index].tick;
    return reel->markers.items[index].text;
}
