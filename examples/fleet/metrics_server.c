/* Each connection gets one answer. The socket is opened here, so that a failure has its cause, and
 * connections are accepted here, so that a new one can take the place of one that is stuck. */
#include "metrics_server.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <libwebsockets.h>
#include <uv.h>

enum { MOST_SCRAPERS = 64, SPARE_DESCRIPTORS = 8, PATIENCE_SECONDS = 10 };
enum { HOST_SIZE = 256, PORT_SIZE = 8, HEAD_SIZE = 256, HEADER_BYTES = 16384, PAUSE_MS = 10 };

struct metrics_server {
    _Atomic(char *) fresh; /* from the game, until the thread takes it */
    atomic_bool is_stopping;
    uv_thread_t thread;
    bool has_thread;
    struct lws_context *context;
    char url[HOST_SIZE + 32];

    /* The thread's. */
    char *text;
    struct lws *scrapers[MOST_SCRAPERS]; /* a ring, in which the oldest gives way */
    size_t next_place;
};

static const char *newest_text(metrics_server *server) {
    char *fresh = atomic_exchange(&server->fresh, NULL);
    if (fresh) {
        free(server->text);
        server->text = fresh;
    }
    return server->text;
}

static void accept_scraper(metrics_server *server, struct lws *listener) {
    int socket = accept(lws_get_socket_fd(listener), NULL, NULL);
    if (socket < 0) {
        /* With no descriptor to spare, the listener stays readable, and this would spin. */
        if (errno == EMFILE || errno == ENFILE) uv_sleep(PAUSE_MS);
        return;
    }
    struct lws **place = &server->scrapers[server->next_place++ % MOST_SCRAPERS];
    if (*place) {
        shutdown(lws_get_socket_fd(*place), SHUT_RDWR); /* or it would stay until all is sent */
        lws_set_timeout(*place, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
    }
    *place = lws_adopt_socket_vhost(lws_get_vhost(listener), socket);
}

static void forget_scraper(metrics_server *server, const struct lws *scraper) {
    for (size_t i = 0; i < MOST_SCRAPERS; i++) {
        if (server->scrapers[i] == scraper) server->scrapers[i] = NULL;
    }
}

/* libwebsockets keeps what the socket cannot take at once, and sends it before it closes. */
static void respond(struct lws *scraper, const char *status, const char *body) {
    size_t length = strlen(body);
    char *buffer = malloc(LWS_PRE + HEAD_SIZE + length + 1);
    if (!buffer) return;
    bool is_head = lws_hdr_total_length(scraper, WSI_TOKEN_HEAD_URI) > 0;
    int size = snprintf(buffer + LWS_PRE, HEAD_SIZE + length + 1,
                        "HTTP/1.1 %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                        "Content-Length: %zu\r\nAllow: GET, HEAD\r\nConnection: close\r\n\r\n%s",
                        status, length, is_head ? "" : body);
    lws_write(scraper, (unsigned char *)buffer + LWS_PRE, (size_t)size, LWS_WRITE_HTTP);
    free(buffer);
}

static void answer(metrics_server *server, struct lws *scraper) {
    char path[sizeof "/metrics" + 1] = "";
    if (lws_hdr_copy(scraper, path, sizeof path, WSI_TOKEN_GET_URI) == 0 &&
        lws_hdr_copy(scraper, path, sizeof path, WSI_TOKEN_HEAD_URI) == 0) {
        respond(scraper, "405 Method Not Allowed", "Use GET.\n");
    } else if (strcmp(path, "/metrics") != 0) {
        respond(scraper, "404 Not Found", "See /metrics.\n");
    } else {
        respond(scraper, "200 OK", newest_text(server));
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *data,
                    size_t size) {
    (void)user, (void)data, (void)size;
    metrics_server *server = socket ? lws_context_user(lws_get_context(socket)) : NULL;
    if (!server) return 0;
    if (reason == LWS_CALLBACK_RAW_RX_FILE) accept_scraper(server, socket);
    if (reason == LWS_CALLBACK_WSI_DESTROY) forget_scraper(server, socket);
    /* Some clients offer HTTP/2 with every request. They get the same answer. */
    if (reason != LWS_CALLBACK_HTTP && reason != LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) return 0;
    answer(server, socket);
    return -1;
}

static void serve(void *context) {
    metrics_server *server = context;
    while (!server->is_stopping && !newest_text(server)) uv_sleep(PAUSE_MS);
    while (!server->is_stopping && lws_service(server->context, 0) >= 0) continue;
}

/* Returns the socket, or -1 with the cause in errno. */
static int listen_at(const struct addrinfo *place) {
    int listener = socket(place->ai_family, SOCK_STREAM, 0), yes = 1, no = 0;
    if (listener < 0) return -1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (place->ai_family == AF_INET6)
        setsockopt(listener, IPPROTO_IPV6, IPV6_V6ONLY, &no, sizeof no);
    if (bind(listener, place->ai_addr, place->ai_addrlen) == 0 &&
        listen(listener, SOMAXCONN) == 0 && fcntl(listener, F_SETFL, O_NONBLOCK) == 0)
        return listener;
    int cause = errno;
    close(listener);
    errno = cause;
    return -1;
}

static int listen_on_host(const char *host, uint32_t port, onrep_error *error) {
    char service[PORT_SIZE];
    snprintf(service, sizeof service, "%u", (unsigned)port);
    struct addrinfo *places;
    int failure =
        getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    int listener = failure ? -1 : listen_at(places);
    int cause = errno;
    if (!failure) freeaddrinfo(places);
    if (listener >= 0) return listener;
    error->code = failure ? ONREP_ERROR_ADDRESS : ONREP_ERROR_SYSTEM;
    snprintf(error->message, sizeof error->message,
             "cannot listen on TCP port %s of \"%.100s\": %s", service, host,
             failure ? gai_strerror(failure) : strerror(cause));
    errno = cause;
    return -1;
}

static int open_listener(const char *address, uint32_t port, onrep_error *error) {
    char host[HOST_SIZE] = "localhost";
    if (address) sscanf(address + strspn(address, " \t["), "%255[^] \t\r\n]", host);
    if (strcasecmp(host, "localhost") == 0) return listen_on_host("127.0.0.1", port, error);
    if (strcmp(host, "*") != 0) return listen_on_host(host, port, error);
    /* An IPv6 socket takes IPv4 too, but some systems have none. */
    int listener = listen_on_host("::", port, error);
    return listener < 0 && errno == EAFNOSUPPORT ? listen_on_host("0.0.0.0", port, error)
                                                 : listener;
}

static void find_url(metrics_server *server, int listener) {
    struct sockaddr_storage own = {0};
    socklen_t size = sizeof own;
    char host[HOST_SIZE] = "", port[PORT_SIZE] = "";
    getsockname(listener, (struct sockaddr *)&own, &size);
    getnameinfo((struct sockaddr *)&own, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    bool is_ipv6 = own.ss_family == AF_INET6;
    snprintf(server->url, sizeof server->url, "http://%s%s%s:%s/metrics", is_ipv6 ? "[" : "", host,
             is_ipv6 ? "]" : "", port);
}

/* Takes over the listener, even if it fails. */
static bool start(metrics_server *server, int listener) {
    static const struct lws_protocols protocols[] = {{.name = "metrics", .callback = on_event},
                                                     {.name = NULL}};
    /* Without a limit it allocates for as many descriptors as a container allows: a billion. */
    struct lws_context_creation_info settings = {.port = CONTEXT_PORT_NO_LISTEN_SERVER,
                                                 .protocols = protocols,
                                                 .gid = -1,
                                                 .uid = -1,
                                                 .user = server,
                                                 .fd_limit_per_thread =
                                                     MOST_SCRAPERS + SPARE_DESCRIPTORS,
                                                 .max_http_header_data = HEADER_BYTES,
                                                 .timeout_secs = PATIENCE_SECONDS};
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&settings);
    if (!server->context) {
        close(listener);
        return false;
    }
    if (!lws_adopt_descriptor_vhost(lws_get_vhost_by_name(server->context, "default"),
                                    LWS_ADOPT_RAW_FILE_DESC,
                                    (lws_sock_file_fd_type){.filefd = listener}, "metrics", NULL))
        return false;
    server->has_thread = uv_thread_create(&server->thread, serve, server) == 0;
    return server->has_thread;
}

metrics_server *metrics_server_open(const char *address, uint32_t port, onrep_error *error) {
    int listener = open_listener(address, port, error);
    if (listener < 0) return NULL;
    metrics_server *server = calloc(1, sizeof *server);
    if (server) {
        find_url(server, listener);
        if (start(server, listener)) return server;
    } else {
        close(listener);
    }
    *error = (onrep_error){ONREP_ERROR_SYSTEM, "no memory, descriptor or thread for the server"};
    metrics_server_close(server);
    return NULL;
}

void metrics_server_close(metrics_server *server) {
    if (!server) return;
    if (server->has_thread) {
        server->is_stopping = true;
        lws_cancel_service(server->context);
        uv_thread_join(&server->thread);
    }
    if (server->context) lws_context_destroy(server->context);
    free(server->fresh);
    free(server->text);
    free(server);
}

const char *metrics_server_url(const metrics_server *server) {
    return server->url;
}

void metrics_server_publish(metrics_server *server, const char *text) {
    char *copy = text ? strdup(text) : NULL;
    if (copy) free(atomic_exchange(&server->fresh, copy));
}
