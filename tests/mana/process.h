/* Runs the built program, which MANA in the environment names, and collects what it prints. */
#ifndef ONREP_TESTS_MANA_PROCESS_H
#define ONREP_TESTS_MANA_PROCESS_H

#include <stdio.h>
#include <sys/types.h>

#include "support/test.h"

enum { PROCESS_TEXT_SIZE = 16384 };

typedef struct process {
    pid_t id; /* zero once it has exited */
    FILE *out_file, *err_file;
    char out[PROCESS_TEXT_SIZE], err[PROCESS_TEXT_SIZE];
    char address[32]; /* a server's */
} process;

/* A test's processes. Those still running at its end are killed. */
int processes_setup(void **state);
int processes_teardown(void **state);
#define PROCESS_TEST(test)                                                                         \
    cmocka_unit_test_setup_teardown(test, processes_setup, processes_teardown)

/* Whether MANA runs a Windows build, under Wine. */
bool mana_is_for_windows(void);

process *process_start(void **state, const char *const *words);
#define START(state, ...) process_start(state, (const char *const[]){__VA_ARGS__, NULL})

/* The next process starts without this standard stream. */
void close_next_stream(void **state, int stream);

/* Waits until a server listens, and fills in its address. */
process *process_listening(process *p);
#define START_SERVER(state, ...) process_listening(START(state, "server", "--port=0", __VA_ARGS__))

/* Waits until standard output holds `part`. */
void process_await_output(process *p, const char *part);

/* Waits for the process to exit by itself, and checks its status. */
void process_expect_exit(process *p, int status);

/* Sends SIGINT, and expects status 0. */
void process_interrupt(process *p);

/* Expects this status, no output, and one line of error that holds `part`. */
void process_expect_error(process *p, int status, const char *part);

/* Returns the address of a loopback socket of the test's own, which never answers. */
const char *silent_address(void **state);
/* Closes that socket, so that a server can take its port. */
void release_silent_address(void **state);

/* Returns the path of a file that does not exist yet, and is removed when the test ends. */
const char *scratch_path(void **state);

#endif
