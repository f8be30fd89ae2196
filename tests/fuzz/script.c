/* Reading, writing and mutating scripts. */
#include "fuzz/script.h"

#include <string.h>

#include "base/random.h"

enum { MAX_STEPS = 1024, MAX_STEP_BYTES = 4096, LONGEST_AFTERMATH = 8 };

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);

bool script_next(const uint8_t *bytes, size_t size, size_t *at, step *next) {
    if (*at + STEP_HEADER_BYTES > size) return false;
    const uint8_t *header = bytes + *at;
    size_t claimed = header[1] | (size_t)header[2] << 8;
    *next = (step){(step_kind)(header[0] % STEP_KINDS), header + STEP_HEADER_BYTES,
                   ONR_MIN(claimed, size - *at - STEP_HEADER_BYTES)};
    *at += STEP_HEADER_BYTES + next->size;
    return true;
}

void script_add(script *s, step added) {
    if (s->size + STEP_HEADER_BYTES + added.size > sizeof s->bytes) return;
    uint8_t *header = s->bytes + s->size;
    header[0] = (uint8_t)added.kind;
    header[1] = (uint8_t)added.size;
    header[2] = (uint8_t)(added.size >> 8);
    if (added.size > 0) memcpy(header + STEP_HEADER_BYTES, added.bytes, added.size);
    s->size += STEP_HEADER_BYTES + added.size;
}

/* Most fields are near the start of a message, and a flip there keeps the rest in place. */
static void add_mutated(script *s, step old, uint64_t *random) {
    uint8_t bytes[MAX_STEP_BYTES];
    size_t size = ONR_MIN(old.size, sizeof bytes);
    memcpy(bytes, old.bytes, size);
    if (size > 0 && onr_random(random) % 3 == 0) {
        size_t reach = onr_random(random) % 2 ? size : ONR_MIN(size, 24);
        bytes[onr_random(random) % reach] ^= (uint8_t)(1U << onr_random(random) % 8);
    } else {
        size = LLVMFuzzerMutate(bytes, size, ONR_MIN(size + 64, sizeof bytes));
    }
    script_add(s, (step){old.kind, bytes, size});
}

/* Adds what stands in place of `chosen`. */
static void add_changed(script *s, step chosen, step other, uint64_t *random) {
    const uint8_t noise[] = {(uint8_t)onr_random(random), (uint8_t)onr_random(random), 0};
    switch (onr_random(random) % 16) {
    case 0:
        return;
    case 1:
        script_add(s, chosen);
        break;
    case 2:
        script_add(s, other);
        break;
    case 3:
        add_mutated(s, other, random);
        break;
    case 4:
        script_add(s, (step){(step_kind)(onr_random(random) % STEP_KINDS), noise, sizeof noise});
        break;
    case 5:
        chosen.kind = (step_kind)(onr_random(random) % STEP_KINDS);
        break;
    default:
        add_mutated(s, chosen, random);
        return;
    }
    script_add(s, chosen);
}

size_t script_mutate(uint8_t *bytes, size_t size, size_t max_size, uint64_t seed) {
    step steps[MAX_STEPS];
    size_t count = 0;
    for (size_t at = 1; count < MAX_STEPS && script_next(bytes, size, &at, &steps[count]);) count++;
    if (count == 0 || onr_random(&seed) % 32 == 0) return LLVMFuzzerMutate(bytes, size, max_size);

    script changed = {.size = 1, .bytes = {bytes[0]}};
    size_t chosen = (size_t)(onr_random(&seed) % count);
    /* A run's time goes into its frames, and most changes show within the next few steps. */
    size_t end = onr_random(&seed) % 2 ? count : chosen + 1 + onr_random(&seed) % LONGEST_AFTERMATH;
    for (size_t i = 0; i < ONR_MIN(end, count); i++) {
        if (i == chosen) {
            add_changed(&changed, steps[i], steps[onr_random(&seed) % count], &seed);
        } else {
            script_add(&changed, steps[i]);
        }
    }
    size = ONR_MIN(changed.size, max_size);
    memcpy(bytes, changed.bytes, size);
    return size;
}
