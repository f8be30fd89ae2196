/* Prints the library's lines, within an allowance. */
#include "server_log.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <uv.h>

#ifndef _WIN32
#include <poll.h>
#endif

enum { LINES_A_SECOND = 20 };

/* A pipe whose reader has gone has an error as well as room, and to write would end the process. */
static bool has_room(void) {
#ifdef _WIN32
    return true;
#else
    struct pollfd stream = {.fd = fileno(stderr), .events = POLLOUT};
    return poll(&stream, 1, 0) == 1 && stream.revents == POLLOUT;
#endif
}

static bool is_allowed(server_log *log, uint32_t level) {
    double now = (double)uv_hrtime() / 1e9;
    if (now >= log->second_ends) {
        log->second_ends = now + 1;
        memset(log->lines, 0, sizeof log->lines);
    }
    return log->lines[level]++ < LINES_A_SECOND;
}

void server_log_write(server_log *log, uint32_t level, const char *message) {
    static const char *const levels[] = {
        [ONREP_LOG_ERROR] = "error", [ONREP_LOG_WARNING] = "warning", [ONREP_LOG_INFO] = "info"};
    if (level > ONREP_LOG_INFO) return;
    char line[sizeof log->advice];
    if (!log->has_started) {
        if (level == ONREP_LOG_INFO) onrep_printable(message, log->advice, sizeof log->advice);
    } else if (!is_allowed(log, level) || !has_room()) {
        log->dropped++;
    } else if (log->dropped == 0) {
        fprintf(stderr, "%s: %s\n", levels[level], onrep_printable(message, line, sizeof line));
    } else {
        fprintf(stderr, "info: %" PRIu64 " lines of the log were dropped\n%s: %s\n", log->dropped,
                levels[level], onrep_printable(message, line, sizeof line));
        log->dropped = 0;
    }
}

void server_log_start(server_log *log) {
    log->has_started = true;
    if (*log->advice) server_log_write(log, ONREP_LOG_INFO, log->advice);
}
