/* The one place that decides what a client is sent, of every kind of data.
 *
 * A pass asks the link what it can carry now, and adds no more than that, give or take a turn: what
 * has entered the ordered stream cannot be overtaken. While everything fits, it goes in the order
 * in which it came. Otherwise it is ranked first, and only what gets a turn is encoded. */
#ifndef ONR_SEND_SCHEDULER_H
#define ONR_SEND_SCHEDULER_H

#include "send/serving.h"

/* Each takes a serving with its first five members set, and the rest zero. */

/* Makes one pass over the client's link. */
void onr_serve(onr_serving *serving);

/* Before a goodbye: puts in the stream, whatever its room, the calls and the receipts that wait,
 * and what has changed since the last pass. With `is_thorough`, all the state that the client
 * lacks.
 */
void onr_serve_last_words(onr_serving *serving, bool is_thorough);

/* A slot's claim on the client's line. */
double onr_weight_of(const onr_sight *sight, const onr_remote *remote, uint32_t index);

#endif
