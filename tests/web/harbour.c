#include "web/harbour.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE = 120 };

double seconds_now(void) {
    return (double)uv_hrtime() / 1e9;
}

int create_harbour(void **state) {
    harbour *h = *state = must_exist(calloc(1, sizeof *h));
    counting_allocator_init(&h->memory);
    h->schema = must_exist(onrep_schema_create(&pawn_schema, NULL));
    h->deadline = seconds_now() + PATIENCE;
    snprintf(h->folder, sizeof h->folder, "/tmp/onrep-web-XXXXXX");
    must_exist(mkdtemp(h->folder));
    return 0;
}

static void remove_folder(const char *path) {
    DIR *folder = must_exist(opendir(path));
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    rmdir(path);
}

int destroy_harbour(void **state) {
    harbour *h = *state;
    onrep_web_destroy(h->web);
    for (uint32_t i = 0; i < h->count; i++) {
        onrep_world_destroy(h->callers[i]->world);
        close(h->callers[i]->socket);
        h->callers[i]->destroy(h->callers[i]);
    }
    onrep_world_destroy(h->server);
    onrep_schema_destroy(h->schema);
    remove_folder(h->folder);
    size_t leaked = h->memory.live_blocks;
    free(h);
    return leaked == 0 ? 0 : -1;
}

static void keep_warning(void *context, uint32_t level, const char *message) {
    harbour *h = context;
    if (level == ONREP_LOG_WARNING) snprintf(h->log, sizeof h->log, "%s", message);
}

static void score_what_is_asked(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_RPC) return;
    write_pawn(world, event->actor)->score = ((const pawn_args *)event->data)->number;
}

harbour *harbour_with_world(void **state, double timeout) {
    harbour *h = *state;
    h->server = must_exist(onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED, .schema = h->schema,
                   .timeout = timeout, .allocator = &h->memory.allocator, .log = keep_warning,
                   .log_context = h, .on_event = score_what_is_asked),
        NULL));
    return h;
}

void open_web(harbour *h, const onrep_web_desc *desc) {
    onrep_error error;
    h->web = onrep_web_create(h->server, desc, &error);
    if (!h->web) fail_msg("%s", error.message);
}

harbour *open_harbour(void **state, const onrep_web_desc *desc) {
    harbour *h = harbour_with_world(state, 2 * PATIENCE);
    open_web(h, desc);
    return h;
}

static void run_world(onrep_world *world) {
    assert_ok(onrep_dispatch(world));
    while (onrep_next_tick(world)) continue;
}

static void run_caller(caller *c) {
    if (c->world) assert_ok(onrep_set_time(c->world, seconds_now()));
    if (!c->has_ended && !c->is_deaf) c->pump(c);
    if (!c->world) return;
    run_world(c->world);
    for (const onrep_datagram *next; (next = onrep_next_datagram(c->world)) != NULL;) {
        if (!c->has_ended) c->send(c, next->data, next->data_size);
    }
}

void run_harbour(harbour *h) {
    if (seconds_now() > h->deadline) fail_msg("what the test waits for did not happen");
    assert_ok(onrep_web_receive(h->web));
    run_world(h->server);
    assert_ok(onrep_web_send(h->web));
    for (uint32_t i = 0; i < h->count; i++) run_caller(h->callers[i]);
    uv_sleep(1);
}

void run_for(harbour *h, double seconds) {
    double end = seconds_now() + seconds;
    RUN_UNTIL(h, seconds_now() > end);
}

uint32_t connections(const harbour *h) {
    return onrep_web_get_info(h->web)->connections;
}

int connect_socket(const harbour *h, int type, const char *from) {
    struct sockaddr_in own, server;
    assert_ok(uv_ip4_addr(from, 0, &own));
    assert_ok(uv_ip4_addr("127.0.0.1", (int)onrep_web_get_info(h->web)->port, &server));
    int made = socket(AF_INET, type, 0);
    /* A caller that stops reading is then soon full. */
    if (type == SOCK_STREAM) setsockopt(made, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int));
    assert_ok(bind(made, (struct sockaddr *)&own, sizeof own));
    assert_ok(connect(made, (struct sockaddr *)&server, sizeof server));
    assert_ok(fcntl(made, F_SETFL, O_NONBLOCK));
    return made;
}

void add_caller(harbour *h, caller *c) {
    assert_true(h->count < MAX_CALLERS);
    h->callers[h->count++] = c;
}

static const onrep_address the_server = {{0}};

void deliver(caller *c, const void *datagram, size_t size) {
    if (c->world) onrep_receive(c->world, &the_server, datagram, (uint32_t)size);
}

void join(harbour *h, caller *c) {
    c->world = must_exist(onrep_world_create(ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT,
                                                        .schema = h->schema, .timeout = PATIENCE,
                                                        .connect_timeout = PATIENCE),
                                             NULL));
    assert_ok(onrep_set_time(c->world, seconds_now()));
    assert_ok(onrep_connect(c->world, &the_server, 1));
    RUN_UNTIL(h, onrep_world_status(c->world) == ONREP_STATUS_ONLINE);
}

void assert_plays(harbour *h, caller *c) {
    onrep_actor mine = onrep_spawn(
        h->server, PAWN, ONREP_DESC(onrep_spawn_desc, .owner = onrep_local_peer(c->world)));
    RUN_UNTIL(h, onrep_exists(c->world, mine));
    assert_ok(call_with(c->world, mine, ASK, 42));
    RUN_UNTIL(h, read_pawn(c->world, mine)->score == 42);
}

const char *write_file(const harbour *h, const char *name, const void *bytes, size_t size) {
    static char paths[4][96];
    static uint32_t calls;
    char *path = paths[calls++ % 4];
    snprintf(path, sizeof paths[0], "%s/%s", h->folder, name);
    FILE *file = must_exist(fopen(path, "wb"));
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_ok(fclose(file));
    return path;
}
