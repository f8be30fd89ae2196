/* A client's one connection, from its handshake until the game has seen it end. */
#ifndef ONR_WORLD_CLIENT_H
#define ONR_WORLD_CLIENT_H

#include "world/world.h"

extern const onr_link_handlers onr_client_handlers;

/* Close it, before the registry, even if this fails for want of memory. */
bool onr_open_client(onrep_world *world, const onrep_world_desc *settings);
void onr_close_client(onrep_world *world);

/* Makes the pass over its link, and returns whether it has one. */
bool onr_send_client(onrep_world *world);

/* False when memory runs out, and then nothing changed. */
bool onr_set_client_ready(onrep_world *world, bool is_ready);

/* From now on there is no call for a prediction to belong to. Takes any world. */
void onr_forget_last_call(onrep_world *world);

/* Ends the connection if what it brought could not be applied. */
void onr_drop_at_fault(onr_client *client);

void onr_leave_server(onrep_world *world, const char *text);

/* For a client that has no link, or no longer. */
void onr_end_client(onrep_world *world, uint32_t reason, const char *text);

#endif
