/* Accepting here, and not in libwebsockets, refuses a connection before it has cost anything. */
#include "web/listener.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MAX_ACCEPTS_AT_ONCE = 64, PAUSE_MS = 100 };

static bool set_flags(int socket) {
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
}

static int close_and_fail(int socket) {
    int status = uv_translate_sys_error(errno);
    close(socket);
    return status;
}

int onr_bind_socket(int type, onrep_address *local) {
    int family = onr_address_is_ipv4(local) ? AF_INET : AF_INET6;
    int made = socket(family, type, 0);
    /* A machine without IPv6 still has every IPv4 interface. */
    if (made < 0 && onr_address_is_wildcard(local)) made = socket(family = AF_INET, type, 0);
    if (made < 0) return uv_translate_sys_error(errno);

    if (family == AF_INET6) setsockopt(made, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    /* Or a restarted server would wait for the last one's connections to be forgotten. */
    if (type == SOCK_STREAM) setsockopt(made, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    onr_socket_address address;
    onr_to_socket_address(local, family, &address);
    socklen_t size = family == AF_INET ? sizeof address.v4 : sizeof address.v6;
    if (!set_flags(made) || bind(made, &address.any, size) != 0 ||
        getsockname(made, &address.any, &size) != 0)
        return close_and_fail(made);
    onrep_address bound = onr_address_of(&address.any);
    onr_address_set_port(local, onr_address_port(&bound));
    return made;
}

static void on_knock(uv_poll_t *watcher, int status, int events);

static void on_pause_over(uv_timer_t *pause) {
    uv_poll_start(&ONR_CONTAINER(pause, onr_listener, pause)->watcher, UV_READABLE, on_knock);
}

static void on_knock(uv_poll_t *watcher, int status, int events) {
    (void)status;
    (void)events;
    onr_listener *listener = ONR_CONTAINER(watcher, onr_listener, watcher);
    for (int i = 0; i < MAX_ACCEPTS_AT_ONCE; i++) {
        onr_socket_address from;
        int accepted = accept(listener->socket, &from.any, &(socklen_t){sizeof from});
        if (accepted < 0) {
            if (errno == EAGAIN || errno == ECONNABORTED || errno == EINTR) return;
            /* With no descriptor to spare, the connection stays, and would wake the loop at once.
             */
            uv_poll_stop(watcher);
            uv_timer_start(&listener->pause, on_pause_over, PAUSE_MS, 0);
            return;
        }
        if (set_flags(accepted)) {
            listener->accepted(listener, accepted, &from.any);
        } else {
            close(accepted);
        }
    }
}

int onr_listener_open(onr_listener *listener, uv_loop_t *loop, int socket) {
    if (listen(socket, SOMAXCONN) != 0) return close_and_fail(socket);
    int status = uv_poll_init_socket(loop, &listener->watcher, socket);
    if (status != 0) {
        close(socket);
        return status;
    }
    uv_timer_init(loop, &listener->pause);
    listener->socket = socket;
    listener->is_open = true;
    return uv_poll_start(&listener->watcher, UV_READABLE, on_knock);
}

void onr_listener_close(onr_listener *listener) {
    if (!listener->is_open) return;
    uv_close((uv_handle_t *)&listener->watcher, NULL);
    uv_close((uv_handle_t *)&listener->pause, NULL);
    close(listener->socket);
    listener->is_open = false;
}
