/* The public functions on peers. */
#include "actors/events.h"
#include "send/calls.h"
#include "session/admission.h"
#include "world/checks.h"

onrep_peer onrep_local_peer(const onrep_world *world) {
    return world && world->registry.local_peer ? world->registry.local_peer->handle : 0;
}

onrep_peer onrep_next_peer(onrep_world *world, onrep_peer after) {
    if (!world) return 0;
    if (world->client) return after ? 0 : onrep_local_peer(world);
    const onr_table *peers = &world->registry.peers;
    for (uint32_t index = after ? onr_index_of(after) + 1 : 0; index < peers->entries.count;
         index++) {
        const onr_peer *peer = peers->entries.items[index].item;
        if (peer && peer->state == ONR_PEER_JOINED) return peer->handle;
    }
    return 0;
}

/* A peer that asks to join is not yet one of the world's, but the game can look at it. */
static onr_peer *find_known_peer(const onrep_world *world, onrep_peer handle) {
    if (!world) return NULL;
    onr_session *session = world->server ? onr_find_session(&world->registry, handle) : NULL;
    /* A refused peer's session has ended, and lasts as long as its event. */
    const onrep_event *event = &world->registry.events.event;
    if (world->server && event->type == ONREP_EVENT_PEER_REFUSED && event->peer == handle)
        return onr_table_find(&world->registry.peers, handle);
    return session ? onr_session_peer(session) : onr_find_peer(&world->registry, handle);
}

static onr_peer *need_known_peer(onrep_world *world, onrep_peer handle, const char *function) {
    onr_peer *peer = find_known_peer(world, handle);
    return peer ? peer : onr_need_peer(world, handle, function);
}

uint64_t onrep_player_id_of(onrep_world *world, onrep_peer handle) {
    const onr_peer *peer = need_known_peer(world, handle, __func__);
    return peer ? peer->player_id : 0;
}

void *onrep_peer_user_of(onrep_world *world, onrep_peer handle) {
    const onr_peer *peer = need_known_peer(world, handle, __func__);
    return peer ? peer->user : NULL;
}

onrep_result onrep_set_peer_user(onrep_world *world, onrep_peer handle, void *user) {
    onr_peer *peer = need_known_peer(world, handle, __func__);
    if (!peer) return onr_failure(world);
    peer->user = user;
    return ONREP_OK;
}

int32_t onrep_is_ready(onrep_world *world, onrep_peer handle) {
    const onr_peer *peer = find_known_peer(world, handle);
    return peer && peer->is_ready;
}

onrep_result onrep_set_ready(onrep_world *world, int32_t is_ready) {
    if (!world) return ONREP_ERROR_ARGUMENT;
    onr_registry *registry = &world->registry;
    onr_peer *player = world->client ? &world->client->player : registry->local_peer;
    if (!player)
        return onr_refuse(world, ONREP_ERROR_ROLE, "%s: a dedicated server has no player",
                          __func__);
    if (player->is_ready == (is_ready != 0)) return ONREP_OK;
    onr_peer changed = {.handle = player->handle, .is_ready = is_ready != 0};
    onrep_event event = onr_peer_event(ONREP_EVENT_PEER_READY, &changed);
    bool has_joined = player->state == ONR_PEER_JOINED;
    if (has_joined && !onr_post(registry, &event)) return onr_refuse_memory(world, __func__);
    if (world->client && !onr_set_client_ready(world->client, changed.is_ready)) {
        if (has_joined) onr_take_back_post(registry);
        return onr_refuse_memory(world, __func__);
    }
    player->is_ready = changed.is_ready;
    if (world->server) world->server->host_awaits_synced = player->is_ready;
    return ONREP_OK;
}

static onr_session *need_session(onrep_world *world, onrep_peer handle, const char *function) {
    if (!onr_need_server(world, function)) return NULL;
    onr_session *session = onr_find_session(&world->registry, handle);
    if (session) return session;
    if (onr_is_local_peer(&world->registry, handle)) {
        onr_refuse(world, ONREP_ERROR_ARGUMENT, "%s: the peer is the local player", function);
    } else {
        onr_refuse(world, ONREP_ERROR_STALE, "%s: handle %llu is stale: that peer is not connected",
                   function, (unsigned long long)handle);
    }
    return NULL;
}

onrep_result onrep_admit(onrep_world *world, onrep_peer peer, uint64_t player_id) {
    onr_session *session = need_session(world, peer, __func__);
    if (!session) return onr_failure(world);
    if (session->stage != ONR_ASKING)
        return onr_refuse(world, ONREP_ERROR_STATE, "%s: the peer is not asking to join", __func__);
    if (player_id) onr_session_peer(session)->player_id = player_id;
    if (onr_admit_session(session)) return ONREP_OK;
    return onr_refuse(world, ONREP_ERROR_LIMIT, "%s: the peer was refused, for max_peers: %s",
                      __func__, session->disconnect.text);
}

onrep_result onrep_kick(onrep_world *world, onrep_peer peer, const char *text) {
    if (!onr_need_server(world, __func__)) return onr_failure(world);
    /* A player whose connection has ended may still have RPCs that wait to run. */
    const onr_peer *player = onr_find_peer(&world->registry, peer);
    onr_session *session = player && player != world->registry.local_peer
                               ? onr_as_session(&world->registry, player)
                               : need_session(world, peer, __func__);
    if (!session) return onr_failure(world);
    onr_kick_session(session, text);
    return ONREP_OK;
}

/* Returns NULL for a host's own player, and for a connection that has ended. */
static onr_link *link_of(const onrep_world *world, const onr_peer *peer) {
    if (world->client) return world->client->connection.link;
    return onr_as_remote(&world->registry, peer)->connection.link;
}

onrep_result onrep_set_budget(onrep_world *world, onrep_peer handle, uint32_t bytes_per_second) {
    const onr_peer *peer = onr_need_peer(world, handle, __func__);
    if (!peer) return onr_failure(world);
    if (link_of(world, peer)) onr_link_set_budget(link_of(world, peer), bytes_per_second);
    return ONREP_OK;
}

const onrep_peer_stats *onrep_get_peer_stats(onrep_world *world, onrep_peer handle) {
    const onr_peer *peer = need_known_peer(world, handle, __func__);
    if (!peer) return NULL;
    onrep_peer_stats *stats = &world->peer_stats;
    *stats = (onrep_peer_stats){0};
    if (link_of(world, peer)) onr_link_stats(link_of(world, peer), stats);
    stats->size = sizeof *stats;
    if (world->server)
        stats->queued_bytes = onr_queued_bytes(onr_as_remote(&world->registry, peer));
    return stats;
}
