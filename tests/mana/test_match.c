/* Whole matches between real processes, over loopback UDP with loss and delay. */
#include "process.h"

/* Adds up the numbers that follow each `key`. */
static long sum_of(const char *json, const char *key) {
    long sum = 0;
    for (const char *at = strstr(json, key); at; at = strstr(at + 1, key)) {
        sum += strtol(at + strlen(key), NULL, 10);
    }
    return sum;
}

/* The players and the life mana left come before this. */
static size_t shared_length(const char *json) {
    assert_contains(json, "\"score_orbs\"");
    return (size_t)(strstr(json, "\"score_orbs\"") - json);
}

static void a_server_and_three_bots_agree_at_20_percent_loss(void **state) {
    const char *names[] = {"cyd", "ann", "bob"};
    process *server = START_SERVER(state, "--players", "3", "--kills", "10", "--json");
    process *bots[3];
    for (int i = 0; i < 3; i++) {
        bots[i] = START(state, "bot", "--connect", server->address, "--name", names[i], "--json",
                        "--loss", "20", "--lag", "100");
    }
    process_expect_exit(server, 0);
    const char *truth = server->out;
    assert_contains(truth, "{\"players\": [{\"name\": \"ann\"");
    assert_int_equal(sum_of(truth, "\"score\":"), 50);
    assert_int_equal(sum_of(truth, "\"score_orbs\":"), 0);
    long drained = sum_of(truth, "\"life_drained\":");
    assert_true(drained > 0);
    assert_int_equal(sum_of(truth, "\"life_mana_left\":") + drained, 5000);

    for (int i = 0; i < 3; i++) {
        process_expect_exit(bots[i], 0);
        assert_contains(truth, names[i]);
        assert_memory_equal(bots[i]->out, truth, shared_length(truth));
        assert_string_equal(bots[i]->out + shared_length(truth), "\"score_orbs\": 50}\n");
    }
}

static void a_server_prints_its_profile_when_asked(void **state) {
    process *server = START_SERVER(state, "--players", "1", "--kills", "1", "--profile");
    process *bot = START(state, "bot", "--connect", server->address);
    process_expect_exit(server, 0);
    process_expect_exit(bot, 0);
    assert_contains(server->err, "bits each");
    assert_contains(server->err, "character.position\n");
    assert_contains(server->err, "enemy spawns\n");
}

static void the_demo_tells_the_fight_and_finds_that_all_agree(void **state) {
    process *demo = START(state, "demo", "--kills", "1", "--send-seeds");
    process_expect_exit(demo, 0);
    assert_contains(demo->out, "kills an enemy");
    assert_contains(demo->out, "cyd agrees with the server, and spawned 5 score orbs");
    assert_string_equal(demo->err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROCESS_TEST(a_server_and_three_bots_agree_at_20_percent_loss),
        PROCESS_TEST(a_server_prints_its_profile_when_asked),
        PROCESS_TEST(the_demo_tells_the_fight_and_finds_that_all_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
