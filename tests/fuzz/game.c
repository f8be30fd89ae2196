/* The fuzzed game's classes, the checks on what it receives, and its moves. */
#include "fuzz/game.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"

typedef struct item {
    uint16_t id;
    int16_t amount;
    onrep_actor maker;
    char tag[6];
} item;

/* One of each type: the arguments of most RPCs, and part of a hero's state. */
typedef struct sample {
    uint8_t flag, item_count, blob_size;
    int8_t tiny;
    int32_t life;
    uint64_t big;
    int64_t wide;
    float exact, bounded, stepped, angle, flat[2], spot[2], place[3], turn[4];
    double precise, whole;
    onrep_actor target;
    onrep_peer player;
    char name[12];
    uint8_t blob[20], digest[5];
    uint16_t trio[3];
    item items[3];
} sample;

typedef struct hero {
    float position[3];
    int32_t score, gold, rumour, badge, plan, seed, rank;
    onrep_actor rival;
    sample all;
    uint16_t bag_count, map_size;
    item bag[6];
    uint8_t map[1500];
    float hand[3], grip[4];
} hero;

typedef struct controls {
    float push[2], look;
    uint8_t buttons;
} controls;

typedef struct prop {
    float position[3], heading;
    onrep_actor holder;
} prop;

enum { HERO, PROP, BANNER, SECRET, CLASS_COUNT };
enum { GOLD_FIELD = 2, BADGE_FIELD = 4, BAG_FIELD = 10, HOARD_FIELD = 14, DIARY_FIELD };
enum { ASK, HINT, NUDGE, TELL, WHISPER, SHOUT, MURMUR, RPC_COUNT };

void game_broke(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s does not hold\n", file, line, condition);
    abort();
}

static void count_feat(onrep_world *world, feat done, bool is_done) {
    ((game *)onrep_world_user(world))->feats |= (uint32_t)is_done << done;
}

static bool is_text(const char *text, size_t capacity) {
    const char *end = memchr(text, 0, capacity);
    return end && onr_utf8_prefix(text, (size_t)(end - text)) == (size_t)(end - text);
}

static bool are_within(const float *values, size_t count, float limit) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= limit)) return false;
    }
    return true;
}

static void check_reference(onrep_world *world, onrep_actor actor) {
    const game *g = onrep_world_user(world);
    REQUIRE(actor == 0 || (actor != g->secret && onrep_exists(world, actor)));
}

/* Arguments reach a handler only within their ranges, finite, as UTF-8, and naming nothing that the
 * caller was not shown. */
static void check_arguments(onrep_world *world, const sample *s) {
    REQUIRE(s->flag <= 1 && s->tiny >= -5 && s->tiny <= 5 && s->life >= 0 && s->life <= 1000);
    REQUIRE(s->wide >= -(INT64_C(1) << 40) && s->wide <= INT64_C(1) << 41);
    REQUIRE(isfinite(s->exact) && fabs(s->precise) <= 1e6 && are_within(&s->bounded, 1, 2));
    REQUIRE(s->angle >= 0 && s->angle <= 6.2832F && are_within(s->turn, 4, 1.001F));
    REQUIRE(isfinite(s->flat[0]) && isfinite(s->flat[1]) && are_within(s->place, 3, 50));
    REQUIRE(isfinite(s->whole) && are_within(&s->stepped, 1, 3) && are_within(s->spot, 2, 9));
    REQUIRE(is_text(s->name, sizeof s->name) && s->blob_size <= sizeof s->blob);
    REQUIRE(s->item_count <= ONREP_COUNT(s->items));
    for (uint32_t i = 0; i < ONREP_COUNT(s->trio); i++) REQUIRE(s->trio[i] <= 600);
    check_reference(world, s->target);
    for (uint32_t i = 0; i < s->item_count; i++) {
        REQUIRE(abs(s->items[i].amount) <= 99 && is_text(s->items[i].tag, sizeof s->items[i].tag));
        check_reference(world, s->items[i].maker);
    }
}

static void check_rpc(onrep_world *world, const onrep_event *event) {
    bool is_server = onrep_is_server(world);
    if (is_server ? event->peer == 0 : event->peer != 0) return; /* called here */
    count_feat(world, FEAT_RPC, true);
    if (event->index != NUDGE) check_arguments(world, event->data);
    REQUIRE(is_server == (event->index < TELL));
    if (!is_server) return;
    REQUIRE(onrep_owner_of(world, event->actor) == event->peer);
    if (event->index != ASK) return;
    onrep_rewind(world, onrep_next_actor(world, PROP, 0), event->peer);
    if (((const sample *)event->data)->life % 4 == 1) onrep_spawn(world, PROP, NULL);
    REQUIRE(((const sample *)event->data)->life != 13);
    if (((const sample *)event->data)->life % 4 == 2) onrep_refuse_call(world, "not \xC3\xA9ven");
    hero *h = onrep_write(world, event->actor);
    if (h) h->all = *(const sample *)event->data;
}

static int32_t is_lucky(onrep_world *world, const onrep_event *event) {
    (void)world;
    return ((const sample *)event->data)->life != 13;
}

/* An input, like an argument, reaches a step only within its ranges. */
static void step_hero(onrep_world *world, const onrep_event *event) {
    const controls *input = event->data;
    REQUIRE(are_within(input->push, 2, 1) && isfinite(input->look) && input->buttons <= 5);
    hero *h = onrep_write(world, event->actor);
    REQUIRE(h != NULL);
    count_feat(world, FEAT_INPUT, onrep_is_server(world) && input->buttons);
    count_feat(world, FEAT_REPLAY, event->flags & ONREP_EVENT_IS_REPLAY);
    h->position[0] += input->push[0] / 4;
    h->position[1] += input->push[1] / 4;
    if (onrep_is_server(world) && event->peer && input->buttons)
        onrep_rewind(world, onrep_next_actor(world, PROP, 0), event->peer);
}

static int32_t is_within_reach(onrep_world *world, const onrep_event *event) {
    const hero *h = event->data;
    REQUIRE(onrep_owner_of(world, event->actor) == event->peer);
    REQUIRE(are_within(h->hand, 3, 2.001F) && are_within(h->grip, 4, 1.01F));
    count_feat(world, FEAT_WRITE, true);
    return h->hand[0] < 1.5F;
}

static void check_hoard(onrep_world *world, onrep_actor actor) {
    item listed;
    uint32_t count = 0;
    for (; onrep_list_elements(world, actor, HOARD_FIELD, count ? &listed : NULL, &listed, 1);
         count++) {
        REQUIRE(abs(listed.amount) <= 99 && is_text(listed.tag, sizeof listed.tag));
        REQUIRE(onrep_get_element(world, actor, HOARD_FIELD, listed.id, NULL));
    }
    REQUIRE(count == onrep_count_elements(world, actor, HOARD_FIELD));
}

/* Whatever a server sends, a game can follow counts and strings without leaving the struct. */
static void check_state(onrep_world *world, const onrep_event *event) {
    const hero *h = onrep_read(world, event->actor);
    REQUIRE(h != NULL);
    if (event->class_id != HERO) return;
    count_feat(world, FEAT_RESET,
               event->type == ONREP_EVENT_ON_REP && event->index == GOLD_FIELD && h->gold == 0 &&
                   !(event->flags & ONREP_EVENT_IS_INITIAL) && !onrep_is_mine(world, event->actor));
    check_hoard(world, event->actor);
    REQUIRE(h->bag_count <= ONREP_COUNT(h->bag) && h->map_size <= sizeof h->map);
    REQUIRE(h->all.item_count <= ONREP_COUNT(h->all.items));
    REQUIRE(h->all.blob_size <= sizeof h->all.blob && is_text(h->all.name, sizeof h->all.name));
    for (uint32_t i = 0; i < h->bag_count; i++) REQUIRE(is_text(h->bag[i].tag, sizeof h->bag->tag));
}

static void welcome(onrep_world *world, onrep_peer peer) {
    game *g = onrep_world_user(world);
    count_feat(world, FEAT_GUEST_ID, g->has_guests && onrep_player_id_of(world, peer));
    if (!g->secret) g->secret = onrep_spawn(world, SECRET, NULL);
    onrep_actor own = onrep_spawn(world, HERO, ONREP_DESC(onrep_spawn_desc, .owner = peer));
    hero *h = onrep_write(world, own);
    if (h) h->gold = 1;
    onrep_set_viewpoint(world, peer, 0, own);
    onrep_join_group(world, peer, 1);
    onrep_spawn(world, HERO, ONREP_DESC(onrep_spawn_desc, .group = 1));
    onrep_spawn(world, PROP, NULL);
}

void game_load_level(onrep_world *world, const char *name) {
    onrep_placement_desc props[5];
    for (uint32_t i = 0; i < ONREP_COUNT(props); i++)
        props[i] = (onrep_placement_desc){.size = sizeof props[i], .class_id = PROP, .key = i};
    onrep_level_desc level = {sizeof level, ONREP_COUNT(props), name, props};
    onrep_load_level(world, *name ? &level : NULL);
}

void game_on_event(onrep_world *world, const onrep_event *event) {
    game *g = onrep_world_user(world);
    REQUIRE(is_text(event->text, strlen(event->text) + 1) && !strpbrk(event->text, "\n\r\x1B"));
    if (event->type == ONREP_EVENT_RPC) check_rpc(world, event);
    if (event->type == ONREP_EVENT_LEVEL) game_load_level(world, event->text);
    if (event->type == ONREP_EVENT_PEER_ASKS) g->asking = event->peer;
    if (event->type == ONREP_EVENT_PEER_JOINED && onrep_is_server(world))
        welcome(world, event->peer);
    count_feat(world, FEAT_ON_REP, event->type == ONREP_EVENT_ON_REP);
    count_feat(world, FEAT_ELEMENT,
               event->type == ONREP_EVENT_ELEMENT_CHANGED && event->index == HOARD_FIELD &&
                   !(event->flags & ONREP_EVENT_IS_PREDICTED));
    count_feat(world, FEAT_REFUSAL, event->type == ONREP_EVENT_CALL_REFUSED);
    count_feat(world, FEAT_UNREADY_DESPAWN,
               event->type == ONREP_EVENT_DESPAWN && event->reason == ONREP_REASON_UNREADY &&
                   event->class_id == HERO);
    if (event->type == ONREP_EVENT_ON_REP || event->type == ONREP_EVENT_SPAWN ||
        event->type == ONREP_EVENT_DESPAWN) {
        if (event->class_id == HERO || event->class_id == PROP) check_state(world, event);
    }
}

#define QUANTISED(limit, precision) .min = -(limit), .max = (limit), .step = (precision)
#define SHOWN(when) ONREP_I32, .condition = ONREP_COND_##when, .flags = ONREP_NOTIFY
#define SHOWN_OR_RESET(when) SHOWN(when) | ONREP_RESET_WHEN_HIDDEN

static const onrep_field_desc item_fields[] = {
    ONREP_FIELD(item, id, ONREP_U16),
    ONREP_FIELD(item, amount, ONREP_I16, .int_min = -99, .int_max = 99),
    ONREP_FIELD(item, maker, ONREP_ACTOR),
    ONREP_FIELD(item, tag, ONREP_STRING),
};

static const onrep_field_desc sample_fields[] = {
    ONREP_FIELD(sample, flag, ONREP_BOOL),
    ONREP_FIELD(sample, tiny, ONREP_I8, .int_min = -5, .int_max = 5),
    ONREP_FIELD(sample, life, ONREP_I32, .int_max = 1000),
    ONREP_FIELD(sample, big, ONREP_U64),
    ONREP_FIELD(sample, wide, ONREP_I64, .int_min = -(INT64_C(1) << 40),
                .int_max = INT64_C(1) << 41),
    ONREP_FIELD(sample, exact, ONREP_F32),
    ONREP_FIELD(sample, bounded, ONREP_F32, .min = -2, .max = 2),
    ONREP_FIELD(sample, stepped, ONREP_F32, QUANTISED(3, 0.07)),
    ONREP_FIELD(sample, spot, ONREP_VEC2, QUANTISED(9, 0.5)),
    ONREP_FIELD(sample, whole, ONREP_F64),
    ONREP_FIELD(sample, digest, ONREP_BYTES),
    ONREP_FIELD(sample, angle, ONREP_ANGLE),
    ONREP_FIELD(sample, flat, ONREP_VEC2),
    ONREP_FIELD(sample, place, ONREP_VEC3, QUANTISED(50, 0.3)),
    ONREP_FIELD(sample, turn, ONREP_QUAT),
    ONREP_FIELD(sample, precise, ONREP_F64, QUANTISED(1e6, 0.01)),
    ONREP_FIELD(sample, target, ONREP_ACTOR),
    ONREP_FIELD(sample, player, ONREP_PEER),
    ONREP_FIELD(sample, name, ONREP_STRING),
    ONREP_FIELD(sample, blob, ONREP_BYTES, ONREP_COUNTED_BY(sample, blob_size)),
    ONREP_ARRAY(sample, trio, ONREP_U16, .int_max = 600),
    ONREP_ARRAY(sample, items, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(sample, item_count)),
};

static const onrep_field_desc hero_fields[] = {
    ONREP_FIELD(hero, position, ONREP_VEC3, QUANTISED(500, 0.01),
                .flags = ONREP_POSITION | ONREP_INTERPOLATE | ONREP_PREDICTED),
    ONREP_FIELD(hero, score, SHOWN(NONE)),
    ONREP_FIELD(hero, gold, SHOWN_OR_RESET(OWNER_ONLY)),
    ONREP_FIELD(hero, rumour, SHOWN(SKIP_OWNER)),
    ONREP_FIELD(hero, badge, SHOWN(CUSTOM)),
    ONREP_FIELD(hero, plan, SHOWN_OR_RESET(GROUP)),
    ONREP_FIELD(hero, seed, SHOWN(INITIAL_ONLY)),
    ONREP_FIELD(hero, rank, SHOWN(INITIAL_OR_OWNER)),
    ONREP_FIELD(hero, rival, ONREP_ACTOR, .flags = ONREP_NOTIFY_AUTHORITY),
    ONREP_FIELD(hero, all, ONREP_STRUCT, ONREP_MEMBERS(sample, sample_fields),
                .flags = ONREP_NOTIFY),
    ONREP_ARRAY(hero, bag, ONREP_STRUCT, ONREP_MEMBERS(item, item_fields),
                ONREP_COUNTED_BY(hero, bag_count), .key = "id", .condition = ONREP_COND_CUSTOM,
                .flags = ONREP_NOTIFY | ONREP_RESET_WHEN_HIDDEN),
    ONREP_FIELD(hero, map, ONREP_BYTES, ONREP_COUNTED_BY(hero, map_size),
                .flags = ONREP_STREAMED | ONREP_NOTIFY),
    ONREP_FIELD(hero, hand, ONREP_VEC3, QUANTISED(2, 0.001),
                .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE),
    ONREP_FIELD(hero, grip, ONREP_QUAT, .flags = ONREP_OWNER_WRITTEN | ONREP_INTERPOLATE),
    ONREP_COLLECTION_OF("hoard", item, item_fields, .key = "id", .condition = ONREP_COND_CUSTOM,
                        .flags = ONREP_NOTIFY_AUTHORITY | ONREP_RESET_WHEN_HIDDEN),
    ONREP_COLLECTION_OF("diary", sample, sample_fields, .key = "wide",
                        .flags = ONREP_NOTIFY | ONREP_STREAMED),
};

static const onrep_field_desc controls_fields[] = {
    ONREP_FIELD(controls, push, ONREP_VEC2, QUANTISED(1, 0.1)),
    ONREP_FIELD(controls, look, ONREP_F32),
    ONREP_FIELD(controls, buttons, ONREP_U8, .int_max = 5),
};

static const onrep_field_desc prop_fields[] = {
    ONREP_FIELD(prop, position, ONREP_VEC3, QUANTISED(500, 0.01),
                .flags = ONREP_POSITION | ONREP_INTERPOLATE),
    ONREP_FIELD(prop, heading, ONREP_ANGLE, .flags = ONREP_NOTIFY | ONREP_INTERPOLATE),
    ONREP_FIELD(prop, holder, ONREP_ACTOR, .flags = ONREP_NOTIFY),
};

#define WITH_SAMPLE ONREP_ARGS(sample, sample_fields)
static const onrep_rpc_desc hero_rpcs[] = {
    ONREP_RPC("ask", ONREP_RPC_SERVER, WITH_SAMPLE, .validate = is_lucky, .flags = ONREP_TIMED),
    ONREP_RPC("hint", ONREP_RPC_SERVER, WITH_SAMPLE, .flags = ONREP_UNRELIABLE),
    ONREP_RPC("nudge", ONREP_RPC_SERVER, .max_per_second = 2),
    ONREP_RPC("tell", ONREP_RPC_CLIENT, WITH_SAMPLE),
    ONREP_RPC("whisper", ONREP_RPC_CLIENT, WITH_SAMPLE, .flags = ONREP_UNRELIABLE),
    ONREP_RPC("shout", ONREP_RPC_MULTICAST, WITH_SAMPLE),
    ONREP_RPC("murmur", ONREP_RPC_MULTICAST, WITH_SAMPLE,
              .flags = ONREP_UNRELIABLE | ONREP_UNORDERED),
};

static const onrep_class_desc classes[] = {
    ONREP_CLASS("hero", ONREP_STATE(hero, hero_fields), ONREP_RPCS(hero_rpcs),
                ONREP_INPUT(controls, controls_fields), .on_step = step_hero,
                .validate_write = is_within_reach),
    ONREP_CLASS("prop", ONREP_STATE(prop, prop_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = 20,
                .flags = ONREP_KEEP_WHEN_IRRELEVANT | ONREP_OUTLIVES_OWNER | ONREP_PREDICTED_SPAWN),
    ONREP_CLASS("banner", .relevancy = ONREP_RELEVANT_TO_GROUP),
    ONREP_CLASS("secret", .relevancy = ONREP_RELEVANT_TO_OWNER),
};

/* With the same ids and structs, so that the same code plays it. */
static void make_older(onrep_class_desc *types) {
    enum { SCORE_FIELD = 1, MAP_FIELD = 11, HEADING_FIELD = 1 };
    static onrep_field_desc heroes[ONREP_COUNT(hero_fields)];
    static onrep_field_desc props[ONREP_COUNT(prop_fields)];
    static onrep_struct_desc states[2];
    memcpy(heroes, hero_fields, sizeof heroes);
    memcpy(props, prop_fields, sizeof props);
    heroes[SCORE_FIELD].int_max = 9;
    heroes[SCORE_FIELD].flags |= ONREP_STREAMED;
    heroes[BADGE_FIELD].name = "medal";
    heroes[BAG_FIELD].key = NULL;
    heroes[DIARY_FIELD].name = "journal";
    heroes[MAP_FIELD] = (onrep_field_desc)ONREP_FIELD(hero, map, ONREP_BYTES);
    heroes[MAP_FIELD].element_size = 40;
    props[HEADING_FIELD].max = 360;
    states[HERO] = *ONREP_LAYOUT(hero, heroes);
    states[PROP] = *ONREP_LAYOUT(prop, props);
    types[HERO].state = &states[HERO];
    types[PROP].state = &states[PROP];
    types[HERO].rpc_count = MURMUR;
    types[BANNER].name = "flag";
}

onrep_schema *game_schema(bool is_old) {
    onrep_class_desc types[CLASS_COUNT];
    memcpy(types, classes, sizeof types);
    if (is_old) make_older(types);
    onrep_schema_desc desc = *ONREP_SCHEMA(types);
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(&desc, &error);
    if (!schema) game_broke(error.message, __FILE__, __LINE__);
    return schema;
}

static uint32_t roll(onrep_world *world, uint32_t sides) {
    return (uint32_t)(onr_random(&((game *)onrep_world_user(world))->random) % sides);
}

static onrep_actor any_of(onrep_world *world, uint32_t class_id) {
    onrep_actor actor = onrep_next_actor(world, class_id, 0);
    while (actor && roll(world, 2) && onrep_next_actor(world, class_id, actor))
        actor = onrep_next_actor(world, class_id, actor);
    return actor;
}

static item any_item(onrep_world *world, uint32_t id) {
    return (item){(uint16_t)id, (int16_t)roll(world, 99), any_of(world, PROP), "\xC3\xA9p"};
}

static sample any_sample(onrep_world *world) {
    float real = (float)roll(world, 200) / 100;
    sample s = {.flag = 1, .exact = real, .bounded = -real, .angle = real, .name = "na\xC3\xAFve"};
    s.life = (int32_t)roll(world, 20);
    s.big = onr_scramble(roll(world, 2));
    s.whole = s.precise = s.stepped = s.spot[1] = s.place[1] = s.flat[0] = real;
    s.turn[roll(world, 4)] = 1;
    s.target = any_of(world, roll(world, SECRET));
    s.player = onrep_next_peer(world, 0);
    s.blob_size = (uint8_t)roll(world, 6);
    s.item_count = (uint8_t)roll(world, 3);
    for (uint32_t i = 0; i < s.item_count; i++) s.items[i] = any_item(world, i);
    return s;
}

static void write_hero(onrep_world *world, hero *h) {
    if (!h) return;
    int32_t *numbers[] = {&h->score, &h->gold, &h->rumour, &h->badge, &h->plan, &h->seed, &h->rank};
    *numbers[roll(world, ONREP_COUNT(numbers))] = (int32_t)roll(world, 100);
    uint32_t part = roll(world, 6);
    if (part == 0) h->rival = any_of(world, roll(world, CLASS_COUNT));
    if (part == 1) h->all = any_sample(world);
    if (part == 2) {
        h->map_size = (uint16_t)(roll(world, 8) ? roll(world, 40) : sizeof h->map);
        memset(h->map, (int)roll(world, 256), h->map_size);
    }
    if (part == 3) {
        uint32_t first = roll(world, 3);
        h->bag_count = (uint16_t)roll(world, ONREP_COUNT(h->bag) + 1);
        for (uint32_t i = 0; i < h->bag_count; i++) h->bag[i] = any_item(world, first + i);
    }
}

static void edit_collections(onrep_world *world, onrep_actor actor) {
    item added = any_item(world, roll(world, 4) * 21845);
    onrep_set_element(world, actor, HOARD_FIELD, &added);
    onrep_remove_element(world, actor, HOARD_FIELD + roll(world, 2), roll(world, 3));
    if (roll(world, 8)) return;
    sample entry = any_sample(world);
    entry.wide = (int64_t)roll(world, 4) - 1;
    onrep_set_element(world, actor, DIARY_FIELD, &entry);
}

static void rearrange(onrep_world *world, onrep_peer peer) {
    onrep_actor actor = any_of(world, roll(world, SECRET));
    uint32_t field = roll(world, 2) ? BADGE_FIELD : BAG_FIELD;
    switch (roll(world, 11)) {
    case 0:
        onrep_set_owner(world, actor, roll(world, 3) ? peer : 0);
        break;
    case 1:
        onrep_set_parent(world, actor, any_of(world, PROP));
        break;
    case 2:
        onrep_set_override(world, actor, peer, roll(world, 3));
        break;
    case 3:
        onrep_set_group(world, actor, roll(world, 2));
        break;
    case 4:
        onrep_set_field_active(world, actor, field, (int32_t)roll(world, 2));
        onrep_set_field_active(world, actor, HOARD_FIELD, field == BAG_FIELD);
        break;
    case 5:
        if (!onrep_owner_of(world, actor)) onrep_destroy(world, actor);
        break;
    case 6:
        if (!onrep_owner_of(world, actor)) onrep_tear_off(world, actor);
        break;
    case 7:
        if (onrep_move_owner(world, actor) != ONREP_OK) onrep_teleport(world, actor);
        break;
    default:
        onrep_spawn(world, roll(world, SECRET), ONREP_DESC(onrep_spawn_desc, .group = 1));
    }
}

static void play_server(onrep_world *world) {
    game *g = onrep_world_user(world);
    if (g->asking && roll(world, 2)) {
        onrep_admit(world, g->asking, 5);
        g->asking = 0;
    }
    if (g->has_levels && roll(world, 20) == 0) game_load_level(world, roll(world, 3) ? "cave" : "");
    for (onrep_actor a = 0; (a = onrep_next_actor(world, PROP, a)) != 0;) {
        bool rests = onrep_is_placed(world, a, NULL) && roll(world, 8);
        prop *p = rests ? NULL : onrep_write(world, a);
        if (!p) continue;
        p->position[0] = fmodf(p->position[0] + 1.5F, 30);
        p->heading += 0.1F;
        if (roll(world, 8) == 0) p->holder = any_of(world, HERO);
    }
    hero *h = onrep_write(world, any_of(world, HERO));
    write_hero(world, h);
    if (h && roll(world, 4) == 0) h->position[2] = (float)roll(world, 3);
    if (roll(world, 2)) rearrange(world, onrep_next_peer(world, 0));
    if (roll(world, 2) == 0) {
        sample args = any_sample(world);
        onrep_actor actor = any_of(world, HERO);
        onrep_call(world, actor, TELL + roll(world, RPC_COUNT - TELL), &args);
    }
    edit_collections(world, any_of(world, HERO));
}

static void steer(onrep_world *world, onrep_actor own) {
    controls input = {.look = (float)roll(world, 3), .buttons = (uint8_t)roll(world, 6)};
    input.push[roll(world, 2)] = (float)roll(world, 3) - 1;
    onrep_give_input(world, own, &input);
    hero *h = roll(world, 2) ? onrep_write(world, own) : NULL;
    if (!h) return;
    h->hand[0] = (float)roll(world, 200) / 100;
    memset(h->grip, 0, sizeof h->grip);
    h->grip[roll(world, 4)] = 1;
}

static void draw(onrep_world *world, uint32_t class_id) {
    for (onrep_actor a = 0; (a = onrep_next_actor(world, class_id, a)) != 0;) {
        const float *position = onrep_view(world, a);
        REQUIRE(!position || isfinite(position[0]));
    }
    REQUIRE(onrep_server_time(world) >= 0 && onrep_view_time(world) >= 0);
    onrep_server_tick(world);
}

static void play_client(onrep_world *world) {
    onrep_peer self = onrep_local_peer(world);
    if (!self) return;
    if (!onrep_is_ready(world, self) || roll(world, 24) == 0)
        onrep_set_ready(world, !onrep_is_ready(world, self));
    onrep_actor own = onrep_next_owned(world, self, 0);
    if (onrep_class_of(world, own) != HERO) return;
    sample args = any_sample(world);
    uint32_t rpc = roll(world, TELL);
    onrep_call(world, own, rpc, rpc == NUDGE ? NULL : &args);
    write_hero(world, roll(world, 8) ? onrep_predict(world, own) : onrep_write(world, own));
    if (rpc == ASK && roll(world, 2)) onrep_predict_spawn(world, PROP, NULL);
    steer(world, own);
    edit_collections(world, own);
}

void game_play(onrep_world *world, uint8_t move) {
    ((game *)onrep_world_user(world))->random = move;
    draw(world, HERO);
    draw(world, PROP);
    if (move == FIRST_FINAL_MOVE) {
        onrep_close(world, "goodbye");
    } else if (move > FIRST_FINAL_MOVE) {
        onrep_kick(world, onrep_next_peer(world, 0), "out");
    } else if (onrep_is_server(world)) {
        play_server(world);
    } else {
        play_client(world);
    }
}
