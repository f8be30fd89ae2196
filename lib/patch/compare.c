/* The public function that compares two schemas. */
#include "onrep/patch.h"
#include "patch/differences.h"

onrep_result onrep_schema_compare(const onrep_schema *server, const onrep_schema *client,
                                  char *report, uint32_t capacity, onrep_error *error) {
    if (report && capacity > 0) *report = '\0';
    if (!server || !client)
        return onr_fail(error, ONREP_ERROR_ARGUMENT, "%s: a schema is NULL", __func__);
    /* Other threads may be using the schemas, so their heaps are not touched. */
    onr_heap *heap = onr_owner_create(sizeof *heap, &client->heap.allocator, error);
    if (!heap) return ONREP_ERROR_MEMORY;
    onr_schema_pair schemas;
    onrep_result result = onr_pair_schemas(&schemas, heap, server, client, error);
    /* A client with the server's hash joins without a look at any former name. */
    if (result == ONREP_OK && server->hash != client->hash) {
        onr_text text = {report, capacity, 0};
        onr_comparison comparison = {
            {"the server", "the client"}, true, report ? &text : NULL, {0}, {0}};
        onr_find_differences(&schemas, &comparison);
        result = comparison.first_refusal.code;
        if (result != ONREP_OK && error) *error = comparison.first_refusal;
    }
    onr_release_pairs(&schemas);
    onr_owner_destroy(heap, sizeof *heap);
    return result;
}
