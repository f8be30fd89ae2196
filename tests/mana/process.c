/* Starts and reaps child processes. Every wait has a deadline, far beyond what it needs. */
#include "process.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PROCESSES = 48, MAX_WORDS = 24, PATIENCE_MS = 120000, PAUSE_MS = 5 };

typedef struct processes {
    process all[MAX_PROCESSES];
    int count;
    int stream_to_close;
    int silent_socket;
    char silent_address[32];
    char folder[32], path[48];
} processes;

int processes_setup(void **state) {
    processes *set = calloc(1, sizeof *set);
    if (!set) return -1;
    set->stream_to_close = set->silent_socket = -1;
    *state = set;
    return 0;
}

int processes_teardown(void **state) {
    processes *set = *state;
    for (process *p = set->all; p < set->all + set->count; p++) {
        if (p->id > 0 && kill(p->id, SIGKILL) == 0) waitpid(p->id, NULL, 0);
        fclose(p->out_file);
        fclose(p->err_file);
    }
    release_silent_address(state);
    if (set->path[0]) {
        remove(set->path);
        rmdir(set->folder);
    }
    free(set);
    return 0;
}

process *process_start(void **state, const char *const *words) {
    processes *set = *state;
    const char *path = getenv("MANA");
    if (!path) path = "build/mana";
    char *argv[MAX_WORDS] = {(char *)path};
    for (int i = 0; words[i]; i++) {
        assert_true(i + 2 < MAX_WORDS);
        argv[i + 1] = (char *)words[i];
    }
    assert_true(set->count < MAX_PROCESSES);
    process *p = &set->all[set->count];
    p->out_file = must_exist(tmpfile());
    p->err_file = must_exist(tmpfile());
    set->count++;

    int stream_to_close = set->stream_to_close;
    set->stream_to_close = -1;
    p->id = fork();
    assert_true(p->id >= 0);
    if (p->id > 0) return p;
    dup2(fileno(p->out_file), STDOUT_FILENO);
    dup2(fileno(p->err_file), STDERR_FILENO);
    if (stream_to_close >= 0) close(stream_to_close);
    alarm(2 * PATIENCE_MS / 1000); /* in case the test itself dies */
    execv(path, argv);
    _exit(127);
}

void close_next_stream(void **state, int stream) {
    processes *set = *state;
    set->stream_to_close = stream;
}

bool mana_is_for_windows(void) {
    const char *platform = getenv("MANA_PLATFORM");
    return platform && strcmp(platform, "windows") == 0;
}

static void read_so_far(FILE *file, char *text) {
    ssize_t length = pread(fileno(file), text, PROCESS_TEXT_SIZE - 1, 0);
    char *end = text;
    for (ssize_t i = 0; i < length; i++) {
        bool ends_windows_line = text[i] == '\r' && i + 1 < length && text[i + 1] == '\n';
        if (!ends_windows_line || !mana_is_for_windows()) *end++ = text[i];
    }
    *end = '\0';
}

/* Pauses, then reads the output. Returns the status if the process has exited, or else -1. */
static int look(process *p, int *waited_ms) {
    if (*waited_ms > PATIENCE_MS) fail_msg("still running:\n%s%s", p->out, p->err);
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_MS * 1000000L}, NULL);
    *waited_ms += PAUSE_MS;

    int status = 0;
    assert_true(p->id > 0);
    if (waitpid(p->id, &status, WNOHANG) == p->id) p->id = 0;
    read_so_far(p->out_file, p->out);
    read_so_far(p->err_file, p->err);
    if (p->id) return -1;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static const char *await_text(process *p, const char *text, const char *part) {
    for (int waited_ms = 0; !strstr(text, part);) {
        if (look(p, &waited_ms) >= 0) fail_msg("exited before \"%s\":\n%s", part, p->err);
    }
    return strstr(text, part) + strlen(part);
}

process *process_listening(process *p) {
    long port = strtol(await_text(p, p->err, "listening on port "), NULL, 10);
    assert_true(port > 0);
    snprintf(p->address, sizeof p->address, "127.0.0.1:%ld", port);
    return p;
}

void process_await_output(process *p, const char *part) {
    await_text(p, p->out, part);
}

void process_expect_exit(process *p, int status) {
    int actual = -1;
    for (int waited_ms = 0; actual < 0;) actual = look(p, &waited_ms);
    if (actual != status) fail_msg("status %d, not %d:\n%s%s", actual, status, p->out, p->err);
}

void process_interrupt(process *p) {
    assert_true(p->id > 0);
    assert_int_equal(kill(p->id, SIGINT), 0);
    process_expect_exit(p, 0);
}

void process_expect_error(process *p, int status, const char *part) {
    process_expect_exit(p, status);
    assert_string_equal(p->out, "");
    assert_contains(p->err, part);
    assert_string_equal(p->err + strcspn(p->err, "\n"), "\n");
}

const char *silent_address(void **state) {
    processes *set = *state;
    if (set->silent_address[0]) return set->silent_address;
    struct sockaddr_in address = {.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    set->silent_socket = socket(AF_INET, SOCK_DGRAM, 0);
    assert_int_equal(fcntl(set->silent_socket, F_SETFD, FD_CLOEXEC), 0);
    assert_int_equal(bind(set->silent_socket, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(set->silent_socket, (struct sockaddr *)&address, &size), 0);
    snprintf(set->silent_address, sizeof set->silent_address, "127.0.0.1:%d",
             ntohs(address.sin_port));
    return set->silent_address;
}

void release_silent_address(void **state) {
    processes *set = *state;
    if (set->silent_socket >= 0) close(set->silent_socket);
    set->silent_socket = -1;
}

const char *scratch_path(void **state) {
    processes *set = *state;
    if (set->path[0]) return set->path;
    snprintf(set->folder, sizeof set->folder, "/tmp/mana-XXXXXX");
    assert_non_null(mkdtemp(set->folder));
    snprintf(set->path, sizeof set->path, "%s/key", set->folder);
    return set->path;
}
