/* Joins a server to the web driver, where libonrep-web was there to build with. */
#include "web_port.h"

#ifdef MANA_HAS_WEB

#include <string.h>

#include <onrep/web.h>

enum { PATH_SIZE = 4096 };

/* The build puts the page beside the program. NULL if it is not there. */
static const char *find_page(char path[PATH_SIZE]) {
    static const char folder[] = "/browser/mana";
    size_t size = PATH_SIZE - sizeof folder;
    char *name = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    if (!name) return NULL;
    memcpy(name, folder, sizeof folder);
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    uv_fs_req_cleanup(&request);
    return result == 0 ? path : NULL;
}

static void announce_page(const onrep_web_info *info, const options *opts, bool has_page) {
    const char *host = opts->bind;
    if (strchr(host, '*') || strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0)
        host = "localhost";
    bool needs_brackets = strchr(host, ':') && host[0] != '[';
    if (!(info->protocols & ONREP_WEB_WEBTRANSPORT))
        fprintf(stderr, "built without ngtcp2 1.x, so browsers get WebSocket alone\n");
    if (!has_page) fprintf(stderr, "there is no page to serve: make mana-page builds it\n");
    fprintf(stderr, "browsers play at %s://%s%s%s:%u/\n", opts->web_certificate ? "https" : "http",
            needs_brackets ? "[" : "", host, needs_brackets ? "]" : "", (unsigned)info->port);
}

/* Says when a renewal begins to fail, or the old certificate would expire with no warning. */
static onrep_result receive_and_warn(onrep_web *web) {
    static bool has_warned;
    onrep_result result = onrep_web_receive(web);
    const char *trouble = onrep_web_get_info(web)->trouble;
    if (*trouble && !has_warned) complain("keeping the old certificate: %s", trouble);
    has_warned = *trouble != '\0';
    return result;
}

status web_port_open(node *server, program *p) {
    const options *opts = p->opts;
    if (opts->web_port == NO_PORT) return STATUS_OK;
    char path[PATH_SIZE];
    onrep_web_desc desc = {.size = sizeof desc,
                           .address = opts->bind,
                           .port = (uint32_t)opts->web_port,
                           .origins = opts->web_origins,
                           .folder = opts->web_folder ? opts->web_folder : find_page(path),
                           .certificate_file = opts->web_certificate,
                           .key_file = opts->web_key,
                           .loop = &p->loop};
    onrep_error error;
    server->web = onrep_web_create(server->game.world, &desc, &error);
    if (!server->web) {
        complain("%s", error.message);
        return error.code == ONREP_ERROR_SYSTEM ? STATUS_FAILED : STATUS_USAGE;
    }
    server->web_receive = receive_and_warn;
    server->web_send = onrep_web_send;
    announce_page(onrep_web_get_info(server->web), opts, desc.folder != NULL);
    return STATUS_OK;
}

void web_port_close(node *server) {
    onrep_web_destroy(server->web);
}

#else

status web_port_open(node *server, program *p) {
    (void)server;
    if (p->opts->web_port == NO_PORT) return STATUS_OK;
    complain("--web needs libonrep-web: make run-web installs its packages, and builds with it");
    return STATUS_FAILED;
}

void web_port_close(node *server) {
    (void)server;
}

#endif
