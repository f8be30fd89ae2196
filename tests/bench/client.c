/* Drives a client's world through the public API, as a game would. */
#include "client.h"

void client_open(client *player, int32_t number, const server *host, uint32_t flags) {
    onrep_error error;
    onrep_world *world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT, .schema = host->play->schema,
                   .flags = flags, .ticket = &number, .ticket_size = sizeof number),
        &error);
    if (!world) give_up("%s", error.message);
    *player = (client){.world = world, .number = number};
    onrep_address address = address_of(number);
    must(world, onrep_set_time(world, host->now) == ONREP_OK);
    must(world, onrep_connect(world, &address, 1) == ONREP_OK);
}

void client_close(client *player) {
    onrep_world_destroy(player->world);
    free(player->held);
}

static held_actor *find_held(const client *player, onrep_actor actor) {
    for (size_t i = 0; i < player->held_count; i++) {
        if (player->held[i].handle == actor) return &player->held[i];
    }
    return NULL;
}

static void hold(client *player, const server *host, onrep_actor actor) {
    if (find_held(player, actor)) give_up("client %d: an actor spawned twice", player->number);
    player->held = with_room(player->held, &player->held_capacity, player->held_count + 1,
                             sizeof *player->held);
    player->held[player->held_count++] =
        (held_actor){actor, onrep_read(player->world, actor), server_index_of(host, actor)};
}

static void let_go(client *player, onrep_actor actor) {
    held_actor *entry = find_held(player, actor);
    if (!entry) give_up("client %d: an actor despawned without a spawn", player->number);
    *entry = player->held[--player->held_count];
}

static void take_event(client *player, const server *host, const onrep_event *event) {
    switch (event->type) {
    case ONREP_EVENT_SPAWN:
        hold(player, host, event->actor);
        break;
    case ONREP_EVENT_DESPAWN:
        let_go(player, event->actor);
        break;
    case ONREP_EVENT_SYNCED:
        player->is_synced = true;
        break;
    case ONREP_EVENT_PEER_LEFT:
    case ONREP_EVENT_PEER_REFUSED:
    case ONREP_EVENT_WARNING:
        give_up("client %d: %s", player->number, event->text);
    default:
        break;
    }
}

void client_tick(client *player, const server *host, const mailbag *arrived, mailbag *sent) {
    onrep_world *world = player->world;
    onrep_address from = address_of(player->number);
    must(world, onrep_set_time(world, host->now) == ONREP_OK);
    letter head;
    size_t at = 0;
    for (const uint8_t *data; (data = mail_next(arrived, &at, &head));) {
        onrep_receive(world, &from, data, head.size);
    }
    for (const onrep_event *event; (event = onrep_poll(world));) take_event(player, host, event);
    while (onrep_next_tick(world)) continue;
    for (const onrep_datagram *out; (out = onrep_next_datagram(world));) {
        mail_post(sent, (letter){player->number, out->data_size}, out->data);
    }
}
