/* The libFuzzer target for all that clients can send to a server. */
#include "fuzz/seeds.h"
#include "fuzz/stage.h"

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    stage_prepare();
    write_seeds(true);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    stage_run(true, bytes, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
    return script_mutate(bytes, size, max_size, seed);
}
