/* The public functions that put a world on the network: listening, connecting, the server's key. */
#include "session/server.h"
#include "wire/joining.h"
#include "world/checks.h"

/* Creates the world's endpoint, if it has none. False when memory runs out. */
static bool open_endpoint(onrep_world *world) {
    if (world->context.endpoint) return true;
    const onrep_world_desc *settings = &world->settings;
    const uint8_t *key = world->has_key ? world->key : NULL;
    onr_endpoint_config config = {.is_server = world->server != NULL,
                                  .is_encrypted = !(settings->flags & ONREP_WORLD_NO_ENCRYPTION),
                                  .timeout = onr_time_of(settings->timeout),
                                  .connect_timeout = onr_time_of(settings->connect_timeout),
                                  .max_pending = settings->max_pending_peers};
    if (world->server) {
        config.handlers = &onr_server_handlers;
        config.context = world->server;
        config.secret_key = key;
        config.receive_bytes_per_second = settings->receive_bytes_per_second;
        config.max_message_bytes = ONR_MAX_JOIN_BYTES;
    } else {
        config.handlers = &onr_client_handlers;
        config.context = world->client;
        config.pinned_key = key;
        config.max_message_bytes = onr_max_message_bytes(&world->work);
    }
    world->context.endpoint = onr_endpoint_create(&world->heap, &config, world->work.now);
    return world->context.endpoint != NULL;
}

onrep_result onrep_listen(onrep_world *world) {
    if (!onr_need_server(world, __func__)) return onr_failure(world);
    if (world->context.status >= ONREP_STATUS_CLOSING)
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: the world has been closed", __func__);
    if (!open_endpoint(world)) return onr_refuse_memory(world, __func__);
    world->context.status = ONREP_STATUS_ONLINE;
    return ONREP_OK;
}

static bool need_fresh_client(onrep_world *world, const char *function) {
    if (!world) return false;
    if (!world->client) {
        onr_refuse(world, ONREP_ERROR_ROLE, "%s: only a client can do this", function);
        return false;
    }
    if (world->context.status == ONREP_STATUS_OFFLINE) return true;
    onr_refuse(world, ONREP_ERROR_STATE, "%s: a world connects once; create another", function);
    return false;
}

onrep_result onrep_connect(onrep_world *world, const onrep_address *addresses, uint32_t count) {
    if (!need_fresh_client(world, __func__)) return onr_failure(world);
    if (!addresses || count == 0 || count > ONREP_MAX_SERVER_ADDRESSES) {
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: give from 1 to %d addresses", __func__,
                          ONREP_MAX_SERVER_ADDRESSES);
    }
    if (!open_endpoint(world) || !onr_endpoint_connect(world->context.endpoint, addresses, count))
        return onr_refuse_memory(world, __func__);
    world->context.status = ONREP_STATUS_CONNECTING;
    return ONREP_OK;
}

onrep_result onrep_set_unreachable(onrep_world *world, const char *text) {
    bool is_trying = world && world->client && world->context.status == ONREP_STATUS_CONNECTING &&
                     !world->client->connection.link;
    if (!is_trying && !need_fresh_client(world, __func__)) return onr_failure(world);
    onr_end_client(world->client, ONREP_REASON_UNREACHABLE, text);
    return ONREP_OK;
}

onrep_result onrep_server_key(onrep_world *world, uint8_t *key) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    if (!key) return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: key is NULL", __func__);
    if (world->settings.flags & ONREP_WORLD_NO_ENCRYPTION)
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: encryption is turned off", __func__);
    if (world->server && !open_endpoint(world)) return onr_refuse_memory(world, __func__);
    const uint8_t *known =
        world->context.endpoint ? onr_endpoint_server_key(world->context.endpoint) : NULL;
    if (!known)
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: no server has proved its key", __func__);
    memcpy(key, known, ONREP_KEY_BYTES);
    return ONREP_OK;
}
