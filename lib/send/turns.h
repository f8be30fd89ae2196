/* The turns of the kinds of traffic that keep an order of their own: notices, calls, receipts,
 * unreliable calls, and editions of the codes. */
#ifndef ONR_SEND_TURNS_H
#define ONR_SEND_TURNS_H

#include "send/serving.h"

/* Whether one of those kinds has something to send now, and a bit for each that has. */
bool onr_is_queue_ready(const onr_serving *serving, onr_traffic_kind kind);
uint32_t onr_ready_queues(const onr_serving *serving);

/* About how many bytes wait in them. */
uint64_t onr_bytes_in_queues(const onr_remote *remote);

/* One turn, for one that is ready. */
void onr_take_queue_turn(onr_serving *serving, onr_traffic_kind kind);

/* Sends SYNCED, if the time has come. */
void onr_send_synced(onr_serving *serving);

#endif
