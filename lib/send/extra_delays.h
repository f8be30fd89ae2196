/* Chooses how much earlier a client draws each actor that it is sent seldom, and tells it. */
#ifndef ONR_SEND_EXTRA_DELAYS_H
#define ONR_SEND_EXTRA_DELAYS_H

#include "send/serving.h"

/* The slot's record has its turn after so many ticks in the ranking. */
void onr_note_record_wait(const onr_serving *serving, uint32_t index, uint32_t ticks);

/* In a tick's first pass, if `waits` has any slots. */
void onr_send_extra_delays(onr_serving *serving);

/* Two ticks at which the client has a slot, with none in between. */
typedef struct onr_gap {
    uint64_t from, to;
} onr_gap;

/* The client's extra delay for the actor, in a view of this moment. */
double onr_extra_delay_of(const onr_remote *remote, const onr_observed *observed, double moment);

/* The gap around this tick, as far as acks tell. False if the client has no slot for the actor. */
bool onr_find_gap(const onr_remote *remote, const onr_observed *observed, uint64_t tick,
                  onr_gap *gap);

/* Whether the client is known to have the actor at no tick after this one. */
bool onr_lacks_all_after(const onr_remote *remote, const onr_observed *observed, uint64_t tick);

#endif
