/* mana server: a dedicated server. Standard output tells the fight, and standard error the rest. */
#include <stdlib.h>

#include "complain.h"
#include "key_file.h"
#include "narrator.h"
#include "node.h"
#include "punctuality.h"
#include "report.h"

/* The UDP driver gives a world libuv's clock. */
static void time_tick(onrep_world *world, void *context) {
    double length = onrep_tick_seconds(world);
    double due = onrep_next_tick_time(world) - length;
    punctuality_record(context, due, (double)uv_hrtime() / 1e9, length);
}

static status open_server(node *server, program *p, punctuality *ticks) {
    const options *opts = p->opts;
    uint8_t secret_key[ONREP_KEY_BYTES];
    if (opts->key_file && !key_file_load(opts->key_file, secret_key)) return STATUS_FAILED;

    game_settings settings = node_game_settings(opts);
    settings.on_news = opts->json ? NULL : narrate;
    settings.on_tick = time_tick;
    settings.context = ticks;
    onrep_world_desc world = {.mode = ONREP_MODE_DEDICATED,
                              .tick_rate = (uint32_t)opts->tick_rate,
                              .max_peers = (uint32_t)opts->max_players,
                              .secret_key = opts->key_file ? secret_key : NULL};
    onrep_faults faults = node_faults(opts);
    onrep_udp_desc socket = {
        .address = opts->bind, .port = (uint32_t)opts->port, .faults = &faults};
    return node_open(server, p, &settings, world, socket);
}

static void announce(const node *server) {
    uint8_t key[ONREP_KEY_BYTES];
    char text[ONREP_KEY_TEXT_BYTES];
    if (onrep_server_key(server->game.world, key) == ONREP_OK &&
        onrep_key_to_text(ONREP_KEY_SERVER_PUBLIC, key, text, sizeof text, NULL) == ONREP_OK) {
        fprintf(stderr, "public key: %s\n", text);
    }
    fprintf(stderr, "listening on port %u\n", (unsigned)onrep_udp_port(server->udp));
}

static status profile_failed(const onrep_world *world) {
    complain("%s", onrep_last_error(world)->message);
    return STATUS_FAILED;
}

static status print_profile(onrep_world *world) {
    uint32_t size = onrep_format_profile(world, 0, NULL, 0);
    if (size == 0) return profile_failed(world);
    char *table = malloc(size);
    bool is_formatted = table && onrep_format_profile(world, 0, table, size) > 0;
    if (is_formatted) {
        fputs(table, stderr);
    } else {
        complain("there is no memory for the profile's table");
    }
    free(table);
    return is_formatted ? STATUS_OK : STATUS_FAILED;
}

status command_server(program *p) {
    node server = {0};
    punctuality ticks = {0};
    status result = open_server(&server, p, &ticks);
    if (result == STATUS_OK && p->opts->profile &&
        onrep_start_profile(server.game.world) != ONREP_OK) {
        result = profile_failed(server.game.world);
    }
    if (result == STATUS_OK) {
        announce(&server);
        result = node_run_all(&server, 1, p);
    }
    if (result == STATUS_OK) {
        (p->opts->json ? report_print_json : report_print)(stdout, server.game.world);
        punctuality_print(stderr, &ticks);
        if (p->opts->profile) result = print_profile(server.game.world);
    }
    node_close(&server);
    return result;
}
