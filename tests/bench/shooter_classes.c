/* A player has 25 fields, of most kinds that a game uses; an NPC has 9, and a bullet 3. */
#include "shooter_classes.h"

#include <math.h>
#include <string.h>

#include "workload.h"

/* Metres a second; and the last two, their change in a tick. */
static const float WALK_SPEED = 4, SPRINT_SPEED = 7, JUMP_SPEED = 4, GRIP = 1, GRAVITY = 0.33F;

enum { BULLET_FIELDS = 3, BODY_FIELDS = 9, YAW_STEPS = 4096 };
enum { SMOOTH = ONREP_INTERPOLATE, PREDICTED = ONREP_PREDICTED, SECRET = ONREP_COND_OWNER_ONLY };

void body_drift(body *mover, float side) {
    for (int axis = 0; axis < 3; axis++) {
        float moved = mover->position[axis] + mover->velocity[axis] / WL_TICK_RATE;
        mover->position[axis] = clamped(moved, 0, side);
    }
}

void body_walk(body *mover, const command *order, float side) {
    float speed = order->is_sprinting ? SPRINT_SPEED : WALK_SPEED;
    float east = cosf(order->yaw), north = sinf(order->yaw), *velocity = mover->velocity;
    float wanted_x = (order->move[0] * east - order->move[1] * north) * speed;
    float wanted_y = (order->move[0] * north + order->move[1] * east) * speed;
    velocity[0] += clamped(wanted_x - velocity[0], -GRIP, GRIP);
    velocity[1] += clamped(wanted_y - velocity[1], -GRIP, GRIP);
    if (mover->position[2] > 0) {
        velocity[2] -= GRAVITY;
    } else {
        velocity[2] = order->is_jumping ? JUMP_SPEED : 0;
    }
    mover->yaw = order->yaw;
    body_drift(mover, side);
}

/* A bullet has the first few. `motion` is the flags of those that walking changes. */
static void describe_body(onrep_field_desc *out, float side, uint32_t motion) {
    const onrep_field_desc fields[BODY_FIELDS] = {
        ONREP_FIELD(body, position, ONREP_VEC3, .max = side, .step = 0.01,
                    .flags = ONREP_POSITION | SMOOTH | motion),
        ONREP_FIELD(body, velocity, ONREP_VEC3, .min = -50, .max = 50, .step = 0.01,
                    .flags = motion),
        ONREP_FIELD(body, model, ONREP_I32, .int_max = 255),
        ONREP_FIELD(body, yaw, ONREP_ANGLE, .step = FULL_TURN / YAW_STEPS,
                    .flags = SMOOTH | motion),
        ONREP_FIELD(body, health, ONREP_I32, .int_max = FULL_HEALTH),
        ONREP_FIELD(body, pose, ONREP_I32, .int_max = 15),
        ONREP_FIELD(body, pose_tick, ONREP_I32, .int_max = 1 << 24),
        ONREP_FIELD(body, target, ONREP_I32, .int_max = 4095),
        ONREP_FIELD(body, level, ONREP_I32, .int_max = 100),
    };
    memcpy(out, fields, sizeof fields);
}

static const onrep_field_desc loot_fields[] = {
    ONREP_FIELD(loot, id, ONREP_I32, .int_max = 1 << 24),
    ONREP_FIELD(loot, kind, ONREP_I32, .int_max = ITEM_KINDS),
    ONREP_FIELD(loot, amount, ONREP_I32, .int_max = 99),
};

static const onrep_field_desc command_fields[] = {
    ONREP_FIELD(command, move, ONREP_VEC2, .min = -1, .max = 1, .step = 0.01),
    ONREP_FIELD(command, yaw, ONREP_ANGLE, .step = FULL_TURN / YAW_STEPS),
    ONREP_FIELD(command, pitch, ONREP_F32, .min = -1.6, .max = 1.6, .step = 0.002),
    ONREP_FIELD(command, is_jumping, ONREP_BOOL),
    ONREP_FIELD(command, is_sprinting, ONREP_BOOL),
};

onrep_schema *shooter_declare(float side, onrep_event_fn on_step) {
    onrep_field_desc body_fields[BODY_FIELDS];
    onrep_field_desc soldier_fields[] = {
        [BODY_FIELDS] = ONREP_FIELD(soldier, pitch, ONREP_F32, .min = -1.6, .max = 1.6,
                                    .step = 0.002, .flags = SMOOTH | PREDICTED),
        ONREP_FIELD(soldier, lean, ONREP_QUAT, .flags = SMOOTH),
        ONREP_FIELD(soldier, is_on_ground, ONREP_BOOL, .flags = PREDICTED),
        ONREP_FIELD(soldier, is_shooting, ONREP_BOOL),
        ONREP_FIELD(soldier, shield, ONREP_I32, .int_max = 100),
        ONREP_FIELD(soldier, weapon, ONREP_I32, .int_max = 15),
        ONREP_FIELD(soldier, team, ONREP_I32, .int_max = 7),
        ONREP_FIELD(soldier, score, ONREP_I32, .int_max = 1 << 20),
        ONREP_FIELD(soldier, shot_counter, ONREP_I32, .int_max = 255),
        ONREP_FIELD(soldier, name, ONREP_STRING),
        ONREP_FIELD(soldier, stamina, ONREP_F32, .max = 100, .step = 0.5, .condition = SECRET,
                    .flags = PREDICTED),
        ONREP_FIELD(soldier, rounds, ONREP_I32, .int_max = MAGAZINE, .condition = SECRET),
        ONREP_FIELD(soldier, spare_rounds, ONREP_I32, .int_max = SPARE_ROUNDS, .condition = SECRET),
        ONREP_FIELD(soldier, gold, ONREP_I32, .int_max = 1 << 30, .condition = SECRET),
        ONREP_FIELD(soldier, experience, ONREP_I32, .int_max = 1 << 30, .condition = SECRET),
        ONREP_ARRAY(soldier, bag, ONREP_STRUCT, ONREP_MEMBERS(loot, loot_fields), .key = "id",
                    ONREP_COUNTED_BY(soldier, bag_count), .condition = SECRET),
    };
    describe_body(body_fields, side, 0);
    describe_body(soldier_fields, side, PREDICTED);
    onrep_struct_desc bullet = *ONREP_LAYOUT(body, body_fields);
    bullet.field_count = BULLET_FIELDS;

    const onrep_field_desc impact_fields[] = {
        ONREP_FIELD(impact, position, ONREP_VEC3, .max = side, .step = 0.1),
        ONREP_FIELD(impact, damage, ONREP_I32, .int_max = 255),
    };
    const onrep_rpc_desc effects[] = {
        [RPC_HIT] = ONREP_RPC("hit", ONREP_RPC_MULTICAST, ONREP_ARGS(impact, impact_fields),
                              .flags = ONREP_UNRELIABLE),
        [RPC_DEATH] = ONREP_RPC("death", ONREP_RPC_MULTICAST, ONREP_ARGS(impact, impact_fields)),
    };
    const onrep_class_desc classes[] = {
        [CLASS_PLAYER] =
            ONREP_CLASS("player", ONREP_STATE(soldier, soldier_fields), ONREP_RPCS(effects),
                        .relevancy = ONREP_RELEVANT_NEARBY, .radius = 150, .priority = 2,
                        .on_step = on_step, .input = ONREP_LAYOUT(command, command_fields)),
        [CLASS_NPC] =
            ONREP_CLASS("npc", ONREP_STATE(body, body_fields), ONREP_RPCS(effects),
                        .relevancy = ONREP_RELEVANT_NEARBY, .radius = 100, .update_rate = 10),
        [CLASS_BULLET] = ONREP_CLASS("bullet", .state = &bullet, .relevancy = ONREP_RELEVANT_NEARBY,
                                     .radius = 100),
    };
    return declared(ONREP_SCHEMA(classes));
}
