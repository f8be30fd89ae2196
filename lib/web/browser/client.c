/* The web driver of a page: joins a world to the line that line.js keeps to the server. */
#include <emscripten.h>
#include <string.h>

#include "base/heap.h"
#include "base/text.h"
#include "onrep/transport.h"
#include "web/settings.h"

enum { TEXT_BYTES = 252 };

struct onrep_web {
    onr_heap heap;
    onrep_transport *transport;
    onrep_world *world; /* gone, once the transport says so */
    double told_time, resumed_at;
    onrep_web_info info;
    onrep_error pause;
    char trouble[TEXT_BYTES];
};

/* In glue.js, where a line goes by the address of its driver. Texts are terminated. */
bool onr_line_open(onrep_web *web, const char *address, uint32_t port, const char *hashes,
                   uint32_t protocols, char *fault, uint32_t capacity);
void onr_line_close(onrep_web *web);
void onr_line_attend(onrep_web *web);
int32_t onr_line_read(onrep_web *web, uint8_t *datagram, uint32_t capacity); /* -1: none waits */
void onr_line_write(onrep_web *web, const uint8_t *datagram, uint32_t size);
uint32_t onr_line_protocol(onrep_web *web);
bool onr_line_trouble(onrep_web *web, char *text, uint32_t capacity); /* true: it has given up */

/* The line has one server, however it reaches that. */
static const onrep_address server_address = {{0}};

static onrep_result tell_time(onrep_web *web) {
    double now = emscripten_get_now() / 1000, pause = now - web->told_time;
    onrep_result result = onrep_transport_set_time(web->transport, now);
    if (result != ONREP_OK) return result;
    web->told_time = now;
    double timeout = onrep_world_settings(web->world)->timeout;
    if (pause > timeout) {
        web->resumed_at = now;
        onr_fail(&web->pause, ONREP_ERROR_STATE,
                 "this page did not run for %.0f seconds, as when a browser suspends a hidden tab",
                 pause);
    }
    /* What arrived during the pause keeps the world hoping for one more timeout. */
    if (now - web->resumed_at > 2 * timeout &&
        onrep_world_status(web->world) == ONREP_STATUS_ONLINE)
        web->pause.code = ONREP_OK;
    return ONREP_OK;
}

static onrep_result receive(onrep_web *web) {
    onrep_result result = tell_time(web);
    if (result != ONREP_OK) return result;
    uint8_t datagram[ONREP_MAX_DATAGRAM_BYTES];
    for (int32_t size; (size = onr_line_read(web, datagram, sizeof datagram)) >= 0;)
        onrep_transport_receive(web->transport, &server_address, datagram, (uint32_t)size);
    char text[TEXT_BYTES] = "";
    bool has_given_up = onr_line_trouble(web, text, sizeof text);
    /* Once the connection has ended, its trouble stays as it was. The server wrote some of it. */
    uint32_t status = onrep_world_status(web->world);
    if (status < ONREP_STATUS_CLOSING)
        onr_copy_printable(web->trouble, sizeof text, text, strlen(text));
    if (has_given_up && status == ONREP_STATUS_CONNECTING) onrep_set_unreachable(web->world, text);
    return ONREP_OK;
}

onrep_result onrep_web_receive(onrep_web *web) {
    if (!web) return ONREP_ERROR_ARGUMENT;
    onr_line_attend(web);
    return receive(web);
}

onrep_result onrep_web_send(onrep_web *web) {
    if (!web) return ONREP_ERROR_ARGUMENT;
    /* It fails within a callback, and once the world is gone. */
    onrep_result result = onrep_transport_set_time(web->transport, web->told_time);
    if (result != ONREP_OK) return result;
    for (const onrep_datagram *next; (next = onrep_transport_next_datagram(web->transport));)
        onr_line_write(web, next->data, next->data_size);
    if (onrep_world_status(web->world) == ONREP_STATUS_CLOSED) onr_line_close(web);
    return ONREP_OK;
}

/* The line calls this while the game runs no frames. */
EMSCRIPTEN_KEEPALIVE void onr_web_stand_in(onrep_web *web) {
    onrep_result result = receive(web);
    if (result == ONREP_OK) onrep_web_send(web);
}

static onrep_result connect_line(onrep_web *web, const onrep_web_desc *settings,
                                 onrep_error *error) {
    web->transport = onrep_transport_create(web->world);
    if (!web->transport) return onr_fail(error, ONREP_ERROR_MEMORY, "out of memory");
    char fault[TEXT_BYTES];
    if (!onr_line_open(web, settings->address, settings->port, settings->certificate_hashes,
                       settings->protocols ? settings->protocols : ONR_WEB_PROTOCOLS, fault,
                       sizeof fault))
        return onr_fail(error, ONREP_ERROR_ADDRESS, "%s", fault);
    /* A world that had a driver before carries on over the new one. */
    if (tell_time(web) == ONREP_OK && (onrep_world_status(web->world) != ONREP_STATUS_OFFLINE ||
                                       onrep_connect(web->world, &server_address, 1) == ONREP_OK))
        return ONREP_OK;
    const onrep_error *cause = onrep_last_error(web->world);
    return onr_fail(error, cause->code, "%s", cause->message);
}

onrep_web *onrep_web_create(onrep_world *world, const onrep_web_desc *desc, onrep_error *error) {
    onrep_web_desc settings;
    if (onr_read_web_settings(&settings, world, desc, error) != ONREP_OK) return NULL;
    if (onrep_is_server(world)) {
        onr_fail(error, ONREP_ERROR_ROLE, "a page cannot listen: only a client runs in one");
        return NULL;
    }
    onrep_web *web = onr_owner_create(sizeof *web, onrep_world_settings(world)->allocator, error);
    if (!web) return NULL;
    web->world = world;
    web->told_time = emscripten_get_now() / 1000;
    if (connect_line(web, &settings, error) == ONREP_OK) return web;
    onrep_web_destroy(web);
    return NULL;
}

void onrep_web_destroy(onrep_web *web) {
    if (!web) return;
    onr_line_close(web);
    onrep_transport_destroy(web->transport);
    onr_owner_destroy(web, sizeof *web);
}

const onrep_web_info *onrep_web_get_info(onrep_web *web) {
    if (!web) return NULL;
    web->info = (onrep_web_info){.size = sizeof web->info,
                                 .protocols = onr_line_protocol(web),
                                 .certificate_hashes = "",
                                 .trouble = web->pause.code ? web->pause.message : web->trouble};
    return &web->info;
}
