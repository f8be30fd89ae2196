/* mana in a browser: the same rules and drawing, with the web driver in place of the socket. */
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <stdio.h>
#include <string.h>

#include <onrep/web.h>

#include "input.h"
#include "play/present.h"
#include "report.h"

/* In screen.js. `state` is one of the page's names, and `text` is for the player. */
void page_show_pixels(const uint32_t *rgba, int width, int height);
void page_show_state(const char *state, const char *text);

/* What page.js passes. One that is empty is not given. */
enum { ADDRESS = 1, TITLE, NAME, PASSWORD, PROTOCOL, BOT, ARGUMENT_COUNT };

static options opts;
static program owner = {.opts = &opts};
static play screen;
static onrep_web *web;

/* A canvas has red in the lowest byte, and opacity in the highest. */
static void show_picture(void) {
    for (uint32_t *at = screen.pixels; at < screen.pixels + CANVAS_WIDTH * CANVAS_HEIGHT; at++)
        *at = 0xFF000000 | (*at & 0xFF) << 16 | (*at & 0xFF00) | (*at >> 16 & 0xFF);
    page_show_pixels(screen.pixels, CANVAS_WIDTH, CANVAS_HEIGHT);
}

static void show_state(const game *g) {
    const onrep_web_info *line = onrep_web_get_info(web);
    if (g->is_over) {
        char text[sizeof g->ending + 256];
        bool has_cause = g->failure == ONREP_REASON_TIMEOUT && *line->trouble;
        snprintf(text, sizeof text, "%s%s%s", g->ending, has_cause ? "; " : "",
                 has_cause ? line->trouble : "");
        page_show_state(g->failure ? "failed" : "ended", text);
    } else if (!g->has_joined || !line->protocols) {
        page_show_state("connecting", g->has_joined ? "Connecting again" : "Connecting");
    } else {
        bool is_quic = line->protocols == ONREP_WEB_WEBTRANSPORT;
        page_show_state("playing", is_quic ? "Playing by WebTransport" : "Playing by WebSocket");
    }
}

static void run_frame(void) {
    game *g = &screen.mine->game;
    input_poll_gamepad();
    present_take_switches(&screen);

    onrep_web_receive(web);
    if (owner.is_stopping) game_end(g, "quit");
    game_frame(g);
    onrep_web_send(web);

    present_draw(&screen, emscripten_get_now() / 1000);
    show_picture();
    show_state(g);
    if (onrep_world_status(g->world) != ONREP_STATUS_CLOSED) return;
    report_print_json(stdout, g->world);
    emscripten_cancel_main_loop();
}

/* So that the server need not wait to miss this player. */
static const char *say_goodbye(int type, const void *reserved, void *user) {
    (void)type;
    (void)reserved;
    (void)user;
    game_end(&screen.mine->game, "quit");
    onrep_web_send(web);
    return NULL;
}

static const char *or_null(const char *text) {
    return *text ? text : NULL;
}

static bool open_client(char **words, onrep_error *error) {
    game_settings settings = {.seed = (uint64_t)(emscripten_random() * 1e6F),
                              .on_tick = player_on_tick,
                              .on_news = player_on_news,
                              .context = &screen.player};
    snprintf(settings.name, sizeof settings.name, "%s", words[NAME]);
    owner.schema = game_schema_create(error);
    onrep_world_desc world = {.mode = ONREP_MODE_CLIENT,
                              .schema = owner.schema,
                              .connect_timeout = 10,
                              .password = or_null(words[PASSWORD])};
    if (!owner.schema || !game_open(&screen.mine->game, &settings, world, error)) return false;

    onrep_web_desc line = {.size = sizeof line, .address = or_null(words[ADDRESS])};
    if (strcmp(words[PROTOCOL], "websocket") == 0) line.protocols = ONREP_WEB_WEBSOCKET;
    if (strcmp(words[PROTOCOL], "webtransport") == 0) line.protocols = ONREP_WEB_WEBTRANSPORT;
    web = onrep_web_create(screen.mine->game.world, &line, error);
    return web != NULL;
}

int main(int count, char **words) {
    if (count != ARGUMENT_COUNT) return STATUS_USAGE;
    opts = (options){.command = COMMAND_PLAY, .connect = words[TITLE], .name = words[NAME]};
    screen.program = &owner;
    screen.mine = screen.machines;
    screen.machine_count = 1;
    screen.interpolates = true;
    screen.player.is_bot_playing = *words[BOT] != '\0';

    onrep_error error = {.message = "a name has at most 31 bytes of UTF-8"};
    if (strlen(opts.name) >= NAME_SIZE || !open_client(words, &error)) {
        page_show_state("failed", error.message);
        return STATUS_FAILED;
    }
    input_listen(&screen.player.controls);
    emscripten_set_beforeunload_callback(NULL, say_goodbye);
    emscripten_set_main_loop(run_frame, 0, true); /* it never returns, so `words` stay */
    return STATUS_OK;
}
