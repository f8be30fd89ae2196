/* hello's server, for browsers and UDP clients alike. It serves the folder `site`.
 * Usage: server [PORT] */
#include <stdio.h>
#include <stdlib.h>

#include <onrep/web.h>
#include <uv.h>

#include "bell.h"

static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_PEER_JOINED)
        onrep_spawn(world, BELL, ONREP_DESC(onrep_spawn_desc, .owner = event->peer));
    if (event->type == ONREP_EVENT_PEER_LEFT) fprintf(stderr, "left: %s\n", event->text);
    if (event->type == ONREP_EVENT_RPC) ((bell *)onrep_write(world, event->actor))->rings++;
}

static int fail(const onrep_error *error) {
    fprintf(stderr, "%s\n", error->message);
    return 1;
}

int main(int count, char **words) {
    uint32_t port = count > 1 ? (uint32_t)strtoul(words[1], NULL, 10) : 8080;
    onrep_error error;
    onrep_world *world = create_world(ONREP_MODE_DEDICATED, on_event, &error);
    if (!world) return fail(&error);

    uv_loop_t *loop = uv_default_loop();
    onrep_udp *udp = onrep_udp_create(world, ONREP_DESC(onrep_udp_desc, .loop = loop));
    if (!udp) return fail(onrep_last_error(world));
    onrep_web *web = onrep_web_create(
        world, ONREP_DESC(onrep_web_desc, .port = port, .folder = "site", .loop = loop), &error);
    if (!web) return fail(&error);
    fprintf(stderr, "http://127.0.0.1:%u/\n", (unsigned)onrep_web_get_info(web)->port);

    for (;;) {
        onrep_udp_receive(udp);
        onrep_web_receive(web);
        onrep_dispatch(world);
        while (onrep_next_tick(world)) continue;
        onrep_udp_send(udp);
        onrep_web_send(web);
        onrep_udp_wait(udp, 1);
    }
}
