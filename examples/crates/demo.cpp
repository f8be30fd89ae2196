// Two bots play without a window, and the referee's figures are printed.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <utility>

#include "referee.hpp"

namespace {

constexpr double frame_seconds = 1.0 / 90;
constexpr double usual_seconds = 60;
constexpr double longest_join = 30;

struct totals {
    double client_ticks, bytes_down, bytes_up, physics_steps, corrections;
};

struct figure {
    const char *key;
    double value;
    const char *meaning;
};

totals totals_of(const match &game) {
    totals sum{};
    sum.bytes_down = static_cast<double>(game.server.world.stats()->bytes_sent);
    for (const machine &client : game.clients) {
        sum.client_ticks += static_cast<double>(client.world.current_tick());
        sum.bytes_up += static_cast<double>(client.world.stats()->bytes_sent);
        sum.physics_steps += static_cast<double>(client.engine.steps());
        sum.corrections += static_cast<double>(client.world.motion_stats()->corrections);
    }
    return sum;
}

double centimetres_at(std::vector<float> metres, double share) {
    std::sort(metres.begin(), metres.end());
    return 100.0 * metres[static_cast<std::size_t>(share * static_cast<double>(metres.size() - 1))];
}

bool has_everyone(const match &game) {
    return game.clients[0].own_player() && game.clients[1].own_player();
}

void print(const std::vector<figure> &figures, bool is_json) {
    const char *before = "{";
    for (const figure &each : figures) {
        if (is_json) {
            std::printf("%s\"%s\":%.6g", std::exchange(before, ","), each.key, each.value);
        } else {
            std::printf("%10.6g  %s\n", each.value, each.meaning);
        }
    }
    if (is_json) std::puts("}");
}

double to_hundredths(double value) {
    return std::round(value * 100) / 100;
}

std::vector<figure> figures_of(const referee &judge, const totals &before, const totals &after) {
    auto each_tick = [&](double totals::*what) {
        return to_hundredths((after.*what - before.*what) /
                             (after.client_ticks - before.client_ticks));
    };
    return {
        {"overlap_cm_p99", to_hundredths(centimetres_at(judge.overlaps, 0.99)),
         "cm that a player is drawn inside a moving crate, 99th percentile"},
        {"crate_error_cm_p95", to_hundredths(centimetres_at(judge.errors, 0.95)),
         "cm between a predicted crate and the server's, 95th percentile"},
        {"contact_frames", static_cast<double>(judge.overlaps.size()), "frames in contact"},
        {"crate_samples", static_cast<double>(judge.errors.size()), "predictions of moving crates"},
        {"together_share",
         to_hundredths(static_cast<double>(judge.ticks_together) /
                       static_cast<double>(judge.ticks)),
         "of the ticks with both players within a pile's width"},
        {"throws", static_cast<double>(judge.throws), "crates thrown"},
        {"bytes_down_per_tick", each_tick(&totals::bytes_down), "bytes to a client in a tick"},
        {"bytes_up_per_tick", each_tick(&totals::bytes_up), "bytes from it"},
        {"physics_steps_per_tick", each_tick(&totals::physics_steps),
         "physics steps of a client in a tick, replays included"},
        {"corrected_share", each_tick(&totals::corrections), "of its ticks with a replay"}};
}

int fail(const char *why) {
    std::fprintf(stderr, "crates: %s\n", why);
    return 1;
}

} // namespace

int run_demo(const options &chosen) {
    match game(chosen);
    if (game.failure()) return fail(game.failure());
    for (long frame = 0; frame < std::lround(longest_join / frame_seconds) && !has_everyone(game);
         frame++)
        game.run_frame(frame_seconds);
    referee judge(game);
    totals before = totals_of(game);
    double seconds = chosen.seconds > 0 ? chosen.seconds : usual_seconds;
    for (long frame = 0; frame < std::lround(seconds / frame_seconds) && has_everyone(game);
         frame++) {
        game.run_frame(frame_seconds);
        judge.watch_frame();
    }
    if (!has_everyone(game)) return fail("a client could not join, or has lost its player");
    if (judge.errors.empty()) return fail("nobody touched a crate; give it more --seconds");
    print(figures_of(judge, before, totals_of(game)), chosen.is_json);
    return 0;
}
