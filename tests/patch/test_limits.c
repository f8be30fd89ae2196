/* A server chooses its schema, so what that can make a client hold has a limit. */
#include "patch/translator.h"
#include "receive/message_reader.h"
#include "support/match.h"
#include "wire/snapshot.h"
#include "world/world.h"

enum { WIDE_FIELDS = 200, FIELD_BYTES = 1024 };

/* Each actor takes 400 KiB on a client, though a spawn with its defaults takes a few dozen bytes.
 */
static const onrep_schema_desc *wide_schema(void) {
    static char names[WIDE_FIELDS][3];
    static onrep_field_desc fields[WIDE_FIELDS];
    static const onrep_struct_desc layout = {sizeof layout, WIDE_FIELDS * FIELD_BYTES, WIDE_FIELDS,
                                             .fields = fields};
    static const onrep_class_desc classes[] = {ONREP_CLASS("crate"),
                                               ONREP_CLASS("hoard", .state = &layout)};
    static const onrep_schema_desc schema = {sizeof schema, 2, classes, NULL};
    for (uint32_t i = 0; i < WIDE_FIELDS; i++) {
        names[i][0] = (char)('a' + i / 26);
        names[i][1] = (char)('a' + i % 26);
        fields[i] = *ONREP_DESC(onrep_field_desc, .type = ONREP_BYTES, .name = names[i],
                                .offset = i * FIELD_BYTES, .element_size = FIELD_BYTES);
    }
    return &schema;
}

/* A real server would have to hold them all itself, so the spawns go straight to the receiver. */
static void state_that_the_client_has_no_place_for_is_bounded(void **state) {
    match *m = match_start(
        state, &(match_desc){.schema = wide_schema(), .server.flags = ONREP_WORLD_ALLOW_PATCHES});
    onrep_schema_desc narrow = *wide_schema();
    narrow.class_count = 1;
    onrep_schema *schema = must_exist(onrep_schema_create(&narrow, NULL));
    onrep_world *client = match_add_client(m, &(onrep_world_desc){.schema = schema});
    onrep_schema_destroy(schema);
    settle(m);

    onr_receiver *receiver = &client->client->receiver;
    onr_writer message = {.heap = receiver->work->heap};
    for (uint32_t slot = 0; slot < 1000 && !receiver->fault.reason; slot++) {
        const onr_class *hoard = &m->schema->classes[1];
        onr_snapshot spawn = {.kind = ONR_SPAWN,
                              .slot = slot,
                              .tick = 1,
                              .fields = (onr_field_set){0},
                              .lanes = hoard->default_lanes,
                              .origin = {hoard, (1U << 24) + slot, .spawn_tick = 1}};
        onr_writer_rewind(&message, 0);
        onr_put_snapshot(&message, m->schema, &spawn, 0, NULL);
        onr_receive_message(receiver,
                            &(onr_message){message.bytes, onr_writer_size(&message), 0, false});
    }
    onr_writer_release(&message);
    assert_int_equal(receiver->fault.reason, ONREP_REASON_SCHEMA);
    assert_contains(receiver->fault.text.message, "class \"hoard\": over 256 MiB");
    assert_between(allocator_of(client)->live_bytes, 256 << 20, 280 << 20);
}

/* Each default value takes time to check, and one array declares millions. */
static void values_far_beyond_the_clients_own_are_refused(void **state) {
    (void)state;
    enum { CELLS = 8000001 };
    onrep_field_desc cells = {sizeof cells, .type = ONREP_U8, .name = "cells", .capacity = CELLS};
    onrep_struct_desc layout = {sizeof layout, CELLS, 1, .fields = &cells};
    onrep_class_desc classes[] = {ONREP_CLASS("map", .state = &layout)};
    onrep_schema *large = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    classes[0].state = NULL;
    onrep_schema *empty = must_exist(onrep_schema_create(ONREP_SCHEMA(classes), NULL));
    uint8_t bytes[100];
    uint32_t size = onrep_schema_write(large, ONREP_SCHEMA_BYTES, bytes, sizeof bytes, NULL);
    assert_between(size, 1, sizeof bytes);

    onr_heap *heap = must_exist(onr_owner_create(sizeof *heap, NULL, NULL));
    onrep_error error;
    assert_null(onr_translator_create(heap, empty, bytes, size, &error));
    assert_int_equal(error.code, ONREP_ERROR_LIMIT);
    assert_contains(error.message, "limit of 8 million values");
    onr_translator_destroy(must_exist(onr_translator_create(heap, large, bytes, size, NULL)));
    onr_owner_destroy(heap, sizeof *heap);
    onrep_schema_destroy(large);
    onrep_schema_destroy(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(state_that_the_client_has_no_place_for_is_bounded),
        cmocka_unit_test(values_far_beyond_the_clients_own_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
