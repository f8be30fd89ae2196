/* Drives the server's world through the public API, as a game would. */
#include "server.h"

#include <sys/mman.h>

#ifdef BENCH_SCENES_ONLY /* version 0.1.0 has no threads */
#define threads_open(world, count) (give_up("this version has no threads"), NULL)
#define threads_close(team) ((void)0)
#define threads_shared_ns(team) 0
#define threads_receive(team, arrived) ((void)0)
#define threads_send(team, sent) ((void)0)
#else
#include "threads.h"
#endif

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#else
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_STOP_INSTRUMENTATION
#endif

/* The library's own allocator, which this one stands in for, puts its 8 MiB slabs on huge pages. */
static void *with_huge_pages(uint8_t *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    enum { SLAB_BYTES = 8 << 20, HUGE_PAGE_BYTES = 2 << 20 };
    size_t gap = (0 - (uintptr_t)memory) % HUGE_PAGE_BYTES;
    if (memory && bytes == SLAB_BYTES)
        madvise(memory + gap, bytes - (gap ? HUGE_PAGE_BYTES : 0), MADV_HUGEPAGE);
#else
    (void)bytes;
#endif
    return memory;
}

static void *counted_allocate(void *context, size_t bytes) {
    server *host = context;
    host->allocations++;
    host->heap_bytes += bytes;
    host->peak_heap_bytes = ONR_MAX(host->peak_heap_bytes, host->heap_bytes);
    return with_huge_pages(malloc(bytes), bytes);
}

static void counted_release(void *context, void *memory, size_t bytes) {
    server *host = context;
    host->heap_bytes -= bytes;
    free(memory);
}

void server_open(server *host, const plan *what, uint32_t flags) {
    *host = (server){.rules = what->rules, .flags = flags};
    host->game = host->rules->open(what, &host->schema);
    onrep_error error;
    host->world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED, .schema = host->schema,
                   .user = host->game,
                   .allocator = ONREP_DESC(onrep_allocator, .allocate = counted_allocate,
                                           .release = counted_release, .context = host),
                   .flags = flags | ONREP_WORLD_MANUAL_ADMISSION, .tick_rate = WL_TICK_RATE,
                   .axes = ONREP_AXES_XY, .max_peers = (uint32_t)what->scene.clients,
                   .send_bytes_per_second = what->bytes_per_second),
        &error);
    if (!host->world) give_up("%s", error.message);
    must(host->world, onrep_set_time(host->world, 0) == ONREP_OK);
    if (what->threads) host->team = threads_open(host->world, what->threads);
    must(host->world, onrep_listen(host->world) == ONREP_OK);
    host->rules->populate(host->game, host->world);
}

void server_close(server *host) {
    onrep_world_destroy(host->world);
    if (host->team) threads_close(host->team);
    host->rules->close(host->game);
}

/* A client's ticket is its number, and that number plus one becomes its player id. */
static void admit(onrep_world *world, const onrep_event *event) {
    int32_t client;
    if (event->data_size != sizeof client) give_up("a client's ticket arrived damaged");
    memcpy(&client, event->data, sizeof client);
    must(world, onrep_admit(world, event->peer, (uint64_t)client + 1) == ONREP_OK);
}

static void seat(server *host, onrep_peer peer) {
    int32_t client = (int32_t)onrep_player_id_of(host->world, peer) - 1;
    onrep_actor own = host->rules->avatar_of(host->game, client);
    if (!own) return;
    must(host->world, onrep_set_owner(host->world, own, peer) == ONREP_OK);
    must(host->world, onrep_set_viewpoint(host->world, peer, 0, own) == ONREP_OK);
}

static void take_event(server *host, const onrep_event *event) {
    switch (event->type) {
    case ONREP_EVENT_PEER_ASKS:
        admit(host->world, event);
        break;
    case ONREP_EVENT_PEER_JOINED:
        seat(host, event->peer);
        break;
    case ONREP_EVENT_PEER_LEFT:
    case ONREP_EVENT_PEER_REFUSED:
    case ONREP_EVENT_WARNING:
        give_up("on the server: %s", event->text);
    default:
        break;
    }
}

void server_tick(server *host, const mailbag *arrived, mailbag *sent) {
    onrep_world *world = host->world;
    host->now = onrep_next_tick_time(world);
    must(world, onrep_set_time(world, host->now) == ONREP_OK);
    if (host->team) threads_receive(host->team, arrived);
    letter head;
    size_t at = 0;
    for (const uint8_t *data; !host->team && (data = mail_next(arrived, &at, &head));) {
        onrep_address from = address_of(head.client);
        onrep_receive(world, &from, data, head.size);
    }
    for (const onrep_event *event; (event = onrep_poll(world));) take_event(host, event);

    if (!onrep_next_tick(world)) give_up("the server began no tick when one was due");
    host->rules->write(host->game, world);
    if (onrep_next_tick(world)) give_up("the server began two ticks when one was due");

    if (host->team) threads_send(host->team, sent);
    for (const onrep_datagram *out; !host->team && (out = onrep_next_datagram(world));) {
        mail_post(sent, (letter){client_at(out->to), out->data_size}, out->data);
    }
}

uint64_t server_shared_ns(const server *host) {
    return host->team ? threads_shared_ns(host->team) : 0;
}

void server_start_measuring(server *host) {
    host->allocations = 0;
    CALLGRIND_START_INSTRUMENTATION; /* so that a count of instructions can skip the warm-up */
}

void server_stop_measuring(void) {
    CALLGRIND_STOP_INSTRUMENTATION;
}
