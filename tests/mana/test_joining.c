/* Real processes on loopback: who gets in, who is refused, and how each leaves. */
#include "process.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static void a_wrong_password_and_a_full_server_end_the_bot_with_the_reason(void **state) {
    process *server = START_SERVER(state, "--password", "sesame", "--max-players", "1");
    const char *at = server->address;
    process_expect_error(START(state, "bot", "--connect", at), 1, "wrong password");
    process_expect_error(START(state, "bot", "--connect", at, "--password=barley", "--json"), 1,
                         "wrong password");

    process *ann = START(state, "bot", "--connect", at, "--password=sesame", "--name=ann");
    process_await_output(server, "ann enters");
    process_expect_error(START(state, "bot", "--connect", at, "--password=sesame"), 1,
                         "server full");

    process_interrupt(ann);
    process_await_output(server, "ann leaves");
    process_interrupt(server);
}

static void an_interrupted_server_takes_its_bots_with_it(void **state) {
    process *server = START_SERVER(state, "--players", "20");
    process *bots = START(state, "bot", "--connect", server->address, "--count", "9", "--json");
    for (int i = 1; i <= 9; i++) {
        char line[32];
        snprintf(line, sizeof line, "bot-%d enters", i);
        process_await_output(server, line);
    }
    process_interrupt(server);
    process_expect_exit(bots, 0);
    assert_contains(bots->out, "{\"players\": [{\"name\": \"bot-1\"");
    assert_contains(bots->out, "\"bot-9\"");
    assert_contains(server->err, "ticks started on time");
}

static void a_bot_waits_for_a_server_that_is_not_up_yet(void **state) {
    const char *address = silent_address(state);
    process *ann = START(state, "bot", "--connect", address, "--name", "ann");
    nanosleep(&(struct timespec){.tv_nsec = 500000000}, NULL);
    release_silent_address(state);
    process *server = START(state, "server", "--port", strchr(address, ':') + 1);
    process_await_output(server, "ann enters");
    process_interrupt(server);
    process_expect_exit(ann, 0);
}

static void a_silent_server_and_a_taken_port_are_failures(void **state) {
    const char *address = silent_address(state);
    process_expect_error(START(state, "server", "--port", strchr(address, ':') + 1), 1, "in use");
    process_expect_error(START(state, "bot", "--connect", address), 1,
                         onrep_reason_name(ONREP_REASON_UNREACHABLE));
}

static void copy_public_key(const process *server, char key[ONREP_KEY_TEXT_BYTES]) {
    assert_int_equal(sscanf(server->err, "public key: %127s", key), 1);
}

static void a_saved_key_is_private_and_can_be_pinned_across_a_restart(void **state) {
    char key[ONREP_KEY_TEXT_BYTES];
    process *first = START_SERVER(state, "--key", scratch_path(state));
    copy_public_key(first, key);
    process_interrupt(first);
    struct stat file;
    assert_int_equal(stat(scratch_path(state), &file), 0);
    if (!mana_is_for_windows()) assert_int_equal(file.st_mode & 0777, 0600);

    process *again = START_SERVER(state, "--key", scratch_path(state));
    START(state, "bot", "--connect", again->address, "--pin", key, "--name", "ann");
    process_await_output(again, "ann enters");

    process *other = START_SERVER(state, "--json");
    process_expect_error(START(state, "bot", "--connect", other->address, "--pin", key), 1,
                         onrep_reason_name(ONREP_REASON_WRONG_KEY));
}

static void a_damaged_key_file_is_refused_and_kept(void **state) {
    const char *path = scratch_path(state);
    FILE *file = must_exist(fopen(path, "w"));
    fputs("precious", file);
    fclose(file);
    process_expect_error(START(state, "server", "--port=0", "--key", path), 1, path);
    struct stat kept;
    assert_int_equal(stat(path, &kept), 0);
    assert_int_equal(kept.st_size, strlen("precious"));
}

static void a_closed_input_is_harmless_and_a_closed_output_is_a_failure(void **state) {
    if (getenv("MANA_PLATFORM")) skip(); /* an emulator has its own uses for the streams */
    close_next_stream(state, STDIN_FILENO);
    process *server = START_SERVER(state, "--kills=0");
    close_next_stream(state, STDOUT_FILENO);
    process *ann = START(state, "bot", "--connect", server->address, "--name=ann");
    process_await_output(server, "ann enters");
    process_interrupt(server);
    process_expect_error(ann, 1, "cannot write to standard output");

    close_next_stream(state, STDOUT_FILENO);
    process_expect_error(START(state, "--help"), 1, "cannot write to standard output");
}

static process *issue_ticket(void **state, const char *seconds) {
    process *issuer = START(state, "ticket", "--key", scratch_path(state), "--seconds", seconds);
    process_expect_exit(issuer, 0);
    issuer->out[strcspn(issuer->out, "\r\n")] = '\0';
    return issuer;
}

static void a_server_with_an_issuer_admits_only_an_unexpired_ticket(void **state) {
    char key[ONREP_KEY_TEXT_BYTES];
    const process *good = issue_ticket(state, "600"), *expired = issue_ticket(state, "0");
    copy_public_key(good, key);
    process *server = START_SERVER(state, "--issuer", key);
    process_expect_error(
        START(state, "bot", "--connect", server->address, "--ticket", expired->out), 1, "expired");
    process_expect_error(START(state, "bot", "--connect", server->address, "--ticket", "0x12"), 2,
                         "--ticket");
    START(state, "bot", "--connect", server->address, "--ticket", good->out, "--name", "ann");
    process_await_output(server, "ann enters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROCESS_TEST(a_wrong_password_and_a_full_server_end_the_bot_with_the_reason),
        PROCESS_TEST(an_interrupted_server_takes_its_bots_with_it),
        PROCESS_TEST(a_bot_waits_for_a_server_that_is_not_up_yet),
        PROCESS_TEST(a_silent_server_and_a_taken_port_are_failures),
        PROCESS_TEST(a_saved_key_is_private_and_can_be_pinned_across_a_restart),
        PROCESS_TEST(a_damaged_key_file_is_refused_and_kept),
        PROCESS_TEST(a_closed_input_is_harmless_and_a_closed_output_is_a_failure),
        PROCESS_TEST(a_server_with_an_issuer_admits_only_an_unexpired_ticket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
