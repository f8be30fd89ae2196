/* The libFuzzer target for recordings: feeds one in two pieces, plays it, and seeks in it. */
#include <stdlib.h>
#include <xxhash.h>

#include "fuzz/files.h"
#include "fuzz/game.h"
#include "replay/parts.h"

enum { FRAMES = 6, SPEED = 8 };

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    seed_with_story(true);
    seed_with_timeline();
    return 0;
}

static void forge_parts(uint8_t *bytes, onr_reader rest) {
    onr_read_part part;
    for (uint64_t tick = 0; onr_cut_part(&rest, tick, false, &part) == ONR_WHOLE;) {
        uint64_t check = XXH3_64bits_withSeed(part.body.bytes, part.body.size, part.tick);
        for (size_t i = 0; i < 4; i++) bytes[rest.bits / 8 - 4 + i] = (uint8_t)(check >> 8 * i);
        if (part.type != ONR_PART_MARKER) tick = part.tick;
    }
}

static void play(const uint8_t *bytes, size_t size, bool is_patched) {
    onrep_world *world =
        open_realm(ONREP_MODE_CLIENT, is_patched, is_patched ? ONREP_WORLD_TIMELINE : 0);
    size_t first = size - size / 4;
    onrep_feed(world, bytes, first);
    onrep_set_playback_speed(world, SPEED + 0.3);
    run_realm(world);
    onrep_feed(world, bytes + first, size - first);
    for (int frame = 0; frame < FRAMES; frame++) run_realm(world);
    const onrep_playback *playback = onrep_get_playback(world);
    REQUIRE(playback && playback->tick >= playback->first_tick);
    REQUIRE(playback->tick <= playback->last_tick);
    for (uint32_t i = 0; i < playback->marker_count; i++)
        REQUIRE(strlen(onrep_get_marker(world, i, NULL)) <= ONREP_MAX_MARKER_BYTES);
    onrep_seek(world, playback->last_tick - size % STORY_TICKS);
    run_realm(world);
    run_realm(world);
    close_realm(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    onr_reader rest;
    uint8_t *forged = forge_header(bytes, size, &rest);
    forge_parts(forged, rest);
    play(forged, size, false);
    play(forged, size, true);
    free(forged);
    return 0;
}
