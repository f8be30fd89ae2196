/* Answers what players ask of the server. */
#ifndef CARDS_REQUESTS_H
#define CARDS_REQUESTS_H

#include "server.h"

/* Does what an RPC asks, or tells the caller why not. */
void request_answer(server *s, const onrep_event *event);

#endif
