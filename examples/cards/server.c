/* Creates the server's world, lets players in, and runs its frame. */
#include "server.h"

#include "pace.h"
#include "requests.h"
#include "rooms.h"

static bool open_rooms(server *s) {
    s->lobby = onrep_spawn(s->world, LOBBY, NULL);
    if (!s->lobby) return false;
    for (uint8_t i = 0; i < s->settings.tables; i++)
        if (!room_open(s->world, &s->tables[i], i)) return false;
    return pace_next_level(s);
}

bool server_create(server *s, const onrep_schema *schema, server_settings settings,
                   onrep_error *error) {
    *s = (server){.settings = settings, .dealer.random = settings.seed};
    /* A player's id follows from their token, so only its holder can take the seat again. */
    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .mode = ONREP_MODE_DEDICATED};
    desc.flags = ONREP_WORLD_GUEST_IDS | ONREP_WORLD_UNIQUE_IDS;
    s->world = onrep_world_create(&desc, error);
    if (!s->world) return false;
    if (open_rooms(s)) return true;
    *error = *onrep_last_error(s->world);
    server_destroy(s);
    return false;
}

void server_destroy(server *s) {
    onrep_world_destroy(s->world);
    s->world = NULL;
}

static void welcome(server *s, onrep_peer peer) {
    onrep_world *world = s->world;
    if (!onrep_player_id_of(world, peer)) {
        onrep_kick(world, peer, "a token is needed");
        return;
    }
    onrep_actor player = onrep_spawn(world, PLAYER, ONREP_DESC(onrep_spawn_desc, .owner = peer));
    if (!player) {
        onrep_kick(world, peer, "the server has no room");
        return;
    }
    for (int i = 0; i < s->settings.tables; i++) {
        int seat = seat_of(world, &s->tables[i], peer);
        if (seat < 0) continue;
        room_enter(world, s->tables, player, (uint8_t)(i + 1));
        seat_give(world, &s->tables[i], seat, peer);
        s->counts.rejoins++;
    }
}

void server_update(server *s) {
    s->dealer.now = onrep_time(s->world);
    for (const onrep_event *event; (event = onrep_poll(s->world));) {
        if (event->type == ONREP_EVENT_PEER_JOINED) welcome(s, event->peer);
        if (event->type == ONREP_EVENT_RPC) request_answer(s, event);
    }
    while (onrep_next_tick(s->world)) pace_tick(s);
}
