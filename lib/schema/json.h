/* A schema as JSON. Messages that quote a property write it in the same way. */
#ifndef ONR_SCHEMA_JSON_H
#define ONR_SCHEMA_JSON_H

#include "base/text.h"
#include "schema/properties.h"

void onr_append_schema(onr_text *text, const onrep_schema *schema);

void onr_append_string(onr_text *text, const char *string);

/* Of flags, only those in `mask`. */
void onr_append_property(onr_text *text, const onr_property *property, const void *desc,
                         uint64_t mask);

/* The value of a field of the struct at `data`. */
void onr_append_value(onr_text *text, const onr_field *field, const void *data);

#endif
