/* Compares a client with its server, field by field, once a game has come to rest. Every class is
 * ONREP_RELEVANT_NEARBY in x and y, and its state begins with its position, in floats. */
#ifndef BENCH_AUDIT_H
#define BENCH_AUDIT_H

#include "onrep/onrep.h"

/* Rounds the server's values to their steps, so that a client's must equal them to the bit. */
void audit_prepare(const onrep_schema *schema, onrep_world *server);

/* Counts the actors that a client lacks or should not hold, and the fields that differ. An
 * owner-only field must be blank in every actor but `avatar`, from which the client sees. */
uint32_t audit_failures(const onrep_schema *schema, onrep_world *server, onrep_world *client,
                        onrep_actor avatar);

#endif
