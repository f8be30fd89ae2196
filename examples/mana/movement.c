/* How a body walks. */
#include "movement.h"

#include "level.h"

static const float BODY_RADIUS = 0.4F;

vec3 movement_step(vec3 position, move_input input, float speed, float seconds) {
    vec3 tilt = {input.x, input.y, 0};
    /* Each axis is in range, but a diagonal is longer than a full tilt and must not be faster. */
    float full_tilt = fmaxf(vec3_length(tilt), STICK_MAX);
    vec3 stride = vec3_scale(tilt, speed * seconds / full_tilt);
    return level_deflect(vec3_add(position, stride), BODY_RADIUS);
}

float movement_facing(float facing, move_input input) {
    if (input.x == 0 && input.y == 0) return facing;
    return ground_angle((vec3){input.x, input.y, 0});
}

move_input movement_toward(vec3 position, vec3 goal, float near_enough) {
    float distance = ground_distance(position, goal);
    if (distance <= near_enough) return (move_input){0, 0};
    vec3 tilt = vec3_scale(vec3_between(position, goal), STICK_MAX / distance);
    return (move_input){(int8_t)tilt.x, (int8_t)tilt.y};
}
