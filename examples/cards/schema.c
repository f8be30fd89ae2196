/* Declares what travels, and to whom. Both sides poll for events, so it names no callbacks. */
#include "schema.h"

/* Each index has a range, so that neither side has to check what the other sends. */
static const onrep_field_desc card_fields[] = {
    ONREP_FIELD(card, id, ONREP_U32),
    ONREP_FIELD(card, suit, ONREP_U8, .int_max = SUITS - 1),
    ONREP_FIELD(card, rank, ONREP_U8, .int_max = RANKS),
};

static const onrep_field_desc listing_fields[] = {
    ONREP_FIELD(listing, phase, ONREP_U8, .int_max = GAME_OVER),
    ONREP_FIELD(listing, players, ONREP_U8, .int_max = SEATS),
};
static const onrep_field_desc lobby_fields[] = {
    ONREP_ARRAY(lobby_state, tables, ONREP_STRUCT, ONREP_MEMBERS(listing, listing_fields),
                ONREP_COUNTED_BY(lobby_state, table_count)),
};

static const onrep_field_desc player_fields[] = {
    ONREP_FIELD(player_state, name, ONREP_STRING),
    ONREP_FIELD(player_state, room, ONREP_U8, .int_max = MAX_TABLES),
};

static const onrep_field_desc move_fields[] = {
    ONREP_FIELD(move, number, ONREP_U8, .int_max = CARDS - 1),
    ONREP_FIELD(move, seat, ONREP_U8, .int_max = SEATS - 1),
    ONREP_FIELD(move, card, ONREP_STRUCT, ONREP_MEMBERS(card, card_fields)),
};
static const onrep_field_desc table_fields[] = {
    ONREP_FIELD(table_state, index, ONREP_U8, .int_max = MAX_TABLES - 1),
    ONREP_FIELD(table_state, phase, ONREP_U8, .int_max = GAME_OVER),
    ONREP_FIELD(table_state, round, ONREP_U8, .int_max = ROUNDS),
    ONREP_FIELD(table_state, turn, ONREP_U8, .int_max = SEATS - 1),
    ONREP_ARRAY(table_state, tricks, ONREP_U8),
    ONREP_ARRAY(table_state, log.moves, ONREP_STRUCT, ONREP_MEMBERS(move, move_fields),
                ONREP_COUNTED_BY(table_state, log.count), .key = "number", .flags = ONREP_NOTIFY),
};

static const onrep_field_desc seat_fields[] = {
    ONREP_FIELD(seat_state, table, ONREP_U8, .int_max = MAX_TABLES - 1),
    ONREP_FIELD(seat_state, index, ONREP_U8, .int_max = SEATS - 1),
    ONREP_FIELD(seat_state, occupant, ONREP_U8, .int_max = AWAY),
    ONREP_FIELD(seat_state, name, ONREP_STRING),
    ONREP_ARRAY(seat_state, hand.cards, ONREP_STRUCT, ONREP_MEMBERS(card, card_fields),
                ONREP_COUNTED_BY(seat_state, hand.count), .key = "id",
                .condition = ONREP_COND_OWNER_ONLY, .flags = ONREP_RESET_WHEN_HIDDEN),
    ONREP_ARRAY(seat_state, deck.cards, ONREP_STRUCT, ONREP_MEMBERS(card, card_fields),
                ONREP_COUNTED_BY(seat_state, deck.count), .key = "id",
                .condition = ONREP_COND_OWNER_ONLY, .flags = ONREP_RESET_WHEN_HIDDEN),
};

static const onrep_field_desc note_fields[] = {
    ONREP_FIELD(note, number, ONREP_U32),
    ONREP_FIELD(note, seat, ONREP_U8, .int_max = SEATS - 1),
    ONREP_FIELD(note, shown, ONREP_STRUCT, ONREP_MEMBERS(card, card_fields)),
    ONREP_FIELD(note, text, ONREP_STRING),
};
static const onrep_field_desc notes_fields[] = {
    ONREP_FIELD(notes_state, table, ONREP_U8, .int_max = MAX_TABLES - 1),
    ONREP_FIELD(notes_state, team, ONREP_U8, .int_max = TEAMS - 1),
    ONREP_ARRAY(notes_state, notes, ONREP_STRUCT, ONREP_MEMBERS(note, note_fields),
                ONREP_COUNTED_BY(notes_state, count), .key = "number",
                .condition = ONREP_COND_GROUP, .flags = ONREP_NOTIFY | ONREP_RESET_WHEN_HIDDEN),
};

static const onrep_field_desc introduce_args[] = {ONREP_FIELD(request, name, ONREP_STRING)};
static const onrep_field_desc say_args[] = {ONREP_FIELD(request, text, ONREP_STRING)};
static const onrep_field_desc enter_args[] = {
    ONREP_FIELD(request, room, ONREP_U8, .int_max = MAX_TABLES),
};
static const onrep_field_desc sit_args[] = {
    ONREP_FIELD(request, seat, ONREP_U8, .int_max = SEATS - 1),
};
static const onrep_field_desc play_args[] = {ONREP_FIELD(request, card_id, ONREP_U32)};
static const onrep_field_desc note_args[] = {
    ONREP_FIELD(request, card_id, ONREP_U32),
    ONREP_FIELD(request, text, ONREP_STRING),
};
static const onrep_field_desc hear_args[] = {
    ONREP_FIELD(message, speaker, ONREP_STRING),
    ONREP_FIELD(message, text, ONREP_STRING),
};

/* Far above what anyone types, because calls that were held up by loss arrive together. */
#define REQUEST(name, args)                                                                        \
    ONREP_RPC(name, ONREP_RPC_SERVER, ONREP_ARGS(request, args), .max_per_second = 20)

static const onrep_rpc_desc player_rpcs[] = {
    [INTRODUCE] = REQUEST("introduce", introduce_args),
    [SAY] = REQUEST("say", say_args),
    [ENTER] = REQUEST("enter", enter_args),
    [SIT] = REQUEST("sit", sit_args),
    [PLAY] = REQUEST("play", play_args),
    [WRITE_NOTE] = REQUEST("write_note", note_args),
    [HEAR] = ONREP_RPC("hear", ONREP_RPC_CLIENT, ONREP_ARGS(message, hear_args)),
};

/* A table's actors are few and small, so comparing them in every tick is cheap, and the rules can
 * write to them as to any struct. */
static const onrep_class_desc classes[] = {
    [LOBBY] = ONREP_CLASS("lobby", ONREP_STATE(lobby_state, lobby_fields)),
    [PLAYER] =
        ONREP_CLASS("player", ONREP_STATE(player_state, player_fields), ONREP_RPCS(player_rpcs)),
    [TABLE] = ONREP_CLASS("table", ONREP_STATE(table_state, table_fields),
                          .relevancy = ONREP_RELEVANT_TO_GROUP, .flags = ONREP_COMPARE_EVERY_TICK),
    [SEAT] = ONREP_CLASS("seat", ONREP_STATE(seat_state, seat_fields),
                         .flags = ONREP_COMPARE_EVERY_TICK | ONREP_OUTLIVES_OWNER),
    [NOTES] = ONREP_CLASS("notes", ONREP_STATE(notes_state, notes_fields),
                          .flags = ONREP_COMPARE_EVERY_TICK),
};

onrep_schema *schema_create(onrep_error *error) {
    return onrep_schema_create(ONREP_SCHEMA(classes), error);
}
