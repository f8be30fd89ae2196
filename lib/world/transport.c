/* A world's datagrams, in and out. */
#include "motion/motion.h"
#include "session/server.h"
#include "wire/joining.h"
#include "world/checks.h"
#include "world/ticks.h"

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

onrep_result onrep_receive(onrep_world *world, const onrep_address *from, const void *data,
                           uint32_t size) {
    if (!onr_need_no_callback(world, __func__)) return onr_failure(world);
    if (!from || (!data && size > 0))
        return onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: from or data is NULL", __func__);
    onrep_world_stats *stats = &world->registry.stats;
    stats->datagrams_received++;
    stats->bytes_received += size;
    if (world->client) world->client->receiver.first_despawn = NULL;
    const char *fault = world->context.endpoint && world->context.status != ONREP_STATUS_OFFLINE
                            ? onr_endpoint_receive(world->context.endpoint, from, data, size)
                            : "the world neither listens nor connects";
    onr_follow_tick_rate(world);
    if (!fault) return ONREP_OK;
    stats->datagrams_dropped++;
    /* Not logged: anyone can send these, as fast as they like. */
    return onr_fail(&world->error, ONREP_ERROR_DATAGRAM, "a datagram was dropped: %s", fault);
}

static bool send_to_next_client(onrep_world *world, bool is_first) {
    if (is_first) {
        /* A game may stop ticking once it has closed, and its last writes must still go out. */
        if (world->context.status == ONREP_STATUS_CLOSING && world->server->parting &&
            !world->ticker.is_within_tick)
            onr_end_tick(world);
        onr_motion_send(&world->motion);
    }
    return onr_send_next_session(world->server, is_first);
}

/* Makes the pass over one more link. False after the last. */
static bool send_more(onrep_world *world) {
    bool is_first = !world->is_sending;
    world->is_sending = world->server ? send_to_next_client(world, is_first)
                                      : is_first && onr_send_client(world->client);
    return world->is_sending;
}

const onrep_datagram *onrep_next_datagram(onrep_world *world) {
    if (!onr_need_no_callback(world, __func__) || !world->context.endpoint) return NULL;
    const onrep_datagram *datagram;
    while ((datagram = onr_endpoint_next_datagram(world->context.endpoint)) == NULL) {
        if (!send_more(world)) return NULL;
    }
    world->registry.stats.datagrams_sent++;
    world->registry.stats.bytes_sent += datagram->data_size;
    return datagram;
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
