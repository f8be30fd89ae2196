/* The code in docs/saves.md. */
#include <stdio.h>

#include "support/match.h"

typedef struct chest {
    int32_t gold;
} chest;

static const onrep_field_desc fields[] = {ONREP_FIELD(chest, gold, ONREP_I32)};
static const onrep_class_desc classes[] = {ONREP_CLASS("chest", ONREP_STATE(chest, fields))};

static int32_t gold_in(onrep_world *world, onrep_actor actor) {
    const chest *c = onrep_read(world, actor);
    return c ? c->gold : 0;
}

static const onrep_level_desc *level_named(const char *name) {
    static const onrep_level_desc inn = {.size = sizeof inn, .name = "inn"};
    return strcmp(name, inn.name) == 0 ? &inn : NULL;
}

static void a_new_server_carries_on(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    onrep_world *server = m->server;
    onrep_world *new_server = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = m->schema, .mode = ONREP_MODE_DEDICATED), NULL);
    onrep_actor hoard = onrep_spawn(server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(chest){7}));
    assert_ok(onrep_load_level(server, level_named("inn")));

    uint64_t size;
    const void *bytes = onrep_save(server, &size);
    assert_non_null(bytes);
    onrep_file_info info = {.size = sizeof info};
    onrep_peek_file(bytes, size, &info, NULL);
    if (onrep_load(new_server, bytes, size, level_named(info.level)) != ONREP_OK)
        puts(onrep_last_error(new_server)->message);
    assert_int_equal(gold_in(new_server, hoard), 7);
    onrep_world_destroy(new_server);
}

static void a_viewer_watches_the_match(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    onrep_world *server = m->server;
    onrep_world *viewer =
        match_add_offline(m, ONREP_DESC(onrep_world_desc, .mode = ONREP_MODE_CLIENT));
    onrep_actor hoard = onrep_spawn(server, 0, ONREP_DESC(onrep_spawn_desc, .state = &(chest){7}));
    FILE *file = must_exist(tmpfile());

    uint32_t recording = onrep_start_recording(server, NULL);
    match_steps(m, 10);
    for (const onrep_part *part; (part = onrep_next_part(server, recording)) != NULL;)
        fwrite(part->data, 1, part->data_size, file); /* in each frame */
    onrep_stop_recording(server, recording);

    rewind(file);
    char piece[4096];
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        onrep_feed(viewer, piece, size);
    uint64_t last = onrep_get_playback(viewer)->last_tick;
    onrep_seek(viewer, last > 5 ? last - 5 : 0);
    onrep_set_playback_speed(viewer, 0.5);
    match_step(m);
    assert_int_equal(gold_in(viewer, hoard), 7);
    assert_int_equal(fclose(file), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {ON_DEDICATED(a_new_server_carries_on),
                                       ON_DEDICATED(a_viewer_watches_the_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
