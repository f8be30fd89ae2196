/* The memory for codes follows the fields that change. */
#include <stdio.h>

#include "support/match.h"

enum { CLASSES = 100, FIELDS = 32, LEARNING_TICKS = 120 };

typedef struct zoo {
    match *m;
    onrep_actor actors[CLASSES];
} zoo;

static const onrep_schema_desc *describe_classes(void) {
    static char names[CLASSES][8];
    static onrep_field_desc fields[FIELDS];
    static onrep_class_desc classes[CLASSES];
    static const onrep_struct_desc layout = {.size = sizeof layout,
                                             .struct_size = FIELDS * sizeof(int32_t),
                                             .field_count = FIELDS,
                                             .fields = fields};
    static const onrep_schema_desc schema = {
        .size = sizeof schema, .classes = classes, .class_count = CLASSES};
    for (uint32_t i = 0; i < CLASSES; i++) {
        snprintf(names[i], sizeof names[i], "n%u", i);
        classes[i] =
            (onrep_class_desc){.size = sizeof *classes, .name = names[i], .state = &layout};
    }
    for (uint32_t i = 0; i < FIELDS; i++) {
        fields[i] = (onrep_field_desc){
            .size = sizeof *fields, .type = ONREP_I32, .name = names[i], .offset = 4 * i};
    }
    return &schema;
}

/* One actor of each class. */
static zoo open_zoo(void **state) {
    zoo z = {0};
    z.m = match_start(state, &(match_desc){.schema = describe_classes(), .clients = 1});
    z.m->is_unlogged = true;
    for (uint32_t i = 0; i < CLASSES; i++) z.actors[i] = onrep_spawn(z.m->server, i, NULL);
    settle(z.m);
    return z;
}

static void count_up(const zoo *z, uint32_t ticks) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < CLASSES; i++) {
            int32_t *values = onrep_write(z->m->server, z->actors[i]);
            values[i % FIELDS] += 1000;
        }
        match_step(z->m);
    }
}

static void assert_client_has_all(const zoo *z) {
    settle(z->m);
    for (uint32_t i = 0; i < CLASSES; i++) {
        assert_memory_equal(onrep_read(z->m->clients[0], z->actors[i]),
                            onrep_read(z->m->server, z->actors[i]), FIELDS * sizeof(int32_t));
    }
}

static uint64_t bytes_of_ten_ticks(const zoo *z) {
    uint64_t before = onrep_get_peer_stats(z->m->server, z->m->peers[0])->bytes_sent;
    count_up(z, 10);
    return onrep_get_peer_stats(z->m->server, z->m->peers[0])->bytes_sent - before;
}

/* Tables for every context of every field would take 21 kB a field. */
static void fields_that_never_change_take_no_tables(void **state) {
    zoo z = open_zoo(state);
    size_t on_server = allocator_of(z.m->server)->live_bytes;
    size_t on_client = allocator_of(z.m->clients[0])->live_bytes;
    uint64_t unlearned = bytes_of_ten_ticks(&z);
    count_up(&z, LEARNING_TICKS);
    assert_true(bytes_of_ten_ticks(&z) < unlearned / 2);
    assert_client_has_all(&z);
    on_server = allocator_of(z.m->server)->live_bytes - on_server;
    on_client = allocator_of(z.m->clients[0])->live_bytes - on_client;
    assert_between(on_server, 1, 1500 * CLASSES * FIELDS);
    assert_between(on_client, 1, 1500 * CLASSES * FIELDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(fields_that_never_change_take_no_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
