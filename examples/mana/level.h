/* The static level: a walled square with pillars. Every machine has it, so none of it is sent. */
#ifndef MANA_LEVEL_H
#define MANA_LEVEL_H

#include "vec3.h"

enum { LEVEL_HALF_WIDTH = 12, LEVEL_PILLAR_COUNT = 4 };

/* Within ONREP_FIELD: a place in the level, to the centimetre. */
#define LEVEL_PLACE ONREP_VEC3, .min = -LEVEL_HALF_WIDTH, .max = LEVEL_HALF_WIDTH, .step = 0.01

typedef struct pillar {
    vec3 foot;
    float radius;
} pillar;

extern const pillar level_pillars[LEVEL_PILLAR_COUNT];

/* Returns the nearest place at which a body of this radius is clear of the walls and pillars. */
vec3 level_deflect(vec3 position, float radius);

#endif
