#include "demo.h"

#include "bot.h"
#include "match.h"

#include <inttypes.h>

/* The guests after the players are spectators. */
enum { TABLES = 2, PLAYERS = TABLES * SEATS };

/* One is back before the server has noticed, and the other after its timeout. */
static const double SHORT_ABSENCE = 1;
static const double LONG_ABSENCE = 12;

/* A game takes a few minutes, even on a bad network. */
static const double STALL_SECONDS = 3600;

typedef struct demo {
    match match;
    bot bots[MAX_GUESTS];
    double away_until[MAX_GUESTS];
    bool has_dropped[TABLES];
    uint64_t random;
    uint64_t frames_spectated;
} demo;

/* In each game, one player drops while holding cards. */
static void drop_a_player(demo *d, int table_index, double now) {
    const table_state *state = &d->match.server.tables[table_index].state;
    if (state->phase == GATHERING) d->has_dropped[table_index] = false;
    if (d->has_dropped[table_index] || state->log.count < SEATS) return;

    int index = table_index * SEATS + (int)random_below(&d->random, SEATS);
    if (!client_seat(&d->match.guests[index].client)) return;
    match_drop(&d->match, index);
    d->away_until[index] = now + (random_below(&d->random, 2) ? SHORT_ABSENCE : LONG_ABSENCE);
    d->has_dropped[table_index] = true;
}

static bool run_guest(demo *d, int index, double now) {
    client *c = &d->match.guests[index].client;
    if (now < d->away_until[index]) return true;
    /* Loss can also end a connection, or the attempt at one. */
    if (!c->world || onrep_world_status(c->world) == ONREP_STATUS_CLOSED)
        return match_connect(&d->match, index);

    bot_act(&d->bots[index], c, now);
    const table *t = client_table(c);
    if (index >= PLAYERS && t && t->state.phase == PLAYING) d->frames_spectated++;
    return true;
}

static bool play_games(demo *d) {
    const server *s = &d->match.server;
    while (s->counts.games_finished < s->settings.games) {
        uint32_t finished = s->counts.games_finished;
        double deadline = onrep_simulator_time(d->match.network) + STALL_SECONDS;
        while (s->counts.games_finished == finished) {
            double now = onrep_simulator_time(d->match.network);
            if (now > deadline) {
                d->match.error = (onrep_error){ONREP_ERROR_STATE, "the games have stalled"};
                return false;
            }
            for (int i = 0; i < TABLES; i++) drop_a_player(d, i, now);
            for (int i = 0; i < MAX_GUESTS; i++)
                if (!run_guest(d, i, now)) return false;
            if (!match_step(&d->match)) return false;
        }
    }
    return true;
}

bool demo_run(uint32_t games, double loss, uint64_t seed, demo_report *report, onrep_error *error) {
    demo d = {.random = seed};
    for (int i = 0; i < MAX_GUESTS; i++) {
        d.bots[i].random = random_below(&d.random, UINT32_MAX);
        d.bots[i].room = (uint8_t)(i < PLAYERS ? i / SEATS + 1 : LOBBY_ROOM);
    }
    /* The server is patient, so that the moves are the clients' own. */
    server_settings settings = {.tables = TABLES,
                                .seed = seed,
                                .games = games,
                                .fill_seconds = 120,
                                .turn_seconds = 120,
                                .pause_seconds = 1};
    bool is_done = match_create(&d.match, settings, loss) && play_games(&d);

    *error = d.match.error;
    *report = (demo_report){
        .server = d.match.server.counts,
        .cards_leaked = d.match.audit.cards_leaked,
        .cards_inspected = d.match.audit.cards_inspected,
        .notes_written = d.match.server.dealer.last_note_number,
        .frames_spectated = d.frames_spectated,
        .frames = d.match.audit.frame,
    };
    for (int i = 0; i < MAX_GUESTS; i++) report->chat_lines_heard += d.match.guests[i].lines_heard;
    match_destroy(&d.match);
    return is_done;
}

void demo_print(FILE *out, const demo_report *report, bool as_json) {
    const struct {
        const char *name;
        uint64_t value;
    } rows[] = {
        {"games_finished", report->server.games_finished},
        {"cards_leaked", report->cards_leaked},
        {"cards_inspected", report->cards_inspected},
        {"level_changes", report->server.level_changes},
        {"rejoins", report->server.rejoins},
        {"moves_by_server", report->server.moves_by_server},
        {"chat_lines_heard", report->chat_lines_heard},
        {"notes_written", report->notes_written},
        {"frames_spectated", report->frames_spectated},
        {"frames", report->frames},
    };
    for (uint32_t i = 0; i < ONREP_COUNT(rows); i++) {
        if (as_json) {
            fprintf(out, "%s\"%s\": %" PRIu64, i ? ", " : "{", rows[i].name, rows[i].value);
        } else {
            fprintf(out, "%-17s %" PRIu64 "\n", rows[i].name, rows[i].value);
        }
    }
    if (as_json) fputs("}\n", out);
}
