#include "rooms.h"

#include "text.h"

/* Each actor is in a group named by its own handle, so no two rooms or teams share one. */
static onrep_actor spawn_at(onrep_world *world, uint32_t class_id, void *state,
                            onrep_actor parent) {
    onrep_actor actor = onrep_spawn(
        world, class_id,
        ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_BOUND, .state = state, .parent = parent));
    return actor && onrep_set_group(world, actor, actor) == ONREP_OK ? actor : 0;
}

bool room_open(onrep_world *world, table *t, uint8_t index) {
    t->state.index = index;
    t->actor = spawn_at(world, TABLE, &t->state, 0);
    if (!t->actor) return false;

    for (int i = 0; i < SEATS; i++) {
        t->seats[i] = (seat_state){.table = index, .index = (uint8_t)i};
        t->seat_actors[i] = spawn_at(world, SEAT, &t->seats[i], t->actor);
        if (!t->seat_actors[i]) return false;
    }
    for (int i = 0; i < TEAMS; i++) {
        t->notes[i] = (notes_state){.table = index, .team = (uint8_t)i};
        t->notes_actors[i] = spawn_at(world, NOTES, &t->notes[i], t->actor);
        if (!t->notes_actors[i]) return false;
    }
    return true;
}

void room_enter(onrep_world *world, const table *tables, onrep_actor player, uint8_t room) {
    onrep_peer peer = onrep_owner_of(world, player);
    player_state *p = onrep_write(world, player);
    if (p->room != LOBBY_ROOM) onrep_leave_group(world, peer, tables[p->room - 1].actor);
    if (room != LOBBY_ROOM) onrep_join_group(world, peer, tables[room - 1].actor);
    p->room = room;
}

/* A Multicast would skip those who are changing level. A Client RPC waits for them. */
void room_tell(onrep_world *world, uint8_t room, const char *speaker, const char *text) {
    message said = {0};
    text_copy(said.speaker, sizeof said.speaker, speaker);
    text_copy(said.text, sizeof said.text, text);
    for (onrep_actor a = 0; (a = onrep_next_actor(world, PLAYER, a));) {
        const player_state *p = onrep_read(world, a);
        if (p->room == room) onrep_call(world, a, HEAR, &said);
    }
}

int seat_of(onrep_world *world, const table *t, onrep_peer peer) {
    uint64_t id = onrep_player_id_of(world, peer);
    for (int i = 0; id && i < SEATS; i++)
        if (t->seats[i].player_id == id) return i;
    return -1;
}

void seat_give(onrep_world *world, table *t, int seat, onrep_peer peer) {
    onrep_set_owner(world, t->seat_actors[seat], peer);
    onrep_join_group(world, peer, t->notes_actors[team_of(seat)]);
    t->seats[seat].player_id = onrep_player_id_of(world, peer);
    t->seats[seat].occupant = PRESENT;
}

void seat_vacate(onrep_world *world, table *t, int seat) {
    onrep_peer owner = onrep_owner_of(world, t->seat_actors[seat]);
    if (owner) onrep_leave_group(world, owner, t->notes_actors[team_of(seat)]);
    onrep_set_owner(world, t->seat_actors[seat], 0);
    t->seats[seat].player_id = 0;
    t->seats[seat].occupant = NOBODY;
    t->seats[seat].name[0] = '\0';
}
