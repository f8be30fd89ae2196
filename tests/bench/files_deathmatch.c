/* Each field is declared from Source's own type, bits and range, and a class's defaults are its
 * first entity's values, as Source's baselines are. */
#include "files_deathmatch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_KINDS = 256, MOST_ENTITIES = 4096, TEXT_BYTES = 64, FRAME_RATE = 20 };
enum { FRAMES_BETWEEN_CHECKS = 97, COORD_LIMIT = 16385 };

typedef struct kind {
    char name[ONREP_MAX_NAME_BYTES + 1];
    char field_names[ONREP_MAX_CLASS_FIELDS][8];
    onrep_field_desc fields[ONREP_MAX_CLASS_FIELDS];
    onrep_struct_desc layout;
    uint8_t *defaults;
} kind;

typedef struct demo {
    kind *kinds;
    uint32_t kind_count;
    FILE *file;
    char *line, *rest;
    size_t line_room;
    onrep_world *server, *played;
    uint32_t recording;
    onrep_actor entities[MOST_ENTITIES];
    uint64_t bytes, keyframes, mismatches;
} demo;

static bool read_row(demo *d) {
    bool has_row = getline(&d->line, &d->line_room, d->file) > 0;
    d->rest = has_row ? d->line : NULL;
    return has_row;
}

static void open_table(demo *d, const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (d->file) fclose(d->file);
    d->file = fopen(path, "r");
    if (!d->file) give_up("%s: %s", path, strerror(errno));
    read_row(d);
}

static char *take_cell(demo *d) {
    char *cell = strsep(&d->rest, ",\r\n");
    if (!cell) give_up("a row of the demo has too few columns");
    return cell;
}

static size_t take_index(const char *text, size_t bound) {
    unsigned long long index = strtoull(text, NULL, 10);
    if (index >= bound) give_up("the demo has the number %s where %zu is the limit", text, bound);
    return (size_t)index;
}

static kind *find_kind(demo *d, const char *name) {
    for (kind *k = d->kinds; k < d->kinds + d->kind_count; k++) {
        if (strcmp(k->name, name) == 0) return k;
    }
    if (d->kind_count == MOST_KINDS) give_up("the demo has over %d classes", MOST_KINDS);
    kind *added = &d->kinds[d->kind_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->layout = *ONREP_DESC(onrep_struct_desc, .fields = added->fields);
    return added;
}

static void choose_type(demo *d, onrep_field_desc *field) {
    const char *type = take_cell(d);
    size_t bits = take_index(take_cell(d), 1000);
    double low = strtod(take_cell(d), NULL), high = strtod(take_cell(d), NULL);
    const char *flags = take_cell(d);
    field->type = ONREP_F32;
    if (strcmp(type, "DPT_String") == 0) {
        field->type = ONREP_STRING;
        field->element_size = TEXT_BYTES;
    } else if (strcmp(type, "DPT_Int") == 0) {
        field->type = strstr(flags, "UNSIGNED") ? ONREP_U32 : ONREP_I32;
        if (bits >= 32 || strstr(flags, "VARINT")) return;
        field->int_min = field->type == ONREP_U32 ? 0 : -((int64_t)1 << bits) / 2;
        field->int_max = field->int_min + ((int64_t)1 << bits) - 1;
    } else if (strstr(flags, "COORD")) {
        field->min = -COORD_LIMIT, field->max = COORD_LIMIT, field->step = 1.0 / 32;
    } else if (bits > 0 && bits <= 24 && !strstr(flags, "NOSCALE")) {
        field->min = low, field->max = high, field->step = (high - low) / ((1 << bits) - 1);
    }
}

static void declare_field(demo *d) {
    kind *k = find_kind(d, take_cell(d));
    size_t index = take_index(take_cell(d), ONREP_MAX_CLASS_FIELDS);
    if (index != k->layout.field_count++) give_up("the fields of %s are out of order", k->name);
    take_cell(d);
    snprintf(k->field_names[index], sizeof k->field_names[index], "f%u", (uint16_t)index);
    k->fields[index] = *ONREP_DESC(onrep_field_desc, .name = k->field_names[index],
                                   .offset = k->layout.struct_size, .element_size = 4);
    choose_type(d, &k->fields[index]);
    k->layout.struct_size += k->fields[index].element_size;
}

static void take_values(demo *d, const kind *k, uint8_t *state) {
    for (char *pair; (pair = strsep(&d->rest, " \r\n")) != NULL;) {
        const char *text = strchr(pair, '=');
        if (!text++) continue;
        const onrep_field_desc *field = &k->fields[take_index(pair, k->layout.field_count)];
        if (field->type == ONREP_STRING) {
            memset(state + field->offset, 0, TEXT_BYTES);
            snprintf((char *)state + field->offset, TEXT_BYTES, "%s", text);
        } else if (field->type == ONREP_F32) {
            memcpy(state + field->offset, &(float){strtof(text, NULL)}, 4);
        } else {
            memcpy(state + field->offset, &(uint32_t){(uint32_t)strtoll(text, NULL, 10)}, 4);
        }
    }
}

static onrep_schema *declare_demo(demo *d, const char *folder) {
    for (open_table(d, folder, "fields.csv"); read_row(d);) declare_field(d);
    for (open_table(d, folder, "updates.csv"); read_row(d);) {
        take_cell(d), take_cell(d);
        const char *name = take_cell(d);
        kind *k = *name && *name != '-' ? find_kind(d, name) : NULL;
        if (k && !k->defaults)
            take_values(d, k, k->defaults = zeroed(1, k->layout.struct_size + 1));
    }
    onrep_class_desc classes[MOST_KINDS];
    for (uint32_t id = 0; id < d->kind_count; id++) {
        classes[id] = (onrep_class_desc)ONREP_CLASS(
            d->kinds[id].name, .state = &d->kinds[id].layout, .defaults = d->kinds[id].defaults);
    }
    return declared(
        ONREP_DESC(onrep_schema_desc, .classes = classes, .class_count = d->kind_count));
}

static void apply_row(demo *d) {
    onrep_actor *entity = &d->entities[take_index(take_cell(d), MOST_ENTITIES)];
    const char *name = take_cell(d);
    if (*name && *entity) must(d->server, onrep_destroy(d->server, *entity) == ONREP_OK);
    if (*name == '-') {
        *entity = 0;
        return;
    }
    if (*name) *entity = onrep_spawn(d->server, (uint32_t)(find_kind(d, name) - d->kinds), NULL);
    uint8_t *state = onrep_write(d->server, *entity);
    if (!state) give_up("%s", onrep_last_error(d->server)->message);
    take_values(d, &d->kinds[onrep_class_of(d->server, *entity)], state);
}

static void compare_frame(demo *d) {
    must(d->played, onrep_seek(d->played, onrep_current_tick(d->server)) == ONREP_OK &&
                        onrep_dispatch(d->played) == ONREP_OK);
    d->mismatches +=
        onrep_get_world_stats(d->played)->actors != onrep_get_world_stats(d->server)->actors;
    for (const onrep_actor *entity = d->entities; entity < d->entities + MOST_ENTITIES; entity++) {
        if (!*entity) continue;
        onrep_round(d->server, *entity);
        const void *shown = onrep_read(d->played, *entity);
        size_t size = d->kinds[onrep_class_of(d->server, *entity)].layout.struct_size;
        d->mismatches += !shown || memcmp(shown, onrep_read(d->server, *entity), size) != 0;
    }
}

static void end_frame(demo *d) {
    must(d->server, onrep_set_time(d->server, onrep_next_tick_time(d->server)) == ONREP_OK);
    while (onrep_next_tick(d->server)) continue;
    must(d->server, onrep_dispatch(d->server) == ONREP_OK);
    for (const onrep_part *part; (part = onrep_next_part(d->server, d->recording)) != NULL;) {
        must(d->played, onrep_feed(d->played, part->data, part->data_size) == ONREP_OK);
        d->bytes += part->data_size;
        d->keyframes += part->kind == ONREP_PART_KEYFRAME;
    }
    if (onrep_current_tick(d->server) % FRAMES_BETWEEN_CHECKS == 0) compare_frame(d);
}

static onrep_world *open_demos_world(const onrep_schema *schema, uint32_t mode) {
    onrep_error error;
    onrep_world *world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = schema, .mode = mode, .tick_rate = FRAME_RATE),
        &error);
    if (!world) give_up("%s", error.message);
    return world;
}

bool deathmatch_report(report *out, const char *folder) {
    demo d = {.kinds = zeroed(MOST_KINDS, sizeof(kind))};
    onrep_schema *schema = declare_demo(&d, folder);
    d.server = open_demos_world(schema, ONREP_MODE_DEDICATED);
    d.played = open_demos_world(schema, ONREP_MODE_CLIENT);
    d.recording = onrep_start_recording(d.server, NULL);
    for (open_table(&d, folder, "updates.csv"); read_row(&d);) {
        size_t frame = take_index(take_cell(&d), 10000000);
        while (onrep_current_tick(d.server) < frame) end_frame(&d);
        apply_row(&d);
    }
    end_frame(&d);
    compare_frame(&d);
    report_count(out, "frames", onrep_current_tick(d.server));
    report_count(out, "keyframes", d.keyframes);
    report_real(out, "bytes_per_frame", (double)d.bytes / (double)onrep_current_tick(d.server), 1);
    report_count(out, "mismatches", d.mismatches);
    onrep_world_destroy(d.server);
    onrep_world_destroy(d.played);
    onrep_schema_destroy(schema);
    for (uint32_t id = 0; id < d.kind_count; id++) free(d.kinds[id].defaults);
    fclose(d.file);
    free(d.line);
    free(d.kinds);
    return d.mismatches == 0;
}
