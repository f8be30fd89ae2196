/* Linked with --wrap=onrep_schema_create, it prints the hash of each schema that a game makes. */
#include <stdio.h>

#include <onrep/onrep.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names. */
onrep_schema *__real_onrep_schema_create(const onrep_schema_desc *desc, onrep_error *error);

onrep_schema *__wrap_onrep_schema_create(const onrep_schema_desc *desc, onrep_error *error) {
    onrep_schema *schema = __real_onrep_schema_create(desc, error);
    printf("hash %llx\n", (unsigned long long)onrep_schema_hash(schema));
    return schema;
}
/* NOLINTEND(bugprone-reserved-identifier) */
