/* Text, in a font of pen strokes that suits any size. */
#ifndef MANA_PLAY_FONT_H
#define MANA_PLAY_FONT_H

#include "canvas.h"

/* `size` is the height of a capital, in pixels. */
float font_width(float size, const char *text);

/* Draws UTF-8 from the left end of its baseline, and returns where more would follow. Latin-1
 * letters lose their accents, and whatever else is not printable ASCII shows as a box. */
point font_draw(const canvas *c, point at, float size, colour ink, const char *text);

/* The same, up to a right end. */
void font_draw_before(const canvas *c, point end, float size, colour ink, const char *text);

/* The same around a middle, with a shadow that keeps it legible on anything. */
void font_label(const canvas *c, point middle, float size, colour ink, const char *text);

/* font_draw, like printf. */
#ifdef __GNUC__
__attribute__((format(printf, 5, 6)))
#endif
point font_print(const canvas *c, point at, float size, colour ink, const char *format, ...);

#endif
