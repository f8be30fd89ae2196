/* Compares the server's classes with the client's, in order. */
#include "session/mismatch.h"

#include "base/error.h"

void onr_compare_classes(const onrep_schema *schema, onr_reader *reader, onrep_error *difference) {
    uint32_t count = onr_get_class_count(reader);
    for (uint32_t id = 0; id < count; id++) {
        onr_class_summary summary = onr_get_class_summary(reader);
        const char *name = summary.name;
        if (id == schema->class_count) {
            onr_fail(difference, ONREP_ERROR_SCHEMA, "class \"%s\" is the server's alone", name);
            return;
        }
        const onr_class *own = &schema->classes[id];
        if (strcmp(name, own->desc->name) != 0) {
            onr_fail(difference, ONREP_ERROR_SCHEMA,
                     "class %u is \"%s\" on the server, but \"%s\" on the client", id, name,
                     own->desc->name);
            return;
        }
        if (summary.hash != own->hash) {
            onr_fail(difference, ONREP_ERROR_SCHEMA,
                     "class \"%s\" differs between the server and the client", name);
            return;
        }
    }
    if (count < schema->class_count) {
        onr_fail(difference, ONREP_ERROR_SCHEMA, "class \"%s\" is the client's alone",
                 schema->classes[count].desc->name);
    } else {
        onr_fail(difference, ONREP_ERROR_SCHEMA, "the schemas' hashes differ");
    }
}
