/* mana server: a dedicated server. Standard output tells the fight, and standard error the rest. */
#include <stdlib.h>

#include "complain.h"
#include "narrator.h"
#include "node.h"
#include "punctuality.h"
#include "report.h"
#include "web_port.h"

static void time_tick(onrep_world *world, void *context) {
    double length = onrep_tick_seconds(world);
    double due = onrep_next_tick_time(world) - length;
    punctuality_record(context, due, node_clock(), length);
}

static status open_server(node *server, program *p, punctuality *ticks) {
    game_settings settings = node_game_settings(p->opts);
    settings.on_news = p->opts->json ? NULL : narrate;
    settings.on_tick = time_tick;
    settings.context = ticks;
    return node_open_server(server, p, &settings, ONREP_MODE_DEDICATED);
}

static status profile_failed(const onrep_world *world) {
    complain("%s", onrep_last_error(world)->message);
    return STATUS_FAILED;
}

static status print_profile(onrep_world *world) {
    const char *table = onrep_format_profile(world, 0);
    if (!table) return profile_failed(world);
    fputs(table, stderr);
    return STATUS_OK;
}

status command_server(program *p) {
    node server = {0};
    punctuality ticks = {0};
    status result = open_server(&server, p, &ticks);
    if (result == STATUS_OK) result = web_port_open(&server, p);
    if (result == STATUS_OK && p->opts->profile &&
        onrep_start_profile(server.game.world) != ONREP_OK) {
        result = profile_failed(server.game.world);
    }
    if (result == STATUS_OK) result = node_run_all(&server, 1, p);
    if (result == STATUS_OK) {
        (p->opts->json ? report_print_json : report_print)(stdout, server.game.world);
        punctuality_print(stderr, &ticks);
        if (p->opts->profile) result = print_profile(server.game.world);
    }
    web_port_close(&server);
    node_close(&server);
    return result;
}
