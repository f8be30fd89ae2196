/* The games replicate without a mismatch, and their audit catches what it is there to catch. */
#include "audit.h"
#include "match.h"
#include "party.h"
#include "scenes.h"
#include "shooter_classes.h"
#include "support/test.h"

static void each_game_replicates_without_a_mismatch(void **state) {
    (void)state;
    for (size_t i = 0; scene_at(i).what.rules != &pawn_rules; i++) {
        plan what = scene_at(i).what;
        what.scene.clients = ONR_MIN(what.scene.clients, 8);
        what.scene.actors = ONR_MIN(what.scene.actors, 40);
        what.measured_ticks = 60;
        figures result = match_run(&what, true);
        assert_int_equal(result.mismatches, 0);
        assert_true(result.wire_bytes > 0 && result.up_bytes > 0);
    }
}

static void stand_still(onrep_world *world, const onrep_event *event) {
    (void)world;
    (void)event;
}

static onrep_actor spawn_at(onrep_world *server, uint32_t type, float x) {
    soldier self = {.body.position = {x}, .lean = {0, 0, 0, 1}, .gold = 5, .bag_count = 2};
    self.bag[1].id = 1;
    return onrep_spawn(server, type, ONREP_DESC(onrep_spawn_desc, .state = &self));
}

static void each_kind_of_fault_fails_the_audit(void **state) {
    (void)state;
    onrep_schema *schema = shooter_declare(1000, stand_still);
    party p;
    party_open(&p, schema, 1);
    onrep_world *client = party_add_client(&p), *server = p.server;
    party_settle(&p);
    onrep_actor own = spawn_at(server, CLASS_PLAYER, 0), other = spawn_at(server, CLASS_PLAYER, 9);
    onrep_actor near = spawn_at(server, CLASS_NPC, 50), far = spawn_at(server, CLASS_NPC, 500);
    onrep_peer peer = onrep_next_peer(server, 0);
    assert_int_equal(onrep_set_owner(server, own, peer), ONREP_OK);
    assert_int_equal(onrep_set_viewpoint(server, peer, 0, own), ONREP_OK);
    party_settle(&p);
    audit_prepare(schema, server);
    assert_int_equal(audit_failures(schema, server, client, own), 0);
    /* Seen as the other's, it lacks two secrets and has two that it should not. */
    assert_int_equal(audit_failures(schema, server, client, other), 4);

    ((soldier *)onrep_write(server, own))->bag[1].amount = 3;
    assert_int_equal(audit_failures(schema, server, client, own), 1);
    ((body *)onrep_write(server, far))->position[0] = 20;
    assert_int_equal(audit_failures(schema, server, client, own), 2);
    ((body *)onrep_write(server, near))->position[0] = 120; /* wrong, and out of sight */
    assert_int_equal(audit_failures(schema, server, client, own), 4);
    assert_int_equal(onrep_destroy(server, other), ONREP_OK);
    assert_int_equal(audit_failures(schema, server, client, own), 5);
    party_close(&p);
    onrep_schema_destroy(schema);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_replicates_without_a_mismatch),
        cmocka_unit_test(each_kind_of_fault_fails_the_audit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
