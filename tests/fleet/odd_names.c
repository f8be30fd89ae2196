/* Prints the metrics of a world with the first word as its name, and the second as its class's. */
#include <stdio.h>

#include "fleet/metrics.h"

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    const onrep_class_desc classes[] = {{.size = sizeof classes[0], .name = argv[2]}};
    onrep_schema *schema = onrep_schema_create(ONREP_SCHEMA(classes), NULL);
    onrep_world *world = onrep_world_create(ONREP_DESC(onrep_world_desc, .schema = schema), NULL);
    metrics *m = world ? metrics_create(world, argv[1]) : NULL;
    const char *text = m ? metrics_report(m) : NULL;
    int status = !text || fputs(text, stdout) < 0;
    metrics_destroy(m);
    onrep_world_destroy(world);
    onrep_schema_destroy(schema);
    return status;
}
