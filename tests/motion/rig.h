/* A match in which each machine has a clock, a frame rate and stalls of its own, which the
 * simulator does not offer. The faults are the simulator's. There is one rig at a time. */
#ifndef TESTS_MOTION_RIG_H
#define TESTS_MOTION_RIG_H

#include "motion/game.h"

#define RIG_TEST(title, test, setup)                                                               \
    { .name = (title), .test_func = (test), .setup_func = (setup), .teardown_func = rig_teardown }

/* `player` is a client of a dedicated server, with callbacks or polling; or of a host. */
#define AS_CLIENT(test) RIG_TEST(#test, test, rig_as_client)
#define AS_POLLING_CLIENT(test) RIG_TEST(#test " (polled)", test, rig_as_polling_client)
#define AS_GUEST(test) RIG_TEST(#test " (on a host)", test, rig_as_guest)
#define AS_EACH_CLIENT(test) AS_CLIENT(test), AS_POLLING_CLIENT(test), AS_GUEST(test)

/* `player` is the server: a host that polls, or single player. */
#define AS_HOST(test) RIG_TEST(#test " (as the host)", test, rig_as_host)
#define AS_SINGLE_PLAYER(test) RIG_TEST(#test " (single player)", test, rig_as_single_player)
#define AS_EVERYONE(test) AS_EACH_CLIENT(test), AS_HOST(test), AS_SINGLE_PLAYER(test)

/* 150 ms of round trip: as it is, with 20 ms of jitter, and with 5% loss as well. */
extern const onrep_faults steady_line, jittery_line, lossy_line, dead_line;

/* How one actor was drawn along x, frame by frame, since `watch`. Speeds are by the true time. */
typedef struct trail {
    onrep_actor actor;
    double x, time;
    double slowest, fastest;
    double frames, uneven_frames; /* more than 10% off SPEED */
    double sum_of_delays;         /* behind the server, for an actor at SPEED */
} trail;

/* One machine. A test may set the first members at any time. */
typedef struct seat {
    double hz, clock_rate;
    controls input; /* given to its pawns in each tick, unless it `is_idle` */
    bool is_idle;
    bool has_steady_input;                /* its `number` does not count the ticks */
    void (*on_tick)(onrep_world *world);  /* before the input is given */
    void (*on_frame)(onrep_world *world); /* after the ticks */
    onrep_event_fn on_step, on_event;     /* after the game's own */

    onrep_world *world;
    onrep_peer peer;
    uint64_t steps, replays;
    trail trail;
    double clock, last_frame, next_frame;
} seat;

typedef struct rig_desc {
    const onrep_faults *line; /* NULL is perfect */
    uint64_t seed;
    double hz;         /* 0 is 60 */
    double server_hz;  /* 0 is `hz` */
    bool wakes_server; /* it has one more frame whenever a datagram arrives */
    onrep_world_desc server, client;
    bool has_other;                  /* one more client */
    const onrep_schema_desc *schema; /* in place of the game, whose rules then do not run */
} rig_desc;

typedef struct rig {
    seat *server, *player, *other;
    match *match;
    double now;
} rig;

int rig_as_client(void **state);
int rig_as_polling_client(void **state);
int rig_as_guest(void **state);
int rig_as_host(void **state);
int rig_as_single_player(void **state);
int rig_teardown(void **state);

/* Ends the last rig's play, and runs a new one until its clients have joined. */
rig *rig_start(void **state, rig_desc desc);

void rig_run(rig *r, double seconds);

/* Runs until the machine has had one more frame, or tick. */
void rig_frame(rig *r, const seat *whose);
void rig_tick(rig *r, const seat *whose);

/* For the player, if it is a client. */
void rig_set_line(rig *r, const onrep_faults *to_client, const onrep_faults *to_server);

/* The machine runs no frame for so long, while its clock goes on. */
void stall(seat *whose, double seconds);

/* Spawns on the server, and runs until the views have settled. `owner` may be NULL. */
onrep_actor rig_spawn(rig *r, uint32_t class_id, const seat *owner);

/* The same for an actor that runs along x at SPEED. */
onrep_actor rig_spawn_running(rig *r, uint32_t class_id);

void watch(seat *whose, onrep_actor actor);

/* The server's time at this instant, between its frames too. */
double true_server_time(const rig *r);

seat *seat_of(const onrep_world *world);

/* From -1 to 1, by the rig's seed. */
double rig_random(void);

onrep_motion_stats stats_of(const seat *whose);

#endif
