/* Joins a game to the UDP driver. */
#include "node.h"

#include <string.h>

/* Nodes that share a thread take turns at this pace. To wake all of them for each one's datagrams
 * would cost the square of their number. */
enum { SHARED_FRAME_MS = 5 };

game_settings node_game_settings(const options *opts) {
    return (game_settings){.seed = opts->seed,
                           .players = (uint32_t)opts->players,
                           .kills = (uint32_t)opts->kills,
                           .sends_seeds = opts->send_seeds};
}

/* A socket's faults apply in each direction, so each gets half of the lag. */
onrep_faults node_faults(const options *opts) {
    return (onrep_faults){.size = sizeof(onrep_faults),
                          .delay = opts->lag_ms / 2 / 1000,
                          .jitter = opts->jitter_ms / 1000,
                          .loss = opts->loss_percent / 100};
}

static status fail(const onrep_error *error) {
    complain("%s", error->message);
    return error->code == ONREP_ERROR_ADDRESS ? STATUS_USAGE : STATUS_FAILED;
}

status node_open(node *n, program *p, const game_settings *settings, onrep_world_desc world,
                 onrep_udp_desc socket) {
    onrep_error error;
    world.schema = p->schema;
    world.password = p->opts->password;
    if (!game_open(&n->game, settings, world, &error)) return fail(&error);

    socket.size = sizeof socket;
    socket.seed = settings->seed;
    socket.loop = &p->loop;
    n->udp = onrep_udp_open(n->game.world, &socket, &error);
    return n->udp ? STATUS_OK : fail(&error);
}

status node_open_bot(node *n, program *p, const char *name, uint32_t number, const char *address,
                     const uint8_t *pinned_key) {
    game_settings settings = {
        .seed = p->opts->seed + number, .on_tick = bot_play, .context = &n->bot};
    snprintf(settings.name, sizeof settings.name, "%s", name);
    onrep_faults faults = node_faults(p->opts);
    return node_open(n, p, &settings,
                     (onrep_world_desc){.mode = ONREP_MODE_CLIENT, .pinned_key = pinned_key},
                     (onrep_udp_desc){.address = address, .port = DEFAULT_PORT, .faults = &faults});
}

void node_close(node *n) {
    onrep_udp_close(n->udp);
    game_close(&n->game);
}

static status fail_connection(const game *g) {
    const char *reason = onrep_reason_name(g->failure);
    const char *text = g->failure_text;
    if (strstr(text, reason)) {
        complain("%s", text);
    } else {
        complain("%s%s%s", reason, *text ? ": " : "", text);
    }
    return STATUS_FAILED;
}

static status run_frame(node *n, const program *p) {
    onrep_error error;
    if (onrep_udp_receive(n->udp, &error) != ONREP_OK) return fail(&error);
    if (p->is_stopping) game_end(&n->game, "stopped");
    game_frame(&n->game);
    if (onrep_udp_send(n->udp, &error) != ONREP_OK) return fail(&error);
    return n->game.failure ? fail_connection(&n->game) : STATUS_OK;
}

static status wait_for_work(node *nodes, size_t count, program *p) {
    onrep_error error;
    if (count > 1) {
        uv_sleep(SHARED_FRAME_MS);
    } else if (onrep_udp_wait(nodes->udp, 0.1, &error) != ONREP_OK) {
        return fail(&error);
    }
    /* A machine too busy ever to sleep must still hear Ctrl-C. */
    uv_run(&p->loop, UV_RUN_NOWAIT);
    return STATUS_OK;
}

status node_run_all(node *nodes, size_t count, program *p) {
    status result = STATUS_OK;
    for (;;) {
        size_t running = 0;
        for (node *n = nodes; n < nodes + count; n++) {
            if (n->has_failed) continue;
            n->has_failed = run_frame(n, p) != STATUS_OK;
            if (n->has_failed) {
                /* The others say goodbye, so that the server need not wait to miss them. */
                result = STATUS_FAILED;
                p->is_stopping = true;
            } else if (onrep_world_status(n->game.world) != ONREP_STATUS_CLOSED) {
                running++;
            }
        }
        if (running == 0) return result;
        if (wait_for_work(nodes, count, p) != STATUS_OK) return STATUS_FAILED;
    }
}
