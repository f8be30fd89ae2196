/* hello's client, in a page. It rings its bell once a second. */
#include <emscripten.h>
#include <stdio.h>

#include <onrep/web.h>

#include "bell.h"

static onrep_world *world;
static onrep_web *web;
static onrep_actor mine;

static void on_event(onrep_world *client, const onrep_event *event) {
    const onrep_web_info *info = onrep_web_get_info(web);
    if (event->type == ONREP_EVENT_PEER_JOINED) printf("joined\n");
    if (event->type == ONREP_EVENT_PEER_REFUSED || event->type == ONREP_EVENT_PEER_LEFT)
        printf("ended: %s (%s)\n", event->text, info->trouble);
    if (event->type == ONREP_EVENT_SPAWN && onrep_is_mine(client, event->actor))
        mine = event->actor;
    if (event->type == ONREP_EVENT_ON_REP && event->actor == mine) {
        printf("heard ring %d by %s\n", ((const bell *)onrep_read(client, mine))->rings,
               info->protocols == ONREP_WEB_WEBTRANSPORT ? "WebTransport" : "WebSocket");
    }
}

static void run_frame(void) {
    onrep_web_receive(web);
    onrep_dispatch(world);
    while (onrep_next_tick(world)) {
        if (mine && onrep_current_tick(world) % 30 == 0) onrep_call(world, mine, BELL_RING, NULL);
    }
    onrep_web_send(web);
}

int main(void) {
    onrep_error error;
    world = create_world(ONREP_MODE_CLIENT, on_event, &error);
    web = world ? onrep_web_create(world, NULL, &error) : NULL;
    if (!web) return printf("%s\n", error.message);
    emscripten_set_main_loop(run_frame, 0, 0);
    return 0;
}
