#include "client.h"

#include "text.h"

#include <string.h>

bool client_create(client *c, const onrep_schema *schema, const char *name, uint64_t token,
                   onrep_error *error) {
    uint8_t ticket[sizeof token];
    for (size_t i = 0; i < sizeof ticket; i++) ticket[i] = (uint8_t)(token >> (8 * i));

    *c = (client){0};
    text_copy(c->name, sizeof c->name, name);
    c->world =
        onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema, .mode = ONREP_MODE_CLIENT,
                                      .ticket = ticket, .ticket_size = sizeof ticket),
                           error);
    return c->world != NULL;
}

void client_destroy(client *c) {
    onrep_world_destroy(c->world);
    *c = (client){0};
}

/* Where an actor lives in the client's own memory. */
typedef struct home {
    onrep_actor *actor;
    void *state;
    size_t size;
} home;

static home home_of(client *c, const onrep_event *event) {
    const void *state = onrep_read(c->world, event->actor);
    if (event->class_id == TABLE) {
        table *t = &c->tables[((const table_state *)state)->index];
        return (home){&t->actor, &t->state, sizeof t->state};
    }
    if (event->class_id == SEAT) {
        const seat_state *seat = state;
        table *t = &c->tables[seat->table];
        return (home){&t->seat_actors[seat->index], &t->seats[seat->index], sizeof *seat};
    }
    if (event->class_id == NOTES) {
        const notes_state *notes = state;
        table *t = &c->tables[notes->table];
        return (home){&t->notes_actors[notes->team], &t->notes[notes->team], sizeof *notes};
    }
    return (home){0};
}

static void move_in(client *c, const onrep_event *event) {
    home h = home_of(c, event);
    if (h.actor && !*h.actor && onrep_bind(c->world, event->actor, h.state) == ONREP_OK)
        *h.actor = event->actor;
}

static void move_out(client *c, const onrep_event *event) {
    home h = home_of(c, event);
    if (!h.actor || *h.actor != event->actor) return;
    *h.actor = 0;
    memset(h.state, 0, h.size);
}

static void load_level(client *c, const char *name) {
    const level *wanted = level_named(name);
    if (wanted &&
        onrep_load_level(c->world, ONREP_DESC(onrep_level_desc, .name = wanted->name)) == ONREP_OK)
        return;
    c->has_failed = true;
    onrep_close(c->world, "the server's level cannot be loaded");
}

static void finish_joining(client *c) {
    c->is_synced = true;
    if (c->is_introduced) return;
    request asked = {0};
    text_copy(asked.name, sizeof asked.name, c->name);
    c->is_introduced = !client_ask(c, INTRODUCE, &asked);
}

const onrep_event *client_poll(client *c) {
    const onrep_event *event = onrep_poll(c->world);
    if (!event) {
        /* There is nothing to step, but onrep_udp_wait does not sleep while a tick is due. */
        while (onrep_next_tick(c->world)) continue;
        return NULL;
    }
    if (event->type == ONREP_EVENT_SPAWN) move_in(c, event);
    if (event->type == ONREP_EVENT_DESPAWN) move_out(c, event);
    if (event->reason == ONREP_REASON_UNREADY) c->is_synced = false;
    if (event->type == ONREP_EVENT_LEVEL) load_level(c, event->text);
    if (event->type == ONREP_EVENT_SYNCED) finish_joining(c);
    return event;
}

static onrep_actor own_player(const client *c) {
    return c->is_synced ? onrep_find_owned(c->world, onrep_local_peer(c->world), PLAYER) : 0;
}

const player_state *client_player(const client *c) {
    onrep_actor player = own_player(c);
    return player ? onrep_read(c->world, player) : NULL;
}

const table *client_table(const client *c) {
    const player_state *me = client_player(c);
    if (!me || me->room == LOBBY_ROOM) return NULL;
    const table *t = &c->tables[me->room - 1];
    return t->actor ? t : NULL;
}

const seat_state *client_seat(const client *c) {
    const table *t = client_table(c);
    for (int i = 0; t && i < SEATS; i++)
        if (onrep_is_mine(c->world, t->seat_actors[i])) return &t->seats[i];
    return NULL;
}

/* The table and the seat are two actors, so the turn can arrive before the cards do. */
bool client_has_turn(const client *c) {
    const seat_state *seat = client_seat(c);
    if (!seat) return false;
    const table_state *state = &client_table(c)->state;
    int cards_due = DECK_CARDS - state->log.count / SEATS;
    return state->phase == PLAYING && state->turn == seat->index &&
           seat->hand.count + seat->deck.count == cards_due;
}

const char *client_ask(client *c, uint32_t rpc, const request *asked) {
    onrep_actor player = own_player(c);
    if (!player) return "wait until the level has loaded";
    if (onrep_call(c->world, player, rpc, asked) == ONREP_OK) return NULL;
    return onrep_last_error(c->world)->message;
}
