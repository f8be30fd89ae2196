/* A server and a client in one process, over real UDP. The client rings a bell three times. */
#include <stdio.h>

#include <onrep/onrep.h>

typedef struct bell {
    int32_t rings;
} bell;

enum { BELL };      /* the classes */
enum { BELL_RING }; /* a bell's RPCs */

/* On the server, when the bell's owner asks. Whatever is written here reaches the clients. */
static void ring(onrep_world *world, const onrep_event *event) {
    bell *state = onrep_write(world, event->actor);
    printf("server: ring %d\n", ++state->rings);
}

/* On a client, when `rings` has changed. */
static void hear(onrep_world *world, const onrep_event *event) {
    const bell *state = onrep_read(world, event->actor);
    printf("client: heard ring %d\n", state->rings);
    if (state->rings < 3) onrep_call(world, event->actor, BELL_RING, NULL);
    if (state->rings == 3) onrep_close(world, "goodbye");
}

/* On both: each player gets a bell, and rings it as soon as it appears. */
static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        onrep_spawn(world, BELL, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    if (event->type == ONREP_EVENT_SPAWN && onrep_is_mine(world, event->actor))
        onrep_call(world, event->actor, BELL_RING, NULL);
}

static void run_frame(onrep_world *world, onrep_udp *udp) {
    onrep_udp_receive(udp);
    onrep_dispatch(world);
    while (onrep_next_tick(world)) continue; /* a game steps its simulation here */
    onrep_udp_send(udp);
    onrep_udp_wait(udp, 0.005);
}

int main(void) {
    onrep_field_desc fields[] = {ONREP_FIELD(bell, rings, ONREP_I32, .on_rep = hear)};
    onrep_rpc_desc rpcs[] = {ONREP_RPC("ring", ONREP_RPC_SERVER, .handler = ring)};
    onrep_class_desc classes[] = {ONREP_CLASS("bell", ONREP_STATE(bell, fields), ONREP_RPCS(rpcs))};
    onrep_error error = {.message = "the client did not hear three rings"};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);

    onrep_world_desc desc = {.size = sizeof desc, .schema = schema, .on_event = on_event};
    desc.mode = ONREP_MODE_DEDICATED;
    onrep_world *server = schema ? onrep_world_create(&desc, &error) : NULL;
    desc.mode = ONREP_MODE_CLIENT;
    onrep_world *client = server ? onrep_world_create(&desc, &error) : NULL;

    /* With no address the server takes a free port on loopback, and the client looks there. */
    onrep_udp *server_udp = client ? onrep_udp_create(server, NULL) : NULL;
    onrep_udp_desc where = {.size = sizeof where, .port = onrep_udp_port(server_udp)};
    onrep_udp *client_udp = server_udp ? onrep_udp_create(client, &where) : NULL;
    if (client && !client_udp) error = *onrep_last_error(server_udp ? client : server);

    while (client_udp && onrep_world_status(client) != ONREP_STATUS_CLOSED) {
        run_frame(server, server_udp);
        run_frame(client, client_udp);
    }

    /* A client can still read its actors after it has left. */
    const bell *last = client_udp ? onrep_read(client, onrep_next_actor(client, BELL, 0)) : NULL;
    int has_failed = !last || last->rings != 3;
    if (has_failed) fprintf(stderr, "hello: %s\n", error.message);

    onrep_udp_destroy(client_udp);
    onrep_udp_destroy(server_udp);
    onrep_world_destroy(client);
    onrep_world_destroy(server);
    onrep_schema_destroy(schema);
    return has_failed;
}
