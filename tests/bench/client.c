/* Drives a client's world through the public API, as a game would. */
#include "client.h"

void client_open(client *player, int32_t number, const server *host) {
    onrep_error error;
    onrep_world *world = onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT,
                                                       .schema = host->schema, .user = host->game,
                                                       .flags = host->flags, .ticket = &number,
                                                       .ticket_size = sizeof number),
                                            &error);
    if (!world) give_up("%s", error.message);
    *player = (client){.world = world, .number = number};
    onrep_address address = address_of(number);
    must(world, onrep_set_time(world, host->now) == ONREP_OK);
    must(world, onrep_connect(world, &address, 1) == ONREP_OK);
}

void client_close(client *player) {
    onrep_world_destroy(player->world);
}

static void take_event(client *player, const server *host, const onrep_event *event) {
    switch (event->type) {
    case ONREP_EVENT_SYNCED:
        player->is_synced = true;
        break;
    case ONREP_EVENT_PEER_LEFT:
    case ONREP_EVENT_PEER_REFUSED:
        give_up("client %d: %s", player->number, event->text);
    default:
        break;
    }
    if (host->rules->take_event)
        host->rules->take_event(host->game, player->number, player->world, event);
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
    while (onrep_next_tick(world)) {
        if (host->rules->control) host->rules->control(host->game, player->number, world);
    }
    if (host->rules->draw) host->rules->draw(host->game, world);
    for (const onrep_datagram *out; (out = onrep_next_datagram(world));) {
        mail_post(sent, (letter){player->number, out->data_size}, out->data);
    }
}
