/* Walks the schema, so that no field of a game can be left out of the comparison. */
#include "audit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools.h"

static const double SIGHT_MARGIN = 1.1; /* an actor stays in sight so far beyond its radius */
static const double ROUNDING_METRES = 0.05;

void audit_prepare(const onrep_schema *schema, onrep_world *server) {
    for (uint32_t type = 0; type < onrep_schema_class_count(schema); type++) {
        for (onrep_actor actor = 0; (actor = onrep_next_actor(server, type, actor));)
            must(server, onrep_round(server, actor) == ONREP_OK);
    }
}

/* Of a counted array, in a 32-bit counter; any other field is one element. */
static uint32_t elements_of(const onrep_field_desc *field, const uint8_t *state) {
    uint32_t count = 1;
    if (field->count_size) memcpy(&count, state + field->count_offset, sizeof count);
    return count;
}

static bool is_equal(const onrep_field_desc *field, const uint8_t *a, const uint8_t *b) {
    size_t count = elements_of(field, a);
    return count == elements_of(field, b) &&
           memcmp(a + field->offset, b + field->offset, count * field->element_size) == 0;
}

static uint32_t count_wrong_fields(const onrep_struct_desc *layout, const uint8_t *held,
                                   const uint8_t *open, const uint8_t *secret) {
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onrep_field_desc *field = onrep_struct_field(layout, i, NULL);
        wrong += !is_equal(field, held, field->condition == ONREP_COND_OWNER_ONLY ? secret : open);
    }
    return wrong;
}

static uint32_t audit_class(const onrep_class_desc *desc, uint32_t type, onrep_world *server,
                            onrep_world *client, onrep_actor avatar) {
    const float *eye = onrep_read(server, avatar);
    uint8_t *blank = zeroed(1, desc->state->struct_size);
    uint32_t failures = 0;
    for (onrep_actor actor = 0; (actor = onrep_next_actor(client, type, actor));)
        failures += !onrep_exists(server, actor);
    for (onrep_actor actor = 0; (actor = onrep_next_actor(server, type, actor));) {
        const void *state = onrep_read(server, actor);
        const float *position = state;
        double distance = hypotf(position[0] - eye[0], position[1] - eye[1]);
        if (!onrep_exists(client, actor)) {
            failures += distance < desc->radius - ROUNDING_METRES;
            continue;
        }
        failures += distance > desc->radius * SIGHT_MARGIN + ROUNDING_METRES;
        failures += count_wrong_fields(desc->state, onrep_read(client, actor), state,
                                       actor == avatar ? state : blank);
    }
    free(blank);
    return failures;
}

uint32_t audit_failures(const onrep_schema *schema, onrep_world *server, onrep_world *client,
                        onrep_actor avatar) {
    uint32_t failures = 0;
    for (uint32_t type = 0; type < onrep_schema_class_count(schema); type++)
        failures +=
            audit_class(onrep_schema_class(schema, type, NULL), type, server, client, avatar);
    return failures;
}
