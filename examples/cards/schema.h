/* The state that the server and its clients share, and the RPCs between them. */
#ifndef CARDS_SCHEMA_H
#define CARDS_SCHEMA_H

#include "rules.h"

#include <onrep/onrep.h>

enum { MAX_TABLES = 8, MAX_NOTES = 6, NAME_BYTES = 24, TEXT_BYTES = 160 };

/* A room is the lobby, or a table's index plus one. */
enum { LOBBY_ROOM = 0 };

enum class_id { LOBBY, PLAYER, TABLE, SEAT, NOTES };
enum player_rpc { INTRODUCE, SAY, ENTER, SIT, PLAY, WRITE_NOTE, HEAR };
enum phase { GATHERING, PLAYING, BETWEEN_ROUNDS, GAME_OVER };
enum occupant { NOBODY, PRESENT, AWAY };

typedef struct listing {
    uint8_t phase;
    uint8_t players;
} listing;

typedef struct lobby_state {
    listing tables[MAX_TABLES];
    uint8_t table_count;
} lobby_state;

typedef struct player_state {
    char name[NAME_BYTES];
    uint8_t room;
} player_state;

typedef struct table_state {
    uint8_t index;
    uint8_t phase;
    uint8_t round;
    uint8_t turn;
    uint8_t tricks[TEAMS];
    move_log log;
    double waiting_since; /* Not declared, so it stays on the server. */
} table_state;

typedef struct seat_state {
    uint8_t table;
    uint8_t index;
    uint8_t occupant;
    char name[NAME_BYTES];
    pile hand;
    pile deck;
    uint64_t player_id; /* This and the next are not declared, so they stay on the server. */
    double last_present;
} seat_state;

typedef struct note {
    uint32_t number;
    uint8_t seat;
    card shown;
    char text[TEXT_BYTES];
} note;

typedef struct notes_state {
    uint8_t table;
    uint8_t team;
    note notes[MAX_NOTES];
    uint8_t count;
} notes_state;

/* The game's own memory, to which both sides bind a table's actors. On a client, the parts that it
 * does not receive are zero. */
typedef struct table {
    table_state state;
    seat_state seats[SEATS];
    notes_state notes[TEAMS];
    onrep_actor actor;
    onrep_actor seat_actors[SEATS];
    onrep_actor notes_actors[TEAMS];
} table;

/* The arguments of every Server RPC. Each declares, and so sends, only the members that it uses. */
typedef struct request {
    uint8_t room;
    uint8_t seat;
    uint32_t card_id;
    char name[NAME_BYTES];
    char text[TEXT_BYTES];
} request;

/* The arguments of HEAR. The server's own words have no speaker. */
typedef struct message {
    char speaker[NAME_BYTES];
    char text[TEXT_BYTES];
} message;

onrep_schema *schema_create(onrep_error *error);

#endif
