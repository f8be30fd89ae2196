/* The attack. A client says only that it strikes: the server decides whether, whom and how hard. */
#include "sword.h"

#include "character.h"
#include "enemy.h"

static const double SWING_SECONDS = 0.25;

void sword_request_attack(onrep_world *world, onrep_actor me) {
    onrep_call(world, me, RPC_ATTACK, NULL);
}

void sword_on_attack(onrep_world *world, const onrep_event *event) {
    character *c = onrep_write(world, event->actor);
    double now = game_time(world);
    if (c->life == 0 || now < c->next_attack_time || game_of(world)->is_over) return;
    c->next_attack_time = now + SWORD_SECONDS;

    onrep_call(world, event->actor, RPC_SWING, NULL);
    onrep_actor target = enemy_nearest(world, c->position, SWORD_REACH);
    if (target) enemy_hurt(world, target, SWORD_DAMAGE, event->actor);
}

/* Unreliable, since a swing that came late would be worse than none. */
void sword_on_swing(onrep_world *world, const onrep_event *event) {
    character *c = onrep_write(world, event->actor);
    c->shows_swing_until = game_time(world) + SWING_SECONDS;
    game_tell(world, (news){.kind = NEWS_SWUNG, .character = event->actor});
}
