/* mana demo: a server and three bots in one process, each on a loopback socket of its own. */
#include "narrator.h"
#include "node.h"
#include "report.h"

enum { BOT_COUNT = 3, NODE_COUNT = 1 + BOT_COUNT };

static const char *const names[BOT_COUNT] = {"ann", "bob", "cyd"};

/* The bots' sockets have the faults, so the server's needs none. */
static status open_nodes(node *server, node *bots, program *p) {
    game_settings settings = node_game_settings(p->opts);
    settings.players = BOT_COUNT;
    settings.on_news = p->opts->json ? NULL : narrate;
    char address[LOOPBACK_ADDRESS_SIZE];
    status result = node_open_loopback_server(server, p, &settings, address);
    if (result != STATUS_OK) return result;

    if (!p->opts->json) {
        printf("Three bots join %s, with %g ms of lag, %g ms of jitter and %g%% loss.\n\n", address,
               p->opts->lag_ms, p->opts->jitter_ms, p->opts->loss_percent);
    }
    for (uint32_t i = 0; i < BOT_COUNT && result == STATUS_OK; i++) {
        result = node_open_bot(&bots[i], p, names[i], i + 1, address);
    }
    return result;
}

static status compare_views(const node *server, const node *bots, bool is_quiet) {
    status result = STATUS_OK;
    for (int i = 0; i < BOT_COUNT; i++) {
        const char *difference = report_difference(server->game.world, bots[i].game.world);
        if (difference) {
            complain("%s and the server disagree on %s", names[i], difference);
            result = STATUS_FAILED;
        } else if (!is_quiet) {
            printf("%s agrees with the server, and spawned %lu score orbs of its own.\n", names[i],
                   (unsigned long)bots[i].game.score_orbs);
        }
    }
    return result;
}

static status conclude(const node *server, const node *bots, const program *p) {
    if (p->opts->json) {
        report_print_json(stdout, server->game.world);
    } else {
        printf("\n");
        report_print(stdout, server->game.world);
        printf("\n");
    }
    /* When stopped, the bots leave without waiting for the server's last word. */
    return p->is_stopping ? STATUS_OK : compare_views(server, bots, p->opts->json);
}

status command_demo(program *p) {
    node nodes[NODE_COUNT] = {0};
    node *server = &nodes[0];
    node *bots = &nodes[1];
    status result = open_nodes(server, bots, p);
    if (result == STATUS_OK) result = node_run_all(nodes, NODE_COUNT, p);
    if (result == STATUS_OK) result = conclude(server, bots, p);
    for (int i = 0; i < NODE_COUNT; i++) node_close(&nodes[i]);
    return result;
}
