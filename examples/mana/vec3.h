/* Vectors in metres, with z up. A vec3 is laid out as the float[3] that ONREP_VEC3 expects. */
#ifndef MANA_VEC3_H
#define MANA_VEC3_H

#include <math.h>

#define FULL_TURN 6.2831853F

typedef struct vec3 {
    float x, y, z;
} vec3;

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_scale(vec3 v, float factor) {
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3 vec3_between(vec3 from, vec3 to) {
    return (vec3){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline float vec3_length(vec3 v) {
    return sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline float vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_between(a, b));
}

static inline float ground_distance(vec3 a, vec3 b) {
    return vec3_length((vec3){b.x - a.x, b.y - a.y, 0});
}

/* From 0 to a full turn, counted from the x axis toward the y axis. */
static inline float ground_angle(vec3 v) {
    float angle = atan2f(v.y, v.x);
    return angle < 0 ? angle + FULL_TURN : angle;
}

static inline vec3 ground_vector(float angle, float length) {
    return (vec3){length * cosf(angle), length * sinf(angle), 0};
}

/* Moves by `distance`, or exactly to `to` if that is nearer. */
static inline vec3 vec3_toward(vec3 from, vec3 to, float distance) {
    float gap = vec3_distance(from, to);
    if (gap <= distance) return to;
    return vec3_add(from, vec3_scale(vec3_between(from, to), distance / gap));
}

#endif
