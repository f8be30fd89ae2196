/* Plays one tick from the controls, through the same three calls as a bot. */
#include "player.h"

#include "character.h"
#include "drain.h"
#include "life_mana.h"
#include "narrator.h"
#include "sword.h"

static const double NOTICE_SECONDS = 1.5;

unsigned controls_take(controls *c, action which) {
    unsigned presses = c->presses[which];
    c->presses[which] = 0;
    return presses;
}

static bool is_down(controls *c, action which) {
    return controls_take(c, which) > 0 || c->is_held[which];
}

static move_input take_move(controls *c) {
    int x = (int)is_down(c, ACTION_RIGHT) - (int)is_down(c, ACTION_LEFT);
    int y = (int)is_down(c, ACTION_UP) - (int)is_down(c, ACTION_DOWN);
    return x || y ? (move_input){(int8_t)(x * STICK_MAX), (int8_t)(y * STICK_MAX)} : c->stick;
}

static void notify(onrep_world *world, player *p, const char *notice) {
    p->notice = notice;
    p->notice_until = game_time(world) + NOTICE_SECONDS;
}

/* A key that stays down goes on to the next mana, for as long as there is life to gain. */
static void drain(onrep_world *world, player *p, onrep_actor me, bool is_fresh_press) {
    const character *c = onrep_read(world, me);
    bool may_go_on = c->life < CHARACTER_FULL_LIFE && game_time(world) >= p->next_drain_time;
    if (c->handled_mana || !(is_fresh_press || may_go_on)) return;

    onrep_actor mana = life_mana_nearest(world, c->position, DRAIN_SURE_RANGE);
    if (mana) {
        p->next_drain_time = game_time(world) + DRAIN_RETRY_SECONDS;
        drain_request(world, me, mana);
    } else if (is_fresh_press) {
        notify(world, p, "no life mana is near");
    }
}

void player_on_tick(onrep_world *world, void *context) {
    player *p = context;
    move_input move = take_move(&p->controls);
    bool attacks = is_down(&p->controls, ACTION_ATTACK);
    bool starts_drain = controls_take(&p->controls, ACTION_DRAIN) > 0;
    bool drains = starts_drain || p->controls.is_held[ACTION_DRAIN];
    if (move.x || move.y || attacks || drains) p->is_bot_playing = false;
    if (game_time(world) >= p->notice_until) p->notice = NULL;
    if (p->is_bot_playing) {
        bot_play(world, &p->bot);
        return;
    }

    onrep_actor me = character_mine(world);
    const character *c = read_as(world, me, CLASS_CHARACTER);
    if (!c || c->life == 0) return;
    character_request_move(world, me, move);
    if (attacks) sword_request_attack(world, me);
    if (drains) drain(world, p, me, starts_drain);
    if (!drains && c->handled_mana) drain_request(world, me, 0);
}

void player_on_news(onrep_world *world, const news *item, void *context) {
    player *p = context;
    if (item->kind != NEWS_DRAIN_ENDED || p->is_bot_playing) return;
    notify(world, p, narrate_drain_end(item->why));
}
