#include "view.h"

#include "text.h"

static const char *const phase_names[] = {
    [GATHERING] = "waiting for players",
    [PLAYING] = "playing",
    [BETWEEN_ROUNDS] = "between rounds",
    [GAME_OVER] = "game over",
};

static void print_card(FILE *out, card c) {
    fprintf(out, " %d%c", c.rank, suit_letters[c.suit]);
}

static void print_move(FILE *out, const move *m) {
    fprintf(out, "  trick %d: seat %d plays", m->number / SEATS + 1, m->seat + 1);
    print_card(out, m->card);
    fputc('\n', out);
}

static void print_note(FILE *out, const note *n) {
    fprintf(out, "  note from seat %d:", n->seat + 1);
    if (n->shown.id) print_card(out, n->shown);
    fputc(' ', out);
    text_print(out, n->text);
    fputc('\n', out);
}

static void print_message(FILE *out, const message *said) {
    text_print(out, said->speaker);
    fputs(said->speaker[0] ? ": " : "* ", out);
    text_print(out, said->text);
    fputc('\n', out);
}

static void print_lobby(FILE *out, const client *c) {
    onrep_actor actor = onrep_next_actor(c->world, LOBBY, 0);
    if (!actor) return;
    const lobby_state *lobby = onrep_read(c->world, actor);
    fputs("The lobby\n", out);
    for (int i = 0; i < lobby->table_count; i++)
        fprintf(out, "  table %d: %d of %d seats taken, %s\n", i + 1, lobby->tables[i].players,
                SEATS, phase_names[lobby->tables[i].phase]);
}

static void print_table(FILE *out, const client *c, const table *t) {
    const table_state *state = &t->state;
    const level *here = level_named(onrep_level_name(c->world));
    fprintf(out, "Table %d: %s\n", state->index + 1, phase_names[state->phase]);
    if (here && state->round)
        fprintf(out, "  round %d of %d in the %s, trumps %c, tricks %d to %d\n", state->round,
                ROUNDS, here->name, suit_letters[here->trump], state->tricks[0], state->tricks[1]);

    for (int i = 0; i < SEATS; i++) {
        const seat_state *seat = &t->seats[i];
        const char *nobody = state->phase == GATHERING ? "(free)" : "(bot)";
        fprintf(out, "  seat %d, team %d: ", i + 1, team_of(i) + 1);
        text_print(out, seat->occupant == NOBODY ? nobody : seat->name);
        fputs(seat->occupant == AWAY ? " (away)\n" : "\n", out);
    }
    for (int i = 0; i < state->log.count; i++) print_move(out, &state->log.moves[i]);
    for (int team = 0; team < TEAMS; team++)
        for (int i = 0; i < t->notes[team].count; i++) print_note(out, &t->notes[team].notes[i]);
}

static void print_company(FILE *out, const client *c, uint8_t room) {
    fputs("  here:", out);
    for (onrep_actor a = 0; (a = onrep_next_actor(c->world, PLAYER, a));) {
        const player_state *p = onrep_read(c->world, a);
        if (p->room != room) continue;
        fputc(' ', out);
        text_print(out, onrep_is_mine(c->world, a) ? "(you)" : p->name);
    }
    fputc('\n', out);
}

void view_room(FILE *out, const client *c) {
    const player_state *me = client_player(c);
    const table *t = client_table(c);
    if (!me) return;
    if (t) {
        print_table(out, c, t);
    } else {
        print_lobby(out, c);
    }
    print_company(out, c, me->room);
    view_cards(out, c);
}

void view_cards(FILE *out, const client *c) {
    const seat_state *seat = client_seat(c);
    if (!seat || !seat->hand.count) return;
    fputs(client_has_turn(c) ? "Your turn. Hand:" : "Hand:", out);
    for (int i = 0; i < seat->hand.count; i++) print_card(out, seat->hand.cards[i]);
    if (seat->deck.count) fputs("   Deck:", out);
    for (int i = 0; i < seat->deck.count; i++) print_card(out, seat->deck.cards[i]);
    fputc('\n', out);
}

void view_event(FILE *out, const client *c, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC) print_message(out, event->data);
    if (event->type == ONREP_EVENT_CALL_REFUSED) fprintf(out, "* %s\n", event->text);

    /* What an actor arrives with is no news, and view_room shows it. */
    if (event->type != ONREP_EVENT_ELEMENT_ADDED || event->flags & ONREP_EVENT_IS_INITIAL) return;
    const void *state = onrep_read(c->world, event->actor);
    if (event->class_id == TABLE)
        print_move(out, &((const table_state *)state)->log.moves[event->element]);
    if (event->class_id == NOTES)
        print_note(out, &((const notes_state *)state)->notes[event->element]);
}
