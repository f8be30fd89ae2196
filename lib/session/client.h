/* A client's one connection, from its handshake until the game has seen it end. */
#ifndef ONR_SESSION_CLIENT_H
#define ONR_SESSION_CLIENT_H

#include "session/adapter.h"
#include "session/caller.h"
#include "session/loading.h"
#include "session/peer_events.h"

typedef struct onr_client {
    onr_context *context;
    onr_connection connection;
    onr_receiver receiver;
    onr_adapter adapter;
    onr_caller caller; /* the server */
    onr_peer player;   /* its handle is 0 until the welcome */
    bool joined_ready; /* what its request to join said */
    uint64_t joined_level;
    onr_task joined_task;
    onr_loading loading;
    onr_disconnect disconnect;
    uint64_t reliable_calls, refusals; /* sent, and received */
    onr_call *last_call;               /* the one that a prediction would belong to */
    uint64_t earlier_predictions;      /* those of calls before it */
    uint8_t *ticket;
    uint32_t ticket_size;
} onr_client;

/* Their context is the onr_client. */
extern const onr_link_handlers onr_client_handlers;

/* Takes a zeroed one. Close it, before the registry, even if this fails for want of memory. */
bool onr_open_client(onr_client *client, onr_context *context, const void *ticket,
                     uint32_t ticket_size);
void onr_close_client(onr_client *client);

/* Makes the pass over its link, and returns whether it has one. */
bool onr_send_client(onr_client *client);

/* False when memory runs out, and then nothing changed. */
bool onr_set_client_ready(onr_client *client, bool is_ready);

/* After the game has loaded another level. False as above. */
bool onr_report_level(onr_client *client);

/* Returns ONREP_OK, ONREP_ERROR_BUSY or ONREP_ERROR_MEMORY. The connection is open. */
onrep_result onr_call_server(onr_client *client, onr_call *call);

/* From now on there is no call for a prediction to belong to. Takes NULL. */
void onr_forget_last_call(onr_client *client);

/* Returns the number of the prediction that the receipt will end, or 0 when memory runs out. */
uint64_t onr_ask_for_receipt(onr_client *client, onrep_actor actor);

/* After each poll, with its event or NULL. */
void onr_client_polled(onr_client *client, const onrep_event *event);

void onr_leave_server(onr_client *client, const char *text);

/* For a client that has no link, or no longer. */
void onr_end_client(onr_client *client, uint32_t reason, const char *text);

#endif
