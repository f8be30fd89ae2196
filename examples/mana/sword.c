/* The attack. A client says only that it strikes: the server decides whether, whom and how hard. */
#include "sword.h"

#include "character.h"
#include "enemy.h"

/* Attacks that left at the right pace can arrive closer together. One may come early by this much,
 * and the next is then due no sooner, so that nobody strikes faster in the long run. */
static const double EARLY_SECONDS = 0.25;

static void show_swing(onrep_world *world, onrep_actor actor) {
    character *c = onrep_write(world, actor);
    c->shows_swing_until = game_time(world) + SWING_SECONDS;
    game_tell(world, (news){.kind = NEWS_SWUNG, .character = actor});
}

void sword_request_attack(onrep_world *world, onrep_actor me) {
    character *c = onrep_write(world, me);
    if (c->life == 0 || game_time(world) < c->next_request_time) return;
    c->next_request_time = game_time(world) + SWORD_SECONDS;
    /* The swing is only a show, so the owner need not wait for it: the Multicast skips it. */
    show_swing(world, me);
    onrep_call(world, me, RPC_ATTACK, NULL);
}

void sword_on_attack(onrep_world *world, const onrep_event *event) {
    character *c = onrep_write(world, event->actor);
    double now = game_time(world);
    if (c->life == 0 || now + EARLY_SECONDS < c->next_attack_time || game_of(world)->is_over)
        return;
    c->next_attack_time = fmax(now, c->next_attack_time) + SWORD_SECONDS;

    onrep_call(world, event->actor, RPC_SWING, NULL);
    /* The attacker saw the enemies a little in the past, and that is where it aimed. */
    onrep_actor target = enemy_nearest(world, event->peer, c->position, SWORD_REACH);
    if (target) enemy_hurt(world, target, SWORD_DAMAGE, event->actor);
}

/* Unreliable, since a swing that came late would be worse than none. */
void sword_on_swing(onrep_world *world, const onrep_event *event) {
    show_swing(world, event->actor);
}
