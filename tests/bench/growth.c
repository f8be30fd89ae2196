/* Times each path at three sizes, and prints the tables. */
#include "growth.h"

#include <inttypes.h>
#include <stdio.h>

enum { SIZES = 3, SMALLEST = 1000, CROWD_PEERS = 200, CROWD_ACTORS = 10000 };

/* A server takes about 4,000 handshakes at once. More would measure the wait that it imposes. */
enum { ITEMS_PER_PEER = 25 };

/* A size is left out if the smaller ones foretell that it takes longer than this. */
#define PATIENCE_NS 5e9

growth_figures growth_measure(const growth_path *path, uint32_t count, uint64_t shuffling_seed) {
    trial t;
    if (path->flags & PATH_ITEMS_ARE_PEERS) count /= ITEMS_PER_PEER;
    trial_open(&t, count, shuffling_seed);
    if (path->prepare) path->prepare(&t);
    party_settle(&t.p);
    party_reset(&t.p);
    uint64_t start = thread_ns();
    if (path->first) path->first(&t);
    for (uint32_t i = 0; path->each && i < count; i++) path->each(&t, t.order[i]);
    (path->flags & PATH_CLIENT_ACTS ? &t.p.on_clients : &t.p.on_server)->ns = thread_ns() - start;
    party_settle(&t.p);
    const party_side *hearer = path->flags & PATH_SERVER_HEARS ? &t.p.on_server : &t.p.on_clients;
    if (path->event && hearer->events[path->event] < count) {
        give_up("%s: %u items gave only %" PRIu64 " events", path->name, count,
                hearer->events[path->event]);
    }
    growth_figures each = {(double)t.p.on_server.ns / count, (double)t.p.on_clients.ns / count};
    trial_close(&t);
    return each;
}

/* The ratio is of the largest size that was measured to the smallest. */
static void print_side(const double *ns, uint32_t measured) {
    for (uint32_t i = 0; i < SIZES; i++) {
        if (i < measured) printf("%8.0f", ns[i]);
        if (i >= measured) printf("%8s", "slow");
    }
    printf("%7.1f", ns[measured - 1] / ns[0]);
}

static void print_row(const growth_path *path, uint64_t shuffling_seed) {
    double server[SIZES];
    double client[SIZES];
    uint32_t measured = 0;
    for (uint32_t count = SMALLEST; measured < SIZES; count *= 10) {
        growth_figures each = growth_measure(path, count, shuffling_seed);
        server[measured] = each.server_ns;
        client[measured++] = each.client_ns;
        double both = each.server_ns + each.client_ns;
        uint32_t items = path->flags & PATH_ITEMS_ARE_PEERS ? count / ITEMS_PER_PEER : count;
        if (both * (both / (server[0] + client[0])) * 10 * items > PATIENCE_NS) break;
    }
    printf("%-30s", shuffling_seed ? "  shuffled" : path->name);
    print_side(server, measured);
    printf("  ");
    print_side(client, measured);
    printf("\n");
    fflush(stdout);
}

static void print_crowd_row(const char *name, const party *p) {
    printf("%-30s%16.1f%16.1f%8" PRIu64 "\n", name, (double)p->worst_server_ns / 1e6,
           (double)p->on_server.ns / 1e6, p->frames);
}

static void print_crowd(void) {
    trial t;
    trial_open(&t, CROWD_ACTORS, 0);
    printf("\n%d peers, %d actors%9s%16s%16s%8s\n", CROWD_PEERS, CROWD_ACTORS, "", "worst tick, ms",
           "all ticks, ms", "ticks");
    trial_join_crowd(&t, CROWD_PEERS);
    print_crowd_row("mass join", &t.p);
    trial_change_level(&t);
    print_crowd_row("level change", &t.p);
    trial_close(&t);
}

static void print_edits(void) {
    static const uint32_t counts[SIZES] = {10, 1000, 1000000};
    double ns[SIZES];
    for (uint32_t i = 0; i < SIZES; i++) {
        trial t;
        trial_open(&t, counts[i], 0);
        trial_edit_in_every_tick(&t);
        ns[i] = (double)(t.p.on_server.ns + t.p.on_clients.ns) / TRIAL_EDITS;
        trial_close(&t);
    }
    printf("\n%-30s      10   1,000 million  ratio\n%-30s", "ns on both sides, among",
           "a tick with one element's edit");
    print_side(ns, SIZES);
    printf("\n");
}

void growth_report(uint64_t seed) {
    printf("%-30s%31s%33s\n", "ns for each item", "server", "client");
    printf("%-30s   1,000  10,000 100,000  ratio     1,000  10,000 100,000  ratio\n",
           "(peers: 40, 400, 4,000)");
    for (size_t i = 0; i < growth_path_count; i++) {
        print_row(&growth_paths[i], 0);
        if (growth_paths[i].flags & PATH_SHUFFLES) print_row(&growth_paths[i], seed | 1ULL << 63);
    }
    print_edits();
    print_crowd();
}
