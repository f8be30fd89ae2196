/* A picture in memory, and the few smooth-edged shapes from which the whole game is drawn. */
#ifndef MANA_PLAY_CANVAS_H
#define MANA_PLAY_CANVAS_H

#include <stdint.h>

enum { CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };

/* In pixels, with y down. */
typedef struct point {
    float x, y;
} point;

typedef struct box {
    float x, y, width, height;
} box;

/* 0xRRGGBBAA. */
typedef uint32_t colour;

/* A way onto the pixels, which are 0xRRGGBB, row by row. Nothing is drawn outside `clip`. */
typedef struct canvas {
    uint32_t *pixels;
    box clip;
} canvas;

/* `share` runs from 0, which gives `from`, to 1. */
colour colour_mix(colour from, colour to, float share);
colour colour_fade(colour ink, float opacity);

/* To whole pixels, and fast. */
void canvas_fill(const canvas *c, box area, colour ink);

void canvas_round_box(const canvas *c, box area, float corner, colour ink);

/* A line with round ends, each of its own radius. */
void canvas_taper(const canvas *c, point from, float from_radius, point to, float to_radius,
                  colour ink);
void canvas_line(const canvas *c, point from, point to, float width, colour ink);
void canvas_disc(const canvas *c, point centre, float radius, colour ink);

typedef struct stroke {
    point from, to;
} stroke;

/* Lines as one shape, with no ink laid twice where they meet. All must lie within `bounds`. */
void canvas_strokes(const canvas *c, box bounds, const stroke *strokes, int count, float width,
                    colour ink);

/* Its edge fades over `blur` pixels: 1 is sharp. */
void canvas_ellipse(const canvas *c, point centre, point radii, float blur, colour ink);
void canvas_ring(const canvas *c, point centre, point radii, float width, colour ink);

/* A haze of light, which is brightest in the middle. */
void canvas_glow(const canvas *c, point centre, point radii, colour light);

/* The pixels of an area that are within the clip. `right` and `bottom` are just past them. */
typedef struct span {
    int left, top, right, bottom;
} span;

span canvas_span(const canvas *c, box area);

/* Loops over a span, as `x` and `y`. */
#define FOR_EACH_PIXEL(within)                                                                     \
    for (int y = (within).top; y < (within).bottom; y++)                                           \
        for (int x = (within).left; x < (within).right; x++)

static inline point point_add(point p, float x, float y) {
    return (point){p.x + x, p.y + y};
}

static inline float clamped(float value, float least, float most) {
    return value < least ? least : (value > most ? most : value);
}

#endif
