/* Creating, closing and destroying a world. */
#include <sodium.h>

#include "actors/children.h"
#include "actors/events.h"
#include "actors/level.h"
#include "actors/owned.h"
#include "actors/poll.h"
#include "link/keys.h"
#include "motion/motion.h"
#include "receive/timeline.h"
#include "replay/playback.h"
#include "session/server.h"
#include "world/checks.h"
#include "world/profile.h"
#include "world/recording.h"
#include "world/settings.h"
#include "world/transport.h"

static void free_world(onrep_world *world) {
    onr_detach_all(world);
    if (world->client) onr_close_timeline(&world->client->receiver);
    onr_stop_all_recordings(world);
    onr_stop_playback(world->playback);
    onr_close_events(&world->registry);
    onr_destroy_playback(world->playback);
    onr_drop_owned_indexes(&world->registry);
    if (world->context.endpoint) onr_endpoint_destroy(world->context.endpoint);
    if (world->server) onr_close_sessions(world->server);
    if (world->client) onr_close_client(world->client);
    onr_motion_close(&world->motion);
    ONR_RELEASE(&world->heap, &world->readback.fields);
    onr_release_children(&world->registry);
    onr_registry_close(&world->registry);
    onr_level_destroy(&world->heap, world->registry.level);
    if (world->server) {
        onr_close_server(world->server);
        onr_release_absent(&world->heap, &world->server->absent);
        onr_writer_release(&world->server->saved);
    }
    onr_free(&world->heap, world->server, sizeof *world->server);
    onr_free(&world->heap, world->client, sizeof *world->client);
    onr_free_profile(world, world->profile);
    onr_workspace_close(&world->work);
    onrep_schema_destroy(world->schema);
    sodium_memzero(world->key, sizeof world->key);
    sodium_memzero(world->context.password, sizeof world->context.password);
    onr_owner_destroy(world, sizeof *world);
}

static void keep_settings(onrep_world *world, const onrep_world_desc *settings) {
    const uint8_t *key = settings->secret_key ? settings->secret_key : settings->pinned_key;
    if (key) memcpy(world->key, key, sizeof world->key);
    world->has_key = key != NULL;
    if (settings->password)
        memcpy(world->context.password, settings->password, strlen(settings->password) + 1);
    world->settings = *settings;
    world->settings.allocator = &world->heap.allocator;
    world->settings.password = NULL;
    world->settings.secret_key = world->settings.pinned_key = world->settings.issuer_key = NULL;
    world->settings.ticket = NULL;
    world->settings.ticket_size = 0;
}

static bool open_role(onrep_world *world, const onrep_world_desc *settings) {
    if (settings->mode == ONREP_MODE_CLIENT) {
        world->client = onr_alloc_zeroed(&world->heap, sizeof *world->client);
        return world->client && onr_open_client(world->client, &world->context, settings->ticket,
                                                settings->ticket_size);
    }
    world->server = onr_alloc_zeroed(&world->heap, sizeof *world->server);
    return world->server && onr_open_server(world->server, &world->context, settings->issuer_key);
}

static bool open_world(onrep_world *world, const onrep_world_desc *settings) {
    bool is_server = settings->mode != ONREP_MODE_CLIENT;
    world->schema = onr_hold_schema(settings->schema);
    world->context = (onr_context){.world = world,
                                   .heap = &world->heap,
                                   .registry = &world->registry,
                                   .work = &world->work,
                                   .motion = &world->motion,
                                   .settings = &world->settings};
    world->default_transport.world = world;
    keep_settings(world, settings);
    world->registry = (onr_registry){.heap = &world->heap,
                                     .schema = settings->schema,
                                     .is_server = is_server,
                                     .max_actors = settings->max_actors,
                                     .log = settings->log,
                                     .log_context = settings->log_context};
    world->work = (onr_workspace){.heap = &world->heap,
                                  .registry = &world->registry,
                                  .jobs.heap = &world->heap,
                                  .tick_rate = settings->tick_rate,
                                  .max_queued_bytes = settings->max_queued_bytes};
    if (!onr_workspace_open(&world->work) || !onr_registry_open(&world->registry) ||
        !open_role(world, settings)) {
        return false;
    }
    world->motion = (onr_motion){.work = &world->work,
                                 .sender = is_server ? &world->server->sender : NULL,
                                 .receiver = is_server ? NULL : &world->client->receiver,
                                 .connection = is_server ? NULL : &world->client->connection};
    world->motion.stepper.has_physics = world->settings.flags & ONREP_WORLD_PHYSICS;
    return onr_motion_open(&world->motion);
}

onrep_world *onrep_world_create(const onrep_world_desc *desc, onrep_error *error) {
    onrep_world_desc settings;
    if (onr_read_settings(&settings, desc, error) != ONREP_OK) return NULL;
    if (onr_start_sodium(error) != ONREP_OK) return NULL;
    onrep_world *world = onr_owner_create(sizeof *world, settings.allocator, error);
    if (!world || open_world(world, &settings)) return world;
    free_world(world);
    onr_fail(error, ONREP_ERROR_MEMORY, "onrep_world_create: out of memory");
    return NULL;
}

onrep_result onrep_world_destroy(onrep_world *world) {
    if (!world) return ONREP_OK;
    if (!onr_need_no_callback(world, __func__)) return onr_failure(world);
    free_world(world);
    return ONREP_OK;
}

onrep_result onrep_close(onrep_world *world, const char *text) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    if (world->context.status >= ONREP_STATUS_CLOSING) return ONREP_OK;
    if (world->context.status == ONREP_STATUS_OFFLINE) {
        if (world->context.endpoint) onr_endpoint_stop(world->context.endpoint);
        world->context.status = ONREP_STATUS_CLOSED;
        return ONREP_OK;
    }
    world->context.status = ONREP_STATUS_CLOSING;
    if (world->server) {
        onr_begin_closing(world->server, text);
    } else {
        onr_leave_server(world->client, text);
    }
    return ONREP_OK;
}

uint32_t onrep_world_status(const onrep_world *world) {
    if (!world) return ONREP_STATUS_CLOSED;
    bool has_closed = world->context.status == ONREP_STATUS_CLOSING && world->server &&
                      !world->server->sessions.first;
    return has_closed ? ONREP_STATUS_CLOSED : world->context.status;
}

const onrep_error *onrep_last_error(const onrep_world *world) {
    static const onrep_error no_world = {ONREP_ERROR_ARGUMENT, "the world is NULL"};
    return world ? &world->error : &no_world;
}

const onrep_world_desc *onrep_world_settings(const onrep_world *world) {
    return world ? &world->settings : NULL;
}

void *onrep_world_user(const onrep_world *world) {
    return world ? world->settings.user : NULL;
}

int32_t onrep_is_server(const onrep_world *world) {
    return world && world->server;
}

const onrep_world_stats *onrep_get_world_stats(onrep_world *world) {
    if (!world) return NULL;
    if (world->server && world->server->has_wall_clock)
        world->registry.stats.unix_time =
            world->server->unix_origin + onr_seconds_of(world->work.now);
    if (world->context.endpoint)
        onr_endpoint_stats(world->context.endpoint, &world->registry.stats);
    world->registry.stats.threads = ONR_MAX(world->work.jobs.system.threads, 1);
    return &world->registry.stats;
}
