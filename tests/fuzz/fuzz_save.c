/* The libFuzzer target for saves. One that is refused changes nothing. One that loads runs on, and
 * saves again as something that loads. */
#include <stdlib.h>
#include <xxhash.h>

#include "fuzz/files.h"
#include "fuzz/game.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    seed_with_story(false);
    return 0;
}

/* The body takes all that is left, so that a mutation may change its length. */
static void forge_body(uint8_t *bytes, onr_reader rest) {
    size_t left = onr_reader_bits_left(&rest) / 8;
    if (left < 12) return;
    uint8_t *block = bytes + rest.bits / 8;
    for (size_t i = 0; i < 4; i++) block[i] = (uint8_t)((left - 12) >> 8 * i);
    onr_store64(block + left - 8, XXH3_64bits(block + 4, left - 12));
}

static void run_on(onrep_world *world, bool is_patched) {
    uint32_t number = onrep_start_recording(world, NULL);
    run_realm(world);
    onrep_destroy(world, onrep_next_actor(world, KNIGHT, 0));
    onrep_spawn(world, KNIGHT, NULL);
    run_realm(world);
    onrep_stop_recording(world, number);
    uint64_t size;
    const void *again = onrep_save(world, &size);
    uint8_t *copy = again ? memcpy(malloc(size), again, size) : NULL;
    close_realm(world);
    if (!copy) return;
    world = open_realm(ONREP_MODE_DEDICATED, is_patched, 0);
    REQUIRE(onrep_load(world, copy, size, &keep) != ONREP_ERROR_FILE);
    close_realm(world);
    free(copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    onr_reader rest;
    uint8_t *forged = forge_header(bytes, size, &rest);
    forge_body(forged, rest);
    for (int is_patched = 0; is_patched < 2; is_patched++) {
        onrep_world *world = open_realm(ONREP_MODE_HOST, is_patched, 0);
        if (onrep_load(world, forged, size, &keep) == ONREP_OK) {
            run_on(world, is_patched);
            continue;
        }
        REQUIRE(onrep_last_error(world)->message[0] && onrep_current_tick(world) == 0);
        REQUIRE(onrep_get_world_stats(world)->actors == 0 && !*onrep_level_name(world));
        run_realm(world);
        close_realm(world);
    }
    free(forged);
    return 0;
}
