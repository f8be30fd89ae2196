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
    s->world = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema,
                                             .mode = ONREP_MODE_DEDICATED,
                                             .flags = ONREP_WORLD_MANUAL_ADMISSION),
                                  error);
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

/* The ticket is a secret number that the client chose. It serves as the player id, which no other
 * client receives, so only its holder can take the seat again. */
static void admit(server *s, const onrep_event *event) {
    const uint8_t *bytes = event->data;
    uint64_t id = 0;
    if (event->data_size == sizeof id)
        for (size_t i = 0; i < sizeof id; i++) id |= (uint64_t)bytes[i] << (8 * i);
    if (id) {
        onrep_admit(s->world, event->peer, id);
    } else {
        onrep_kick(s->world, event->peer, "a token is needed");
    }
}

static void welcome(server *s, onrep_peer peer) {
    onrep_world *world = s->world;
    /* The player's former connection may not have timed out yet. */
    for (onrep_peer other = 0; (other = onrep_next_peer(world, other));)
        if (other != peer && onrep_player_id_of(world, other) == onrep_player_id_of(world, peer))
            onrep_kick(world, other, "joined from elsewhere");

    onrep_actor player = onrep_spawn(world, PLAYER, ONREP_DESC(onrep_spawn_desc, .owner = peer));
    if (!player) {
        onrep_kick(world, peer, "the server has no room");
        return;
    }
    for (int i = 0; i < s->settings.tables; i++) {
        int seat = seat_of(world, &s->tables[i], peer);
        if (seat < 0) continue;
        room_enter(world, player, (uint8_t)(i + 1));
        seat_give(world, &s->tables[i], seat, peer);
        s->counts.rejoins++;
    }
}

void server_update(server *s) {
    s->dealer.now = onrep_time(s->world);
    for (const onrep_event *event; (event = onrep_poll(s->world));) {
        if (event->type == ONREP_EVENT_PEER_ASKS) admit(s, event);
        if (event->type == ONREP_EVENT_PEER_JOINED) welcome(s, event->peer);
        if (event->type == ONREP_EVENT_RPC) request_answer(s, event);
    }
    while (onrep_next_tick(s->world)) pace_tick(s);
}
