#include "match.h"

#include "text.h"

#include <stdio.h>

bool match_create(match *m, server_settings settings, double loss) {
    *m = (match){0};
    m->schema = schema_create(&m->error);
    if (!m->schema || !server_create(&m->server, m->schema, settings, &m->error)) return false;

    const onrep_faults *faults =
        ONREP_DESC(onrep_faults, .delay = 0.04, .jitter = 0.02, .loss = loss);
    m->network = onrep_simulator_create(
        ONREP_DESC(onrep_simulator_desc, .seed = settings.seed, .faults = faults), &m->error);
    return m->network && onrep_simulator_add(m->network, m->server.world, &m->error) == ONREP_OK;
}

void match_destroy(match *m) {
    onrep_simulator_destroy(m->network);
    for (int i = 0; i < MAX_GUESTS; i++) client_destroy(&m->guests[i].client);
    server_destroy(&m->server);
    onrep_schema_destroy(m->schema);
    audit_destroy(&m->audit);
}

bool match_connect(match *m, int index) {
    match_drop(m, index);
    client *c = &m->guests[index].client;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "guest%d", index);
    return client_create(c, m->schema, name, (uint64_t)index + 1, &m->error) &&
           onrep_simulator_add(m->network, c->world, &m->error) == ONREP_OK;
}

void match_drop(match *m, int index) {
    client_destroy(&m->guests[index].client);
}

static void update_guest(guest *g, onrep_world *server_world) {
    for (const onrep_event *event; (event = client_poll(&g->client));) {
        if (event->type == ONREP_EVENT_PEER_JOINED && !g->player_id)
            g->player_id = onrep_player_id_of(server_world, event->peer);
        if (event->type == ONREP_EVENT_CALL_REFUSED)
            text_copy(g->last_refusal, sizeof g->last_refusal, event->text);
        if (event->type != ONREP_EVENT_RPC) continue;
        g->last_heard = *(const message *)event->data;
        if (g->last_heard.speaker[0]) g->lines_heard++;
    }
}

bool match_step(match *m) {
    if (onrep_simulator_advance(m->network, 1.0 / FRAMES_PER_SECOND, &m->error) != ONREP_OK)
        return false;
    server_update(&m->server);
    if (!audit_server(&m->audit, &m->server)) {
        m->error = (onrep_error){ONREP_ERROR_MEMORY, "no memory for the audit"};
        return false;
    }
    for (int i = 0; i < MAX_GUESTS; i++) {
        if (!m->guests[i].client.world) continue;
        update_guest(&m->guests[i], m->server.world);
        audit_client(&m->audit, &m->guests[i].client, m->guests[i].player_id);
    }
    return true;
}
