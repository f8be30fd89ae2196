/* The code in docs/levels.md. */
#include "support/match.h"

typedef struct prop {
    int32_t strength;
} prop;

enum { DOOR, TREE };

static const onrep_field_desc fields[] = {ONREP_FIELD(prop, strength, ONREP_I32)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("door", ONREP_STATE(prop, fields)),
    ONREP_CLASS("tree", ONREP_STATE(prop, fields)),
};
static const prop locked = {3}, oak = {9};
static int door_model;
static bool is_loading, shows_stump;

static void load_glade(onrep_world *world) {
    static const onrep_placement_desc actors[] = {
        {.size = sizeof *actors, .key = 7, .class_id = DOOR, .state = &locked, .user = &door_model},
        {.size = sizeof *actors, .key = 30, .class_id = TREE, .state = &oak},
    };

    /* The same call on every machine. */
    onrep_load_level(world, ONREP_DESC(onrep_level_desc, .name = "glade", .placements = actors,
                                       .placement_count = ONREP_COUNT(actors)));
}

static void start_loading(const char *name) {
    assert_string_equal(name, "glade");
    is_loading = true;
}

static void on_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_LEVEL) {
        onrep_set_ready(world, 0);
        start_loading(event->text);
    }
}

static void finish_loading(onrep_world *world) {
    /* When the files are read: */
    load_glade(world);
    onrep_set_ready(world, 1);
}

static void show_stump(void) {
    shows_stump = true;
}

static void a_late_client_loads_the_level_and_misses_the_tree(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes)});
    m->on_event = on_event;
    onrep_world *server = m->server;
    load_glade(server);
    onrep_destroy(server, onrep_find_placed(server, 30));

    onrep_world *client = match_join(m);
    assert_true(is_loading);
    finish_loading(client);
    settle(m);
    /* On any client, however late it joins. */
    if (onrep_placed_status_of(client, 30) == ONREP_PLACED_GONE) show_stump();
    assert_true(shows_stump);
    assert_ptr_equal(onrep_user_of(client, onrep_find_placed(client, 7)), &door_model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_DEDICATED(a_late_client_loads_the_level_and_misses_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
