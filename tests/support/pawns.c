/* The schema of the pawn game, and short ways to play it. */
#include "support/pawns.h"

#define PAWN_FIELDS(notify)                                                                        \
    ONREP_FIELD(pawn, position, ONREP_VEC3, .min = -10000, .max = 10000, .step = 0.01,             \
                .flags = ONREP_POSITION),                                                          \
        ONREP_FIELD(pawn, life, ONREP_I32, .int_max = MOST_LIFE, .flags = (notify)),               \
        ONREP_FIELD(pawn, score, ONREP_I32, .flags = (notify)),                                    \
        ONREP_FIELD(pawn, target, ONREP_ACTOR, .flags = (notify)),                                 \
        ONREP_FIELD(pawn, secret, ONREP_U64, .condition = ONREP_COND_OWNER_ONLY,                   \
                    .flags = (notify))

static const onrep_field_desc pawn_fields[] = {PAWN_FIELDS(ONREP_NOTIFY)};
static const onrep_field_desc notifying_fields[] = {PAWN_FIELDS(ONREP_NOTIFY_AUTHORITY)};

static const onrep_field_desc args_fields[] = {
    ONREP_FIELD(pawn_args, subject, ONREP_ACTOR),
    ONREP_FIELD(pawn_args, number, ONREP_I32, .int_max = MOST_NUMBER),
};

#define PAWN_RPC(name, kind, rpc_flags)                                                            \
    ONREP_RPC(name, kind, ONREP_ARGS(pawn_args, args_fields), .flags = (rpc_flags))

static const onrep_rpc_desc pawn_rpcs[] = {
    PAWN_RPC("ask", ONREP_RPC_SERVER, 0),
    PAWN_RPC("tell", ONREP_RPC_CLIENT, 0),
    PAWN_RPC("shout", ONREP_RPC_MULTICAST, 0),
    PAWN_RPC("shout_to_others", ONREP_RPC_MULTICAST, ONREP_SKIP_OWNER),
    PAWN_RPC("ask_unreliably", ONREP_RPC_SERVER, ONREP_UNRELIABLE),
    PAWN_RPC("tell_unreliably", ONREP_RPC_CLIENT, ONREP_UNRELIABLE),
    PAWN_RPC("shout_unreliably", ONREP_RPC_MULTICAST, ONREP_UNRELIABLE),
    PAWN_RPC("shout_to_others_unreliably", ONREP_RPC_MULTICAST,
             ONREP_UNRELIABLE | ONREP_SKIP_OWNER),
    PAWN_RPC("shout_unordered", ONREP_RPC_MULTICAST, ONREP_UNRELIABLE | ONREP_UNORDERED),
};

static const pawn pawn_defaults = {.life = FULL_LIFE};

#define LIKE_A_PAWN(fields)                                                                        \
    ONREP_STATE(pawn, fields), ONREP_RPCS(pawn_rpcs), .defaults = &pawn_defaults

static const onrep_class_desc pawn_classes[] = {
    ONREP_CLASS("pawn", LIKE_A_PAWN(pawn_fields)),
    ONREP_CLASS("private_pawn", LIKE_A_PAWN(pawn_fields), .relevancy = ONREP_RELEVANT_TO_OWNER),
    ONREP_CLASS("room_pawn", LIKE_A_PAWN(pawn_fields), .relevancy = ONREP_RELEVANT_TO_GROUP),
    ONREP_CLASS("nearby_pawn", LIKE_A_PAWN(pawn_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = SIGHT),
    ONREP_CLASS("kept_pawn", LIKE_A_PAWN(pawn_fields), .relevancy = ONREP_RELEVANT_NEARBY,
                .radius = SIGHT, .flags = ONREP_KEEP_WHEN_IRRELEVANT),
    ONREP_CLASS("durable_pawn", LIKE_A_PAWN(pawn_fields), .flags = ONREP_OUTLIVES_OWNER),
    ONREP_CLASS("watched_pawn", LIKE_A_PAWN(pawn_fields), .flags = ONREP_COMPARE_EVERY_TICK),
    ONREP_CLASS("notifying_pawn", LIKE_A_PAWN(notifying_fields)),
};

const onrep_schema_desc pawn_schema = {.size = sizeof(onrep_schema_desc),
                                       .classes = pawn_classes,
                                       .class_count = ONREP_COUNT(pawn_classes)};

match *match_with_clients(void **state, uint32_t clients) {
    return match_start(state, &(match_desc){.schema = &pawn_schema, .clients = clients});
}

match *wired_match_with_clients(void **state, uint32_t clients) {
    return match_start(state,
                       &(match_desc){.schema = &pawn_schema, .clients = clients, .is_wired = true});
}

static onrep_actor must_spawn(onrep_world *world, uint32_t class_id, const onrep_spawn_desc *desc) {
    onrep_actor actor = onrep_spawn(world, class_id, desc);
    if (!actor) fail_msg("%s", onrep_last_error(world)->message);
    return actor;
}

onrep_actor spawn_owned(match *m, uint32_t class_id, onrep_peer owner) {
    return must_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = owner));
}

onrep_actor spawn_child(match *m, onrep_actor parent, onrep_peer owner) {
    return must_spawn(m->server, PAWN,
                      ONREP_DESC(onrep_spawn_desc, .parent = parent, .owner = owner));
}

onrep_actor spawn_local(onrep_world *world, uint32_t class_id) {
    return must_spawn(world, class_id, ONREP_DESC(onrep_spawn_desc, .flags = ONREP_SPAWN_LOCAL));
}

onrep_actor spawn_at(match *m, uint32_t class_id, float x, float y, float z) {
    onrep_actor actor = spawn_owned(m, class_id, 0);
    move_pawn(m, actor, x, y, z);
    return actor;
}

const pawn *read_pawn(onrep_world *world, onrep_actor actor) {
    const pawn *state = onrep_read(world, actor);
    return state ? state : must_exist(NULL);
}

pawn *write_pawn(onrep_world *world, onrep_actor actor) {
    return must_exist(onrep_write(world, actor));
}

void move_pawn(match *m, onrep_actor actor, float x, float y, float z) {
    float *position = write_pawn(m->server, actor)->position;
    position[0] = x;
    position[1] = y;
    position[2] = z;
}

onrep_actor add_camera(match *m, onrep_peer peer, uint32_t index) {
    onrep_actor camera = spawn_local(m->server, PAWN);
    assert_ok(onrep_set_viewpoint(m->server, peer, index, camera));
    return camera;
}

onrep_result call_with(onrep_world *world, onrep_actor actor, uint32_t rpc, int32_t number) {
    return onrep_call(world, actor, rpc, &(pawn_args){.number = number});
}

onrep_result call_about(onrep_world *world, onrep_actor actor, uint32_t rpc, onrep_actor subject) {
    return onrep_call(world, actor, rpc, &(pawn_args){.subject = subject});
}

const pawn *pawn_in(const logged_event *entry) {
    return entry->state ? entry->state : must_exist(NULL);
}

const pawn_args *args_in(const logged_event *entry) {
    return entry->event.data ? entry->event.data : must_exist(NULL);
}

void assert_rpcs_count_up(const onrep_world *world, size_t count) {
    const event_log *log = log_of(world);
    size_t seen = 0;
    for (size_t i = 0; i < log->count; i++)
        if (log->items[i]->event.type == ONREP_EVENT_RPC)
            assert_int_equal(args_in(log->items[i])->number, seen++);
    assert_int_equal(seen, count);
}
