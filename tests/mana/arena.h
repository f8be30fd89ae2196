/* The mana game on the simulator: one server, its clients, and ways to stage a scene. */
#ifndef ONREP_TESTS_MANA_ARENA_H
#define ONREP_TESTS_MANA_ARENA_H

#include "support/test.h"

#include "bot.h"
#include "character.h"
#include "enemy.h"
#include "life_mana.h"

enum { ARENA_MAX_CLIENTS = 6 };

/* One machine, and what it has heard. */
typedef struct seat {
    game game;
    bot bot;
    move_input stick;     /* held, in an arena without bots */
    double frame_seconds; /* zero runs a frame in every step of the simulator */
    double next_frame_time;
    int heard[NEWS_DRAIN_ENDED + 1];
    drain_end last_drain_end;
} seat;

typedef struct arena_desc {
    bool is_hosted;
    bool has_bots;
    bool sends_seeds;
    uint32_t tick_rate;
    uint32_t players; /* zero never starts the match, and leaves the stage to the test */
    uint32_t kills;
    uint64_t seed;
    double round_trip, jitter, loss;
} arena_desc;

typedef struct arena {
    arena_desc desc;
    onrep_schema *schema;
    onrep_simulator *network;
    seat server;
    seat clients[ARENA_MAX_CLIENTS];
    int client_count;
} arena;

/* Replaces the arena in `*state`, if there is one. */
arena *arena_open(void **state, arena_desc desc);
int arena_teardown(void **state);
#define ARENA_TEST(test) cmocka_unit_test_teardown(test, arena_teardown)

/* Adds a client, and runs until the server knows its name and it has the server's actors. */
seat *arena_join(arena *a, const char *name);

void arena_step(arena *a);
void arena_run(arena *a, double seconds);
double arena_time(const arena *a);

/* Runs until the condition holds, and fails if that takes longer than `seconds`. */
#define ARENA_AWAIT(a, seconds, condition)                                                         \
    for (double deadline_ = arena_time(a) + (seconds); !(condition); arena_step(a))                \
    assert_true(arena_time(a) < deadline_)

/* Loses all that the server sends to one client, or stops doing so. */
void arena_cut_downlink(arena *a, seat *client, bool is_cut);

/* Spawns an enemy, out of every character's reach for some seconds. */
onrep_actor stage_enemy(arena *a);
void stage_kill(arena *a, onrep_actor victim, onrep_actor killer);
/* Drops a kill's life manas, and returns the first. */
onrep_actor stage_manas(arena *a, vec3 place);
/* Returns a life mana that has come to rest on every machine. */
onrep_actor stage_resting_mana(arena *a);
/* Sets a player's life, and puts it under the mana. */
void stage_drinker(arena *a, seat *player, onrep_actor mana, int32_t life);

onrep_actor seat_character(seat *s);
int seat_count(seat *s, uint32_t class_id);
const character *character_at(seat *s, onrep_actor actor);
const life_mana *mana_at(seat *s, onrep_actor actor);

#endif
