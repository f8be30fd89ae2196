#include "pace.h"

#include "rooms.h"

#include <stdio.h>

static bool has_waited(const server *s, const table *t, double seconds) {
    return s->dealer.now - t->state.waiting_since >= seconds;
}

/* Returns the number of seats that are kept for a player. */
static uint8_t take_attendance(server *s, table *t) {
    uint8_t players = 0;
    for (int i = 0; i < SEATS; i++) {
        seat_state *seat = &t->seats[i];
        if (seat->occupant == NOBODY) continue;
        seat->occupant = onrep_owner_of(s->world, t->seat_actors[i]) ? PRESENT : AWAY;
        if (seat->occupant == PRESENT) seat->last_present = s->dealer.now;
        if (seat->occupant == AWAY && t->state.phase == GATHERING) {
            seat_vacate(s->world, t, i);
        } else {
            players++;
        }
    }
    return players;
}

static void start_when_due(server *s, table *t, int players) {
    if (s->settings.games && s->counts.games_started == s->settings.games) return;
    if (players == 0 || (players < SEATS && !has_waited(s, t, s->settings.fill_seconds))) return;
    s->counts.games_started++;
    dealer_deal(&s->dealer, t);
}

static void move_when_due(server *s, table *t) {
    const seat_state *seat = &t->seats[t->state.turn];
    double patience = s->settings.turn_seconds;
    /* A player who has dropped is waited for once, and not again in every turn. */
    bool is_gone = seat->occupant == NOBODY || s->dealer.now - seat->last_present > patience;
    if (!has_waited(s, t, is_gone ? s->settings.pause_seconds : patience)) return;
    dealer_play(&s->dealer, t, t->state.turn, choose_card(&seat->hand, &t->state.log).id);
    s->counts.moves_by_server++;
}

static void finish_when_due(server *s, table *t) {
    if (!has_waited(s, t, s->settings.pause_seconds)) return;
    const uint8_t *tricks = t->state.tricks;
    int winner = tricks[1] > tricks[0];
    char result[TEXT_BYTES];
    snprintf(result, sizeof result, "team %d wins by %d tricks to %d", winner + 1, tricks[winner],
             tricks[!winner]);
    room_tell(s->world, (uint8_t)(t->state.index + 1), "", result);

    for (int i = 0; i < SEATS; i++) seat_vacate(s->world, t, i);
    dealer_clear(&s->dealer, t);
    s->counts.games_finished++;
}

bool pace_next_level(server *s) {
    const level *next = level_after(s->dealer.level);
    if (onrep_load_level(s->world, ONREP_DESC(onrep_level_desc, .name = next->name)) != ONREP_OK)
        return false;
    s->dealer.level = next;
    return true;
}

/* A level belongs to the whole world, so the tables wait for each other between rounds. */
static void change_level_when_due(server *s) {
    bool is_wanted = false;
    for (int i = 0; i < s->settings.tables; i++) {
        const table *t = &s->tables[i];
        if (t->state.phase == PLAYING) return;
        if (t->state.phase != BETWEEN_ROUNDS) continue;
        if (!has_waited(s, t, s->settings.pause_seconds)) return;
        is_wanted = true;
    }
    if (!is_wanted || !pace_next_level(s)) return;
    s->counts.level_changes++;
    for (int i = 0; i < s->settings.tables; i++)
        if (s->tables[i].state.phase == BETWEEN_ROUNDS) dealer_deal(&s->dealer, &s->tables[i]);
}

void pace_tick(server *s) {
    lobby_state *lobby = onrep_write(s->world, s->lobby);
    lobby->table_count = s->settings.tables;
    for (int i = 0; i < s->settings.tables; i++) {
        table *t = &s->tables[i];
        uint8_t players = take_attendance(s, t);
        lobby->tables[i] = (listing){t->state.phase, players};
        if (t->state.phase == GATHERING) {
            start_when_due(s, t, players);
        } else if (t->state.phase == PLAYING) {
            move_when_due(s, t);
        } else if (t->state.phase == GAME_OVER) {
            finish_when_due(s, t);
        }
    }
    change_level_when_due(s);
}
