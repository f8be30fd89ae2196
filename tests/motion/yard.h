/* A game along one axis, whose actors move one another: walkers, what they ride, and pucks that a
 * tiny physics engine pushes about. */
#ifndef TESTS_MOTION_YARD_H
#define TESTS_MOTION_YARD_H

#include "motion/rig.h"

#define LIFT_SPEED 4.3F
#define LIFT_REACH 12.0F
#define PUCK_WIDTH 1.0F

typedef struct body {
    float x, speed;
    onrep_actor ride;
    float heading;
    int32_t fuel;
} body;

typedef struct pedals {
    float speed;
    uint8_t mounts; /* the nearest lift or car */
} pedals;

enum {
    LIFT,      /* no input: its step takes it to and fro */
    SLOW_LIFT, /* the same, with 5 updates a second */
    CAR,       /* moves at its input's speed, and tows what it names as its ride */
    WALKER,    /* moves at its input's speed, on top of its ride's */
    SKATER,    /* its step only tells the engine its speed */
    PUCK       /* no step: the engine moves it */
};
enum { X_FIELD, SPEED_FIELD, RIDE_FIELD, HEADING_FIELD, FUEL_FIELD };

typedef struct yard {
    pedals pressed;     /* by `player`, for all its actors */
    bool moves_late;    /* the engine runs after the steps, and not at ONREP_EVENT_PHYSICS */
    onrep_event_fn spy; /* sees all that onrep_next_step gives */
} yard;

extern yard the_yard;
extern const uint32_t yard_tick_rates[3];

/* `flags` are every world's. */
rig *yard_start(void **state, const onrep_faults *line, uint32_t tick_rate, uint32_t flags);

/* On the server. `owner` may be NULL. */
onrep_actor yard_spawn(rig *r, uint32_t class_id, const seat *owner, body first);

const body *body_of(onrep_world *world, onrep_actor actor);
const body *drawn_body(onrep_world *world, onrep_actor actor);
body *edit_body(onrep_world *world, onrep_actor actor);

/* Moves its body within the engine. */
void yard_shove(onrep_world *world, onrep_actor actor, float way);

/* Those of `player` in so many seconds from now. */
uint64_t corrections_in(rig *r, double seconds);

#endif
