/* Runs a server or a person's client over UDP, until it closes or Ctrl-C is pressed. */
#ifndef CARDS_ONLINE_H
#define CARDS_ONLINE_H

#include "server.h"

/* The deals come from the system's randomness, and not from `settings.seed`. */
bool online_serve(const onrep_schema *schema, const char *address, server_settings settings,
                  onrep_error *error);

/* A `token` of zero makes a new player. */
bool online_join(const onrep_schema *schema, const char *address, const char *name, uint64_t token,
                 onrep_error *error);

#endif
