/* The keys of a keyed field that a client's predictions have touched. Only those hide the server's
 * elements. */
#ifndef ONR_ACTORS_GUESSES_H
#define ONR_ACTORS_GUESSES_H

#include "actors/actor.h"

/* Says that this prediction is the newest to touch the key. False when memory runs out. */
bool onr_guess(onr_heap *heap, onr_guesses **guesses, uint64_t key, uint64_t prediction);

/* These three take NULL for no guesses. */
bool onr_is_guessed(const onr_guesses *guesses, uint64_t key);

/* Finds a key whose prediction is `last` or earlier, and forgets it. */
bool onr_take_ended_guess(onr_heap *heap, onr_guesses *guesses, uint64_t last, uint64_t *key);

/* Forgets all of those. */
void onr_end_guesses(onr_heap *heap, onr_guesses *guesses, uint64_t last);

/* The two below are for a keyed array, and return false when memory runs out. */

/* Notes how the actor's state differs from what its mirror expected, as the open prediction's. */
bool onr_guess_from_writes(onr_heap *heap, const onr_actor *actor, const onr_field *field);

/* The state has the server's array, and the mirror's `expected` the one that showed until now. Lays
 * the guessed elements of that over the state. */
bool onr_lay_guesses_over(onr_heap *heap, const onr_actor *actor, const onr_field *field);

#endif
