/* Runs the baseline, or another build of the benchmark, as a child process between runs of onrep,
 * and prints a table. */
#include "compare.h"

#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "latency.h"
#include "match.h"
#include "motion.h"
#include "sockets.h"

static double number_after(const char *json, const char *key) {
    const char *at = strstr(json, key);
    if (!at) give_up("the rival printed no %s", key);
    return strtod(at + strlen(key), NULL);
}

/* Leaves what the program prints in `output`, and returns whether it ran and succeeded. */
static bool run_child(char *const *arguments, char *output, size_t capacity) {
    int ends[2], status = 0;
    posix_spawn_file_actions_t actions;
    if (pipe(ends) != 0 || posix_spawn_file_actions_init(&actions) != 0) return false;
    pid_t child = 0;
    bool has_run =
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO) == 0 &&
        posix_spawn(&child, arguments[0], &actions, NULL, arguments, (char *[]){NULL}) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    size_t size = 0;
    for (ssize_t got; (got = read(ends[0], output + size, capacity - 1 - size)) > 0;) {
        size += (size_t)got;
    }
    output[size] = '\0';
    close(ends[0]);
    return has_run && waitpid(child, &status, 0) == child && status == 0;
}

/* What a rival printed: one JSON object. */
typedef struct answer {
    char json[1024];
} answer;

/* The baseline takes no `option`, and always prints JSON. */
static answer run_rival(const char *path, const char *option, const plan *what) {
    answer got;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, what->seed);
    char *name = (char *)what->scene.name;
    char *arguments[] = {(char *)path, "--scene",      name,     "--seed",
                         seed,         (char *)option, "--json", NULL};
    if (!run_child(arguments, got.json, sizeof got.json))
        give_up("%s is missing or failed: `make bench` builds it, or `make bench-0.1.0`", path);
    return got;
}

static answer run_baseline(const char *program, const plan *what) {
    const char *slash = strrchr(program, '/');
    char path[4096];
    snprintf(path, sizeof path, "%.*sbaseline", slash ? (int)(slash + 1 - program) : 0, program);
    return run_rival(path, NULL, what);
}

/* `other` is NULL where there is no rival. */
static void print_row(const char *name, double ours, const char *other, double theirs) {
    printf("  %-22s%10.1f", name, ours);
    if (other) printf("   %-9s%10.1f   ratio %5.2f", other, theirs, ours / theirs);
}

static void print_target(const char *what, double value, double most) {
    if (most > 0) printf("   %sat most %.4g: %s", what, most, value <= most ? "met" : "MISSED");
    putchar('\n');
}

static void say(const char *progress) {
    fputs(progress, stdout);
    fflush(stdout);
}

/* Runs onrep and its rival in turn. Both times that it gives are medians. */
static figures run_rounds(const comparison *asked, const scene *chosen, answer *theirs,
                          double *their_us) {
    const plan *what = &chosen->what;
    size_t rounds = asked->rounds ? (size_t)asked->rounds : chosen->is_long ? 1 : 3;
    double us[2][MAX_ROUNDS] = {{0}};
    figures ours = {0};
    for (size_t i = 0; i < rounds; i++) {
        say(" .");
        uint64_t mismatches = ours.mismatches;
        ours = match_run(what, asked->release != NULL);
        ours.mismatches += mismatches;
        us[0][i] = ours.server_us;
        if (asked->release) {
            *theirs = run_rival(asked->release, "--encrypted", what);
            us[1][i] = number_after(theirs->json, "\"server_us_encrypted\":");
        } else if (what->rules == &pawn_rules) {
            *theirs = run_baseline(asked->program, what);
            us[1][i] = number_after(theirs->json, "\"server_us\":");
        }
    }
    putchar('\n');
    ours.server_us = percentile(us[0], rounds, 0.5);
    *their_us = percentile(us[1], rounds, 0.5);
    return ours;
}

static bool compare_with_release(const comparison *asked, const scene *chosen) {
    const char *rival = "0.1.0";
    answer theirs;
    double their_us;
    figures ours = run_rounds(asked, chosen, &theirs, &their_us);
    print_row("wire_bytes", ours.wire_bytes, rival, number_after(theirs.json, "\"wire_bytes\":"));
    print_target("bytes ", ours.wire_bytes, chosen->most.wire_bytes);
    print_row("up_bytes", ours.up_bytes, rival, number_after(theirs.json, "\"up_bytes\":"));
    print_target("bytes ", ours.up_bytes, chosen->most.up_bytes);
    print_row("server_us_encrypted", ours.server_us, rival, their_us);
    print_target("", ours.server_us / their_us, chosen->most.release_ratio);
    printf("  mismatches %" PRIu64 "\n", ours.mismatches);
    return ours.mismatches == 0;
}

/* Only the workload's scenes have a baseline. */
static bool compare_with_baseline(const comparison *asked, const scene *chosen) {
    const targets *most = &chosen->most;
    const char *rival = chosen->what.rules == &pawn_rules ? "baseline" : NULL;
    say(" .");
    figures ours = match_run(&chosen->what, true);
    answer theirs;
    double their_us;
    figures plain = run_rounds(asked, chosen, &theirs, &their_us);
    double their_bytes = rival ? number_after(theirs.json, "\"payload_bytes\":") : 0;
    double their_heap = rival ? number_after(theirs.json, "\"server_heap_bytes\":") : 0;
    double heap = (double)ours.server_heap_bytes;
    uint64_t mismatches = ours.mismatches + plain.mismatches;
    print_row("wire_bytes", ours.wire_bytes, rival, their_bytes);
    print_target("bytes ", ours.wire_bytes, most->wire_bytes);
    print_row("up_bytes", ours.up_bytes, NULL, 0);
    print_target("bytes ", ours.up_bytes, most->up_bytes);
    print_row("server_us", plain.server_us, rival, their_us);
    print_target("", rival ? plain.server_us / their_us : 0, most->time_ratio);
    print_row("server_us_encrypted", ours.server_us, NULL, 0);
    if (most->release_ratio > 0)
        printf("   at most %g of 0.1.0's: see `make bench-0.1.0`", most->release_ratio);
    putchar('\n');
    print_row("server heap, kB", heap / 1000, rival, their_heap / 1000);
    print_target("", rival ? heap / their_heap : 0, most->heap_ratio);
    printf("  client_us %.1f, server_allocations %" PRIu64 ", mismatches %" PRIu64, ours.client_us,
           ours.server_allocations, mismatches);
    if (chosen->what.rules->check) printf(", checked_share %.2f", ours.checked_share);
    putchar('\n');
    return mismatches == 0;
}

static bool compare_scene(const comparison *asked, scene chosen) {
    chosen.what.seed = asked->seed;
    say(chosen.what.scene.name);
    return (asked->release ? compare_with_release : compare_with_baseline)(asked, &chosen);
}

static void compare_link(int32_t hz, double most_ms, double most_bytes, uint64_t seed) {
    printf("link, sending at %d Hz\n", hz);
    fflush(stdout);
    latency ours = latency_of_onrep(hz, seed);
#ifdef ONREP_BENCH_ENET
    latency theirs = latency_of_enet(hz, seed);
    print_row("p99_ms", ours.p99_ms, "ENet", theirs.p99_ms);
    print_target("ms ", ours.p99_ms, most_ms);
    print_row("bytes", ours.bytes, "ENet", theirs.bytes);
#else
    print_row("p99_ms", ours.p99_ms, NULL, 0);
    print_target("", ours.p99_ms, most_ms);
    print_row("bytes", ours.bytes, NULL, 0);
#endif
    print_target("bytes ", ours.bytes, most_bytes);
}

static void compare_sockets(const char *release) {
    say("sockets and encryption, for each client and tick\n");
    socket_figures ours = measure_sockets(SOCKET_CLIENTS, SOCKET_TICKS);
    answer theirs;
    if (!run_child((char *[]){(char *)release, "--sockets", "--json", NULL}, theirs.json,
                   sizeof theirs.json))
        give_up("%s is missing or failed: `make bench-0.1.0` builds it", release);
    double our_us = ours.udp_us - ours.memory_us;
    double their_us = number_after(theirs.json, "\"sockets_us\":");
    print_row("sockets_us", our_us, "0.1.0", their_us);
    print_target("", our_us / their_us, 0.72);
}

bool compare(const comparison *asked) {
    puts("Times are medians. onrep's bytes are whole datagrams; the baseline's are payload only.");
    if (asked->only) return compare_scene(asked, *asked->only);
    if (asked->release) {
        compare_sockets(asked->release);
    } else {
        compare_link(30, 120, 97, asked->seed);
        compare_link(60, 90, 120, asked->seed);
        motion_report(asked->seed, false);
    }
    bool has_passed = true;
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        scene next = scene_at(i);
        if (asked->release && next.what.rules == &pawn_rules) continue;
        has_passed &= compare_scene(asked, next);
    }
    return has_passed;
}
