/* Loopback never fills a send buffer. Preloaded, this makes a program's first send find it full. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include <errno.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int sendmmsg(int socket, struct mmsghdr *messages, unsigned count, int flags) {
    static bool has_refused;
    if (has_refused) return (int)syscall(SYS_sendmmsg, socket, messages, count, flags);
    has_refused = true;
    errno = EAGAIN;
    return -1;
}
