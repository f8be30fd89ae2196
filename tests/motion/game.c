/* The schema and the rules of the game that the tests of motion play. */
#include "motion/game.h"

#include "motion/rig.h"

#define PLACE(...)                                                                                 \
    ONREP_FIELD(mover, position, ONREP_VEC2, .min = -5000, .max = 5000, .step = 0.01, __VA_ARGS__)

static int32_t is_within_reach(onrep_world *world, const onrep_event *event) {
    (void)world;
    return ((const mover *)event->data)->position[1] < ARM_LENGTH;
}

static const onrep_field_desc pawn_fields[] = {
    PLACE(.flags = ONREP_INTERPOLATE | ONREP_PREDICTED | ONREP_POSITION),
    ONREP_FIELD(mover, glide, ONREP_F32, .min = -50, .max = 50, .step = 0.07,
                .condition = ONREP_COND_OWNER_ONLY, .flags = ONREP_PREDICTED),
    ONREP_FIELD(mover, life, ONREP_I32),
};
static const onrep_field_desc controls_fields[] = {
    ONREP_FIELD(controls, push, ONREP_F32, .min = -1, .max = 1, .step = 0.01),
    ONREP_FIELD(controls, lift, ONREP_F32, .min = -1, .max = 1, .step = 0.01),
    ONREP_FIELD(controls, aim, ONREP_F32),
    ONREP_FIELD(controls, blinks, ONREP_U8, .int_max = 2),
    ONREP_FIELD(controls, number, ONREP_U32),
};
static const onrep_field_desc shot_fields[] = {ONREP_FIELD(shot, bolts, ONREP_U8)};
static const onrep_rpc_desc pawn_rpcs[] = {
    ONREP_RPC("fire", ONREP_RPC_SERVER, ONREP_ARGS(shot, shot_fields)),
    ONREP_RPC("strike", ONREP_RPC_SERVER, .flags = ONREP_TIMED),
};

static const onrep_field_desc limb_fields[] = {ONREP_FIELD(limb, bend, ONREP_F32),
                                               ONREP_FIELD(limb, pose, ONREP_U8)};
static const onrep_field_desc runner_fields[] = {
    PLACE(.flags = ONREP_INTERPOLATE | ONREP_POSITION),
    ONREP_FIELD(mover, heading, ONREP_ANGLE, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(mover, orientation, ONREP_QUAT, .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(mover, fuel, ONREP_F64, .max = 1, .step = 0.001, .flags = ONREP_INTERPOLATE),
    ONREP_ARRAY(mover, limbs, ONREP_STRUCT, ONREP_MEMBERS(limb, limb_fields),
                .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(mover, life, ONREP_I32),
};

static const onrep_field_desc prop_fields[] = {
    PLACE(.flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN),
    ONREP_FIELD(mover, orientation, ONREP_QUAT, .flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN),
    ONREP_FIELD(mover, glide, ONREP_F32, .flags = ONREP_OWNER_WRITTEN),
    ONREP_FIELD(mover, life, ONREP_I32),
};
static const onrep_field_desc hand_fields[] = {
    PLACE(.condition = ONREP_COND_SKIP_OWNER, .flags = ONREP_INTERPOLATE | ONREP_OWNER_WRITTEN),
};
static const onrep_field_desc stone_fields[] = {PLACE(.flags = 0)};

static const mover upright = {.orientation = {0, 0, 0, 1}};

#define MOVER(fields) ONREP_STATE(mover, fields), .defaults = &upright
static const onrep_class_desc classes[] = {
    ONREP_CLASS("pawn", MOVER(pawn_fields), ONREP_INPUT(controls, controls_fields),
                ONREP_RPCS(pawn_rpcs), .on_step = game_step),
    ONREP_CLASS("runner", MOVER(runner_fields)),
    ONREP_CLASS("plodder", MOVER(runner_fields), .update_rate = 10),
    ONREP_CLASS("scout", MOVER(runner_fields), .relevancy = ONREP_RELEVANT_NEARBY, .radius = 30,
                .flags = ONREP_KEEP_WHEN_IRRELEVANT),
    ONREP_CLASS("prop", MOVER(prop_fields), .validate_write = is_within_reach),
    ONREP_CLASS("hand", MOVER(hand_fields)),
    ONREP_CLASS("bolt", MOVER(runner_fields), .flags = ONREP_PREDICTED_SPAWN),
    ONREP_CLASS("stone", MOVER(stone_fields)),
};

const onrep_schema_desc *const game_schema = ONREP_SCHEMA(classes);

static void move_pawn(onrep_world *world, const onrep_event *event) {
    const controls *input = event->data;
    mover *pawn = edit(world, event->actor);
    float seconds = (float)onrep_tick_seconds(world);
    pawn->glide = pawn->glide * 0.9F + input->lift;
    pawn->position[0] += input->push * (float)SPEED * seconds;
    pawn->position[1] += pawn->glide * seconds;
    if (!input->blinks) return;
    pawn->position[0] += BLINK_METRES;
    assert_ok(onrep_teleport(world, event->actor));
}

void game_step(onrep_world *world, const onrep_event *event) {
    seat *here = seat_of(world);
    if (event->type == ONREP_EVENT_STEP) {
        *(event->flags & ONREP_EVENT_IS_REPLAY ? &here->replays : &here->steps) += 1;
        move_pawn(world, event);
    }
    if (here->on_step) here->on_step(world, event);
}

void game_hear(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC && event->index == FIRE) {
        mover bolt = *state_of(world, event->actor);
        bolt.velocity[0] = (float)SPEED;
        for (uint8_t i = 0; i < ((const shot *)event->data)->bolts; i++)
            onrep_spawn(world, BOLT, ONREP_DESC(onrep_spawn_desc, .state = &bolt));
    }
    if (seat_of(world)->on_event) seat_of(world)->on_event(world, event);
}

void game_tick(onrep_world *world) {
    seat *here = seat_of(world);
    if (here->on_tick) here->on_tick(world);
    for (uint32_t id = RUNNER; id <= STONE; id++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(world, id, a)) != 0;) {
            const float *velocity = state_of(world, a)->velocity;
            for (int i = 0; i < 2; i++) {
                if (velocity[i] == 0) continue;
                edit(world, a)->position[i] += velocity[i] * (float)onrep_tick_seconds(world);
            }
        }
    }
    here->input.number += !here->has_steady_input;
    for (onrep_actor a = 0; !here->is_idle && (a = onrep_next_actor(world, PAWN, a)) != 0;) {
        if (onrep_is_mine(world, a)) onrep_give_input(world, a, &here->input);
    }
    here->input.blinks = 0;
}

const mover *state_of(onrep_world *world, onrep_actor actor) {
    const mover *state = onrep_read(world, actor);
    assert_non_null(state);
    return state;
}

const mover *view_of(onrep_world *world, onrep_actor actor) {
    const mover *view = onrep_view(world, actor);
    assert_non_null(view);
    return view;
}

mover *edit(onrep_world *world, onrep_actor actor) {
    return must_exist(onrep_write(world, actor));
}

uint32_t count_actors(onrep_world *world, uint32_t class_id) {
    uint32_t count = 0;
    for (onrep_actor a = 0; (a = onrep_next_actor(world, class_id, a)) != 0;) count++;
    return count;
}
