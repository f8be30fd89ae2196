/* Serves the zoo through standard input and output, a frame at a time, so that a run repeats.
 *
 * Usage: zoo_server SEED TICKS    The zoo plays for so many ticks, and then stands still.
 *
 * It prints its schema on one line. Then it reads lines, each a datagram in hex. An empty one runs
 * a frame, whose answer is a line of JSON: the tick, the actors, and the datagrams to the client.
 * The actors come from the game's own structs, so they owe nothing to the wire's coders. */
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "interop/zoo.h"

enum { TICK_RATE = 30, MAX_ELEMENT_BYTES = 64 };

static void print_hex(const uint8_t *bytes, size_t size) {
    putchar('"');
    for (size_t i = 0; i < size; i++) printf("%02x", bytes[i]);
    putchar('"');
}

static void print_reals(const void *data, onrep_path path, uint32_t *steps, uint32_t count) {
    double value = 0;
    if (count == 1) {
        onrep_get_real(data, &path, &value, NULL);
        printf("%.17g", value);
        return;
    }
    uint32_t *component = &steps[path.depth++];
    for (*component = 0; *component < count; ++*component) {
        onrep_get_real(data, &path, &value, NULL);
        printf("%c%.17g", *component ? ',' : '[', value);
    }
    putchar(']');
}

static void print_struct(const onrep_struct_desc *layout, const uint8_t *data);

/* `path` leads to one value, by `steps`. */
static void print_value(const onrep_field_desc *field, const void *data, onrep_path path,
                        uint32_t *steps) {
    static const uint32_t components[ONREP_COLLECTION] = {
        [ONREP_F32] = 1,  [ONREP_F64] = 1,  [ONREP_ANGLE] = 1,
        [ONREP_VEC2] = 2, [ONREP_VEC3] = 3, [ONREP_QUAT] = 4};
    const void *bytes;
    uint32_t size;
    int64_t number;
    if (field->members) {
        size_t element = field->capacity ? steps[1] : 0;
        print_struct(field->members,
                     (const uint8_t *)data + field->offset + element * field->element_size);
    } else if (components[field->type]) {
        print_reals(data, path, steps, components[field->type]);
    } else if (onrep_get_int(data, &path, &number, NULL) == ONREP_OK) {
        printf(field->type == ONREP_U64 ? "%" PRIu64 : "%" PRId64, number);
    } else if (onrep_get_bytes(data, &path, &bytes, &size, NULL) == ONREP_OK) {
        if (field->type == ONREP_STRING) printf("\"%.*s\"", (int)size, (const char *)bytes);
        if (field->type == ONREP_BYTES) print_hex(bytes, size);
    }
}

static void print_field(const onrep_struct_desc *layout, uint32_t index, const uint8_t *data) {
    const onrep_field_desc *field = onrep_struct_field(layout, index, NULL);
    uint32_t steps[3] = {index}, count = 0;
    onrep_path path = {.size = sizeof path, .depth = 1, .layout = layout, .steps = steps};
    if (!field->capacity) {
        print_value(field, data, path, steps);
        return;
    }
    onrep_get_count(data, &path, &count, NULL);
    path.depth++;
    putchar('[');
    for (; steps[1] < count; steps[1]++) {
        if (steps[1]) putchar(',');
        print_value(field, data, path, steps);
    }
    putchar(']');
}

static void print_struct(const onrep_struct_desc *layout, const uint8_t *data) {
    for (uint32_t i = 0; i < layout->field_count; i++) {
        printf("%c\"%s\":", i ? ',' : '{', onrep_struct_field(layout, i, NULL)->name);
        print_field(layout, i, data);
    }
    putchar('}');
}

static void print_collection(onrep_world *world, onrep_actor actor, uint32_t index,
                             const onrep_struct_desc *members) {
    uint64_t element[MAX_ELEMENT_BYTES / sizeof(uint64_t)];
    putchar('[');
    for (void *at = NULL; onrep_list_elements(world, actor, index, at, element, 1); at = element) {
        if (at) putchar(',');
        print_struct(members, (const uint8_t *)element);
    }
    putchar(']');
}

static void print_actor(onrep_world *world, onrep_actor actor, const onrep_struct_desc *layout) {
    onrep_round(world, actor);
    printf("\"%" PRIu64 "\":{\"owner\":%" PRIu64 ",\"parent\":%" PRIu64 ",\"state\":", actor,
           onrep_owner_of(world, actor), onrep_parent_of(world, actor));
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onrep_field_desc *field = onrep_struct_field(layout, i, NULL);
        printf("%c\"%s\":", i ? ',' : '{', field->name);
        if (field->type == ONREP_COLLECTION) {
            print_collection(world, actor, i, field->members);
        } else {
            print_field(layout, i, onrep_read(world, actor));
        }
    }
    printf("}}");
}

static void print_actors(onrep_world *world, const onrep_schema *schema) {
    const char *comma = "";
    for (uint32_t id = 0; id < onrep_schema_class_count(schema); id++) {
        for (onrep_actor a = 0; (a = onrep_next_actor(world, id, a)); comma = ",") {
            fputs(comma, stdout);
            print_actor(world, a, onrep_schema_class(schema, id, NULL)->state);
        }
    }
}

static void run_frame(onrep_world *world, const onrep_schema *schema, uint64_t *dice,
                      uint64_t last_tick) {
    onrep_dispatch(world);
    printf("{\"ticks\":{");
    for (const char *comma = ""; onrep_next_tick(world); comma = ",") {
        if (onrep_current_tick(world) <= last_tick) zoo_tick(world, dice);
        printf("%s\"%" PRIu64 "\":{", comma, onrep_current_tick(world));
        print_actors(world, schema);
        putchar('}');
    }
    printf("},\"datagrams\":[");
    const char *comma = "";
    for (const onrep_datagram *d; (d = onrep_next_datagram(world)); comma = ",") {
        fputs(comma, stdout);
        print_hex(d->data, d->data_size);
    }
    puts("]}");
    fflush(stdout);
}

static void print_schema(const onrep_schema *schema) {
    static char json[1 << 14];
    onrep_schema_write(schema, ONREP_SCHEMA_JSON, json, sizeof json, NULL);
    for (char *end; (end = strchr(json, '\n'));) *end = ' ';
    puts(json);
    fflush(stdout);
}

static void serve(onrep_world *world, const onrep_schema *schema, uint64_t dice,
                  uint64_t last_tick) {
    char line[2 * ONREP_MAX_DATAGRAM_BYTES + 2];
    uint8_t datagram[ONREP_MAX_DATAGRAM_BYTES];
    onrep_set_time(world, 0);
    onrep_listen(world);
    print_schema(schema);
    for (double frames = 0; fgets(line, sizeof line, stdin);) {
        size_t size = 0;
        sodium_hex2bin(datagram, sizeof datagram, line, strlen(line), "\n", &size, NULL);
        if (size) {
            onrep_receive(world, &(onrep_address){{1}}, datagram, (uint32_t)size);
        } else {
            run_frame(world, schema, &dice, last_tick);
            onrep_set_time(world, ++frames / TICK_RATE);
        }
    }
}

int main(int argc, char **argv) {
    onrep_error error = {.message = "usage: zoo_server SEED TICKS"};
    onrep_schema *schema = argc == 3 ? onrep_schema_create(&zoo_schema, &error) : NULL;
    const onrep_world_desc *desc = ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_DEDICATED,
                                              .schema = schema, .tick_rate = TICK_RATE);
    onrep_world *world = schema ? onrep_world_create(desc, &error) : NULL;
    if (world) serve(world, schema, strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10));
    if (!world) fprintf(stderr, "%s\n", error.message);
    int status = !world;
    onrep_world_destroy(world);
    onrep_schema_destroy(schema);
    return status;
}
