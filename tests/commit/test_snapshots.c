/* Snapshots written from a server that has no client, and applied to a client that has no link. */
#include "commit/describe.h"
#include "receive/message_reader.h"
#include "support/pawns.h"
#include "world/world.h"

typedef struct viewing {
    match *m;
    onrep_world *client;
    onr_replica *replica;
    onrep_actor actor;
    uint64_t base_tick;
} viewing;

static viewing start_viewing(void **state) {
    viewing v = {.m = match_start_offline(state, &(match_desc){.schema = &pawn_schema})};
    onrep_world_desc desc = {.size = sizeof desc, .mode = ONREP_MODE_CLIENT, .schema = v.m->schema};
    v.client = must_exist(onrep_world_create(&desc, NULL));
    v.actor = spawn_owned(v.m, PAWN, 0);
    v.replica = onr_as_replica(onr_find(&v.m->server->registry, v.actor));
    *write_pawn(v.m->server, v.actor) = (pawn){.life = 40, .score = -7, .secret = 99};
    match_steps(v.m, 2);
    return v;
}

static onr_snapshot describe(const viewing *v) {
    static onr_field_set room;
    return onr_describe(v->replica, 0, v->m->server->server->sender.commit.tick, room);
}

static void apply(viewing *v, const onr_snapshot *snapshot) {
    onr_receiver *receiver = &v->client->client->receiver;
    onr_writer writer = {.heap = &v->m->server->heap};
    onr_put_snapshot(&writer, v->m->schema, snapshot, v->base_tick, NULL);
    v->base_tick = snapshot->tick;
    onr_message message = onr_assemble_message(receiver, writer.bytes, onr_writer_size(&writer));
    onr_receive_message(receiver, &message);
    onr_writer_release(&writer);
    assert_int_equal(receiver->fault.reason, 0);
    assert_ok(onrep_dispatch(v->client));
}

static void a_spawn_and_a_refresh_need_no_link(void **state) {
    viewing v = start_viewing(state);
    onr_snapshot snapshot = describe(&v);
    onr_make_spawn(&snapshot);
    apply(&v, &snapshot);
    assert_int_equal(read_pawn(v.client, v.actor)->life, 40);
    assert_int_equal(read_pawn(v.client, v.actor)->score, -7);
    assert_int_equal(read_pawn(v.client, v.actor)->secret, 0);

    write_pawn(v.m->server, v.actor)->score = 12;
    match_steps(v.m, 2);
    snapshot = describe(&v);
    snapshot.kind = ONR_REFRESH;
    onr_find_changed_fields(v.replica, 0, v.base_tick, snapshot.fields);
    assert_false(onr_set_has(snapshot.fields, PAWN_LIFE));
    apply(&v, &snapshot);
    assert_int_equal(read_pawn(v.client, v.actor)->life, 40);
    assert_int_equal(read_pawn(v.client, v.actor)->score, 12);
    onrep_world_destroy(v.client);
}

static void a_kept_snapshot_outlasts_later_writes(void **state) {
    viewing v = start_viewing(state);
    onr_snapshot snapshot = describe(&v);
    onr_make_spawn(&snapshot);
    onr_snapshot *kept = must_exist(onr_keep_snapshot(&v.m->server->heap, &snapshot));
    for (int32_t life = 0; life < 100; life++) {
        write_pawn(v.m->server, v.actor)->life = life;
        match_step(v.m);
    }
    apply(&v, kept);
    assert_int_equal(read_pawn(v.client, v.actor)->life, 40);
    onr_free_snapshot(&v.m->server->heap, kept);
    onrep_world_destroy(v.client);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_HOST(a_spawn_and_a_refresh_need_no_link),
        ON_HOST(a_kept_snapshot_outlasts_later_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
