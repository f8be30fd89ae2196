/* The public functions that record. */
#include "world/recording.h"

#include <math.h>

#include "base/text.h"
#include "replay/client_tap.h"
#include "replay/server_tap.h"
#include "world/checks.h"

static void record_commit(void *context) {
    onrep_world *world = context;
    for (onr_node *node = world->recorders.first; node; node = node->next)
        onr_record_server_tick(onr_recorder_at(node), &world->server->sender);
}

static void record_update(void *context, const onr_actor *actor) {
    onrep_world *world = context;
    for (onr_node *node = world->recorders.first; node; node = node->next)
        onr_record_client_update(onr_recorder_at(node), &world->motion, actor);
}

void onr_record_call(onrep_world *world, const onr_actor *actor, const onr_rpc *rpc,
                     const void *args, onrep_peer only, onrep_peer skipped) {
    if (!world->server || !onr_is_still_sent(&world->registry, actor)) return;
    onr_call_audience audience = {only, skipped, !world->ticker.is_within_tick};
    for (onr_node *node = world->recorders.first; node; node = node->next)
        onr_record_server_call(onr_recorder_at(node), &world->server->sender, actor, rpc, args,
                               audience);
}

void onr_record_event(onrep_world *world, const onrep_event *event) {
    for (onr_node *node = world->recorders.first; node; node = node->next) {
        if (event) {
            onr_record_client_event(onr_recorder_at(node), &world->motion, event);
        } else {
            onr_catch_up_client_tap(onr_recorder_at(node), &world->motion);
        }
    }
}

static void remove_recorder(onrep_world *world, onr_recorder *recorder) {
    onr_list_remove(&world->recorders, &recorder->node);
    onr_destroy_recorder(recorder);
    if (!world->recorders.first) world->work.tap = (onr_tap){0};
}

void onr_stop_all_recordings(onrep_world *world) {
    while (world->recorders.first) remove_recorder(world, onr_recorder_at(world->recorders.first));
}

/* Fills in whose view it is. False after leaving an error. */
static bool check_recording(onrep_world *world, const onrep_recording_desc *desc,
                            onr_file_header *header) {
    static const char function[] = "onrep_start_recording";
    const onr_peer *peer = world->client ? world->registry.local_peer : NULL;
    if (desc->reserved || !(desc->keyframe_interval >= 0)) {
        onr_refuse(
            world, ONREP_ERROR_ARGUMENT,
            "onrep_recording_desc: reserved must be zero, and keyframe_interval not negative");
        return false;
    }
    if (world->playback || (world->client && !peer)) {
        onr_refuse(world, ONREP_ERROR_NOT_CONNECTED, "%s: %s", function,
                   world->playback ? "this world only plays a recording"
                                   : "the client has not joined a server");
        return false;
    }
    if (desc->peer) peer = onr_need_peer(world, desc->peer, function);
    if (peer) header->peer = peer->handle;
    if (peer) header->player_id = peer->player_id;
    return peer || !desc->peer;
}

uint32_t onrep_start_recording(onrep_world *world, const onrep_recording_desc *desc) {
    onrep_recording_desc own;
    if (!world) return 0;
    if (ONR_READ_DESC(onrep_recording_desc, &own, desc, &world->error) != ONREP_OK) {
        onr_refused(world);
        return 0;
    }
    onr_file_header header = {.kind = ONREP_FILE_RECORDING,
                              .tick_rate = world->work.tick_rate,
                              .tick = world->server ? world->registry.tick
                                                    : world->client->receiver.heard_tick,
                              .is_from_client = !world->server};
    if (!check_recording(world, &own, &header)) return 0;
    onr_recorder *recorder = onr_create_recorder(&world->work, &header);
    if (!recorder) {
        onr_refuse_memory(world, __func__);
        return 0;
    }
    world->last_recording = world->last_recording % UINT32_MAX + 1;
    recorder->number = world->last_recording;
    recorder->keyframe_ticks = own.keyframe_interval * world->work.tick_rate;
    onr_list_append(&world->recorders, &recorder->node);
    world->work.tap = (onr_tap){record_commit, record_update, world};
    if (world->client) onr_catch_up_client_tap(recorder, &world->motion);
    return recorder->number;
}

static onr_recorder *need_recorder(onrep_world *world, uint32_t number, const char *function) {
    if (!world) return NULL;
    for (onr_node *node = world->recorders.first; node; node = node->next) {
        if (onr_recorder_at(node)->number == number) return onr_recorder_at(node);
    }
    onr_refuse(world, ONREP_ERROR_STALE, "%s: the world has no recording %u", function, number);
    return NULL;
}

const onrep_part *onrep_next_part(onrep_world *world, uint32_t recording) {
    onr_recorder *recorder = need_recorder(world, recording, __func__);
    if (!recorder) return NULL;
    if (world->client) onr_catch_up_client_tap(recorder, &world->motion);
    if (recorder->waiting.count == 0) onr_end_delta(recorder);
    return onr_take_part(recorder);
}

onrep_result onrep_add_marker(onrep_world *world, uint32_t recording, const char *text) {
    onr_recorder *recorder = need_recorder(world, recording, __func__);
    if (!recorder) return onr_failure(world);
    size_t length = text ? strlen(text) : 0;
    if (!text || length > ONREP_MAX_MARKER_BYTES || onr_utf8_prefix(text, length) != length) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: text must be up to %d bytes of UTF-8",
                          __func__, ONREP_MAX_MARKER_BYTES);
    }
    if (world->client) onr_catch_up_client_tap(recorder, &world->motion);
    onr_end_delta(recorder);
    uint64_t tick = world->server ? world->registry.tick : onr_tapped_tick(recorder);
    return onr_record_marker(recorder, tick, text) ? ONREP_OK : onr_refuse_memory(world, __func__);
}

onrep_result onrep_stop_recording(onrep_world *world, uint32_t recording) {
    onr_recorder *recorder = need_recorder(world, recording, __func__);
    if (!recorder) return onr_failure(world);
    remove_recorder(world, recorder);
    return ONREP_OK;
}
