/* Hands a tick's steps and owners' writes to the game. */
#ifndef ONR_WORLD_STEPS_H
#define ONR_WORLD_STEPS_H

#include "world/world.h"

/* Runs the steps that the game has left in this tick. */
void onr_run_steps(onrep_world *world, bool is_ending_tick);

/* Drops the owner's write that the game is judging, with a warning. */
void onr_refuse_write(onrep_world *world, const char *why);

#endif
