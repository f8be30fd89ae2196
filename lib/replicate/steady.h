/* Slots that cost no memory access while their actors move, stop and move again.
 *
 * A tick is whole once all of its payloads have arrived. A slot's run is its latest stretch of
 * ticks in which every frame carried it or the client had it anyway, so the client has it at each
 * whole tick of the run. When the run reaches back to the client's baselines, the slot is steady:
 * a bit stands for all that a frame would ask of it, and it falls behind until it is woken. */
#ifndef ONR_REPLICATE_STEADY_H
#define ONR_REPLICATE_STEADY_H

#include "replicate/sender.h"

/* Brings a slot up to date, before anything reads what the client knows of it. */
void onr_wake_slot(onr_remote *remote, uint32_t index);

/* A frame of this tick carries the slot, which is awake. */
void onr_extend_run(onr_remote *remote, uint32_t index, uint64_t tick);

/* A tick's frame went out in so many payloads; and one payload of a tick arrived. */
void onr_expect_payloads(onr_remote *remote, uint64_t tick, uint32_t count);
void onr_count_payload(onr_remote *remote, uint64_t tick);

#endif
