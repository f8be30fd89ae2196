/* Draining: one RPC to start, one to stop, and state in between.
 *
 * The character's `handled_mana` is the whole truth about a drain. The server moves life while it
 * is set, and every machine shows the effect while it is set, late joiners too. */
#include "drain.h"

#include "character.h"
#include "life_mana.h"

void drain_request(onrep_world *world, onrep_actor me, onrep_actor mana) {
    onrep_call(world, me, RPC_HANDLE_MANA, &(handle_mana_args){.mana = mana});
    /* The guess lasts until the server has answered this call, and is then taken back, even if the
     * server's field never changed. A host gets NULL: there the call has already run. */
    character *guess = onrep_predict(world, me);
    if (guess) guess->handled_mana = mana;
}

void drain_on_rep(onrep_world *world, const onrep_event *event) {
    character *c = onrep_write(world, event->actor);
    c->shows_drain = c->handled_mana && game_has_player(world);
    if (c->handled_mana) game_tell(world, (news){.kind = NEWS_DRAINING, .character = event->actor});
}

static bool is_in_range(const character *c, const life_mana *m) {
    return ground_distance(c->position, m->position) <= DRAIN_RANGE;
}

/* The library checks that the caller owns the character. What it names is ours to check. */
int32_t drain_may_handle_mana(onrep_world *world, const onrep_event *event) {
    const handle_mana_args *args = event->data;
    if (!args->mana) return true;
    const life_mana *m = read_as(world, args->mana, CLASS_LIFE_MANA);
    return m && is_in_range(onrep_read(world, event->actor), m);
}

void drain_on_handle_mana(onrep_world *world, const onrep_event *event) {
    const handle_mana_args *args = event->data;
    character *c = onrep_write(world, event->actor);
    c->handled_mana = args->mana;
}

void drain_on_ended(onrep_world *world, const onrep_event *event) {
    const drain_ended_args *args = event->data;
    game_tell(world, (news){NEWS_DRAIN_ENDED, event->actor, (drain_end)args->why});
}

static void end_drain(onrep_world *world, onrep_actor actor, drain_end why) {
    character *c = onrep_write(world, actor);
    c->handled_mana = 0;
    onrep_call(world, actor, RPC_DRAIN_ENDED, &(drain_ended_args){.why = (uint8_t)why});
}

/* A tick's worth is seldom whole, and at a high tick rate under 1, so the remainder is carried. */
static int32_t life_due(onrep_world *world, character *c) {
    uint32_t tick_rate = onrep_world_settings(world)->tick_rate;
    uint32_t owed = c->drain_remainder + DRAIN_PER_SECOND;
    c->drain_remainder = owed % tick_rate;
    return (int32_t)(owed / tick_rate);
}

/* The character gains exactly what the mana gave up, however many others drain it in this tick. */
static void move_life(onrep_world *world, character *c) {
    int32_t due = life_due(world, c);
    int32_t room = CHARACTER_FULL_LIFE - c->life;
    int32_t taken = life_mana_take(world, c->handled_mana, due < room ? due : room);
    c->life += taken;
    game_of(world)->life_drained += (uint64_t)taken;
}

void drain_tick(onrep_world *world) {
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        const character *c = onrep_read(world, actor);
        if (!c->handled_mana) continue;

        const life_mana *m = read_as(world, c->handled_mana, CLASS_LIFE_MANA);
        if (c->life == 0) {
            end_drain(world, actor, DRAIN_FELL);
        } else if (!m || m->life == 0) {
            end_drain(world, actor, DRAIN_MANA_EMPTY);
        } else if (!is_in_range(c, m)) {
            end_drain(world, actor, DRAIN_OUT_OF_RANGE);
        } else if (c->life == CHARACTER_FULL_LIFE) {
            end_drain(world, actor, DRAIN_LIFE_FULL);
        } else {
            move_life(world, onrep_write(world, actor));
        }
    }
}
