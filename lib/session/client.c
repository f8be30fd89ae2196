/* The life of a client's connection, and where each thing that it brings goes. */
#include "session/client.h"

#include <sodium.h>

#include "actors/events.h"
#include "actors/level.h"
#include "motion/motion.h"
#include "motion/timing.h"
#include "receive/batch_reader.h"
#include "receive/message_reader.h"
#include "receive/timeline.h"
#include "receive/updates.h"
#include "session/incoming.h"
#include "session/refusals.h"
#include "session/writes.h"
#include "wire/joining.h"
#include "wire/payload.h"

bool onr_open_client(onr_client *client, onr_context *context, const void *ticket,
                     uint32_t ticket_size) {
    client->context = context;
    client->caller = (onr_caller){
        .context = context, .connection = &client->connection, .receiver = &client->receiver};
    client->adapter =
        (onr_adapter){.receiver = &client->receiver, .connection = &client->connection};
    client->player.is_ready = !(context->settings->flags & ONREP_WORLD_START_UNREADY);
    if (!onr_receiver_open(&client->receiver, context->work)) return false;
    if (context->settings->flags & ONREP_WORLD_TIMELINE && !onr_open_timeline(&client->receiver))
        return false;
    if (!ticket) return true;
    client->ticket = onr_alloc(context->heap, ticket_size);
    if (!client->ticket) return false;
    memcpy(client->ticket, ticket, ticket_size);
    client->ticket_size = ticket_size;
    return true;
}

void onr_close_client(onr_client *client) {
    onr_forget_last_call(client);
    onr_close_adapter(&client->adapter);
    onr_receiver_close(&client->receiver);
    onr_close_connection(client->context->work, &client->connection);
    onr_close_caller(&client->caller);
    onr_free(client->context->heap, client->ticket, client->ticket_size);
}

void onr_forget_last_call(onr_client *client) {
    if (!client) return;
    onr_call_release(client->context->work, client->last_call);
    client->last_call = NULL;
}

/* Ends the connection if what it brought could not be applied. */
static void drop_at_fault(onr_client *client) {
    const onr_receive_fault *fault = &client->receiver.fault;
    if (fault->reason) onr_drop(&client->connection, fault->reason, "%s", fault->text.message);
    if (client->context->registry->has_failed) onr_drop_for_memory(&client->connection);
}

void onr_client_polled(onr_client *client, const onrep_event *event) {
    drop_at_fault(client);
    if (!event && client->receiver.timeline) onr_note_drained(&client->receiver);
    if (event && event->type == ONREP_EVENT_SYNCED)
        onr_end_loading(client->context, &client->connection, &client->loading);
}

static void ask_to_join(onr_client *client) {
    onr_join join = {.schema_hash = onr_coded_schema(&client->receiver)->hash,
                     .level_hash = onr_level_hash(client->context->registry),
                     .is_ready = client->player.is_ready,
                     .wants_dates = client->receiver.timeline != NULL,
                     .password_size = (uint32_t)strlen(client->context->password),
                     .ticket_size = client->ticket_size};
    memcpy(join.password, client->context->password, join.password_size);
    if (client->ticket) memcpy(join.ticket, client->ticket, client->ticket_size);
    client->joined_ready = join.is_ready;
    client->joined_level = join.level_hash;
    onr_put_join(onr_begin_message(client->context->work, ONR_JOIN), &join);
    onr_send_message(client->context->work, &client->connection,
                     join.is_ready ? ONR_PROMPT : ONR_VITAL);
    sodium_memzero(join.password, sizeof join.password);
}

static bool client_connected(void *context, onr_link *link) {
    onr_client *client = context;
    client->connection.link = link;
    client->connection.is_open = true;
    onr_link_set_user(link, client);
    onr_link_admit(link, ONR_MAX_SENT_SCHEMA_BYTES + 1);
    onr_link_set_budget(link, client->context->settings->send_bytes_per_second);
    ask_to_join(client);
    return true;
}

static bool send_readiness(onr_client *client, bool is_ready) {
    onr_receiver *receiver = &client->receiver;
    uint64_t level_hash = onr_level_hash(client->context->registry);
    onr_put_readiness(onr_begin_message(client->context->work, ONR_READY),
                      (onr_readiness){is_ready, level_hash});
    if (!onr_try_message(client->context->work, &client->connection,
                         is_ready ? ONR_PROMPT : ONR_VITAL))
        return false;
    receiver->ready_count++;
    return true;
}

bool onr_set_client_ready(onr_client *client, bool is_ready) {
    onr_receiver *receiver = &client->receiver;
    /* Before the welcome the server takes no message, and hears of it then. */
    return !receiver->peer || !client->connection.is_open || send_readiness(client, is_ready);
}

bool onr_report_level(onr_client *client) {
    if (!onr_set_client_ready(client, client->player.is_ready)) return false;
    client->receiver.level_ready_count = client->receiver.ready_count;
    return true;
}

onrep_result onr_call_server(onr_client *client, onr_call *call) {
    onr_connection *connection = &client->connection;
    if (!onr_is_reliable(call->rpc)) {
        if (!onr_has_unreliable_room(&connection->unreliable, call)) return ONREP_ERROR_BUSY;
        return onr_queue_unreliable(client->context->work, &connection->unreliable, call, 0)
                   ? ONREP_OK
                   : ONREP_ERROR_MEMORY;
    }
    size_t backlog = onr_backlog(connection);
    if (backlog > 0 && backlog + call->size > client->context->work->max_queued_bytes)
        return ONREP_ERROR_BUSY;
    onr_motion_precede_call(client->context->motion);
    if (!connection->is_open ||
        !onr_link_send(connection->link, call->bytes, call->size, ONR_PROMPT))
        return ONREP_ERROR_MEMORY;
    onr_count_call(client->context->work, &connection->tally, call);
    call->holders++;
    client->last_call = call;
    client->reliable_calls++;
    for (uint32_t i = 0; i < call->actor_count; i++) {
        if (call->actors[i]->mirror) call->actors[i]->mirror->last_call = client->reliable_calls;
    }
    client->earlier_predictions = client->receiver.predictions;
    return ONREP_OK;
}

uint64_t onr_ask_for_receipt(onr_client *client, onrep_actor actor) {
    onr_workspace *work = client->context->work;
    onr_put_receipt_request(onr_begin_message(work, ONR_RECEIPT), actor);
    return onr_try_message(work, &client->connection, ONR_PROMPT) ? ++client->receiver.predictions
                                                                  : 0;
}

static bool run_own_join(onr_registry *registry, onr_task *task) {
    onr_client *client = ONR_CONTAINER(task, onr_client, joined_task);
    onr_peer *player = &client->player;
    player->state = ONR_PEER_JOINED;
    registry->local_peer = player;
    if (client->context->status == ONREP_STATUS_CONNECTING)
        client->context->status = ONREP_STATUS_ONLINE;
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_JOINED, player);
}

static void read_welcome(onr_client *client, onr_reader *reader) {
    static const onr_task_type joined_task = {.run = run_own_join};
    onr_welcome welcome;
    if (!onr_get_welcome(reader, &welcome)) {
        onr_drop_malformed(&client->connection, ONR_WELCOME);
        return;
    }
    onr_link_admit(client->connection.link, onr_max_message_bytes(client->context->work));
    client->receiver.peer = client->player.handle = welcome.peer;
    client->receiver.window = onr_window_of(welcome.tick_rate);
    client->player.player_id = welcome.player_id;
    client->context->work->tick_rate = welcome.tick_rate;
    onr_queue(&client->context->registry->events.inbox, &client->joined_task, &joined_task);
    bool is_ready = client->player.is_ready;
    bool has_changed = is_ready != client->joined_ready ||
                       onr_level_hash(client->context->registry) != client->joined_level;
    if (has_changed && !send_readiness(client, is_ready)) onr_drop_for_memory(&client->connection);
}

/* Replaces the server's ids with the client's. False if it is none that the client can call. */
static bool find_refused_rpc(const onr_client *client, onr_refusal *refusal) {
    const onrep_schema *schema = onr_coded_schema(&client->receiver);
    if (refusal->class_id >= schema->class_count) return false;
    const onr_workspace *work = client->context->work;
    const onr_class *type =
        work->translator ? work->translator->schemas.classes[refusal->class_id].type[ONR_OURS]
                         : &schema->classes[refusal->class_id];
    const onr_rpc *rpc = type ? onr_rpc_from_wire(work, type, refusal->rpc) : NULL;
    if (!rpc) return false;
    refusal->class_id = type->id;
    refusal->rpc = rpc->index;
    return onr_is_answered(rpc);
}

static void read_refusal(onr_client *client, onr_reader *reader) {
    onr_registry *registry = client->context->registry;
    onr_refusal refusal;
    /* No more refusals than calls, so that a server cannot fill a client that does not poll. */
    if (!onr_get_refusal(reader, &refusal) || ++client->refusals > client->reliable_calls ||
        !find_refused_rpc(client, &refusal)) {
        onr_drop_malformed(&client->connection, ONR_REFUSAL);
    } else if (!onr_post_refusal(registry, client->player.handle, &refusal)) {
        onr_drop_for_memory(&client->connection);
    }
}

static void read_digest(onr_client *client, onr_reader *reader) {
    if (onr_take_digest(&client->adapter, reader) && !onr_report_level(client))
        onr_drop_for_memory(&client->connection);
}

static void read_after_welcome(onr_client *client, onr_message message) {
    onr_reader reader = onr_reader_of(message.bytes, message.size);
    onr_kind kind = onr_get_kind(&reader);
    if (kind == ONR_CALL) {
        onr_take_call(&client->caller, message.bytes, message.size);
    } else if (kind == ONR_MOVE) {
        onr_queue_move(&client->caller, message.bytes, message.size);
    } else if (kind == ONR_REFUSAL) {
        read_refusal(client, &reader);
    } else if (kind == ONR_LOADING) {
        onr_release_all_cues(&client->receiver); /* it must know which SYNCED came before it */
        onr_take_loading(client->context, &client->connection, &client->loading, &reader);
    } else if (kind == ONR_DIGEST && client->context->work->translator) {
        read_digest(client, &reader);
    } else {
        onr_receive_message(&client->receiver, &message);
    }
}

static void client_got_message(void *user, const uint8_t *bytes, size_t size) {
    onr_client *client = user;
    onr_reader reader = onr_reader_of(bytes, size);
    onr_kind kind = onr_get_kind(&reader);
    if (!client->connection.is_open) return;
    if (client->receiver.peer) {
        onr_message message = onr_assemble_message(&client->receiver, bytes, size);
        if (message.bytes) read_after_welcome(client, message);
        drop_at_fault(client);
    } else if (kind == ONR_DIGEST) {
        read_digest(client, &reader);
    } else if (kind == ONR_WELCOME) {
        read_welcome(client, &reader);
    } else if (kind == ONR_SCHEMA && !client->context->work->translator) {
        if (onr_take_schema(&client->adapter, &reader)) ask_to_join(client);
    } else {
        onr_drop_malformed(&client->connection, kind);
    }
}

static bool client_has_room(void *user) {
    const onr_client *client = user;
    return onr_caller_has_room(&client->caller);
}

/* The update is taken first, so that a payload's calls find the state that came with them. They go
 * ahead of the despawns that came with them, so that an actor's last effect plays. */
static bool client_got_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    onr_client *client = user;
    onr_receiver *receiver = &client->receiver;
    if (!receiver->peer || !client->connection.is_open) return false;
    onr_reader update = onr_reader_of(bytes, size);
    uint8_t call[ONR_MAX_PAYLOAD_BYTES];
    bool has_calls = false;
    while (onr_get_payload_call(&update, call) > 0) has_calls = true;
    if (onr_reader_failed(&update)) return false;
    bool is_stored = onr_receive_batch(receiver, packet, &update);
    drop_at_fault(client);
    onr_motion_see_update(client->context->motion);
    if (has_calls)
        onr_take_unreliable(&client->caller, packet, onr_reader_of(bytes, size),
                            receiver->first_despawn);
    return is_stored;
}

static void client_delivered(void *user, uint64_t packet) {
    (void)user;
    (void)packet;
}

/* The server's goodbye promises its last words, which may fail to apply after it has come. */
static void correct_goodbye(onr_client *client) {
    const onr_receive_fault *fault = &client->receiver.fault;
    onr_disconnect *end = &client->disconnect;
    if (end->is_ended_here ||
        (end->reason != ONREP_REASON_KICKED && end->reason != ONREP_REASON_CLOSED))
        return;
    if (fault->reason) {
        onr_set_disconnect(end, fault->reason, fault->text.message);
    } else if (client->context->registry->has_failed || client->connection.has_lacked_memory) {
        onr_set_disconnect(end, ONREP_REASON_MEMORY, ONR_NO_MEMORY_TEXT);
    }
}

static bool run_own_disconnect(onr_registry *registry, onr_task *task) {
    onr_client *client = ONR_CONTAINER(task, onr_client, disconnect.task);
    correct_goodbye(client);
    client->context->status = ONREP_STATUS_CLOSED;
    onr_end_all_predictions(&client->receiver);
    onr_give_disconnect(registry,
                        client->receiver.peer ? ONREP_EVENT_PEER_LEFT : ONREP_EVENT_PEER_REFUSED,
                        &client->player, &client->disconnect);
    return true;
}

void onr_end_client(onr_client *client, uint32_t reason, const char *text) {
    static const onr_task_type disconnect_task = {.run = run_own_disconnect};
    if (client->disconnect.reason) return;
    if (client->context->endpoint) onr_endpoint_stop(client->context->endpoint);
    client->context->status = ONREP_STATUS_CLOSING;
    onr_set_disconnect(&client->disconnect, reason ? reason : ONREP_REASON_CLOSED, text);
    onr_release_all_cues(&client->receiver);
    onr_queue(&client->context->registry->events.inbox, &client->disconnect.task, &disconnect_task);
}

static void client_closed(void *context, void *user, uint32_t reason, const char *text) {
    onr_client *client = context;
    (void)user;
    client->connection.link = NULL;
    client->connection.is_open = false;
    onr_end_client(client, reason, text);
}

const onr_link_handlers onr_client_handlers = {client_connected,   client_has_room,
                                               client_got_message, client_got_payload,
                                               client_delivered,   client_closed};

void onr_leave_server(onr_client *client, const char *text) {
    onr_connection *connection = &client->connection;
    client->disconnect.is_ended_here = !connection->link || connection->is_open;
    if (!connection->link) {
        onr_end_client(client, ONREP_REASON_CLOSED, text);
    } else if (connection->is_open) {
        connection->is_open = false;
        onr_link_close(connection->link, ONREP_REASON_CLOSED, text ? text : "", true);
    }
}

bool onr_send_client(onr_client *client) {
    if (!client->connection.link) return false;
    onr_motion_send(client->context->motion);
    onr_make_plain_pass(client->context->work, &client->connection);
    return true;
}
