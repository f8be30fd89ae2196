/* Records a short and a long match under each of several settings. */
#include "fuzz/seeds.h"

#include <stdio.h>
#include <stdlib.h>

#include "fuzz/stage.h"

/* What the replayed seeds have reached of motion, in sum. */
static game reached;

/* Returns how many of the other side's RPCs run when the script is replayed. */
static uint32_t save(bool is_server, const script *s, const char *folder, uint32_t number) {
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", folder, number);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(s->bytes, 1, s->size, file) == s->size && fclose(file) == 0);
    game replayed = stage_run(is_server, s->bytes, s->size);
    reached.remote_inputs += replayed.remote_inputs;
    reached.remote_writes += replayed.remote_writes;
    reached.replays += replayed.replays;
    return is_server || replayed.on_reps > 0 ? replayed.remote_rpcs : 0;
}

void write_seeds(bool is_server) {
    static const uint8_t settings[] = {
        0,
        SETTING_NULL_CIPHER,
        SETTING_NULL_CIPHER | SETTING_GUARDED,
        SETTING_PLAIN,
        SETTING_NULL_CIPHER | SETTING_MANUAL,
        SETTING_NULL_CIPHER | SETTING_TIGHT,
        SETTING_NULL_CIPHER | SETTING_LEVEL,
    };
    static const uint32_t lengths[] = {12, 16, 24, 60};
    static script datagrams, messages;
    const char *folder = getenv("FUZZ_CORPUS");
    if (!folder) return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ONREP_COUNT(settings); i++) {
        uint32_t rpcs_from_datagrams = 0;
        uint32_t rpcs_from_messages = 0;
        for (uint32_t j = 0; j < ONREP_COUNT(lengths); j++) {
            stage_record(is_server, settings[i], count, lengths[j], &datagrams, &messages);
            rpcs_from_datagrams += save(is_server, &datagrams, folder, count++);
            rpcs_from_messages += save(is_server, &messages, folder, count++);
        }
        REQUIRE(rpcs_from_datagrams > 0 && rpcs_from_messages > 0);
    }
    REQUIRE(is_server ? reached.remote_inputs && reached.remote_writes : reached.replays > 0);
    stage_record(is_server, SETTING_NULL_CIPHER | SETTING_OLD_CLIENT, 0, lengths[0], &datagrams,
                 &messages);
    save(is_server, &datagrams, folder, count++);
    save(is_server, &messages, folder, count);
}
