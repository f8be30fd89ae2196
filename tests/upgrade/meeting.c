/* Two releases meet over loopback: `meeting server | meeting client`, each on its own library.
 * The server prints its port, and plays until nobody reads its output. The client must be refused
 * for its version, and prints the text. Uses only what 0.1.0 has. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <onrep/onrep.h>

static void run_frame(onrep_world *world, onrep_udp *udp) {
    onrep_udp_receive(udp);
    onrep_dispatch(world);
    while (onrep_next_tick(world)) continue;
    onrep_udp_send(udp);
    onrep_udp_wait(udp, 0.005);
}

/* The server's game is to hear nothing. If it does, the client finds no refusal by version. */
static void on_server_event(onrep_world *world, const onrep_event *event) {
    (void)world;
    fprintf(stderr, "the server heard event %u: %s\n", event->type, event->text);
    exit(EXIT_FAILURE);
}

static void on_client_event(onrep_world *world, const onrep_event *event) {
    (void)world;
    printf("%s\n", event->text);
    exit(event->type != ONREP_EVENT_PEER_REFUSED || event->reason != ONREP_REASON_VERSION);
}

static uint32_t read_port(void) {
    char line[16];
    return fgets(line, sizeof line, stdin) ? (uint32_t)strtoul(line, NULL, 10) : 0;
}

int main(int argc, char **argv) {
    int is_server = argc == 2 && strcmp(argv[1], "server") == 0;
    onrep_class_desc classes[] = {{.size = sizeof classes[0], .name = "thing"}};
    onrep_error error = {0};
    onrep_world_desc desc = {.size = sizeof desc,
                             .schema = onrep_schema_create(ONREP_SCHEMA(classes), &error),
                             .mode = is_server ? ONREP_MODE_DEDICATED : ONREP_MODE_CLIENT,
                             .on_event = is_server ? on_server_event : on_client_event};
    onrep_world *world = desc.schema ? onrep_world_create(&desc, &error) : NULL;
    onrep_udp_desc where = {.size = sizeof where, .port = is_server ? 0 : read_port()};
    onrep_udp *udp = world ? onrep_udp_create(world, &where) : NULL;
    if (!udp) {
        fprintf(stderr, "%s\n", world ? onrep_last_error(world)->message : error.message);
        return EXIT_FAILURE;
    }

    while (!is_server || (printf("%u\n", onrep_udp_port(udp)) > 0 && fflush(stdout) == 0))
        run_frame(world, udp);
    return EXIT_SUCCESS;
}
