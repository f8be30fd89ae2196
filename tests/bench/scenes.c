/* The games come first, and then the workload's scenes, which have a baseline. */
#include "scenes.h"

#include "tools.h"

/* The rocks' targets are in kB/s. */
#define PER_TICK(kilobytes) ((kilobytes)*1000 / WL_TICK_RATE)

static const scene games[] = {
    {.what = {.rules = &shooter_rules,
              .scene = {.name = "shooter", .clients = 100, .actors = 600, .side_cm = 50000},
              .measured_ticks = 300},
     .most = {.wire_bytes = 250, .up_bytes = 48, .release_ratio = 0.6}},
    {.what = {.rules = &crowd_rules,
              .scene = {.name = "crowd", .clients = 500, .actors = 550, .side_cm = 6000},
              .measured_ticks = 60,
              .warm_up_ticks = 40,
              .bytes_per_second = 32000},
     .most = {.release_ratio = 0.25},
     .is_long = true},
    {.what = {.rules = &standing_rules,
              .scene = {.name = "standing", .clients = 5, .actors = 5, .side_cm = 5000},
              .measured_ticks = 600},
     .most = {.wire_bytes = 15, .up_bytes = 20}},
    {.what = {.rules = &rock_rules,
              .scene = {.name = "rocks", .clients = 1, .actors = 250},
              .measured_ticks = 3600,
              .perfect_trip = 1},
     .most = {.wire_bytes = PER_TICK(11.2)}},
    {.what = {.rules = &rock_rules,
              .scene = {.name = "rocks-late", .clients = 1, .actors = 250},
              .measured_ticks = 3600,
              .perfect_trip = 4},
     .most = {.wire_bytes = PER_TICK(17.2)}},
};

/* In the order of wl_scenes. */
static const scene workloads[] = {
    {.most = {.wire_bytes = 176, .time_ratio = 1.4}},
    {.most = {.wire_bytes = 645, .time_ratio = 0.5}},
    {.most = {.wire_bytes = 144, .time_ratio = 0.7}, .is_long = true},
    {.most = {.wire_bytes = 281, .time_ratio = 1, .heap_ratio = 1.5}, .is_long = true},
};

_Static_assert(ONREP_COUNT(games) + ONREP_COUNT(workloads) == SCENE_COUNT, "count the scenes");

scene scene_at(size_t index) {
    if (index < ONREP_COUNT(games)) return games[index];
    index -= ONREP_COUNT(games);
    scene found = workloads[index];
    found.what = (plan){
        .rules = &pawn_rules, .scene = wl_scenes[index], .measured_ticks = WL_MEASURED_TICKS};
    return found;
}
