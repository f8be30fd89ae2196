/* Stands in for an engine in the tutorial: a clock, a stick that plays by itself, and a screen of
 * one line. It knows nothing of onrep. */
#ifndef ENGINE_H
#define ENGINE_H

#include <stdbool.h>

enum { TRACK = 40 }; /* the width of the screen */

/* Shows what was drawn, and sleeps for a sixtieth of a second. */
void end_frame(void);
/* True once the player has pressed Ctrl-C. */
bool wants_to_quit(void);
/* Seconds since the first call. */
double now(void);
/* From -1 to 1. */
float read_stick(void);
void draw(float x, char shape);

#endif
