/* Worlds, seeds and forged headers. */
#include "fuzz/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

#include "fuzz/game.h"

enum { MOST_HELD_BYTES = 8 << 20, BYTES_BEFORE_HEADER = 13 };

static size_t held_bytes;

static void *allocate_a_little(void *context, size_t bytes) {
    (void)context;
    if (bytes > MOST_HELD_BYTES - held_bytes) return NULL;
    held_bytes += bytes;
    return malloc(bytes);
}

static void release_a_little(void *context, void *memory, size_t bytes) {
    (void)context;
    held_bytes -= bytes;
    free(memory);
}

static onrep_schema *realm_schema(bool is_patched) {
    static onrep_schema *schemas[2];
    if (schemas[is_patched]) return schemas[is_patched];
    realm_plan plan;
    draw_realm(&plan);
    if (is_patched) {
        plan.fields[KNIGHT_POSITION].step = 0.5;
        plan.fields[KNIGHT_LIFE].int_max = 100;
        plan.fields[KNIGHT_MAP].element_size = 8;
        plan.fields[KNIGHT_CREST].name = "banner";
        plan.deed_fields[0].int_max = 2000000000;
        plan.classes[SPY].name = "agent";
    }
    schemas[is_patched] = onrep_schema_create(&plan.schema, NULL);
    REQUIRE(schemas[is_patched]);
    return schemas[is_patched];
}

onrep_world *open_realm(uint32_t mode, bool is_patched, uint32_t flags) {
    onrep_world *world = onrep_world_create(
        ONREP_DESC(onrep_world_desc, .schema = realm_schema(is_patched), .mode = mode,
                   .flags = flags, .max_actors = 64,
                   .allocator = ONREP_DESC(onrep_allocator, .allocate = allocate_a_little,
                                           .release = release_a_little)),
        NULL);
    REQUIRE(world && onrep_set_time(world, 0) == ONREP_OK);
    return world;
}

void close_realm(onrep_world *world) {
    REQUIRE(onrep_world_destroy(world) == ONREP_OK && held_bytes == 0);
}

static void check_knight(onrep_world *world, onrep_actor actor) {
    const knight *seen = onrep_read(world, actor);
    deed deeds[4];
    if (!seen) return;
    REQUIRE(memchr(seen->name, 0, sizeof seen->name));
    REQUIRE(*(const uint8_t *)&seen->is_mounted <= 1);
    REQUIRE(seen->gem_count <= ONREP_COUNT(seen->gems) && seen->map_size <= sizeof seen->map);
    onrep_list_elements(world, actor, KNIGHT_DEEDS, NULL, deeds, ONREP_COUNT(deeds));
    onrep_view(world, actor);
}

static void take_realms_events(onrep_world *world) {
    for (const onrep_event *event; (event = onrep_poll(world)) != NULL;) {
        REQUIRE(strlen(event->text) < 1000);
        if (event->type == ONREP_EVENT_LEVEL) onrep_load_level(world, *event->text ? &keep : NULL);
        if (event->type == ONREP_EVENT_RPC) REQUIRE(strlen(((const deed *)event->data)->motto) < 6);
        if (event->actor) check_knight(world, event->actor);
    }
}

void run_realm(onrep_world *world) {
    REQUIRE(onrep_set_time(world, onrep_time(world) + onrep_tick_seconds(world)) == ONREP_OK);
    take_realms_events(world);
    while (onrep_next_tick(world)) continue;
    for (onrep_actor actor = 0; (actor = onrep_next_actor(world, KNIGHT, actor)) != 0;)
        check_knight(world, actor);
}

/* NULL if there is no corpus to seed. */
static FILE *open_seed(const char *name) {
    const char *corpus = getenv("FUZZ_CORPUS");
    if (!corpus) return NULL;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", corpus, name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    return file;
}

static uint32_t start_recording(onrep_world *world) {
    return onrep_start_recording(world, ONREP_DESC(onrep_recording_desc, .keyframe_interval = 0.5));
}

static void write_parts(onrep_world *world, uint32_t recording, FILE *file) {
    for (const onrep_part *part; (part = onrep_next_part(world, recording)) != NULL;)
        REQUIRE(fwrite(part->data, 1, part->data_size, file) == part->data_size);
}

void seed_with_story(bool is_recorded) {
    FILE *file = open_seed("seed");
    if (!file) return;
    onrep_world *host = open_realm(ONREP_MODE_HOST, false, 0);
    REQUIRE(onrep_load_level(host, &keep) == ONREP_OK);
    uint32_t number = start_recording(host);
    for (int tick = 1; tick <= STORY_TICKS; tick++) {
        REQUIRE(onrep_set_time(host, onrep_next_tick_time(host)) == ONREP_OK);
        while (onrep_next_tick(host)) tell_story(host, onrep_local_peer(host));
    }
    onrep_add_marker(host, number, "the end");
    if (is_recorded) write_parts(host, number, file);
    uint64_t size = 0;
    const void *saved = onrep_save(host, &size);
    REQUIRE((is_recorded || fwrite(saved, 1, size, file) == size) && fclose(file) == 0);
    close_realm(host);
}

/* A guest's own knight changes in every tick, and is applied ahead of its timeline. */
static void tell_story_with_guest(onrep_world *host, onrep_peer guest) {
    tell_story(host, onrep_local_peer(host));
    if (!guest) return;
    onrep_actor own = onrep_find_owned(host, guest, KNIGHT);
    if (!own) own = onrep_spawn(host, KNIGHT, ONREP_DESC(onrep_spawn_desc, .owner = guest));
    ((knight *)onrep_write(host, own))->position[0] += 1;
}

void seed_with_timeline(void) {
    FILE *file = open_seed("seed-timeline");
    if (!file) return;
    onrep_world *host = open_realm(ONREP_MODE_HOST, false, 0);
    onrep_world *client = open_realm(ONREP_MODE_CLIENT, false, ONREP_WORLD_TIMELINE);
    onrep_simulator *network = onrep_simulator_create(NULL, NULL);
    REQUIRE(onrep_load_level(host, &keep) == ONREP_OK &&
            onrep_simulator_add(network, host, NULL) == ONREP_OK &&
            onrep_simulator_add(network, client, NULL) == ONREP_OK);
    uint32_t number = 0;
    while (onrep_current_tick(host) < STORY_TICKS) {
        REQUIRE(onrep_simulator_advance(network, onrep_tick_seconds(host), NULL) == ONREP_OK);
        take_realms_events(host);
        take_realms_events(client);
        onrep_peer guest = onrep_local_peer(client);
        if (guest && !number) number = start_recording(client);
        while (onrep_next_tick(host)) tell_story_with_guest(host, guest);
    }
    write_parts(client, number, file);
    REQUIRE(number && fclose(file) == 0 && onrep_world_destroy(client) == ONREP_OK);
    onrep_simulator_destroy(network);
    close_realm(host);
}

uint8_t *forge_header(const uint8_t *bytes, size_t size, onr_reader *rest) {
    uint8_t *copy = malloc(size + !size);
    REQUIRE(copy);
    *rest = onr_reader_of(memcpy(copy, bytes, size), size);
    rest->bits = (size_t)8 * BYTES_BEFORE_HEADER;
    size_t content = onr_get(rest, 32), start = rest->bits / 8;
    rest->bits += (content + 8) * 8;
    if (!onr_reader_failed(rest))
        onr_store64(copy + start + content, XXH3_64bits(copy + start, content));
    return copy;
}
