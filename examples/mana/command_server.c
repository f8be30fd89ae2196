/* mana server: a dedicated server. Standard output tells the fight, and standard error the rest. */
#include "complain.h"
#include "metrics_port.h"
#include "narrator.h"
#include "node.h"
#include "punctuality.h"
#include "report.h"
#include "server_log.h"
#include "sidecar.h"
#include "web_port.h"

typedef struct server {
    const options *opts;
    node node;
    punctuality ticks;
    server_log log;
    metrics_port metrics;
    sidecar sidecar;
    uint32_t players;
    double last_departure; /* in the game's time; zero until someone has left */
} server;

static void on_event(const onrep_event *event, void *context) {
    server *s = context;
    if (event->type == ONREP_EVENT_PEER_JOINED) s->players++;
    if (event->type == ONREP_EVENT_PEER_LEFT) {
        s->players--;
        s->last_departure = game_time(s->node.game.world);
    }
    metrics_port_note_event(&s->metrics, event);
}

static bool has_idled(const server *s) {
    double limit = (double)s->opts->idle_seconds;
    return limit > 0 && s->players == 0 && s->last_departure > 0 &&
           game_time(s->node.game.world) - s->last_departure >= limit;
}

static void on_tick(onrep_world *world, void *context) {
    server *s = context;
    double length = onrep_tick_seconds(world);
    punctuality_record(&s->ticks, onrep_next_tick_time(world) - length, node_clock(), length);
    if (has_idled(s)) game_end(&s->node.game, "everyone has left");
}

static void after_frame(void *context, double seconds_taken) {
    server *s = context;
    metrics_port_note_frame(&s->metrics, seconds_taken);
    sidecar_note_frame(&s->sidecar, &s->node.game, s->players);
}

static void on_log(void *context, uint32_t level, const char *message) {
    server_log_write(&((server *)context)->log, level, message);
}

static status open_node(server *s, program *p) {
    game_settings settings = node_game_settings(p->opts);
    settings.on_news = p->opts->json ? NULL : narrate;
    settings.on_tick = on_tick;
    settings.on_event = on_event;
    settings.context = s;
    s->node = (node){.log = on_log, .after_frame = after_frame};
    return node_open_server(&s->node, p, &settings, ONREP_MODE_DEDICATED);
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

static status open_server(server *s, program *p) {
    game *g = &s->node.game;
    status result = sidecar_open(&s->sidecar, p->opts);
    if (result == STATUS_OK) result = metrics_port_open(&s->metrics, p->opts);
    if (result == STATUS_OK) result = open_node(s, p);
    if (result == STATUS_OK) result = web_port_open(&s->node, p);
    if (result == STATUS_OK && p->opts->profile && onrep_start_profile(g->world) != ONREP_OK)
        result = profile_failed(g->world);
    if (result == STATUS_OK) result = metrics_port_start(&s->metrics, g);
    if (result == STATUS_OK) result = sidecar_start(&s->sidecar, g);
    if (result == STATUS_OK) server_log_start(&s->log);
    return result;
}

status command_server(program *p) {
    server s = {.opts = p->opts};
    status result = open_server(&s, p);
    if (result == STATUS_OK) result = node_run_all(&s.node, 1, p);
    if (result == STATUS_OK) {
        (p->opts->json ? report_print_json : report_print)(stdout, s.node.game.world);
        punctuality_print(stderr, &s.ticks);
        if (p->opts->profile) result = print_profile(s.node.game.world);
    }
    metrics_port_close(&s.metrics);
    web_port_close(&s.node);
    node_close(&s.node);
    sidecar_close(&s.sidecar, result);
    return result;
}
