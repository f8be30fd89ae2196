/* Small steps that the tests of saves and of recordings share. */
#include "support/files.h"

#include <stdio.h>

void append_to_file(file *to, const void *bytes, size_t size) {
    to->data = must_exist(realloc(to->data, to->size + size + 1));
    memcpy(to->data + to->size, bytes, size);
    to->size += size;
}

file read_whole_file(const char *path) {
    FILE *stream = must_exist(fopen(path, "rb"));
    file whole = {0};
    uint8_t piece[4096];
    size_t size;
    do {
        size = fread(piece, 1, sizeof piece, stream);
        append_to_file(&whole, piece, size);
    } while (size == sizeof piece);
    assert_int_equal(fclose(stream), 0);
    return whole;
}

file save_of(onrep_world *world) {
    uint64_t size;
    const void *bytes = must_exist((void *)onrep_save(world, &size));
    file saved = {0};
    append_to_file(&saved, bytes, (size_t)size);
    return saved;
}

const knight *read_knight(onrep_world *world, onrep_actor actor) {
    return must_exist((void *)onrep_read(world, actor));
}

knight *write_knight(onrep_world *world, onrep_actor actor) {
    return must_exist(onrep_write(world, actor));
}

onrep_actor spawn_knight(onrep_world *world, uint32_t class_id, int32_t number, onrep_peer owner) {
    knight state = knight_numbered(number);
    onrep_actor actor =
        onrep_spawn(world, class_id, ONREP_DESC(onrep_spawn_desc, .state = &state, .owner = owner));
    assert_true(actor);
    return actor;
}

match *start_realm(void **state, const realm_plan *plan, onrep_world_desc server) {
    realm_plan drawn;
    draw_realm(&drawn);
    return match_start_offline(
        state, &(match_desc){.schema = plan ? &plan->schema : &drawn.schema, .server = server});
}

uint32_t first_unequal_field(const knight *a, const knight *b, uint32_t skipped) {
    realm_plan plan;
    draw_realm(&plan);
    for (uint32_t i = 0; i < KNIGHT_DEEDS; i++) {
        const onrep_field_desc *field = &plan.fields[i];
        const char *one = (const char *)a, *other = (const char *)b;
        size_t size = (size_t)field->element_size * (field->capacity ? field->capacity : 1);
        bool is_equal =
            memcmp(one + field->offset, other + field->offset, size) == 0 &&
            memcmp(one + field->count_offset, other + field->count_offset, field->count_size) == 0;
        if (!is_equal && !(skipped >> i & 1)) return i;
    }
    return KNIGHT_FIELDS;
}

void take_parts(onrep_world *world, uint32_t recording, file *to) {
    for (const onrep_part *part; (part = onrep_next_part(world, recording)) != NULL;)
        append_to_file(to, part->data, part->data_size);
}
