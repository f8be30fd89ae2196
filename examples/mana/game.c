/* Puts the rules together: the schema, the players' comings and goings, and the order of a tick. */
#include "game.h"

#include <stdio.h>
#include <string.h>

#include "character.h"
#include "drain.h"
#include "enemy.h"
#include "life_mana.h"
#include "referee.h"
#include "score_mana.h"

onrep_schema *game_schema_create(onrep_error *error) {
    const onrep_class_desc classes[CLASS_COUNT] = {
        [CLASS_CHARACTER] = character_class,
        [CLASS_ENEMY] = enemy_class,
        [CLASS_LIFE_MANA] = life_mana_class,
        [CLASS_SCORE_ORB] = score_orb_class,
    };
    return onrep_schema_create(ONREP_SCHEMA(classes), error);
}

static void on_server_event(onrep_world *world, const onrep_event *event) {
    const game_settings *settings = &game_of(world)->settings;
    if (settings->on_event) settings->on_event(event, settings->context);
    /* Players leave one by one after the match, and all must see the same final scores. */
    if (game_of(world)->is_over) return;
    /* After a load, a player with a ticket has its character back already. */
    if (event->type == ONREP_EVENT_PEER_JOINED && !onrep_next_owned(world, event->peer, 0))
        character_spawn(world, event->peer);
    if (event->type == ONREP_EVENT_PEER_LEFT) character_remove(world, event->peer);
}

static void on_client_event(onrep_world *world, const onrep_event *event) {
    game *g = game_of(world);
    if (event->type == ONREP_EVENT_PEER_JOINED) g->has_joined = true;
    bool has_left = event->type == ONREP_EVENT_PEER_LEFT;
    if (g->is_over || (!has_left && event->type != ONREP_EVENT_PEER_REFUSED)) return;
    g->is_over = true;

    if (!has_left || event->reason != ONREP_REASON_CLOSED) g->failure = event->reason;
    const char *reason = onrep_reason_name(event->reason);
    const char *text = *event->text ? event->text : reason;
    if (g->failure && !strstr(text, reason)) {
        snprintf(g->ending, sizeof g->ending, "%s: %s", reason, text);
    } else {
        snprintf(g->ending, sizeof g->ending, "%s", text);
    }
}

bool game_open(game *g, const game_settings *settings, onrep_world_desc desc, onrep_error *error) {
    *g = (game){.settings = *settings, .dice = {settings->seed}};
    desc.size = sizeof desc;
    desc.user = g;
    /* So an enemy falls, and drops its mana, where it is drawn. */
    desc.flags |= ONREP_WORLD_TIMELINE;
    desc.on_event = desc.mode == ONREP_MODE_CLIENT ? on_client_event : on_server_event;
    g->world = onrep_world_create(&desc, error);
    return g->world != NULL;
}

void game_close(game *g) {
    onrep_world_destroy(g->world);
    g->world = NULL;
}

static void tick(game *g) {
    onrep_world *world = g->world;
    if (g->settings.on_tick) g->settings.on_tick(world, g->settings.context);

    /* Characters walk: all of them on the server, and on a client its own, ahead of the server. */
    onrep_run_steps(world);

    /* What every machine simulates for itself. */
    score_mana_tick(world);
    life_mana_tick(world);
    if (!onrep_is_server(world)) return;

    /* What the server decides. */
    character_tick(world);
    enemy_tick(world);
    drain_tick(world);
    referee_tick(world);
}

void game_frame(game *g) {
    onrep_dispatch(g->world);
    while (onrep_next_tick(g->world)) {
        if (!g->is_over) tick(g);
    }
    /* The OnReps of what the ticks wrote or predicted, so that it shows in this same frame. */
    onrep_dispatch(g->world);
}

void game_end(game *g, const char *why) {
    if (g->is_over) return;
    g->is_over = true;
    snprintf(g->ending, sizeof g->ending, "%s", why);
    onrep_close(g->world, why);
}

static void mark_kill(onrep_world *world, onrep_actor killer) {
    char text[NAME_SIZE + 32];
    snprintf(text, sizeof text, "%s kills an enemy",
             ((const character *)onrep_read(world, killer))->name);
    onrep_add_marker(world, game_of(world)->recording, text);
}

void game_tell(onrep_world *world, news item) {
    if (item.kind == NEWS_KILLED_ENEMY && game_of(world)->recording)
        mark_kill(world, item.character);
    const game_settings *settings = &game_of(world)->settings;
    if (settings->on_news) settings->on_news(world, &item, settings->context);
}
