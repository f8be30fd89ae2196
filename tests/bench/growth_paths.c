/* A small game, and everything that it can do to many actors or peers at once. */
#include "growth_paths.h"

#include <stdlib.h>

#include "base/random.h"

enum { MOST_CLIENTS = 4001, SQUAD = 1, FAR = 1000, SEEN_BY_ALL = 200 };
enum { UNIT, SQUAD_UNIT, NEARBY_UNIT, SHOT, ROSTER, CHUNK };
enum { ASK, FIRE, TELL, SHOUT, MURMUR };

typedef struct unit {
    float position[2];
    int32_t score;
    onrep_actor target;
} unit;

typedef struct block {
    uint32_t at, kind;
} block;

typedef struct roster {
    uint32_t count;
    onrep_actor units[1]; /* a trial's schema gives it room for all */
} roster;

static size_t roster_size(uint32_t count) {
    return offsetof(roster, units) + count * sizeof(onrep_actor);
}

static onrep_schema *create_schema(uint32_t count) {
    static const onrep_field_desc unit_fields[] = {
        ONREP_FIELD(unit, position, ONREP_VEC2, .flags = ONREP_POSITION),
        ONREP_FIELD(unit, score, ONREP_I32, .flags = ONREP_NOTIFY),
        ONREP_FIELD(unit, target, ONREP_ACTOR, .flags = ONREP_NOTIFY)};
    static const onrep_rpc_desc unit_rpcs[] = {
        ONREP_RPC("ask", ONREP_RPC_SERVER), ONREP_RPC("fire", ONREP_RPC_SERVER),
        ONREP_RPC("tell", ONREP_RPC_CLIENT), ONREP_RPC("shout", ONREP_RPC_MULTICAST),
        ONREP_RPC("murmur", ONREP_RPC_MULTICAST, .flags = ONREP_UNRELIABLE)};
    static const onrep_field_desc block_fields[] = {ONREP_FIELD(block, at, ONREP_U32),
                                                    ONREP_FIELD(block, kind, ONREP_U32)};
    const onrep_field_desc chunk_fields[] = {
        ONREP_COLLECTION_OF("blocks", block, block_fields, .key = "at", .flags = ONREP_NOTIFY)};
    onrep_field_desc units = ONREP_ARRAY(roster, units, ONREP_ACTOR,
                                         ONREP_COUNTED_BY(roster, count), .flags = ONREP_NOTIFY);
    units.capacity = count;
    onrep_field_desc listed = units;
    listed.flags = 0;
    onrep_struct_desc state = {.size = sizeof state,
                               .struct_size = (uint32_t)roster_size(count),
                               .field_count = 1,
                               .fields = &units};
    onrep_struct_desc args = state;
    args.fields = &listed;
    const onrep_rpc_desc roster_rpcs[] = {ONREP_RPC("ask", ONREP_RPC_SERVER, .args = &args)};
    const onrep_class_desc classes[] = {
        ONREP_CLASS("unit", ONREP_STATE(unit, unit_fields), ONREP_RPCS(unit_rpcs)),
        ONREP_CLASS("squad_unit", .relevancy = ONREP_RELEVANT_TO_GROUP),
        ONREP_CLASS("nearby_unit", ONREP_STATE(unit, unit_fields),
                    .relevancy = ONREP_RELEVANT_NEARBY, .radius = 100),
        ONREP_CLASS("shot", .flags = ONREP_PREDICTED_SPAWN),
        ONREP_CLASS("roster", .state = &state, ONREP_RPCS(roster_rpcs)),
        ONREP_CLASS("chunk", ONREP_STATE(char, chunk_fields))};
    onrep_error error;
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), &error);
    if (!schema) give_up("%s", error.message);
    return schema;
}

void trial_open(trial *t, uint32_t count, uint64_t shuffling_seed) {
    *t = (trial){.schema = create_schema(count),
                 .count = count,
                 .order = zeroed(count, sizeof *t->order),
                 .actors = zeroed(count, sizeof *t->actors),
                 .roster = zeroed(1, roster_size(count))};
    uint64_t random = shuffling_seed;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = shuffling_seed ? (uint32_t)(onr_random(&random) % (i + 1)) : i;
        t->order[i] = t->order[place];
        t->order[place] = i;
    }
    party_open(&t->p, t->schema, MOST_CLIENTS);
    t->server = t->p.server;
    t->client = party_add_client(&t->p);
    party_settle(&t->p);
    t->peer = onrep_local_peer(t->client);
    if (!t->peer) give_up("the client did not join");
}

void trial_close(trial *t) {
    party_close(&t->p);
    onrep_schema_destroy(t->schema);
    free(t->order);
    free(t->actors);
    free(t->roster);
}

/* ---- Parts that many paths share ---- */

static void check(onrep_world *world, onrep_result result) {
    must(world, result == ONREP_OK);
}

static onrep_actor spawn(trial *t, uint32_t class_id, onrep_spawn_desc desc) {
    desc.size = sizeof desc;
    onrep_actor actor = onrep_spawn(t->server, class_id, &desc);
    must(t->server, actor != 0);
    return actor;
}

static void spawn_all(trial *t, uint32_t class_id, onrep_spawn_desc desc) {
    for (uint32_t i = 0; i < t->count; i++) t->actors[i] = spawn(t, class_id, desc);
}

static unit *write_unit(trial *t, onrep_actor actor) {
    unit *state = onrep_write(t->server, actor);
    must(t->server, state != NULL);
    return state;
}

static void with_hub(trial *t) {
    t->hub = spawn(t, UNIT, (onrep_spawn_desc){.owner = t->peer});
}

static void with_units(trial *t) {
    with_hub(t);
    spawn_all(t, UNIT, (onrep_spawn_desc){0});
}

static void with_owned_units(trial *t) {
    spawn_all(t, UNIT, (onrep_spawn_desc){.owner = t->peer});
}

static void destroy_hub(trial *t) {
    check(t->server, onrep_destroy(t->server, t->hub));
}

/* ---- Lifetimes ---- */

static void spawn_unit(trial *t, uint32_t i) {
    t->actors[i] = spawn(t, UNIT, (onrep_spawn_desc){0});
}

static void with_unready_client(trial *t) {
    check(t->client, onrep_set_ready(t->client, 0));
    party_settle(&t->p);
    with_units(t);
}

static void become_ready(trial *t) {
    check(t->client, onrep_set_ready(t->client, 1));
}

static void become_unready(trial *t) {
    check(t->client, onrep_set_ready(t->client, 0));
}

static void write_score(trial *t, uint32_t i) {
    write_unit(t, t->actors[i])->score++;
}

static void destroy(trial *t, uint32_t i) {
    check(t->server, onrep_destroy(t->server, t->actors[i]));
}

static void destroy_first(trial *t, uint32_t i) {
    (void)i;
    check(t->server, onrep_destroy(t->server, onrep_next_actor(t->server, UNIT, 0)));
}

static void tear_off(trial *t, uint32_t i) {
    check(t->server, onrep_tear_off(t->server, t->actors[i]));
}

/* ---- Owners and parents ---- */

static void hand_over_and_go_on(trial *t, uint32_t i) {
    check(t->server, onrep_set_owner(t->server, t->actors[i], t->peer));
    onrep_next_owned(t->server, t->peer, t->actors[i]);
}

static void hand_back_and_go_on(trial *t, uint32_t i) {
    check(t->server, onrep_set_owner(t->server, t->actors[i], 0));
    onrep_next_owned(t->server, t->peer, t->actors[i]);
}

static void with_owned_units_and_a_shot(trial *t) {
    with_owned_units(t);
    t->hub = spawn(t, SHOT, (onrep_spawn_desc){.owner = t->peer});
}

static void find_shot(trial *t, uint32_t i) {
    (void)i;
    if (onrep_find_owned(t->server, t->peer, SHOT) != t->hub) give_up("the shot was not found");
}

static void kick_owner(trial *t) {
    check(t->server, onrep_kick(t->server, t->peer, "goodbye"));
}

static void adopt(trial *t, uint32_t i) {
    check(t->server, onrep_set_parent(t->server, t->actors[i], t->hub));
}

static void with_children(trial *t) {
    with_hub(t);
    spawn_all(t, UNIT, (onrep_spawn_desc){.parent = t->hub});
}

static void move_family(trial *t, uint32_t i) {
    (void)i;
    check(t->server, onrep_set_parent(t->server, t->hub, spawn(t, UNIT, (onrep_spawn_desc){0})));
}

/* ---- References ---- */

static void with_referrers(trial *t) {
    with_hub(t);
    spawn_all(t, UNIT, (onrep_spawn_desc){.state = &(unit){.target = t->hub}});
}

static void list_in_roster(trial *t) {
    uint8_t *units = (uint8_t *)t->roster + offsetof(roster, units);
    ((roster *)t->roster)->count = t->count;
    for (uint32_t i = 0; i < t->count; i++)
        memcpy(units + i * sizeof(onrep_actor), &t->actors[t->order[i]], sizeof(onrep_actor));
    t->hub = spawn(t, ROSTER, (onrep_spawn_desc){.state = t->roster, .owner = t->peer});
}

static void with_roster_of_units(trial *t) {
    spawn_all(t, UNIT, (onrep_spawn_desc){0});
    list_in_roster(t);
}

static void with_roster_of_unseen(trial *t) {
    spawn_all(t, SQUAD_UNIT, (onrep_spawn_desc){.group = SQUAD});
    list_in_roster(t);
}

static void join_squad(trial *t) {
    check(t->server, onrep_join_group(t->server, t->peer, SQUAD));
}

/* ---- Relevancy ---- */

static void with_a_group_each(trial *t) {
    for (uint32_t i = 0; i < t->count; i++)
        t->actors[i] = spawn(t, SQUAD_UNIT, (onrep_spawn_desc){.group = SQUAD + 1 + i});
}

static void join_group(trial *t, uint32_t i) {
    check(t->server, onrep_join_group(t->server, t->peer, SQUAD + 1 + i));
}

static void within_every_group(trial *t) {
    with_a_group_each(t);
    for (uint32_t i = 0; i < t->count; i++) join_group(t, i);
}

static void leave_group(trial *t, uint32_t i) {
    check(t->server, onrep_leave_group(t->server, t->peer, SQUAD + 1 + i));
}

static void move_to_squad(trial *t, uint32_t i) {
    check(t->server, onrep_set_group(t->server, t->actors[i], SQUAD));
}

static void hide(trial *t, uint32_t i) {
    check(t->server, onrep_set_override(t->server, t->actors[i], t->peer, ONREP_OVERRIDE_HIDE));
}

static void with_far_crowd(trial *t) {
    with_hub(t);
    check(t->server, onrep_set_viewpoint(t->server, t->peer, 0, t->hub));
    spawn_all(t, NEARBY_UNIT, (onrep_spawn_desc){.state = &(unit){.position = {FAR, 0}}});
}

static void come_near(trial *t, uint32_t i) {
    write_unit(t, t->actors[i])->position[0] = (float)(i % 50);
}

/* ---- Calls and predictions ---- */

static void shout(trial *t, uint32_t i) {
    check(t->server, onrep_call(t->server, t->actors[i], SHOUT, NULL));
}

static void spawn_and_shout(trial *t, uint32_t i) {
    spawn_unit(t, i);
    shout(t, i);
}

static void shout_from_hub(trial *t, uint32_t i) {
    (void)i;
    check(t->server, onrep_call(t->server, t->hub, SHOUT, NULL));
}

static void write_and_tell(trial *t, uint32_t i) {
    write_score(t, i);
    check(t->server, onrep_call(t->server, t->actors[i], TELL, NULL));
}

static void shout_and_destroy(trial *t, uint32_t i) {
    shout(t, i);
    destroy(t, i);
}

/* Most are dropped for want of room, which is no fault. */
static void murmur(trial *t, uint32_t i) {
    onrep_call(t->server, t->actors[i], MURMUR, NULL);
}

static void ask(trial *t, uint32_t i) {
    check(t->client, onrep_call(t->client, t->actors[i], ASK, NULL));
}

static void predict(trial *t, uint32_t i) {
    unit *state = onrep_predict(t->client, t->actors[i]);
    if (!state) give_up("%s", onrep_last_error(t->client)->message);
    state->score++;
}

static void ask_and_predict(trial *t, uint32_t i) {
    ask(t, i);
    predict(t, i);
}

static void ask_about_all(trial *t) {
    check(t->client, onrep_call(t->client, t->hub, ASK, t->roster));
}

static void answer_with_a_shot(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_RPC) spawn(onrep_world_user(world), SHOT, (onrep_spawn_desc){0});
}

static void with_a_gun(trial *t) {
    with_hub(t);
    t->p.on_server.on_event = answer_with_a_shot;
}

static void fire(trial *t, uint32_t i) {
    (void)i;
    check(t->client, onrep_call(t->client, t->hub, FIRE, NULL));
    must(t->client, onrep_predict_spawn(t->client, SHOT, NULL) != 0);
}

/* ---- Levels and peers ---- */

static void load_placed(trial *t, onrep_world *world) {
    onrep_placement_desc *placements = zeroed(t->count, sizeof *placements);
    for (uint32_t i = 0; i < t->count; i++)
        placements[i] = (onrep_placement_desc){.size = sizeof *placements, .key = t->order[i]};
    check(world, onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = "placed",
                                                    .placement_count = t->count,
                                                    .placements = placements)));
    free(placements);
}

static void follow_to_placed(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_LEVEL) load_placed(onrep_world_user(world), world);
}

static void load_level(trial *t) {
    t->p.on_clients.on_event = follow_to_placed;
    load_placed(t, t->server);
}

static void write_placed(trial *t, uint32_t i) {
    write_unit(t, onrep_find_placed(t->server, i))->score++;
}

static void destroy_placed(trial *t, uint32_t i) {
    check(t->server, onrep_destroy(t->server, onrep_find_placed(t->server, i)));
}

static void connect_peer(trial *t, uint32_t i) {
    (void)i;
    party_add_client(&t->p);
}

static void with_peers_in_squad(trial *t) {
    for (uint32_t i = 0; i < t->count; i++) connect_peer(t, i);
    party_settle(&t->p);
    for (onrep_peer peer = 0; (peer = onrep_next_peer(t->server, peer)) != 0;)
        check(t->server, onrep_join_group(t->server, peer, SQUAD));
}

static void with_peers_that_see_the_same(trial *t) {
    for (uint32_t i = 0; i < SEEN_BY_ALL; i++) spawn(t, UNIT, (onrep_spawn_desc){0});
    with_peers_in_squad(t);
}

static void kick_peer(trial *t, uint32_t i) {
    check(t->server, onrep_kick(t->server, onrep_local_peer(t->p.clients[1 + i]), "goodbye"));
}

/* ---- Collections ---- */

static void with_chunk(trial *t) {
    t->hub = spawn(t, CHUNK, (onrep_spawn_desc){0});
}

static void set_block(trial *t, uint32_t i) {
    check(t->server, onrep_set_element(t->server, t->hub, 0, &(block){i, 0}));
}

static void remove_block(trial *t, uint32_t i) {
    check(t->server, onrep_remove_element(t->server, t->hub, 0, i));
}

static void with_full_chunk(trial *t) {
    with_chunk(t);
    for (uint32_t i = 0; i < t->count; i++) set_block(t, i);
}

/* Each edit that arrives causes the next, at a random key, so there is one in every tick. */
static void edit_again(onrep_world *client, const onrep_event *event) {
    trial *t = onrep_world_user(client);
    uint32_t done = (uint32_t)t->p.on_clients.events[ONREP_EVENT_ELEMENT_CHANGED];
    if (event->type != ONREP_EVENT_ON_REP || done >= TRIAL_EDITS) return;
    block edit = {(uint32_t)(onr_scramble(done) % t->count), done + 2};
    check(t->server, onrep_set_element(t->server, t->hub, 0, &edit));
}

void trial_edit_in_every_tick(trial *t) {
    with_full_chunk(t);
    while (t->p.on_clients.events[ONREP_EVENT_ELEMENT_ADDED] < t->count) party_settle(&t->p);
    party_reset(&t->p);
    t->p.on_clients.on_event = edit_again;
    check(t->server, onrep_set_element(t->server, t->hub, 0, &(block){0, 1}));
    party_settle(&t->p);
    if (t->p.on_clients.events[ONREP_EVENT_ELEMENT_CHANGED] != TRIAL_EDITS)
        give_up("not every edit of the collection arrived");
}

enum {
    SPAWNS = ONREP_EVENT_SPAWN,
    DESPAWNS = ONREP_EVENT_DESPAWN,
    ON_REPS = ONREP_EVENT_ON_REP,
    ROLES = ONREP_EVENT_ROLE,
    RPCS = ONREP_EVENT_RPC
};

const growth_path growth_paths[] = {
    {"spawn", NULL, NULL, spawn_unit, SPAWNS, 0},
    {"join", with_unready_client, become_ready, NULL, SPAWNS, PATH_CLIENT_ACTS},
    {"become unready", with_units, become_unready, NULL, DESPAWNS, PATH_CLIENT_ACTS},
    {"write", with_units, NULL, write_score, ON_REPS, PATH_SHUFFLES},
    {"destroy", with_units, NULL, destroy, DESPAWNS, PATH_SHUFFLES},
    {"destroy the first listed", with_units, NULL, destroy_first, DESPAWNS, 0},
    {"tear off", with_units, NULL, tear_off, ROLES, PATH_SHUFFLES},
    {"set owner, next owned", with_units, NULL, hand_over_and_go_on, ROLES, PATH_SHUFFLES},
    {"disown, next owned", with_owned_units, NULL, hand_back_and_go_on, ROLES, PATH_SHUFFLES},
    {"find owned", with_owned_units_and_a_shot, NULL, find_shot, 0, 0},
    {"owner leaves", with_owned_units, kick_owner, NULL, DESPAWNS, PATH_SERVER_HEARS},
    {"set parent", with_units, NULL, adopt, ROLES, PATH_SHUFFLES},
    {"move a parent of all", with_children, NULL, move_family, SPAWNS, 0},
    {"destroy a parent of all", with_children, destroy_hub, NULL, DESPAWNS, 0},
    {"destroy a target of all", with_referrers, destroy_hub, NULL, ON_REPS, 0},
    {"array's targets arrive", with_roster_of_unseen, join_squad, NULL, ON_REPS, PATH_SHUFFLES},
    {"array's targets die", with_roster_of_units, NULL, destroy, DESPAWNS, PATH_SHUFFLES},
    {"set elements", with_chunk, NULL, set_block, ONREP_EVENT_ELEMENT_ADDED, PATH_SHUFFLES},
    {"remove elements", with_full_chunk, NULL, remove_block, ONREP_EVENT_ELEMENT_REMOVED,
     PATH_SHUFFLES},
    {"join groups", with_a_group_each, NULL, join_group, SPAWNS, PATH_SHUFFLES},
    {"leave groups", within_every_group, NULL, leave_group, DESPAWNS, PATH_SHUFFLES},
    {"set group", with_a_group_each, join_squad, move_to_squad, SPAWNS, PATH_SHUFFLES},
    {"override", with_units, NULL, hide, DESPAWNS, PATH_SHUFFLES},
    {"come near", with_far_crowd, NULL, come_near, SPAWNS, PATH_SHUFFLES},
    {"multicast", with_units, NULL, shout, RPCS, PATH_SHUFFLES},
    {"multicast on new actors", NULL, NULL, spawn_and_shout, RPCS, 0},
    {"multicast on one new actor", NULL, with_hub, shout_from_hub, RPCS, 0},
    {"multicast, destroy", with_units, NULL, shout_and_destroy, RPCS, PATH_SHUFFLES},
    {"unreliable multicast", with_units, NULL, murmur, 0, 0},
    {"write, client RPC", with_owned_units, NULL, write_and_tell, RPCS, PATH_SHUFFLES},
    {"server RPC", with_owned_units, NULL, ask, RPCS, PATH_CLIENT_ACTS | PATH_SERVER_HEARS},
    {"predict", with_owned_units, NULL, ask_and_predict, ON_REPS, PATH_SHUFFLES | PATH_CLIENT_ACTS},
    {"predict one RPC's arguments", with_roster_of_units, ask_about_all, predict, ON_REPS,
     PATH_CLIENT_ACTS},
    {"predict spawns", with_a_gun, NULL, fire, DESPAWNS, PATH_CLIENT_ACTS},
    {"load a level", NULL, load_level, NULL, SPAWNS, PATH_SHUFFLES},
    {"write placed", load_level, NULL, write_placed, ON_REPS, PATH_SHUFFLES},
    {"destroy placed", load_level, NULL, destroy_placed, DESPAWNS, PATH_SHUFFLES},
    {"peers join", NULL, NULL, connect_peer, ONREP_EVENT_SYNCED,
     PATH_CLIENT_ACTS | PATH_ITEMS_ARE_PEERS},
    {"kick peers of a group", with_peers_in_squad, NULL, kick_peer, ONREP_EVENT_PEER_LEFT,
     PATH_SHUFFLES | PATH_ITEMS_ARE_PEERS},
    {"kick peers that see the same", with_peers_that_see_the_same, NULL, kick_peer,
     ONREP_EVENT_PEER_LEFT, PATH_SHUFFLES | PATH_ITEMS_ARE_PEERS}};

const size_t growth_path_count = ONREP_COUNT(growth_paths);

/* ---- Crowds ---- */

static void expect_all_synced(const trial *t, int32_t peers) {
    if (t->p.on_clients.events[ONREP_EVENT_SYNCED] != (uint64_t)peers ||
        t->p.on_clients.events[ONREP_EVENT_SPAWN] != (uint64_t)peers * t->count)
        give_up("not every peer of the crowd got every actor");
}

void trial_join_crowd(trial *t, int32_t peers) {
    become_unready(t);
    spawn_all(t, UNIT, (onrep_spawn_desc){0});
    party_settle(&t->p);
    party_reset(&t->p);
    become_ready(t);
    while (t->p.client_count < peers) party_add_client(&t->p);
    party_settle(&t->p);
    expect_all_synced(t, peers);
}

static void load_empty(onrep_world *world) {
    check(world, onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = "empty")));
}

static void follow_to_empty(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_LEVEL) load_empty(world);
}

void trial_change_level(trial *t) {
    party_reset(&t->p);
    t->p.on_clients.on_event = follow_to_empty;
    uint64_t start = thread_ns();
    for (uint32_t i = 0; i < t->count; i++) destroy(t, i);
    load_empty(t->server);
    spawn_all(t, UNIT, (onrep_spawn_desc){0});
    t->p.on_server.ns = thread_ns() - start;
    party_settle(&t->p);
    expect_all_synced(t, t->p.client_count);
}
