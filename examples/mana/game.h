/* One machine's running game: its world, and the order of its frame.
 *
 * The same rules run alone, on a host, on a dedicated server and on a client. They know nothing of
 * sockets or drawing: a program feeds the world datagrams, and reads its actors to show them. */
#ifndef MANA_GAME_H
#define MANA_GAME_H

#include <stdbool.h>

#include <onrep/onrep.h>

#include "dice.h"
#include "news.h"
#include "text.h"

enum class_id { CLASS_CHARACTER, CLASS_ENEMY, CLASS_LIFE_MANA, CLASS_SCORE_ORB, CLASS_COUNT };

typedef struct game_settings {
    uint64_t seed;
    char name[NAME_SIZE];  /* the local player's */
    uint32_t players;      /* a server sends no enemy until so many have entered */
    uint32_t kills;        /* the enemies in a match; zero never ends it */
    bool sends_seeds;      /* life manas carry a seed in place of their vector */
    bool waits_for_server; /* turns the prediction of movement off, to show what it does */
    /* Optional. Runs first in each tick: the place for the local player's input. */
    void (*on_tick)(onrep_world *world, void *context);
    /* Optional. Hears what happens, to tell it or to play a sound. */
    void (*on_news)(onrep_world *world, const news *item, void *context);
    /* Optional. On a server, sees the events that no class handles, such as joins. */
    void (*on_event)(const onrep_event *event, void *context);
    void *context;
} game_settings;

/* The server's progress through the match. */
typedef struct referee {
    bool has_started;
    uint32_t enemies_sent;
    double next_enemy_time;
    double last_fight_time;
} referee;

typedef struct game {
    onrep_world *world;
    game_settings settings;
    dice dice;
    referee referee;
    bool is_over;          /* the rules have stopped, so the actors stand as the match left them */
    uint64_t score_orbs;   /* spawned on this machine */
    uint64_t life_drained; /* moved into characters, on the server */
    uint32_t recording;    /* the number of the server's, or 0 */
    bool has_joined;
    uint32_t failure; /* an onrep_reason, if a client's connection ended in other than good order */
    char ending[2 * ONREP_MAX_TEXT_BYTES]; /* why it is over, in words */
} game;

/* Returns the game's classes, for any number of games, or NULL. */
onrep_schema *game_schema_create(onrep_error *error);

/* Starts a game in a new world made from `desc`. The game must not move until it is closed. */
bool game_open(game *g, const game_settings *settings, onrep_world_desc desc, onrep_error *error);

void game_close(game *g);

/* Handles what has arrived, and runs the ticks that are due. */
void game_frame(game *g);

/* Stops the rules and says goodbye. Keep running frames until the world is closed. */
void game_end(game *g, const char *why);

void game_tell(onrep_world *world, news item);

static inline game *game_of(const onrep_world *world) {
    return onrep_world_user(world);
}

static inline bool game_has_player(const onrep_world *world) {
    return onrep_world_settings(world)->mode != ONREP_MODE_DEDICATED;
}

/* The seconds that this machine has simulated. */
static inline double game_time(const onrep_world *world) {
    return (double)onrep_current_tick(world) * onrep_tick_seconds(world);
}

/* Returns an actor's state, or NULL if the handle is null, stale or of another class. */
static inline const void *read_as(onrep_world *world, onrep_actor actor, uint32_t class_id) {
    if (!onrep_exists(world, actor) || onrep_class_of(world, actor) != class_id) return NULL;
    return onrep_read(world, actor);
}

/* Loops over a class's actors, oldest first. The body may destroy any of them. */
#define FOR_EACH_ACTOR(actor, world, class_id)                                                     \
    for (onrep_actor actor = 0; ((actor) = onrep_next_actor(world, class_id, actor)) != 0;)

#endif
