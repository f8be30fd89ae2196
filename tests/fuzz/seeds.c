/* Records a short and a long match under each of several settings. */
#include "fuzz/seeds.h"

#include <stdio.h>
#include <stdlib.h>

#include "fuzz/stage.h"

/* Returns the feats of the script when it is replayed. */
static uint32_t save(bool is_server, const script *s, const char *folder, uint32_t number) {
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%u", folder, number);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(s->bytes, 1, s->size, file) == s->size && fclose(file) == 0);
    return stage_run(is_server, s->bytes, s->size).feats;
}

static void require_feats(uint32_t feats, feat first, feat end) {
    for (uint32_t i = first; i < end; i++) {
        if (!(feats >> i & 1)) fprintf(stderr, "the seeds do not reach feat %u\n", i);
        REQUIRE(feats >> i & 1);
    }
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
        SETTING_PLAIN | SETTING_GUESTS,
        SETTING_NULL_CIPHER | SETTING_LEVEL | SETTING_OLD_CLIENT,
        SETTING_NULL_CIPHER | SETTING_LEVEL | SETTING_OLD_CLIENT | SETTING_MANUAL,
    };
    static const uint32_t lengths[] = {12, 16, 24, 60};
    static script datagrams, messages;
    const char *folder = getenv("FUZZ_CORPUS");
    if (!folder) return;
    uint32_t count = 0;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < ONREP_COUNT(settings); i++) {
        uint32_t by_datagrams = 0;
        uint32_t by_messages = 0;
        for (uint32_t j = 0; j < ONREP_COUNT(lengths); j++) {
            stage_record(is_server, settings[i], count, lengths[j], &datagrams, &messages);
            by_datagrams |= save(is_server, &datagrams, folder, count++);
            by_messages |= save(is_server, &messages, folder, count++);
        }
        uint32_t by_both = by_datagrams & by_messages;
        REQUIRE(by_both >> FEAT_RPC & 1 && (is_server || by_both >> FEAT_ON_REP & 1));
        reached |= by_both;
    }
    require_feats(reached, is_server ? FEAT_INPUT : FEAT_ON_REP, is_server ? FEAT_ON_REP : FEATS);
    stage_record(is_server, SETTING_NULL_CIPHER | SETTING_OLD_CLIENT, 0, lengths[0], &datagrams,
                 &messages);
    save(is_server, &datagrams, folder, count++);
    save(is_server, &messages, folder, count);
}
