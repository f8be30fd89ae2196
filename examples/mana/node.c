/* Joins a game to the UDP driver. */
#include "node.h"

#include "key_file.h"
#include "ticket.h"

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

double node_clock(void) {
    return (double)uv_hrtime() / 1e9;
}

static status open_game(node *n, program *p, const game_settings *settings,
                        onrep_world_desc world) {
    onrep_error error;
    world.schema = p->schema;
    world.password = p->opts->password;
    world.log = n->log;
    world.log_context = settings->context;
    if (world.mode != ONREP_MODE_CLIENT) world.tick_rate = (uint32_t)p->opts->tick_rate;
    return game_open(&n->game, settings, world, &error) ? STATUS_OK : fail(&error);
}

static status open_online(node *n, program *p, const game_settings *settings,
                          onrep_world_desc world, onrep_udp_desc socket) {
    status result = open_game(n, p, settings, world);
    if (result != STATUS_OK) return result;
    bool is_server = world.mode != ONREP_MODE_CLIENT;
    if (is_server && !archive_load(&n->game, p->opts)) return STATUS_FAILED;

    socket.size = sizeof socket;
    socket.seed = settings->seed;
    socket.loop = &p->loop;
    n->udp = onrep_udp_create(n->game.world, &socket);
    n->port = onrep_udp_port(n->udp);
    if (!n->udp) return fail(onrep_last_error(n->game.world));
    return !is_server || archive_open(&n->archive, &n->game, p->opts) ? STATUS_OK : STATUS_FAILED;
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

/* `text` is NULL if the flag was not given. On failure it has said why. */
static bool read_public_key(const char *flag, const char *text, uint32_t kind, uint8_t *key) {
    onrep_error error;
    if (!text || onrep_key_from_text(kind, text, key, &error) == ONREP_OK) return true;
    complain("%s: %s", flag, error.message);
    return false;
}

status node_open_server(node *n, program *p, const game_settings *settings, uint32_t mode) {
    const options *opts = p->opts;
    uint8_t secret_key[ONREP_KEY_BYTES], issuer_key[ONREP_KEY_BYTES];
    if (!read_public_key("--issuer", opts->issuer, ONREP_KEY_ISSUER_PUBLIC, issuer_key))
        return STATUS_USAGE;
    if (opts->key_file && !key_file_load(opts->key_file, ONREP_KEY_SERVER_SECRET, secret_key))
        return STATUS_FAILED;

    /* The socket gives the world the wall clock, by which tickets expire. */
    onrep_world_desc world = {.mode = mode,
                              .issuer_key = opts->issuer ? issuer_key : NULL,
                              .max_peers = (uint32_t)opts->max_players,
                              .secret_key = opts->key_file ? secret_key : NULL};
    onrep_faults faults = node_faults(opts);
    onrep_udp_desc socket = {.address = opts->bind,
                             .port = (uint32_t)opts->port,
                             .faults = &faults,
                             .threads = (uint32_t)opts->threads};
    status result = open_online(n, p, settings, world, socket);
    if (result == STATUS_OK) announce(n);
    return result;
}

status node_open_loopback_server(node *n, program *p, const game_settings *settings,
                                 char address[LOOPBACK_ADDRESS_SIZE]) {
    status result = open_online(n, p, settings, (onrep_world_desc){.mode = ONREP_MODE_DEDICATED},
                                (onrep_udp_desc){.address = "127.0.0.1"});
    if (result != STATUS_OK) return result;
    snprintf(address, LOOPBACK_ADDRESS_SIZE, "127.0.0.1:%u", (unsigned)onrep_udp_port(n->udp));
    return STATUS_OK;
}

status node_open_alone(node *n, program *p, const game_settings *settings) {
    return open_game(n, p, settings, (onrep_world_desc){.mode = ONREP_MODE_HOST});
}

status node_open_client(node *n, program *p, const game_settings *settings, const char *address) {
    const char *pin = p->opts->pin;
    uint8_t key[ONREP_KEY_BYTES];
    ticket held = {0};
    if (!read_public_key("--pin", pin, ONREP_KEY_SERVER_PUBLIC, key) ||
        (p->opts->ticket && !ticket_read(&held, p->opts->ticket)))
        return STATUS_USAGE;

    onrep_world_desc world = {.mode = ONREP_MODE_CLIENT,
                              .pinned_key = pin ? key : NULL,
                              .ticket = held.size ? held.bytes : NULL,
                              .ticket_size = held.size};
    onrep_faults faults = node_faults(p->opts);
    onrep_udp_desc socket = {.address = address, .port = DEFAULT_PORT, .faults = &faults};
    return open_online(n, p, settings, world, socket);
}

status node_open_bot(node *n, program *p, const char *name, uint32_t number, const char *address) {
    game_settings settings = {
        .seed = p->opts->seed + number, .on_tick = bot_play, .context = &n->bot};
    snprintf(settings.name, sizeof settings.name, "%s", name);
    return node_open_client(n, p, &settings, address);
}

void node_close(node *n) {
    archive_close(&n->archive);
    onrep_udp_destroy(n->udp);
    game_close(&n->game);
}

static status run_frame(node *n, const program *p) {
    game *g = &n->game;
    if (!n->udp) onrep_set_time(g->world, node_clock());
    if (n->udp && onrep_udp_receive(n->udp) != ONREP_OK) return fail(onrep_last_error(g->world));
    if (n->web && n->web_receive(n->web) != ONREP_OK) return fail(onrep_last_error(g->world));
    if (p->is_stopping) game_end(g, onrep_is_server(g->world) ? "the server was stopped" : "quit");
    game_frame(g);
    if (n->udp && onrep_udp_send(n->udp) != ONREP_OK) return fail(onrep_last_error(g->world));
    if (n->web && n->web_send(n->web) != ONREP_OK) return fail(onrep_last_error(g->world));
    if (!archive_frame(&n->archive, g)) return STATUS_FAILED;
    if (g->failure) complain("%s", g->ending);
    return g->failure ? STATUS_FAILED : STATUS_OK;
}

void node_frame(node *n, const program *p) {
    if (n->has_failed) return;
    double start = node_clock();
    n->has_failed = run_frame(n, p) != STATUS_OK;
    if (n->after_frame) n->after_frame(n->game.settings.context, node_clock() - start);
}

static status wait_for_work(node *nodes, size_t count, program *p) {
    if (count > 1 || !nodes->udp) {
        uv_sleep(SHARED_FRAME_MS);
    } else if (onrep_udp_wait(nodes->udp, 0.1) != ONREP_OK) {
        return fail(onrep_last_error(nodes->game.world));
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
            node_frame(n, p);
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
