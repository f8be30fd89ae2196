#include "bot.h"

#include "text.h"

/* A bot keeps no record of what it has asked. It leaves time for an answer, then looks again. */
static const double ANSWER_SECONDS = 0.5;
static const double VISIT_SECONDS = 5;

static void say(client *c, const char *text) {
    request asked = {0};
    text_copy(asked.text, sizeof asked.text, text);
    client_ask(c, SAY, &asked);
}

static double wander(bot *b, client *c) {
    onrep_actor actor = onrep_next_actor(c->world, LOBBY, 0);
    if (!actor) return 0;
    const lobby_state *lobby = onrep_read(c->world, actor);
    uint32_t rooms = lobby->table_count + 1U;
    client_ask(c, ENTER, &(request){.room = (uint8_t)random_below(&b->random, rooms)});
    say(c, "just looking");
    return VISIT_SECONDS;
}

static void take_turn(client *c, const table *t, const seat_state *seat) {
    if (t->state.log.count < SEATS) {
        card last = seat->hand.cards[seat->hand.count - 1];
        client_ask(c, WRITE_NOTE, &(request){.card_id = last.id, .text = "I hold this"});
    }
    client_ask(c, PLAY, &(request){.card_id = choose_card(&seat->hand, &t->state.log).id});
}

static double play(bot *b, client *c) {
    const table *t = client_table(c);
    const seat_state *seat = client_seat(c);
    if (client_player(c)->room != b->room) {
        say(c, "anyone for a game?");
        client_ask(c, ENTER, &(request){.room = b->room});
    } else if (t && !seat && t->state.phase == GATHERING) {
        /* Any seat, so that teams change and an old secret would show up as a leak. */
        uint8_t wanted = (uint8_t)random_below(&b->random, SEATS);
        if (t->seats[wanted].occupant != NOBODY) return 0;
        client_ask(c, SIT, &(request){.seat = wanted});
    } else if (t && seat && client_has_turn(c)) {
        take_turn(c, t, seat);
    } else {
        return 0;
    }
    return ANSWER_SECONDS;
}

void bot_act(bot *b, client *c, double now) {
    if (now < b->busy_until || !client_player(c)) return;
    b->busy_until = now + (b->room == LOBBY_ROOM ? wander(b, c) : play(b, c));
}
