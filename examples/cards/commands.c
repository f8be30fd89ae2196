#include "commands.h"

#include "text.h"
#include "view.h"

#include <string.h>

static const char help[] = "  look       show the lobby or your table\n"
                           "  table N    go to a table, and watch\n"
                           "  sit N      take a seat there\n"
                           "  lobby      go back, and give up your seat\n"
                           "  play CARD  play a card, such as 7h\n"
                           "  say TEXT   talk to the room\n"
                           "  note TEXT  write to your team\n"
                           "  show CARD  show a card to your team\n"
                           "  quit       leave; in a game, your seat is kept\n";

static const char *send_text(client *c, uint32_t rpc, const char *text) {
    request asked = {0};
    if (!text[0]) return "add some text";
    if (!text_copy(asked.text, sizeof asked.text, text)) return "that is too long";
    return client_ask(c, rpc, &asked);
}

static const char *send_card(client *c, uint32_t rpc, const char *name) {
    const seat_state *seat = client_seat(c);
    if (!seat) return "you have no seat";
    for (int i = 0; i < seat->hand.count; i++) {
        card held = seat->hand.cards[i];
        const char held_name[] = {(char)('0' + held.rank), suit_letters[held.suit], '\0'};
        if (strcmp(name, held_name) == 0) return client_ask(c, rpc, &(request){.card_id = held.id});
    }
    return "that card is not in your hand";
}

static const char *enter_table(client *c, const char *text) {
    uint64_t number;
    if (!text_to_number(text, 1, MAX_TABLES, &number)) return "there is no such table";
    return client_ask(c, ENTER, &(request){.room = (uint8_t)number});
}

static const char *sit_down(client *c, const char *text) {
    uint64_t number;
    if (!text_to_number(text, 1, SEATS, &number)) return "there is no such seat";
    return client_ask(c, SIT, &(request){.seat = (uint8_t)(number - 1)});
}

static bool starts_with_word(const char *line, const char *word) {
    size_t length = strlen(word);
    return strcspn(line, " ") == length && strncmp(line, word, length) == 0;
}

const char *command_run(client *c, const char *line, FILE *out) {
    line += strspn(line, " ");
    const char *rest = line + strcspn(line, " ");
    rest += strspn(rest, " ");

    if (starts_with_word(line, "table")) return enter_table(c, rest);
    if (starts_with_word(line, "sit")) return sit_down(c, rest);
    if (starts_with_word(line, "lobby"))
        return client_ask(c, ENTER, &(request){.room = LOBBY_ROOM});
    if (starts_with_word(line, "play")) return send_card(c, PLAY, rest);
    if (starts_with_word(line, "show")) return send_card(c, WRITE_NOTE, rest);
    if (starts_with_word(line, "say")) return send_text(c, SAY, rest);
    if (starts_with_word(line, "note")) return send_text(c, WRITE_NOTE, rest);

    if (starts_with_word(line, "look")) {
        view_room(out, c);
    } else if (starts_with_word(line, "help")) {
        fputs(help, out);
    } else if (starts_with_word(line, "quit")) {
        onrep_close(c->world, NULL);
    } else if (line[0]) {
        return "there is no such command: try help";
    }
    return NULL;
}
