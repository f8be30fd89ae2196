/* One machine's world in one part of the screen: what its drawing needs, and where things fall. */
#ifndef MANA_PLAY_PANE_H
#define MANA_PLAY_PANE_H

#include "canvas.h"
#include "game.h"
#include "vec3.h"

/* The camera looks down at a slant, so a metre of depth and a metre of height both look shorter. */
#define DEPTH_SLANT 0.75F
#define HEIGHT_SLANT 0.85F

enum { MAX_SPRITES = 1024 };

/* How an actor shows, and what its animation remembers from frame to frame. */
typedef struct sprite {
    onrep_actor actor;
    uint32_t class_id;
    vec3 place;
    float facing;
    float age;    /* the seconds since it first showed */
    float stride; /* the metres that it has walked */
    float pace;   /* from 0 when it stands to 1 when it walks */
    int32_t life;
    float bar_life; /* follows `life` down, a little late */
    float hurt_age; /* the seconds since it lost life */
    double swing_until;
    float swing_age, swing_angle;
    vec3 glide_from, glide_to; /* for what this machine moves in its own ticks */
    float glide_age;
} sprite;

typedef struct pane {
    onrep_world *world;
    canvas canvas; /* clipped to the pane */
    vec3 focus;    /* the place in its middle */
    float zoom;    /* pixels to the metre */
    double time;
    bool interpolates;
    sprite sprites[MAX_SPRITES]; /* the farthest first */
    size_t sprite_count;
} pane;

/* Brings the sprites up to date with the world's actors, `seconds` after the last time. */
void pane_follow_actors(pane *p, float seconds);

/* Returns NULL if the actor does not show. */
const sprite *pane_sprite(const pane *p, onrep_actor actor);

/* The camera moves by whole pixels, so that the floor's edges do not shimmer. */
static inline point pane_point(const pane *p, vec3 place) {
    box area = p->canvas.clip;
    float left = roundf(area.x + area.width / 2 - p->focus.x * p->zoom);
    float top = roundf(area.y + area.height / 2 + p->focus.y * DEPTH_SLANT * p->zoom);
    return (point){left + place.x * p->zoom,
                   top - (place.y * DEPTH_SLANT + place.z * HEIGHT_SLANT) * p->zoom};
}

/* The radii of a circle that lies flat, and of a ball. */
static inline point pane_flat(const pane *p, float radius) {
    return (point){radius * p->zoom, radius * p->zoom * DEPTH_SLANT};
}

static inline point pane_round(const pane *p, float radius) {
    return (point){radius * p->zoom, radius * p->zoom};
}

/* A wave from -1 to 1, so many times a second. */
static inline float pane_wave(const pane *p, float rate, float phase) {
    return (float)sin(p->time * rate * FULL_TURN + phase);
}

static inline vec3 raised(vec3 place, float height) {
    return (vec3){place.x, place.y, place.z + height};
}

static inline vec3 on_ground(vec3 place) {
    return (vec3){place.x, place.y, 0};
}

#endif
