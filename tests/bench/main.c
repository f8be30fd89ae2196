/* The benchmark's command line. docs/performance.md has the method. */
#include <errno.h>
#include <inttypes.h>
#include <math.h>

#include "bulk.h"
#include "compare.h"
#include "files.h"
#include "files_deathmatch.h"
#include "game.h"
#include "growth.h"
#include "latency.h"
#include "match.h"
#include "motion.h"
#include "sockets.h"

static const char usage[] =
    "usage: bench --scene NAME                    replicate a scene\n"
    "       bench --trace FILE                    replicate recorded motion\n"
    "       bench --link                          time reliable RPCs and transfers on bad lines\n"
    "       bench --motion                        measure clock, views and prediction on one\n"
    "       bench --growth                        time each path at 1,000 to 100,000 items\n"
    "       bench --sockets                       time sockets and encryption, on loopback\n"
    "       bench --files [--ticks N]             time saves, recording and seeks in the shooter\n"
    "       bench --deathmatch FOLDER             record the entities of a Source engine demo\n"
    "       bench --compare [--scene NAME]        run beside the baseline, against the targets\n"
    "NAME is " SCENE_NAMES ".\n"
    "  --json      print one JSON object\n"
    "  --seed N    of the scene, or of the line's loss (default 1)\n"
    "  --rounds N  with --compare: runs to take the median of (default 3, or 1 if long)\n"
    "  --release P with --compare: run beside P, this program as built on version 0.1.0\n"
    "To see how a scene scales, or to profile it:\n"
    "  --peers N   so many clients, with the actors and the area in proportion\n"
    "  --idle N    so many times the actors that do not move\n"
    "  --ticks N   measure so many ticks\n"
    "  --threads N run the server on so many, and give the share of its work that is in jobs\n"
    "  --recorded  with a server that records everything\n"
    "  --plain     run once, without encryption\n"
    "  --encrypted run once, with it\n";

typedef struct options {
    scene chosen;
    const char *trace_path, *release, *demo_folder;
    bool is_files, is_recorded;
    bool is_link, is_motion, is_growth, is_sockets, is_compare, is_json, is_plain, is_encrypted;
    uint64_t seed, rounds, peers, idle, ticks, threads; /* all but the seed are 0 unless given */
} options;

static _Noreturn void misused(const char *option, const char *problem) {
    fprintf(stderr, "bench: %s %s\n%s", option, problem, usage);
    exit(2);
}

static uint64_t parse_number(const char *option, const char *text, uint64_t least, uint64_t most) {
    char *end, problem[80];
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text >= '0' && *text <= '9' && !*end && !errno && value >= least && value <= most) {
        return value;
    }
    snprintf(problem, sizeof problem, "takes a number from %" PRIu64 " to %" PRIu64, least, most);
    misused(option, problem);
}

static scene parse_scene(const char *name) {
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        if (strcmp(name, scene_at(i).what.scene.name) == 0) return scene_at(i);
    }
    misused("--scene", "takes " SCENE_NAMES);
}

static bool parse_switch(options *given, const char *name) {
    if (strcmp(name, "--json") == 0) return given->is_json = true;
    if (strcmp(name, "--link") == 0) return given->is_link = true;
    if (strcmp(name, "--motion") == 0) return given->is_motion = true;
    if (strcmp(name, "--growth") == 0) return given->is_growth = true;
    if (strcmp(name, "--sockets") == 0) return given->is_sockets = true;
    if (strcmp(name, "--files") == 0) return given->is_files = true;
    if (strcmp(name, "--recorded") == 0) return given->is_recorded = true;
    if (strcmp(name, "--compare") == 0) return given->is_compare = true;
    if (strcmp(name, "--plain") == 0) return given->is_plain = true;
    if (strcmp(name, "--encrypted") == 0) return given->is_encrypted = true;
    return false;
}

static void parse_setting(options *given, const char *name, const char *value) {
    if (strcmp(name, "--scene") == 0) {
        given->chosen = parse_scene(value);
    } else if (strcmp(name, "--trace") == 0) {
        if (!*value) misused(name, "takes a file");
        given->trace_path = value;
    } else if (strcmp(name, "--deathmatch") == 0) {
        if (!*value) misused(name, "takes a folder");
        given->demo_folder = value;
    } else if (strcmp(name, "--release") == 0) {
        if (!*value) misused(name, "takes a program");
        given->release = value;
    } else if (strcmp(name, "--seed") == 0) {
        given->seed = parse_number(name, value, 0, UINT64_MAX);
    } else if (strcmp(name, "--rounds") == 0) {
        given->rounds = parse_number(name, value, 1, MAX_ROUNDS);
    } else if (strcmp(name, "--peers") == 0) {
        given->peers = parse_number(name, value, 1, 4096);
    } else if (strcmp(name, "--idle") == 0) {
        given->idle = parse_number(name, value, 1, 100);
    } else if (strcmp(name, "--threads") == 0) {
        given->threads = parse_number(name, value, 1, 64);
    } else if (strcmp(name, "--ticks") == 0) {
        given->ticks = parse_number(name, value, 1, 10000000);
    } else {
        misused(name, "is not an option");
    }
}

static options parse(int argc, char **argv) {
    options given = {.seed = 1};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        }
        if (parse_switch(&given, argv[i])) continue;
        parse_setting(&given, argv[i], i + 1 < argc ? argv[i + 1] : "");
        i++;
    }
    bool has_scene = given.chosen.what.rules != NULL;
    int modes = (has_scene || given.is_compare) + (given.trace_path != NULL) + given.is_link +
                given.is_motion + given.is_growth + given.is_sockets + given.is_files +
                (given.demo_folder != NULL);
    if (modes != 1) {
        misused("choose one of",
                "--scene, --trace, --link, --motion, --growth, --sockets, --files, "
                "--deathmatch and --compare");
    }
    bool is_scaled = given.peers || given.idle || (given.ticks && !given.is_files) ||
                     given.is_recorded || given.threads;
    if (is_scaled && (!has_scene || given.is_compare)) {
        misused("--peers, --idle, --ticks, --threads and --recorded", "go with --scene alone");
    }
    if (given.idle && given.chosen.what.rules != &pawn_rules)
        misused("--idle", "goes with coop, arena, royale or mmo");
    if (given.is_plain && given.is_encrypted) misused("choose one of", "--plain and --encrypted");
    if (given.release && !given.is_compare) misused("--release", "goes with --compare");
    if (given.is_compare && given.is_json) misused("--compare", "prints a table, not JSON");
    if (given.is_growth && given.is_json) misused("--growth", "prints a table, not JSON");
    return given;
}

static bool run_plan(const plan *what, const options *given) {
    figures plain = match_run(what, given->is_encrypted);
    bool is_once = given->is_plain || given->is_encrypted;
    figures full = is_once ? plain : match_run(what, true);
    uint64_t mismatches = plain.mismatches + (is_once ? 0 : full.mismatches);
    report out = {.is_json = given->is_json};
    report_text(&out, what->recording ? "trace" : "scene", what->scene.name);
    if (!what->recording) report_count(&out, "seed", what->seed);
    report_real(&out, given->is_plain ? "wire_bytes_plain" : "wire_bytes", full.wire_bytes, 1);
    report_real(&out, given->is_plain ? "up_bytes_plain" : "up_bytes", full.up_bytes, 1);
    report_real(&out, "datagrams", full.datagrams, 3);
    if (!given->is_encrypted) report_real(&out, "server_us", plain.server_us, 1);
    if (!given->is_plain) report_real(&out, "server_us_encrypted", full.server_us, 1);
    report_real(&out, "server_elapsed_us", full.elapsed_us, 1);
    if (what->threads) report_real(&out, "parallel_share", full.parallel_share, 3);
    report_real(&out, "client_us", full.client_us, 1);
    report_count(&out, "server_heap_bytes", full.server_heap_bytes);
    report_count(&out, "server_allocations", full.server_allocations);
    report_count(&out, "mismatches", mismatches);
    if (what->rules->check)
        report_real(&out, "checked_share", ONR_MIN(plain.checked_share, full.checked_share), 3);
    report_end(&out);
    return mismatches == 0;
}

static bool run_scene(const options *given) {
    plan what = given->chosen.what;
    what.seed = given->seed;
    what.threads = (uint32_t)given->threads;
    wl_scene *size = &what.scene;
    double scale = given->peers ? (double)given->peers / size->clients : 1;
    double props = (size->actors - size->movers) * scale * (double)ONR_MAX(given->idle, 1);
    size->clients = (int32_t)lround(size->clients * scale);
    size->movers = (int32_t)lround(size->movers * scale);
    size->actors = size->movers + (int32_t)lround(props);
    size->side_cm = (int32_t)lround(size->side_cm * sqrt(scale));
    if (given->ticks) what.measured_ticks = (int32_t)given->ticks;
#ifndef BENCH_SCENES_ONLY
    if (given->is_recorded) what = files_recorded(what);
#endif
    return run_plan(&what, given);
}

static bool run_trace(const options *given) {
    const char *path = given->trace_path;
    FILE *file = fopen(path, "rb");
    if (!file) give_up("%s: %s", path, strerror(errno));
    trace recording;
    onrep_error error;
    if (trace_read(&recording, file, &error) != ONREP_OK) give_up("%s: %s", path, error.message);
    fclose(file);
    if (recording.tick_count <= WL_WARMUP_TICKS) {
        give_up("%s: the first %d ticks are the warm-up, and it has only %d", path, WL_WARMUP_TICKS,
                recording.tick_count);
    }
    plan what = {.rules = &pawn_rules,
                 .scene = {.name = path,
                           .clients = TRACE_CLIENTS,
                           .actors = ONR_MAX(recording.actor_count, TRACE_CLIENTS),
                           .side_cm = 1},
                 .recording = &recording,
                 .measured_ticks = recording.tick_count - WL_WARMUP_TICKS};
    bool has_passed = run_plan(&what, given);
    trace_free(&recording);
    return has_passed;
}

static bool run_match(const options *given) {
    return given->trace_path ? run_trace(given) : run_scene(given);
}

static bool run_sockets(const options *given) {
    socket_figures got = measure_sockets(SOCKET_CLIENTS, SOCKET_TICKS);
    report out = {.is_json = given->is_json};
    report_real(&out, "wire_bytes", got.wire_bytes, 1);
    report_real(&out, "udp_us", got.udp_us, 2);
    report_real(&out, "memory_us", got.memory_us, 2);
    report_real(&out, "sockets_us", got.udp_us - got.memory_us, 2);
    report_end(&out);
    return true;
}

#ifdef BENCH_SCENES_ONLY /* on version 0.1.0, which lacks what the other measurements use */

static bool run(const char *program, const options *given) {
    if (given->is_sockets) return run_sockets(given);
    if (!given->chosen.what.rules && !given->trace_path) misused(program, "only runs scenes");
    return run_match(given);
}

#else

static void report_latency(report *out, const char *prefix, int32_t hz, latency result) {
    const char *names[] = {"p50_ms", "p99_ms", "bytes"};
    double values[] = {result.median_ms, result.p99_ms, result.bytes};
    for (size_t i = 0; i < ONREP_COUNT(names); i++) {
        char key[40];
        snprintf(key, sizeof key, "%s%s_%dhz", prefix, names[i], hz);
        report_real(out, key, values[i], 1);
    }
}

static bool run_link(const options *given) {
    report out = {.is_json = given->is_json};
    for (int32_t hz = 30; hz <= 60; hz *= 2) {
        report_latency(&out, "", hz, latency_of_onrep(hz, given->seed));
#ifdef ONREP_BENCH_ENET
        report_latency(&out, "enet_", hz, latency_of_enet(hz, given->seed));
#endif
    }
    bulk_report(&out, given->seed);
    report_end(&out);
    return true;
}

static bool run_files(const options *given) {
    report out = {.is_json = given->is_json};
    plan shooter = parse_scene("shooter").what;
    shooter.seed = given->seed;
    if (given->is_files) files_report(&out, shooter, (int32_t)given->ticks);
    bool has_passed = given->is_files || deathmatch_report(&out, given->demo_folder);
    report_end(&out);
    return has_passed;
}

static bool run(const char *program, const options *given) {
    if (given->is_files || given->demo_folder) return run_files(given);
    if (given->is_compare) {
        return compare(&(comparison){.program = program,
                                     .release = given->release,
                                     .only = given->chosen.what.rules ? &given->chosen : NULL,
                                     .seed = given->seed,
                                     .rounds = (int32_t)given->rounds});
    }
    if (given->is_sockets) return run_sockets(given);
    if (given->is_link) return run_link(given);
    if (given->is_growth) {
        growth_report(given->seed);
        return true;
    }
    if (given->is_motion) {
        motion_report(given->seed, given->is_json);
        return true;
    }
    return run_match(given);
}

#endif

int main(int argc, char **argv) {
    options given = parse(argc, argv);
    return run(argv[0], &given) ? EXIT_SUCCESS : EXIT_FAILURE;
}
