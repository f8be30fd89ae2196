/* Declares the character, and makes it enter, walk, fall and come back. */
#include "character.h"

#include <string.h>

#include "drain.h"
#include "level.h"
#include "sword.h"

static const float WALK_SPEED = 4;
static const float START_SPREAD = 2;
static const double COMEBACK_SECONDS = 3;

typedef struct enter_args {
    char name[NAME_SIZE];
} enter_args;

static void on_spawn(onrep_world *world, const onrep_event *event) {
    if (!onrep_is_mine(world, event->actor)) return;
    enter_args args;
    memcpy(args.name, game_of(world)->settings.name, sizeof args.name);
    onrep_call(world, event->actor, RPC_ENTER, &args);
}

static int32_t may_enter(onrep_world *world, const onrep_event *event) {
    const character *c = onrep_read(world, event->actor);
    return !c->has_entered && !game_of(world)->is_over;
}

/* Without tickets a player has no id, so after a load it is known by its name alone. */
static void take_over_namesake(onrep_world *world, character *c) {
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        const character *saved = onrep_read(world, actor);
        if (onrep_owner_of(world, actor) || strcmp(saved->name, c->name) != 0 ||
            onrep_get_actor_settings(world, actor, 0)->awaited_player_id)
            continue;
        c->score = saved->score;
        c->life = saved->life;
        onrep_destroy(world, actor);
        return;
    }
}

static void on_enter(onrep_world *world, const onrep_event *event) {
    const enter_args *args = event->data;
    character *c = onrep_write(world, event->actor);
    memcpy(c->name, args->name, sizeof c->name);
    c->has_entered = true;
    take_over_namesake(world, c);
    game_tell(world, (news){.kind = NEWS_ENTERED, .character = event->actor});
}

/* The server runs this once for each input. The owner runs it too, at once, and again over its
 * newer inputs whenever the server's result was another. */
static void on_step(onrep_world *world, const onrep_event *event) {
    bool is_guess = (event->flags & ONREP_EVENT_IS_PREDICTED) != 0;
    if (is_guess && game_of(world)->settings.waits_for_server) return;
    character *c = onrep_write(world, event->actor);
    if (c->life == 0 || game_of(world)->is_over) return;
    const move_input *input = event->data;
    c->position = movement_step(c->position, *input, WALK_SPEED, (float)onrep_tick_seconds(world));
    c->facing = movement_facing(c->facing, *input);
}

static const onrep_field_desc fields[] = {
    ONREP_FIELD(character, name, ONREP_STRING),
    ONREP_FIELD(character, position, LEVEL_PLACE, .flags = ONREP_PREDICTED | ONREP_INTERPOLATE),
    ONREP_FIELD(character, facing, MOVEMENT_FACING, .flags = ONREP_PREDICTED | ONREP_INTERPOLATE),
    ONREP_FIELD(character, life, ONREP_I32, .int_max = CHARACTER_FULL_LIFE),
    ONREP_FIELD(character, score, ONREP_U32),
    ONREP_FIELD(character, handled_mana, ONREP_ACTOR, .on_rep = drain_on_rep,
                .flags = ONREP_NOTIFY_AUTHORITY),
};

static const onrep_field_desc input_fields[] = {
    ONREP_FIELD(move_input, x, ONREP_I8, .int_min = -STICK_MAX, .int_max = STICK_MAX),
    ONREP_FIELD(move_input, y, ONREP_I8, .int_min = -STICK_MAX, .int_max = STICK_MAX),
};

static const onrep_field_desc enter_fields[] = {
    ONREP_FIELD(enter_args, name, ONREP_STRING),
};
static const onrep_field_desc handle_mana_fields[] = {
    ONREP_FIELD(handle_mana_args, mana, ONREP_ACTOR),
};
static const onrep_field_desc drain_ended_fields[] = {
    ONREP_FIELD(drain_ended_args, why, ONREP_U8, .int_max = DRAIN_FELL),
};

static const onrep_rpc_desc rpcs[CHARACTER_RPC_COUNT] = {
    [RPC_ENTER] = ONREP_RPC("enter", ONREP_RPC_SERVER, ONREP_ARGS(enter_args, enter_fields),
                            .validate = may_enter, .handler = on_enter),
    [RPC_ATTACK] =
        ONREP_RPC("attack", ONREP_RPC_SERVER, .flags = ONREP_TIMED, .handler = sword_on_attack),
    [RPC_SWING] =
        ONREP_RPC("swing", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE | ONREP_SKIP_OWNER,
                  .handler = sword_on_swing),
    [RPC_HANDLE_MANA] =
        ONREP_RPC("handle_mana", ONREP_RPC_SERVER, ONREP_ARGS(handle_mana_args, handle_mana_fields),
                  .validate = drain_may_handle_mana, .handler = drain_on_handle_mana),
    [RPC_DRAIN_ENDED] =
        ONREP_RPC("drain_ended", ONREP_RPC_CLIENT, ONREP_ARGS(drain_ended_args, drain_ended_fields),
                  .handler = drain_on_ended),
};

static const character defaults = {.life = CHARACTER_FULL_LIFE};

/* It outlives its owner so that the game decides when it goes: not once the match is over. */
const onrep_class_desc character_class =
    ONREP_CLASS("character", ONREP_STATE(character, fields), ONREP_RPCS(rpcs),
                ONREP_INPUT(move_input, input_fields), .on_step = on_step, .defaults = &defaults,
                .flags = ONREP_OUTLIVES_OWNER, .on_spawn = on_spawn);

/* A player owns nothing but its character. */
onrep_actor character_mine(onrep_world *world) {
    onrep_peer me = onrep_local_peer(world);
    return me ? onrep_next_owned(world, me, 0) : 0;
}

onrep_actor character_next(onrep_world *world, onrep_actor after, character_order comes_before) {
    onrep_actor next = 0;
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        if (after && !comes_before(world, after, actor)) continue;
        if (!next || comes_before(world, actor, next)) next = actor;
    }
    return next;
}

void character_request_move(onrep_world *world, onrep_actor me, move_input input) {
    onrep_give_input(world, me, &input);
}

static vec3 starting_place(dice *d) {
    float x = dice_between(d, -START_SPREAD, START_SPREAD);
    float y = dice_between(d, -START_SPREAD, START_SPREAD);
    return (vec3){x, y, 0};
}

onrep_actor character_spawn(onrep_world *world, onrep_peer owner) {
    character state = defaults;
    state.position = starting_place(&game_of(world)->dice);
    return onrep_spawn(world, CLASS_CHARACTER,
                       ONREP_DESC(onrep_spawn_desc, .owner = owner, .state = &state));
}

void character_remove(onrep_world *world, onrep_peer owner) {
    onrep_actor actor = onrep_next_owned(world, owner, 0);
    if (!actor) return;
    game_tell(world, (news){.kind = NEWS_LEFT, .character = actor});
    onrep_destroy(world, actor);
}

void character_hurt(onrep_world *world, onrep_actor actor, int32_t damage) {
    character *c = onrep_write(world, actor);
    c->life = c->life > damage ? c->life - damage : 0;
    if (c->life > 0) return;
    c->comeback_time = game_time(world) + COMEBACK_SECONDS;
    game_tell(world, (news){.kind = NEWS_FELL, .character = actor});
}

static void come_back(onrep_world *world, onrep_actor actor) {
    character *c = onrep_write(world, actor);
    c->life = CHARACTER_FULL_LIFE;
    c->position = starting_place(&game_of(world)->dice);
    onrep_teleport(world, actor);
    game_tell(world, (news){.kind = NEWS_CAME_BACK, .character = actor});
}

void character_tick(onrep_world *world) {
    FOR_EACH_ACTOR(actor, world, CLASS_CHARACTER) {
        const character *c = onrep_read(world, actor);
        if (c->life == 0 && game_time(world) >= c->comeback_time) come_back(world, actor);
    }
}
