/* Birds move in every tick, a swarm is wide and slow, and a chest holds the blobs. */
#include "interop/zoo.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"

enum { BIRD, SWARM, CHEST };
enum { BIRDS = 12, FLOCK = 7 };

typedef struct bird {
    float position[3], heading, gaze, pose[4], speed;
    double flown, height;
    uint64_t score;
    onrep_actor home;
    int32_t life, secret, mood;
    int8_t signal, legs;
    uint8_t is_flying, ring[6];
    char name[14];
} bird;

typedef struct swarm {
    float offsets[35][2];
} swarm;

typedef struct item {
    onrep_actor holder;
    int64_t id;
    uint16_t amount;
    char label[7];
} item;

typedef struct chest {
    item items[24];
    int16_t scores[40];
    uint8_t item_count, score_count, note_size, note[21], tiles[300], map[3001];
    char visitors[3][6];
} chest;

enum { BIRD_MOOD };
static const onrep_field_desc bird_fields[] = {
    ONREP_FIELD(bird, mood, ONREP_I32, .condition = ONREP_COND_CUSTOM),
    ONREP_FIELD(bird, position, ONREP_VEC3, .min = -99.995, .max = 100, .step = 0.01,
                .flags = ONREP_INTERPOLATE),
    ONREP_FIELD(bird, heading, ONREP_ANGLE),
    ONREP_FIELD(bird, gaze, ONREP_ANGLE, .min = -180, .max = 180, .step = 1),
    ONREP_FIELD(bird, secret, ONREP_I32, .condition = ONREP_COND_OWNER_ONLY),
    ONREP_FIELD(bird, legs, ONREP_I8, .int_min = 2, .int_max = 2),
    ONREP_FIELD(bird, name, ONREP_STRING),
    ONREP_FIELD(bird, pose, ONREP_QUAT),
    ONREP_FIELD(bird, speed, ONREP_F32),
    ONREP_FIELD(bird, flown, ONREP_F64, .min = -1e9, .max = 1e9, .step = 0.001),
    ONREP_FIELD(bird, height, ONREP_F64),
    ONREP_FIELD(bird, score, ONREP_U64),
    ONREP_FIELD(bird, home, ONREP_ACTOR),
    ONREP_FIELD(bird, life, ONREP_I32, .int_min = -5, .int_max = 100),
    ONREP_FIELD(bird, signal, ONREP_I8, .int_min = -3, .int_max = 3, .condition = ONREP_COND_GROUP),
    ONREP_FIELD(bird, is_flying, ONREP_BOOL),
    ONREP_FIELD(bird, ring, ONREP_BYTES),
};
static const onrep_field_desc swarm_fields[] = {
    ONREP_ARRAY(swarm, offsets, ONREP_VEC2, .min = -8, .max = 8, .step = 0.05),
};
static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, amount, ONREP_U16, .int_min = 1, .int_max = 999),
    ONREP_FIELD(item, id, ONREP_I64),
    ONREP_FIELD(item, label, ONREP_STRING),
    ONREP_FIELD(item, holder, ONREP_ACTOR),
};
enum { CHEST_STOCK };
static const onrep_field_desc chest_fields[] = {
    ONREP_COLLECTION_OF("stock", item, item_fields, .key = "id"),
    ONREP_ARRAY(chest, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(chest, item_count), .key = "id"),
    ONREP_ARRAY(chest, scores, ONREP_I16, ONREP_COUNTED_BY(chest, score_count)),
    ONREP_FIELD(chest, note, ONREP_BYTES, ONREP_COUNTED_BY(chest, note_size)),
    ONREP_ARRAY(chest, tiles, ONREP_U8, .int_max = 5),
    ONREP_ARRAY(chest, visitors, ONREP_STRING),
    ONREP_FIELD(chest, map, ONREP_BYTES, .flags = ONREP_STREAMED),
};

/* A reliable call brings a refresh, and an unreliable one stands before a batch. */
enum { BIRD_CRY, BIRD_FLAP };
static const onrep_rpc_desc bird_rpcs[] = {
    ONREP_RPC("cry", ONREP_RPC_MULTICAST),
    ONREP_RPC("flap", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE),
};
static const bird hatchling = {.life = 100, .name = "hatchling", .pose = {0.6F, 0, 0, 0.8F}};
static const onrep_class_desc classes[] = {
    [BIRD] = ONREP_CLASS("bird", ONREP_STATE(bird, bird_fields), ONREP_RPCS(bird_rpcs),
                         .defaults = &hatchling, .flags = ONREP_PREDICTED_SPAWN),
    [SWARM] = ONREP_CLASS("swarm", ONREP_STATE(swarm, swarm_fields), .update_rate = 10),
    [CHEST] =
        ONREP_CLASS("chest", ONREP_STATE(chest, chest_fields), .flags = ONREP_KEEP_WHEN_IRRELEVANT),
};
const onrep_schema_desc zoo_schema = {
    .size = sizeof zoo_schema, .classes = classes, .class_count = ONREP_COUNT(classes)};

static uint32_t roll(uint64_t *dice, size_t sides) {
    return (uint32_t)(onr_random(dice) % sides);
}

static void scatter(uint64_t *dice, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)onr_random(dice);
}

static void write_word(uint64_t *dice, char *text, size_t size) {
    static const char *const words[] = {"", "a", "owl", "wren", "\xC3\xA9mu", "heron"};
    snprintf(text, size, "%s", words[roll(dice, ONREP_COUNT(words))]);
}

static void fly(bird *b, uint64_t *dice) {
    b->heading += 0.05F + 0.002F * (float)roll(dice, 8);
    b->gaze -= (float)(7 + roll(dice, 3));
    b->speed = 3 + sinf(b->heading);
    b->position[0] += cosf(b->heading) * b->speed;
    b->position[1] += sinf(b->heading) * b->speed;
    b->flown += 1e4 * b->speed;
    b->height += 0.3;
    memcpy(b->pose, (float[]){0, sinf(b->heading / 2), 0, cosf(b->heading / 2)}, sizeof b->pose);
    b->secret += 3;
    b->mood -= (int32_t)roll(dice, 40);
}

static void tend_bird(onrep_world *world, onrep_actor actor, onrep_peer peer, uint64_t *dice) {
    bird *b = onrep_write(world, actor);
    if (b->is_flying) fly(b, dice);
    if (!roll(dice, b->is_flying ? 90 : 10)) b->is_flying = !b->is_flying;
    if (!roll(dice, 10)) b->life = (int32_t)roll(dice, 106) - 5;
    if (!roll(dice, 10)) b->signal = (int8_t)((int)roll(dice, 7) - 3);
    if (!roll(dice, 20)) b->score = onr_random(dice) >> roll(dice, 64);
    if (!roll(dice, 30)) b->home = b->home ? 0 : onrep_next_actor(world, SWARM, 0);
    if (!roll(dice, 30)) scatter(dice, b->ring, sizeof b->ring);
    if (!roll(dice, 200)) write_word(dice, b->name, sizeof b->name);
    if (!roll(dice, 200)) onrep_set_owner(world, actor, roll(dice, 2) ? peer : 0);
    if (!roll(dice, 200)) onrep_set_parent(world, actor, b->home);
    if (!roll(dice, 200)) onrep_set_group(world, actor, roll(dice, 2) ? FLOCK : 0);
    if (!roll(dice, 200)) onrep_set_field_active(world, actor, BIRD_MOOD, (int32_t)roll(dice, 2));
    if (!roll(dice, 60)) onrep_call(world, actor, roll(dice, 2) ? BIRD_CRY : BIRD_FLAP, NULL);
}

static void stir_swarm(swarm *s, uint64_t *dice) {
    for (size_t i = 0; i < 4; i++) s->offsets[9 * i][i % 2] += 0.05F * ((float)roll(dice, 5) - 2);
    s->offsets[roll(dice, ONREP_COUNT(s->offsets))][1] = 16 * (float)onr_random_share(dice) - 8;
}

static item new_item(int64_t id, onrep_actor holder, uint64_t *dice) {
    item made = {.id = id, .amount = (uint16_t)(1 + roll(dice, 3) * 499)};
    made.holder = roll(dice, 2) ? holder : 0;
    write_word(dice, made.label, sizeof made.label);
    return made;
}

static void rearrange_items(chest *c, item added, uint64_t *dice) {
    if (c->item_count > roll(dice, ONREP_COUNT(c->items))) {
        item *at = &c->items[roll(dice, c->item_count--)];
        memmove(at, at + 1, (size_t)(c->items + c->item_count - at) * sizeof *at);
    }
    item *at = &c->items[roll(dice, c->item_count + 1U)];
    memmove(at + 1, at, (size_t)(c->items + c->item_count++ - at) * sizeof *at);
    *at = added;
    c->items[roll(dice, c->item_count)].amount = (uint16_t)(1 + roll(dice, 999));
}

static void fill_chest(onrep_world *world, onrep_actor actor, uint64_t *dice) {
    chest *c = onrep_write(world, actor);
    int64_t key = ((int64_t)roll(dice, 6) - 3) * 1000000000000 + roll(dice, 4);
    item stocked = new_item(key, actor, dice);
    onrep_set_element(world, actor, CHEST_STOCK, &stocked);
    onrep_remove_element(world, actor, CHEST_STOCK, key + 1);
    rearrange_items(c, new_item((int64_t)onrep_current_tick(world), actor, dice), dice);
    c->scores[roll(dice, ONREP_COUNT(c->scores))] = (int16_t)((int)roll(dice, 2000) - 1000);
    c->tiles[roll(dice, sizeof c->tiles)] = (uint8_t)roll(dice, 6);
    if (!roll(dice, 3)) c->score_count = (uint8_t)roll(dice, ONREP_COUNT(c->scores) + 1);
    if (!roll(dice, 3)) c->note_size = (uint8_t)roll(dice, sizeof c->note + 1);
    if (!roll(dice, 3)) scatter(dice, c->note, c->note_size);
    if (!roll(dice, 3)) write_word(dice, c->visitors[roll(dice, 3)], sizeof *c->visitors);
    if (!roll(dice, 20)) scatter(dice, c->map, sizeof c->map);
}

static void open_zoo(onrep_world *world, onrep_peer peer, uint64_t *dice) {
    onrep_join_group(world, peer, FLOCK);
    for (int i = 0; i < BIRDS; i++) onrep_spawn(world, BIRD, NULL);
    onrep_spawn(world, SWARM, NULL);
    onrep_actor actor = onrep_spawn(world, CHEST, NULL);
    chest *c = onrep_write(world, actor);
    scatter(dice, c->map, sizeof c->map);
    /* So that its spawn goes in parts. */
    for (int64_t key = 100; key < 400; key++) {
        item stocked = new_item(key, actor, dice);
        onrep_set_element(world, actor, CHEST_STOCK, &stocked);
    }
}

void zoo_tick(onrep_world *world, uint64_t *dice) {
    onrep_peer peer = onrep_next_peer(world, 0);
    if (!peer) return;
    if (!onrep_next_actor(world, CHEST, 0)) open_zoo(world, peer, dice);
    if (!roll(dice, 25)) {
        onrep_destroy(world, onrep_next_actor(world, BIRD, 0));
        onrep_spawn(world, BIRD, NULL);
    }
    for (onrep_actor a = 0; (a = onrep_next_actor(world, BIRD, a));)
        tend_bird(world, a, peer, dice);
    stir_swarm(onrep_write(world, onrep_next_actor(world, SWARM, 0)), dice);
    onrep_actor box = onrep_next_actor(world, CHEST, 0);
    if (!roll(dice, 6)) fill_chest(world, box, dice);
    bool is_hidden = onrep_current_tick(world) % 100 > 80;
    onrep_set_override(world, box, peer, is_hidden ? ONREP_OVERRIDE_HIDE : ONREP_OVERRIDE_NONE);
}
