/* A game that carries its own datagrams, and so links with a build that has no libuv. */
#include <onrep/onrep.h>

typedef struct lamp {
    int32_t watts;
} lamp;

static void run_frame(onrep_world *world, double now, const onrep_address *own,
                      onrep_world *other) {
    onrep_set_time(world, now);
    onrep_dispatch(world);
    while (onrep_next_tick(world)) continue;
    for (const onrep_datagram *out; (out = onrep_next_datagram(world));) {
        onrep_receive(other, own, out->data, out->data_size);
    }
}

int main(void) {
    const onrep_address server_address = {{1}}, client_address = {{2}};
    onrep_field_desc fields[] = {ONREP_FIELD(lamp, watts, ONREP_I32)};
    onrep_class_desc classes[] = {ONREP_CLASS("lamp", ONREP_STATE(lamp, fields))};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    onrep_world *server = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema), NULL);
    onrep_world *client = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = schema, .mode = ONREP_MODE_CLIENT), NULL);

    onrep_listen(server);
    onrep_connect(client, &server_address, 1);
    onrep_actor actor = onrep_spawn(server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(lamp){60}));
    for (int frame = 0; frame < 100; frame++) {
        run_frame(server, frame / 50.0, &server_address, client);
        run_frame(client, frame / 50.0, &client_address, server);
    }
    const lamp *seen = onrep_read(client, actor);
    int has_failed = !seen || seen->watts != 60 || onrep_version() != ONREP_VERSION;

    onrep_world_destroy(client);
    onrep_world_destroy(server);
    onrep_schema_destroy(schema);
    return has_failed;
}
