/* How a body walks: one input and one step, which depend on nothing but the level. */
#ifndef MANA_MOVEMENT_H
#define MANA_MOVEMENT_H

#include <stdint.h>

#include "vec3.h"

enum { STICK_MAX = 127 };

/* Within ONREP_FIELD: the way a body looks, in radians from the x axis. */
#define MOVEMENT_FACING ONREP_ANGLE, .step = 6.283185307179586 / 256

/* A stick's tilt. All zero stands still. */
typedef struct move_input {
    int8_t x, y;
} move_input;

/* Returns where a body stands after `seconds` of this input. `speed` is that of a full tilt. */
vec3 movement_step(vec3 position, move_input input, float speed, float seconds);

/* Returns the way a body looks after this input: where it walks, or else as before. */
float movement_facing(float facing, move_input input);

/* Returns the input that walks toward `goal`, and stands still within `near_enough` of it. */
move_input movement_toward(vec3 position, vec3 goal, float near_enough);

#endif
