/* Score mana: nothing extra is sent.
 *
 * The score matters, so it is replicated. The orbs do not. Every machine already knows that the
 * enemy's life is 0, where it fell and who struck last, so each spawns orbs of its own, and it does
 * no harm that they scatter differently. */
#include "score_mana.h"

#include "character.h"
#include "enemy.h"

static const float SCATTER_SECONDS = 1;
static const float SCATTER_SPEED = 2.5F;
static const float TOSS_SPEED = 3;
static const float GRAVITY = 9.8F;
static const float BOUNCE = 0.6F;
static const float FLY_SPEED = 12;
static const float FADE_SECONDS = 0.5F;

const onrep_class_desc score_orb_class = ONREP_CLASS(
    "score_orb", .state = ONREP_DESC(onrep_struct_desc, .struct_size = sizeof(score_orb)));

void score_mana_award(onrep_world *world, onrep_actor killer) {
    if (!onrep_exists(world, killer)) return;
    character *c = onrep_write(world, killer);
    c->score += SCORE_PER_KILL;
    game_tell(world, (news){.kind = NEWS_KILLED_ENEMY, .character = killer});
}

static void spawn_orb(onrep_world *world, const enemy *fallen) {
    game *g = game_of(world);
    score_orb orb = {.position = fallen->position, .opacity = 1, .killer = fallen->last_damager};
    orb.velocity.x = dice_between(&g->dice, -SCATTER_SPEED, SCATTER_SPEED);
    orb.velocity.y = dice_between(&g->dice, -SCATTER_SPEED, SCATTER_SPEED);
    orb.velocity.z = dice_between(&g->dice, TOSS_SPEED / 2, TOSS_SPEED);

    const onrep_spawn_desc *desc =
        ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL, .state = &orb);
    if (onrep_spawn(world, CLASS_SCORE_ORB, desc)) g->score_orbs++;
}

/* This runs even if the enemy is destroyed in the tick that kills it: its final state comes before
 * its despawn. */
void score_mana_on_enemy_life(onrep_world *world, const onrep_event *event) {
    const enemy *e = onrep_read(world, event->actor);
    if (e->life > 0 || !game_has_player(world)) return;

    /* An enemy can be dead on arrival. If it is new, it died before its spawn was sent, and the
     * kill is fresh. If not, this player came late and is looking at an old corpse. */
    bool is_dead_on_arrival = (event->flags & ONREP_EVENT_IS_INITIAL) != 0;
    if (is_dead_on_arrival && !(event->flags & ONREP_EVENT_IS_NEW)) return;

    for (int i = 0; i < ORBS_PER_KILL; i++) spawn_orb(world, e);
}

static void scatter(score_orb *orb, float seconds) {
    orb->velocity.z -= GRAVITY * seconds;
    orb->position = vec3_add(orb->position, vec3_scale(orb->velocity, seconds));
    if (orb->position.z >= 0) return;
    orb->position.z = 0;
    orb->velocity.z *= -BOUNCE;
}

/* Returns false when the orb has arrived or faded. */
static bool step_orb(onrep_world *world, score_orb *orb, float seconds) {
    orb->age += seconds;
    if (orb->age < SCATTER_SECONDS) {
        scatter(orb, seconds);
        return true;
    }
    /* Looked up in each tick and never kept, since the killer can leave at any moment. */
    const character *killer = read_as(world, orb->killer, CLASS_CHARACTER);
    if (!killer) {
        orb->opacity -= seconds / FADE_SECONDS;
        return orb->opacity > 0;
    }
    orb->position = vec3_toward(orb->position, killer->position, FLY_SPEED * seconds);
    return vec3_distance(orb->position, killer->position) > 0;
}

/* An orb is local, so this machine is its Authority and may destroy it. */
void score_mana_tick(onrep_world *world) {
    float seconds = (float)onrep_tick_seconds(world);
    FOR_EACH_ACTOR(actor, world, CLASS_SCORE_ORB) {
        if (!step_orb(world, onrep_write(world, actor), seconds)) onrep_destroy(world, actor);
    }
}
