/* The realm's schema, level and story. */
#include "realm.h"

#include <stdio.h>
#include <string.h>

static void draw_fields(realm_plan *plan) {
    const onrep_field_desc fields[KNIGHT_FIELDS] = {
        ONREP_FIELD(knight, position, ONREP_VEC3, .min = -1000, .max = 1000, .step = 0.01,
                    .flags = ONREP_POSITION | ONREP_INTERPOLATE),
        ONREP_FIELD(knight, facing, ONREP_ANGLE),
        ONREP_FIELD(knight, lean, ONREP_QUAT),
        ONREP_FIELD(knight, speed, ONREP_F32),
        ONREP_FIELD(knight, longitude, ONREP_DVEC2, .min = -1e9, .max = 1e9, .step = 0.001),
        ONREP_FIELD(knight, gold, ONREP_I64, .condition = ONREP_COND_OWNER_ONLY,
                    .flags = ONREP_RESET_WHEN_HIDDEN),
        ONREP_FIELD(knight, life, ONREP_I32, .int_max = 1000, .flags = ONREP_NOTIFY),
        ONREP_FIELD(knight, mood, ONREP_I32, .flags = ONREP_TRANSIENT),
        ONREP_FIELD(knight, plan, ONREP_I32, .condition = ONREP_COND_NEVER),
        ONREP_FIELD(knight, crest, ONREP_I32, .condition = ONREP_COND_CUSTOM),
        ONREP_FIELD(knight, badge, ONREP_I32, .condition = ONREP_COND_INITIAL_ONLY),
        ONREP_FIELD(knight, foe, ONREP_ACTOR),
        ONREP_FIELD(knight, liege, ONREP_PEER),
        ONREP_FIELD(knight, is_mounted, ONREP_BOOL),
        ONREP_FIELD(knight, name, ONREP_STRING),
        ONREP_FIELD(knight, seal, ONREP_BYTES),
        ONREP_FIELD(knight, map, ONREP_BYTES, ONREP_COUNTED_BY(knight, map_size),
                    .flags = ONREP_STREAMED),
        ONREP_ARRAY(knight, ranks, ONREP_U16),
        ONREP_ARRAY(knight, gems, ONREP_STRUCT, .members = &plan->gem, .key = "id",
                    ONREP_COUNTED_BY(knight, gem_count)),
        {.size = sizeof(onrep_field_desc),
         .type = ONREP_COLLECTION,
         .name = "deeds",
         .members = &plan->deed,
         .key = "number"}};
    memcpy(plan->fields, fields, sizeof fields);
}

void draw_realm(realm_plan *plan) {
    *plan = (realm_plan){
        .gem_fields = {ONREP_FIELD(gem, id, ONREP_I16),
                       ONREP_FIELD(gem, weight, ONREP_F32, .max = 100, .step = 0.5)},
        .deed_fields = {ONREP_FIELD(deed, number, ONREP_I64), ONREP_FIELD(deed, land, ONREP_ACTOR),
                        ONREP_FIELD(deed, witness, ONREP_PEER),
                        ONREP_FIELD(deed, motto, ONREP_STRING)},
        .state = *ONREP_LAYOUT(knight, plan->fields),
        .gem = *ONREP_LAYOUT(gem, plan->gem_fields),
        .deed = *ONREP_LAYOUT(deed, plan->deed_fields),
        .rpcs = {ONREP_RPC("proclaim", ONREP_RPC_MULTICAST, .args = &plan->deed),
                 ONREP_RPC("whisper", ONREP_RPC_CLIENT, .args = &plan->deed),
                 ONREP_RPC("petition", ONREP_RPC_SERVER, .args = &plan->deed)},
        .classes = {ONREP_CLASS("knight"), ONREP_CLASS("spy", .relevancy = ONREP_RELEVANT_TO_GROUP),
                    ONREP_CLASS("scout", .relevancy = ONREP_RELEVANT_NEARBY, .radius = 100,
                                .flags = ONREP_KEEP_WHEN_IRRELEVANT),
                    ONREP_CLASS("spark", .flags = ONREP_TRANSIENT_CLASS)},
        .schema = *ONREP_SCHEMA(plan->classes),
        .defaults = {.life = 100, .lean = {0, 0, 0, 1}, .name = "nameless"}};
    draw_fields(plan);
    for (uint32_t id = 0; id < REALM_CLASSES; id++) {
        plan->classes[id].state = &plan->state;
        plan->classes[id].defaults = &plan->defaults;
        plan->classes[id].rpcs = plan->rpcs;
        plan->classes[id].rpc_count = ONREP_COUNT(plan->rpcs);
    }
}

static const knight gatekeeper = {.life = 7, .lean = {0, 0, 0, 1}, .name = "gate", .undeclared = 9};

#define PLACED(index, ...)                                                                         \
    { .size = sizeof(onrep_placement_desc), .user = (void *)&keep_placements[index], __VA_ARGS__ }

const onrep_placement_desc keep_placements[KEEP_PLACEMENTS] = {
    PLACED(0, .key = GATE, .state = &gatekeeper), PLACED(1, .key = TOWER), PLACED(2, .key = WELL),
    PLACED(3, .key = TORCH, .class_id = SPARK)};
const onrep_level_desc keep = {sizeof keep, KEEP_PLACEMENTS, "keep", keep_placements};

knight knight_numbered(int32_t number) {
    knight made;
    memset(&made, 0, sizeof made);
    float part = (float)(number % 500) / 7;
    memcpy(made.position, (float[]){part, -part / 2, 0.003F}, sizeof made.position);
    memcpy(made.lean, (float[]){0.6F, 0, 0, 0.8F}, sizeof made.lean);
    made.facing = (float)(number % 19) / 3;
    made.speed = part * 3;
    made.longitude[0] = number * 1234.56789;
    made.gold = -((int64_t)number << 33) - 1;
    made.life = number % 1000;
    made.mood = made.plan = made.crest = made.badge = number + 1;
    made.is_mounted = number % 2;
    (void)snprintf(made.name, sizeof made.name, "n\xC3\xA9 %d", (int)(number % 10000));
    made.seal[(uint32_t)number % sizeof made.seal] = 0xFF;
    made.map_size = (uint16_t)((uint32_t)number * 37 % sizeof made.map);
    for (int i = 0; i < made.map_size; i += 50) made.map[i] = (uint8_t)(i + 1);
    made.ranks[number % 3] = (uint16_t)number;
    made.gem_count = (uint16_t)(number % 5);
    for (int i = 0; i < made.gem_count; i++) {
        made.gems[i].id = (int16_t)(i - 2);
        made.gems[i].weight = part;
    }
    return made;
}

static void open_story(onrep_world *server, onrep_peer peer) {
    onrep_destroy(server, onrep_spawn(server, KNIGHT, NULL));
    onrep_actor hero = onrep_spawn(server, KNIGHT, ONREP_DESC(onrep_spawn_desc, .owner = peer));
    onrep_actor spy = onrep_spawn(server, SPY, ONREP_DESC(onrep_spawn_desc, .group = 5));
    onrep_actor scout = onrep_spawn(server, SCOUT, ONREP_DESC(onrep_spawn_desc, .parent = hero));
    onrep_spawn(server, KNIGHT, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL));
    onrep_join_group(server, peer, 5);
    onrep_set_viewpoint(server, peer, 1, hero);
    onrep_set_override(server, scout, peer, ONREP_OVERRIDE_SHOW);
    onrep_set_radius(server, scout, 25);
    onrep_set_priority(server, spy, 3);
    onrep_set_field_active(server, spy, KNIGHT_CREST, 0);
}

void tell_story(onrep_world *server, onrep_peer peer) {
    int32_t tick = (int32_t)onrep_current_tick(server);
    if (tick == 1) open_story(server, peer);
    onrep_actor hero = onrep_find_owned(server, peer, KNIGHT);
    onrep_actor gate = onrep_find_placed(server, GATE);
    knight *self = onrep_write(server, hero);
    if (!self) return;
    *self = knight_numbered(tick);
    self->foe = gate;
    self->liege = peer;
    deed done = {
        .number = (tick % 7 - 3) * 1000000007LL, .land = gate, .witness = peer, .motto = "ours"};
    if (tick % 3 == 0) onrep_set_element(server, hero, KNIGHT_DEEDS, &done);
    if (tick % 8 == 0) onrep_remove_element(server, hero, KNIGHT_DEEDS, done.number);
    if (tick % 10 == 0) onrep_call(server, hero, PROCLAIM, &done);
    if (tick == 5) ((knight *)onrep_write(server, gate))->life = 3;
    if (tick == 12) onrep_destroy(server, onrep_find_placed(server, TOWER));
    if (tick == 15) onrep_teleport(server, hero);
    if (tick == 18) onrep_tear_off(server, onrep_spawn(server, KNIGHT, NULL));
    if (tick == 22) onrep_spawn(server, SPARK, NULL);
}
