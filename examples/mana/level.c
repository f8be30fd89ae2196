/* Keeps bodies out of the level's walls and pillars.
 *
 * They slide and do not bounce. Whether a bounce comes in this step or the next can hang on the
 * last bit of a float, and machines that round differently would then disagree by a whole step. */
#include "level.h"

const pillar level_pillars[LEVEL_PILLAR_COUNT] = {
    {{-4, -4, 0}, 0.5F},
    {{-4, 4, 0}, 0.5F},
    {{4, -4, 0}, 0.5F},
    {{4, 4, 0}, 0.5F},
};

static vec3 clear_of_pillar(vec3 position, float radius, const pillar *p) {
    float clearance = p->radius + radius;
    float distance = ground_distance(p->foot, position);
    if (distance >= clearance) return position;

    vec3 outward = distance > 0 ? vec3_between(p->foot, position) : (vec3){1, 0, 0};
    outward.z = 0;
    return vec3_add(position, vec3_scale(outward, (clearance - distance) / vec3_length(outward)));
}

vec3 level_deflect(vec3 position, float radius) {
    for (int i = 0; i < LEVEL_PILLAR_COUNT; i++) {
        position = clear_of_pillar(position, radius, &level_pillars[i]);
    }
    float limit = LEVEL_HALF_WIDTH - radius;
    position.x = fmaxf(-limit, fminf(position.x, limit));
    position.y = fmaxf(-limit, fminf(position.y, limit));
    return position;
}
