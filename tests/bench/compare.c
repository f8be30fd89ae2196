/* Runs the baseline as a child process between runs of onrep, and prints a table. */
#include "compare.h"

#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "latency.h"
#include "match.h"
#include "motion.h"

/* In the order of wl_scenes. Zero is no target. */
static const struct target {
    double wire_bytes, time_ratio, heap_ratio;
} targets[] = {{185, 3, 0}, {690, 1, 0}, {160, 1, 0}, {300, 1, 1.5}};

typedef struct baseline {
    double payload_bytes, server_us, heap_bytes;
} baseline;

static double number_after(const char *json, const char *key) {
    const char *at = strstr(json, key);
    if (!at) give_up("the baseline printed no %s", key);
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

static baseline run_baseline(const char *program, const plan *what) {
    const char *slash = strrchr(program, '/');
    char path[4096], seed[24], json[512];
    snprintf(path, sizeof path, "%.*sbaseline", slash ? (int)(slash + 1 - program) : 0, program);
    snprintf(seed, sizeof seed, "%" PRIu64, what->seed);
    char *arguments[] = {path, "--scene", (char *)what->scene.name, "--seed", seed, NULL};
    if (!run_child(arguments, json, sizeof json)) {
        give_up("%s is missing or failed: `make bench` builds it", path);
    }
    return (baseline){number_after(json, "\"payload_bytes\":"),
                      number_after(json, "\"server_us\":"),
                      number_after(json, "\"server_heap_bytes\":")};
}

static void print_row(const char *name, double ours, const char *other, double theirs) {
    printf("  %-22s%10.1f   %-9s%10.1f   ratio %5.2f", name, ours, other, theirs, ours / theirs);
}

static void print_target(const char *what, double value, double most) {
    if (most > 0) printf("   %sat most %g: %s", what, most, value <= most ? "met" : "MISSED");
    putchar('\n');
}

static bool compare_scene(const char *program, size_t index, uint64_t seed, int32_t rounds) {
    plan what = {.scene = wl_scenes[index], .seed = seed, .measured_ticks = WL_MEASURED_TICKS};
    double our_us[MAX_ROUNDS], their_us[MAX_ROUNDS];
    printf("%s: encrypted", what.scene.name);
    fflush(stdout);
    figures ours = match_run(&what, true);
    baseline theirs = {0};
    for (int32_t i = 0; i < rounds; i++) {
        printf(", round %d of %d", i + 1, rounds);
        fflush(stdout);
        figures plain = match_run(&what, false);
        theirs = run_baseline(program, &what);
        our_us[i] = plain.server_us;
        their_us[i] = theirs.server_us;
        ours.mismatches += plain.mismatches;
    }
    double us = percentile(our_us, (size_t)rounds, 0.5), heap = (double)ours.server_heap_bytes;
    theirs.server_us = percentile(their_us, (size_t)rounds, 0.5);
    putchar('\n');
    print_row("wire_bytes", ours.wire_bytes, "baseline", theirs.payload_bytes);
    print_target("bytes ", ours.wire_bytes, targets[index].wire_bytes);
    print_row("server_us", us, "baseline", theirs.server_us);
    print_target("", us / theirs.server_us, targets[index].time_ratio);
    print_row("server heap, kB", heap / 1000, "baseline", theirs.heap_bytes / 1000);
    print_target("", heap / theirs.heap_bytes, targets[index].heap_ratio);
    printf("  server_us_encrypted %.1f, client_us %.1f, server_allocations %" PRIu64
           ", mismatches %" PRIu64 ", checked_share %.2f\n",
           ours.server_us, ours.client_us, ours.server_allocations, ours.mismatches,
           ours.checked_share);
    return ours.mismatches == 0;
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
    printf("  %-22s%10.1f", "p99_ms", ours.p99_ms);
    print_target("", ours.p99_ms, most_ms);
    printf("  %-22s%10.1f", "bytes", ours.bytes);
#endif
    print_target("bytes ", ours.bytes, most_bytes);
}

bool compare(const char *program, const wl_scene *only, uint64_t seed, int32_t rounds) {
    bool has_passed = true;
    puts("Times are medians. onrep's bytes are whole datagrams; the baseline's are payload only.");
    if (!only) {
        compare_link(30, 120, 97, seed);
        compare_link(60, 90, 120, seed);
        motion_report(seed, false);
    }
    for (size_t i = 0; i < ONREP_COUNT(wl_scenes); i++) {
        if (only && strcmp(only->name, wl_scenes[i].name) != 0) continue;
        has_passed &= compare_scene(program, i, seed, rounds);
    }
    return has_passed;
}
