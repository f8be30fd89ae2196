/* The libFuzzer target for a schema's bytes, which come from a server or a file. What it reads is
 * written again, compared with the game's own, and has its values converted both ways. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/game.h"
#include "patch/convert.h"
#include "patch/differences.h"
#include "schema/lanes.h"
#include "schema/stored.h"

/* Far below the real limit, so that a run is quick. */
enum { MEMORY_LIMIT = 1 << 20, MOST_BYTES = 1 << 20 };

static onrep_schema *ours;
static uint8_t written[2][MOST_BYTES];

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer sets the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    ours = game_schema(false);
    uint32_t size = onrep_schema_write(ours, ONREP_SCHEMA_BYTES, written[0], MOST_BYTES, NULL);
    const char *corpus = getenv("FUZZ_CORPUS");
    if (!corpus) return 0;
    char path[1024];
    snprintf(path, sizeof path, "%s/seed", corpus);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(written[0], 1, size, file) == size && fclose(file) == 0);
    return 0;
}

static void check_reads_back(const onrep_schema *schema) {
    onrep_schema_write(schema, ONREP_SCHEMA_JSON, written[0], MOST_BYTES, NULL);
    uint32_t size = onrep_schema_write(schema, ONREP_SCHEMA_BYTES, written[0], MOST_BYTES, NULL);
    if (size == 0) return;
    onrep_schema *back = onrep_schema_read(written[0], size, NULL, NULL);
    REQUIRE(back && back->hash == schema->hash);
    REQUIRE(onrep_schema_write(back, ONREP_SCHEMA_BYTES, written[1], MOST_BYTES, NULL) == size);
    REQUIRE(memcmp(written[0], written[1], size) == 0);
    onrep_schema_destroy(back);
}

/* Each struct has just its own size, so that a write past it is caught. */
static void convert_both_ways(const onr_struct_pair *pair, const void *their_values) {
    const onr_layout *const *layouts = pair->layout;
    uint8_t *theirs = calloc(1, layouts[ONR_THEIRS]->struct_size);
    uint8_t *own = calloc(1, layouts[ONR_OURS]->struct_size);
    REQUIRE(theirs && own);
    if (their_values) memcpy(theirs, their_values, layouts[ONR_THEIRS]->struct_size);
    onr_convert_struct(pair, ONR_OURS, theirs, own);
    for (uint32_t i = 0; i < layouts[ONR_OURS]->field_count; i++)
        onr_round(&layouts[ONR_OURS]->fields[i], own);
    onr_convert_struct(pair, ONR_THEIRS, own, theirs);
    free(theirs);
    free(own);
}

static void compare_with_ours(const onrep_schema *theirs) {
    onr_heap *heap = onr_owner_create(sizeof *heap, NULL, NULL);
    onr_schema_pair schemas;
    REQUIRE(heap && onr_pair_schemas(&schemas, heap, theirs, ours, NULL) == ONREP_OK);
    char report[512] = "";
    onr_comparison comparison = {
        .sides = {"them", "us"}, .is_live = true, .report = &(onr_text){report, sizeof report, 0}};
    onr_find_differences(&schemas, &comparison);
    REQUIRE(theirs->hash == ours->hash || comparison.first_difference.code != ONREP_OK);
    for (uint32_t id = 0; id < theirs->class_count; id++) {
        const onr_class_pair *pair = &schemas.classes[id];
        if (!pair->type[ONR_OURS]) continue;
        convert_both_ways(&pair->state, theirs->classes[id].desc->defaults);
        for (uint32_t i = 0; i < theirs->classes[id].desc->rpc_count; i++) {
            if (pair->rpcs[i].rpc[ONR_OURS]) convert_both_ways(&pair->rpcs[i].args, NULL);
        }
    }
    onr_release_pairs(&schemas);
    onr_owner_destroy(heap, sizeof *heap);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    onrep_error error = {0};
    onrep_schema *theirs =
        onr_read_schema(bytes, size, NULL, (onr_schema_limits){MEMORY_LIMIT, MEMORY_LIMIT}, &error);
    REQUIRE(theirs || (error.code != ONREP_OK && error.message[0]));
    if (!theirs) return 0;
    check_reads_back(theirs);
    compare_with_ours(theirs);
    onrep_schema_destroy(theirs);
    return 0;
}
