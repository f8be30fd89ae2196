/* Records the realm's story, and plays recordings in a match's offline clients. */
#ifndef ONREP_TESTS_REPLAY_CINEMA_H
#define ONREP_TESTS_REPLAY_CINEMA_H

#include "support/files.h"

/* A match whose host has played the story for so many ticks, from its first, and its recording. */
match *record_story(void **state, uint32_t ticks, double keyframe_interval, file *recording);

/* A world that has been fed the recording, shows its first tick, and plays as the match steps. It
 * loads the keep when it is asked to. */
onrep_world *play(match *m, file recording, const onrep_world_desc *settings);

/* Seeks, and takes the events. */
void show_tick(onrep_world *world, uint64_t tick);

uint64_t shown_tick(onrep_world *world);

/* The world shows the story's hero, gate and tower as they were at this tick. */
void assert_story_at(onrep_world *world, uint64_t tick);

/* The one that a peer owns. */
onrep_actor hero_in(onrep_world *world);

#endif
