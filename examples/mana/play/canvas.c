/* Draws shapes by each pixel's distance from their edge, which gives smooth edges for free. */
#include "canvas.h"

#include <math.h>

/* `weight` runs to 256. Two channels at a time have room in 32 bits. */
static uint32_t mix_channels(uint32_t from, uint32_t to, uint32_t weight) {
    const uint32_t mask = 0x00FF00FF;
    uint32_t even = (from & mask) * (256 - weight) + (to & mask) * weight;
    uint32_t odd = (from >> 8 & mask) * (256 - weight) + (to >> 8 & mask) * weight;
    return (even >> 8 & mask) | (odd & ~mask);
}

static uint32_t weight_of(colour ink, float coverage) {
    return (uint32_t)(clamped(coverage, 0, 1) * (float)(ink & 0xFF) * (256.01F / 255));
}

colour colour_mix(colour from, colour to, float share) {
    return mix_channels(from, to, weight_of(0xFF, share));
}

colour colour_fade(colour ink, float opacity) {
    return colour_mix(ink & 0xFFFFFF00, ink, opacity);
}

static inline void dab(const canvas *c, int x, int y, colour ink, float coverage) {
    if (coverage <= 0) return;
    uint32_t *pixel = &c->pixels[y * CANVAS_WIDTH + x];
    *pixel = mix_channels(*pixel, ink >> 8, weight_of(ink, coverage));
}

span canvas_span(const canvas *c, box area) {
    float right = c->clip.x + c->clip.width;
    float bottom = c->clip.y + c->clip.height;
    return (span){(int)lroundf(clamped(area.x, c->clip.x, right)),
                  (int)lroundf(clamped(area.y, c->clip.y, bottom)),
                  (int)lroundf(clamped(area.x + area.width, c->clip.x, right)),
                  (int)lroundf(clamped(area.y + area.height, c->clip.y, bottom))};
}

static span span_around(const canvas *c, point centre, point radii, float margin) {
    float x = radii.x + margin;
    float y = radii.y + margin;
    return canvas_span(c, (box){centre.x - x, centre.y - y, 2 * x, 2 * y});
}

static point offset_from(point centre, int x, int y) {
    return (point){(float)x + 0.5F - centre.x, (float)y + 0.5F - centre.y};
}

static float length_of(float x, float y) {
    return sqrtf(x * x + y * y);
}

void canvas_fill(const canvas *c, box area, colour ink) {
    span within = canvas_span(c, area);
    uint32_t *pixels = c->pixels;
    if ((ink & 0xFF) == 0xFF) {
        FOR_EACH_PIXEL(within) pixels[y * CANVAS_WIDTH + x] = ink >> 8;
    } else {
        FOR_EACH_PIXEL(within) dab(c, x, y, ink, 1);
    }
}

void canvas_round_box(const canvas *c, box area, float corner, colour ink) {
    point half = {area.width / 2, area.height / 2};
    point centre = {area.x + half.x, area.y + half.y};
    span within = span_around(c, centre, half, 1);
    FOR_EACH_PIXEL(within) {
        point d = offset_from(centre, x, y);
        float distance = length_of(clamped(fabsf(d.x) - half.x + corner, 0, INFINITY),
                                   clamped(fabsf(d.y) - half.y + corner, 0, INFINITY));
        dab(c, x, y, ink, corner - distance + 0.5F);
    }
}

/* From a line's nearest point to a pixel. `along` gets how far down the line that point is. */
static inline point offset_from_line(point from, point to, int x, int y, float *along) {
    point d = offset_from(from, x, y);
    point way = {to.x - from.x, to.y - from.y};
    float square = way.x * way.x + way.y * way.y;
    *along = square > 0 ? clamped((d.x * way.x + d.y * way.y) / square, 0, 1) : 0;
    return point_add(d, -way.x * *along, -way.y * *along);
}

void canvas_strokes(const canvas *c, box bounds, const stroke *strokes, int count, float width,
                    colour ink) {
    point half = {bounds.width / 2, bounds.height / 2};
    span within =
        span_around(c, (point){bounds.x + half.x, bounds.y + half.y}, half, width / 2 + 0.5F);
    FOR_EACH_PIXEL(within) {
        float least_square = INFINITY;
        for (const stroke *s = strokes; s < strokes + count; s++) {
            float along = 0;
            point d = offset_from_line(s->from, s->to, x, y, &along);
            least_square = clamped(d.x * d.x + d.y * d.y, 0, least_square);
        }
        dab(c, x, y, ink, width / 2 - sqrtf(least_square) + 0.5F);
    }
}

void canvas_taper(const canvas *c, point from, float from_radius, point to, float to_radius,
                  colour ink) {
    point half = {fabsf(to.x - from.x) / 2, fabsf(to.y - from.y) / 2};
    point centre = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    span within = span_around(c, centre, half, fmaxf(from_radius, to_radius) + 1);
    FOR_EACH_PIXEL(within) {
        float along = 0;
        point d = offset_from_line(from, to, x, y, &along);
        float radius = from_radius + (to_radius - from_radius) * along;
        dab(c, x, y, ink, radius - length_of(d.x, d.y) + 0.5F);
    }
}

void canvas_line(const canvas *c, point from, point to, float width, colour ink) {
    canvas_taper(c, from, width / 2, to, width / 2, ink);
}

void canvas_disc(const canvas *c, point centre, float radius, colour ink) {
    canvas_taper(c, centre, radius, centre, radius, ink);
}

/* Negative inside. It is exact for a circle, and near enough close to an ellipse's edge. */
static float distance_from_ellipse(point d, point radii) {
    point unit = {d.x / radii.x, d.y / radii.y};
    float reach = length_of(unit.x, unit.y);
    float slope = length_of(unit.x / radii.x, unit.y / radii.y);
    return slope > 0 ? reach * (reach - 1) / slope : -radii.y;
}

void canvas_ellipse(const canvas *c, point centre, point radii, float blur, colour ink) {
    if (radii.x <= 0 || radii.y <= 0) return;
    span within = span_around(c, centre, radii, blur / 2 + 1);
    FOR_EACH_PIXEL(within) {
        float distance = distance_from_ellipse(offset_from(centre, x, y), radii);
        dab(c, x, y, ink, 0.5F - distance / blur);
    }
}

void canvas_ring(const canvas *c, point centre, point radii, float width, colour ink) {
    if (radii.x <= 0 || radii.y <= 0) return;
    span within = span_around(c, centre, radii, width / 2 + 1);
    FOR_EACH_PIXEL(within) {
        float distance = distance_from_ellipse(offset_from(centre, x, y), radii);
        dab(c, x, y, ink, width / 2 - fabsf(distance) + 0.5F);
    }
}

void canvas_glow(const canvas *c, point centre, point radii, colour light) {
    if (radii.x <= 0 || radii.y <= 0) return;
    span within = span_around(c, centre, radii, 0);
    point scale = {1 / (radii.x * radii.x), 1 / (radii.y * radii.y)};
    FOR_EACH_PIXEL(within) {
        point d = offset_from(centre, x, y);
        float near = 1 - d.x * d.x * scale.x - d.y * d.y * scale.y;
        dab(c, x, y, light, near * near * near);
    }
}
