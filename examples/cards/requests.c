/* onrep has checked each argument's range and that the caller owns the player. */
#include "requests.h"

#include "rooms.h"
#include "text.h"

typedef struct caller {
    onrep_peer peer;
    onrep_actor player;
    const player_state *state;
    table *table; /* NULL in the lobby. */
    int seat;     /* -1 without one. */
} caller;

static const char *introduce(server *s, const caller *who, const char *name) {
    if (who->state->name[0]) return "you have a name already";
    if (!text_is_name(name)) return "a name is made of letters, digits, - and _";
    player_state *p = onrep_write(s->world, who->player);
    text_copy(p->name, sizeof p->name, name);
    return NULL;
}

static const char *enter(server *s, const caller *who, uint8_t room) {
    if (room > s->settings.tables) return "there is no such table";
    if (room == who->state->room) return "you are there already";
    if (who->seat >= 0) seat_vacate(s->world, who->table, who->seat);
    room_enter(s->world, s->tables, who->player, room);
    return NULL;
}

static const char *sit(server *s, const caller *who, uint8_t seat) {
    table *t = who->table;
    if (!t) return "enter a table first";
    /* Otherwise a player could go from seat to seat and read every hand. */
    if (t->state.phase != GATHERING) return "a game is on: wait for the next";
    if (t->seats[seat].occupant != NOBODY) return "that seat is taken";
    if (who->seat >= 0) seat_vacate(s->world, t, who->seat);
    seat_give(s->world, t, seat, who->peer);
    text_copy(t->seats[seat].name, NAME_BYTES, who->state->name);
    t->state.waiting_since = s->dealer.now;
    return NULL;
}

/* Returns NULL, or why not. */
static const char *carry_out(server *s, const caller *who, uint32_t rpc, const request *asked) {
    if (rpc == INTRODUCE) return introduce(s, who, asked->name);
    if (!who->state->name[0]) return "give your name first";
    if (rpc == ENTER) return enter(s, who, asked->room);
    if (rpc == SIT) return sit(s, who, asked->seat);
    if (rpc == SAY) {
        room_tell(s->world, who->state->room, who->state->name, asked->text);
        return NULL;
    }
    if (who->seat < 0) return "you have no seat";
    if (rpc == PLAY) return dealer_play(&s->dealer, who->table, who->seat, asked->card_id);
    return dealer_write_note(&s->dealer, who->table, who->seat, asked->card_id, asked->text);
}

void request_answer(server *s, const onrep_event *event) {
    /* A Client RPC runs on the server if its actor has lost its owner. */
    if (event->index == HEAR) return;

    caller who = {event->peer, event->actor, onrep_read(s->world, event->actor), NULL, -1};
    if (who.state->room != LOBBY_ROOM) {
        who.table = &s->tables[who.state->room - 1];
        who.seat = seat_of(s->world, who.table, who.peer);
    }
    const char *refusal = carry_out(s, &who, event->index, event->data);
    if (refusal) onrep_refuse_call(s->world, refusal);
}
