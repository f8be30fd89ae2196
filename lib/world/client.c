/* The life of a client's connection, and where each thing that it brings goes. */
#include "world/client.h"

#include <sodium.h>

#include "actors/events.h"
#include "actors/level.h"
#include "receive/frame_reader.h"
#include "receive/message_reader.h"
#include "receive/updates.h"
#include "world/incoming.h"
#include "world/joining.h"
#include "world/refusals.h"

bool onr_open_client(onrep_world *world, const onrep_world_desc *settings) {
    onr_client *client = world->client = onr_alloc_zeroed(&world->heap, sizeof *client);
    if (!client) return false;
    client->inlet = (onr_inlet){.world = world, .connection = &client->connection};
    client->player.is_ready = !(settings->flags & ONREP_WORLD_START_UNREADY);
    if (!onr_receiver_open(&client->receiver, &world->work)) return false;
    if (!settings->ticket) return true;
    client->ticket = onr_alloc(&world->heap, settings->ticket_size);
    if (!client->ticket) return false;
    memcpy(client->ticket, settings->ticket, settings->ticket_size);
    client->ticket_size = settings->ticket_size;
    return true;
}

void onr_close_client(onrep_world *world) {
    onr_client *client = world->client;
    onr_forget_last_call(world);
    onr_receiver_close(&client->receiver);
    onr_close_connection(&world->work, &client->connection);
    onr_close_inlet(&client->inlet);
    onr_free(&world->heap, client->ticket, client->ticket_size);
    onr_free(&world->heap, client, sizeof *client);
}

void onr_forget_last_call(onrep_world *world) {
    if (!world->client) return;
    onr_call_release(&world->work, world->client->last_call);
    world->client->last_call = NULL;
}

void onr_drop_at_fault(onr_client *client) {
    const onr_receive_fault *fault = &client->receiver.fault;
    if (fault->reason) onr_drop(&client->connection, fault->reason, "%s", fault->text.message);
    if (client->receiver.work->registry->has_failed) onr_drop_for_memory(&client->connection);
}

static bool client_connected(void *context, onr_link *link) {
    onrep_world *world = context;
    onr_client *client = world->client;
    onr_join join = {.schema_hash = world->registry.schema->hash,
                     .level_hash = onr_level_hash(&world->registry),
                     .is_ready = client->player.is_ready,
                     .password_size = (uint32_t)strlen(world->password),
                     .ticket_size = client->ticket_size};
    memcpy(join.password, world->password, join.password_size);
    if (client->ticket) memcpy(join.ticket, client->ticket, client->ticket_size);
    client->joined_ready = join.is_ready;
    client->joined_level = join.level_hash;
    client->connection.link = link;
    client->connection.is_open = true;
    onr_link_set_user(link, world);
    onr_link_admit(link, onr_max_message_bytes(&world->work));
    onr_link_set_budget(link, world->settings.send_bytes_per_second);
    onr_put_join(&world->work, &join);
    onr_send_message(&world->work, &client->connection, join.is_ready ? ONR_PROMPT : ONR_VITAL);
    sodium_memzero(join.password, sizeof join.password);
    return true;
}

static bool send_readiness(onrep_world *world, bool is_ready) {
    onr_receiver *receiver = &world->client->receiver;
    uint64_t level_hash = onr_level_hash(&world->registry);
    onr_writer *message = onr_begin_message(&world->work, ONR_READY);
    onr_put(message, is_ready, 1);
    onr_put(message, level_hash != 0, 1);
    if (level_hash) onr_put64(message, level_hash);
    if (!onr_try_message(&world->work, &world->client->connection,
                         is_ready ? ONR_PROMPT : ONR_VITAL))
        return false;
    receiver->ready_count++;
    return true;
}

bool onr_set_client_ready(onrep_world *world, bool is_ready) {
    onr_receiver *receiver = &world->client->receiver;
    /* Before the welcome the server takes no message, and hears of it then. */
    return !receiver->peer || !world->client->connection.is_open || send_readiness(world, is_ready);
}

static bool run_own_join(onr_registry *registry, onr_task *task) {
    onrep_world *world = onr_world_of(registry);
    onr_peer *player = &world->client->player;
    (void)task;
    player->state = ONR_PEER_JOINED;
    registry->local_peer = player;
    if (world->status == ONREP_STATUS_CONNECTING) world->status = ONREP_STATUS_ONLINE;
    return onr_give_peer_event(registry, ONREP_EVENT_PEER_JOINED, player);
}

static void read_welcome(onrep_world *world, onr_reader *reader) {
    static const onr_task_type joined_task = {.run = run_own_join};
    onr_client *client = world->client;
    onr_welcome welcome;
    if (!onr_get_welcome(reader, &welcome)) {
        onr_drop_malformed(&client->connection, ONR_WELCOME);
        return;
    }
    client->receiver.peer = client->player.handle = welcome.peer;
    client->receiver.window = onr_window_of(welcome.tick_rate);
    client->player.player_id = welcome.player_id;
    onr_set_tick_rate(world, welcome.tick_rate);
    onr_queue(&world->registry.events.inbox, &client->joined_task, &joined_task);
    bool is_ready = client->player.is_ready;
    bool has_changed = is_ready != client->joined_ready ||
                       onr_level_hash(&world->registry) != client->joined_level;
    if (has_changed && !send_readiness(world, is_ready)) onr_drop_for_memory(&client->connection);
}

static void client_got_message(void *user, const uint8_t *bytes, size_t size) {
    onrep_world *world = user;
    onr_receiver *receiver = &world->client->receiver;
    onr_reader reader = onr_reader_of(bytes, size);
    onr_kind kind = onr_get_kind(&reader);
    if (!world->client->connection.is_open) return;
    receiver->message_count++;
    if (receiver->peer && kind == ONR_CALL) {
        onr_take_call(&world->client->inlet, bytes, size);
    } else if (receiver->peer && kind == ONR_REFUSAL) {
        onr_take_refusal(world, &reader);
    } else if (receiver->peer) {
        onr_receive_message(receiver, kind, &reader);
        onr_drop_at_fault(world->client);
    } else if (kind == ONR_WELCOME) {
        read_welcome(world, &reader);
    } else if (kind == ONR_CLASSES) {
        onrep_error difference;
        onr_compare_classes(world->registry.schema, &reader, &difference);
        onr_drop(&world->client->connection, ONREP_REASON_SCHEMA, "%s", difference.message);
    } else {
        onr_drop_malformed(&world->client->connection, kind);
    }
}

static bool client_has_room(void *user) {
    return onr_inlet_has_room(&((onrep_world *)user)->client->inlet);
}

/* The frame is taken first, so that a payload's calls find the state that came with them. They go
 * ahead of the despawns that came with them, so that an actor's last effect plays. */
static bool client_got_payload(void *user, uint64_t packet, const uint8_t *bytes, size_t size) {
    onrep_world *world = user;
    onr_client *client = world->client;
    onr_receiver *receiver = &client->receiver;
    if (!receiver->peer || !world->client->connection.is_open) return false;
    onr_reader frame = onr_reader_of(bytes, size);
    uint8_t call[ONR_MAX_PAYLOAD_BYTES];
    bool has_calls = false;
    while (onr_get_unreliable(&frame, call) > 0) has_calls = true;
    if (onr_reader_failed(&frame)) return false;
    bool is_stored = onr_receive_frame(receiver, packet, &frame);
    onr_drop_at_fault(client);
    onr_motion_see_frames(&world->motion);
    if (has_calls)
        onr_take_unreliable(&client->inlet, packet, onr_reader_of(bytes, size),
                            receiver->first_despawn);
    return is_stored;
}

static void client_delivered(void *user, uint64_t packet) {
    (void)user;
    (void)packet;
}

static bool run_own_farewell(onr_registry *registry, onr_task *task) {
    onrep_world *world = onr_world_of(registry);
    const onr_client *client = world->client;
    (void)task;
    world->status = ONREP_STATUS_CLOSED;
    onr_end_all_predictions(&world->client->receiver);
    onr_give_farewell(registry,
                      client->receiver.peer ? ONREP_EVENT_PEER_LEFT : ONREP_EVENT_PEER_REFUSED,
                      &client->player, &client->farewell);
    return true;
}

void onr_end_client(onrep_world *world, uint32_t reason, const char *text) {
    static const onr_task_type farewell_task = {.run = run_own_farewell};
    onr_client *client = world->client;
    if (client->farewell.reason) return;
    if (world->endpoint) onr_endpoint_stop(world->endpoint);
    world->status = ONREP_STATUS_CLOSING;
    onr_set_farewell(&client->farewell, reason ? reason : ONREP_REASON_CLOSED, text);
    onr_queue(&world->registry.events.inbox, &client->farewell.task, &farewell_task);
}

static void client_closed(void *context, void *user, uint32_t reason, const char *text) {
    onrep_world *world = context;
    (void)user;
    world->client->connection.link = NULL;
    world->client->connection.is_open = false;
    onr_end_client(world, reason, text);
}

const onr_link_handlers onr_client_handlers = {client_connected,   client_has_room,
                                               client_got_message, client_got_payload,
                                               client_delivered,   client_closed};

void onr_leave_server(onrep_world *world, const char *text) {
    onr_connection *connection = &world->client->connection;
    world->client->farewell.is_ended_here = !connection->link || connection->is_open;
    if (!connection->link) {
        onr_end_client(world, ONREP_REASON_CLOSED, text);
    } else if (connection->is_open) {
        connection->is_open = false;
        onr_link_close(connection->link, ONREP_REASON_CLOSED, text ? text : "", true);
    }
}

bool onr_send_client(onrep_world *world) {
    onr_packer packer = {.work = &world->work, .connection = &world->client->connection};
    if (!packer.connection->link) return false;
    onr_motion_send(&world->motion);
    onr_begin_pass(&packer, 0);
    onr_end_pass(&packer);
    return true;
}
