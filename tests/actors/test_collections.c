/* Collections, through the public functions. */
#include <math.h>
#include <stdio.h>

#include "support/match.h"
#include "support/work.h"

typedef struct edit {
    uint32_t at;
    uint8_t block;
} edit;

typedef struct sign {
    int64_t id;
    float wear;
    onrep_actor author;
    onrep_peer reader;
    char text[24];
    int32_t own; /* not declared */
} sign;

typedef struct chunk {
    int32_t version;
} chunk;

enum { CHUNK, BOARD, AUTHOR };
enum { VERSION, EDITS };
enum { SIGNS, SECRETS };

static const onrep_field_desc edit_fields[] = {ONREP_FIELD(edit, at, ONREP_U32),
                                               ONREP_FIELD(edit, block, ONREP_U8, .int_max = 200)};
static const onrep_field_desc sign_fields[] = {
    ONREP_FIELD(sign, wear, ONREP_F32, .max = 10, .step = 0.5),
    ONREP_FIELD(sign, id, ONREP_I64),
    ONREP_FIELD(sign, author, ONREP_ACTOR),
    ONREP_FIELD(sign, reader, ONREP_PEER),
    ONREP_FIELD(sign, text, ONREP_STRING),
};
static const onrep_field_desc chunk_fields[] = {
    ONREP_FIELD(chunk, version, ONREP_I32),
    ONREP_COLLECTION_OF("edits", edit, edit_fields, .key = "at", .flags = ONREP_NOTIFY),
};
static const onrep_field_desc board_fields[] = {
    ONREP_COLLECTION_OF("signs", sign, sign_fields, .key = "id", .flags = ONREP_NOTIFY_AUTHORITY),
    ONREP_COLLECTION_OF("secrets", edit, edit_fields, .key = "at",
                        .condition = ONREP_COND_OWNER_ONLY,
                        .flags = ONREP_NOTIFY | ONREP_RESET_WHEN_HIDDEN),
};
static const onrep_rpc_desc rpcs[] = {ONREP_RPC("dig", ONREP_RPC_SERVER)};
static const onrep_class_desc classes[] = {
    ONREP_CLASS("chunk", ONREP_STATE(chunk, chunk_fields), ONREP_RPCS(rpcs)),
    ONREP_CLASS("board", .flags = ONREP_OUTLIVES_OWNER,
                .state = ONREP_DESC(onrep_struct_desc, .fields = board_fields,
                                    .field_count = ONREP_COUNT(board_fields)),
                ONREP_RPCS(rpcs)),
    ONREP_CLASS("author", .relevancy = ONREP_RELEVANT_TO_OWNER),
};

static match *start(void **state, uint32_t class_id, onrep_actor *actor) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    *actor = onrep_spawn(m->server, class_id, ONREP_DESC(onrep_spawn_desc, .owner = m->peers[0]));
    settle(m);
    forget_events(m);
    return m;
}

static void set_block(onrep_world *world, onrep_actor actor, uint32_t at, uint8_t block) {
    assert_ok(onrep_set_element(world, actor, EDITS, &(edit){at, block}));
}

/* SECRETS has the same index. */
static const char *blocks_of(onrep_world *world, onrep_actor actor) {
    static char text[200];
    edit all[16];
    uint32_t count = onrep_list_elements(world, actor, EDITS, NULL, all, 16);
    assert_int_equal(onrep_count_elements(world, actor, EDITS), count);
    text[0] = '\0';
    for (uint32_t i = 0; i < count; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%u=%u", i ? " " : "",
                 (unsigned)all[i].at, all[i].block);
    }
    return text;
}

static sign sign_of(onrep_world *world, onrep_actor board, int64_t id) {
    sign found;
    assert_true(onrep_get_element(world, board, SIGNS, id, &found));
    return found;
}

static void edits_arrive_with_their_events(void **state) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    set_block(m->server, actor, 9, 1);
    set_block(m->server, actor, 4, 2);
    settle(m);
    assert_string_equal(story_of(m->clients[0], actor), "added added edits");
    forget_events(m);
    set_block(m->server, actor, 9, 3);
    set_block(m->server, actor, UINT32_MAX, 4);
    assert_ok(onrep_remove_element(m->server, actor, EDITS, 4));
    assert_ok(onrep_remove_element(m->server, actor, EDITS, -1));
    settle(m);
    assert_string_equal(blocks_of(m->clients[0], actor), "9=3 4294967295=4");
    assert_string_equal(story_of(m->clients[0], actor), "removed changed added edits");
    const onrep_event *event = &only_event(m->clients[0], ONREP_EVENT_ELEMENT_CHANGED, 0)->event;
    assert_int_equal(((const edit *)event->old_value)->block, 1);
    assert_int_equal(((const edit *)event->data)->block, 3);
    onrep_world *late = match_join(m);
    assert_string_equal(story_of(late, actor), "spawn added added edits");
    assert_true(last_event(late, ONREP_EVENT_ELEMENT_ADDED, 0)->event.flags &
                ONREP_EVENT_IS_INITIAL);
}

static void listing_goes_by_key_and_survives_removals(void **state) {
    static const int64_t ids[] = {INT64_MIN, -5, 0, 7, INT64_MAX};
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    for (size_t i = 5; i-- > 0;)
        assert_ok(onrep_set_element(m->server, board, SIGNS, &(sign){.id = ids[i]}));
    settle(m);
    assert_int_equal(count_events(m->clients[0], ONREP_EVENT_ELEMENT_ADDED, board), 5);
    sign at;
    size_t count = 0;
    for (; onrep_list_elements(m->server, board, SIGNS, count ? &at : NULL, &at, 1); count++) {
        assert_true(at.id == ids[count] && sign_of(m->clients[0], board, at.id).id == at.id);
        assert_ok(onrep_remove_element(m->server, board, SIGNS, at.id));
    }
    assert_int_equal(count, 5);
    settle(m);
    assert_int_equal(onrep_count_elements(m->clients[0], board, SIGNS), 0);
}

static void authority_keeps_what_was_set_and_clients_get_what_travels(void **state) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    sign posted = {.id = 1, .wear = 2.1F, .text = "keep out", .own = 5};
    assert_ok(onrep_set_element(m->server, board, SIGNS, &posted));
    settle(m);
    forget_events(m);
    posted.wear = 2.2F;
    assert_ok(onrep_set_element(m->server, board, SIGNS, &posted));
    settle(m);
    assert_string_equal(story_of(m->server, board), "");
    assert_string_equal(story_of(m->clients[0], board), "");
    sign kept = sign_of(m->server, board, 1), got = sign_of(m->clients[0], board, 1);
    assert_true(kept.wear == 2.2F && kept.own == 5 && got.wear == 2 && got.own == 0);
    assert_string_equal(got.text, "keep out");
}

static void misuse_is_refused_with_its_cause(void **state) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    onrep_world *w = m->server;
    edit fine = {1, 1};
    assert_fails(w, onrep_set_element(w, actor, EDITS, &(edit){1, 201}), ONREP_ERROR_VALUE);
    assert_contains(onrep_last_error(w)->message,
                    "field \"edits\", member \"block\": it is out of");
    assert_fails(w, onrep_set_element(w, actor, EDITS, NULL), ONREP_ERROR_ARGUMENT);
    assert_fails(w, onrep_set_element(w, actor, VERSION, &fine), ONREP_ERROR_ARGUMENT);
    assert_fails(w, onrep_remove_element(w, actor, 2, 1), ONREP_ERROR_ARGUMENT);
    assert_fails(w, onrep_remove_element(w, actor + 1, EDITS, 1), ONREP_ERROR_STALE);
    assert_fails(w, onrep_bind_field(w, actor, EDITS, &fine, NULL), ONREP_ERROR_ARGUMENT);
    assert_fails(m->clients[0], onrep_set_element(m->clients[0], actor, EDITS, &fine),
                 ONREP_ERROR_ROLE);
    assert_int_equal(onrep_set_element(NULL, actor, EDITS, &fine), ONREP_ERROR_ARGUMENT);
    assert_int_equal(onrep_list_elements(w, actor, EDITS, NULL, NULL, 1), 0);
    assert_last_error(w, ONREP_ERROR_ARGUMENT);
    onrep_actor board = onrep_spawn(w, BOARD, NULL);
    assert_fails(w, onrep_set_element(w, board, SIGNS, &(sign){.wear = NAN}), ONREP_ERROR_VALUE);
    assert_fails(w, onrep_set_element(w, board, SIGNS, &(sign){.text = "\xFF"}), ONREP_ERROR_VALUE);
    assert_string_equal(blocks_of(w, actor), "");
}

static void assert_refused(onrep_field_desc field, const char *cause) {
    const onrep_field_desc fields[] = {field};
    const onrep_class_desc types[] = {ONREP_CLASS("chunk", ONREP_STATE(chunk, fields))};
    onrep_error error;
    assert_null(onrep_schema_create(ONREP_SCHEMA(types), &error));
    assert_contains(error.message, cause);
}

static void wrong_declarations_are_refused(void **state) {
    (void)state;
#define EDITS_WITH(...) (onrep_field_desc) ONREP_COLLECTION_OF("e", edit, edit_fields, __VA_ARGS__)
    assert_refused(EDITS_WITH(.key = NULL), "needs members and a key");
    assert_refused(EDITS_WITH(.key = "spot"), "names no member");
    assert_refused(EDITS_WITH(.key = "at", .capacity = 4), "capacity and count zero");
    assert_refused(EDITS_WITH(.key = "at", .flags = ONREP_OWNER_WRITTEN), "a fixed size");
    assert_refused(
        (onrep_field_desc)ONREP_COLLECTION_OF("e", chunk, chunk_fields, .key = "version"),
        "a collection is only for a class's own fields");
}

static void predictions_hide_only_their_keys_and_end_one_by_one(void **state) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    onrep_world *client = m->clients[0];
    for (uint32_t at = 1; at < 4; at++) set_block(m->server, actor, at, 1);
    settle(m);
    forget_events(m);
    match_set_faults(m, NULL, NULL, ONREP_DESC(onrep_faults, .delay = 1));
    assert_ok(onrep_call(client, actor, 0, NULL));
    assert_non_null(onrep_predict(client, actor));
    assert_ok(onrep_remove_element(client, actor, EDITS, 1));
    set_block(m->server, actor, 1, 2);
    set_block(m->server, actor, 2, 2);
    match_run(m, 0.7);
    assert_string_equal(blocks_of(client, actor), "2=2 3=1");
    assert_int_equal(only_event(client, ONREP_EVENT_ELEMENT_REMOVED, 0)->event.flags,
                     ONREP_EVENT_IS_PREDICTED);
    assert_int_equal(only_event(client, ONREP_EVENT_ELEMENT_CHANGED, 0)->event.flags, 0);
    assert_fails(client, onrep_remove_element(client, actor, EDITS, 2), ONREP_ERROR_ROLE);

    assert_ok(onrep_call(client, actor, 0, NULL));
    assert_non_null(onrep_predict(client, actor));
    set_block(client, actor, 8, 8);
    match_run(m, 0.7);
    assert_string_equal(blocks_of(client, actor), "1=2 2=2 3=1 8=8");
    match_run(m, 2);
    assert_string_equal(blocks_of(client, actor), "1=2 2=2 3=1");
}

static void a_key_that_is_guessed_again_waits_for_the_later_receipt(void **state) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    onrep_world *client = m->clients[0];
    match_set_faults(m, NULL, NULL, ONREP_DESC(onrep_faults, .delay = 1));
    for (uint8_t round = 1; round <= 2; round++) {
        assert_ok(onrep_call(client, actor, 0, NULL));
        assert_non_null(onrep_predict(client, actor));
        set_block(client, actor, 5, round);
        set_block(client, actor, 10U - round, round);
        match_run(m, 0.7);
    }
    assert_string_equal(blocks_of(client, actor), "5=2 8=2");
    match_run(m, 2);
    assert_string_equal(blocks_of(client, actor), "");
}

static void hidden_collection_resets_and_is_the_clients_until_it_returns(void **state) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    onrep_world *client = m->clients[0];
    set_block(m->server, board, 1, 1);
    set_block(m->server, board, 2, 1);
    settle(m);
    forget_events(m);
    assert_ok(onrep_set_owner(m->server, board, 0));
    set_block(m->server, board, 2, 2);
    settle(m);
    set_block(client, board, 7, 7);
    settle(m);
    assert_string_equal(story_of(client, board), "role removed removed secrets");
    assert_string_equal(blocks_of(client, board), "7=7");
    assert_ok(onrep_set_owner(m->server, board, m->peers[0]));
    settle(m);
    assert_string_equal(blocks_of(client, board), "1=1 2=2");
}

static void references_heal_with_an_event(void **state) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    onrep_world *client = m->clients[0], *guest = match_join(m);
    onrep_actor author = onrep_spawn(m->server, AUTHOR, NULL);
    assert_ok(onrep_set_element(m->server, board, SIGNS,
                                &(sign){.id = 1, .author = author, .reader = m->peers[1]}));
    settle(m);
    forget_events(m);
    assert_int_equal(sign_of(client, board, 1).author, 0);
    assert_ok(onrep_set_owner(m->server, author, m->peers[0]));
    settle(m);
    assert_int_equal(sign_of(client, board, 1).author, author);
    assert_ok(onrep_set_owner(m->server, author, 0));
    settle(m);
    assert_int_equal(sign_of(client, board, 1).author, 0);
    assert_string_equal(story_of(client, board), "changed signs changed signs");

    assert_ok(onrep_destroy(m->server, author));
    settle(m);
    assert_int_equal(sign_of(m->server, board, 1).author, 0);
    assert_string_equal(story_of(m->server, board), "changed signs");
    assert_int_equal(sign_of(client, board, 1).reader, m->peers[1]);
    assert_ok(onrep_close(guest, NULL));
    settle(m);
    assert_int_equal(sign_of(client, board, 1).reader, 0);
}

static void note_last_words(onrep_world *world, const onrep_event *event) {
    if (event->type != ONREP_EVENT_DESPAWN) return;
    assert_string_equal(blocks_of(world, event->actor), "1=9");
    ++*(int *)match_of(world)->user;
}

static void last_state_arrives_before_a_despawn_or_a_tear_off(void **state) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    onrep_actor torn = onrep_spawn(m->server, CHUNK, NULL);
    settle(m);
    int despawns = 0;
    m->user = &despawns;
    m->on_event = note_last_words;
    set_block(m->server, actor, 1, 9);
    set_block(m->server, torn, 1, 9);
    assert_ok(onrep_destroy(m->server, actor));
    assert_ok(onrep_tear_off(m->server, torn));
    settle(m);
    assert_int_equal(despawns, 2);
    set_block(m->clients[0], torn, 2, 2);
    assert_string_equal(blocks_of(m->clients[0], torn), "1=9 2=2");
    m->on_event = NULL;
}

static void placed_actor_fills_and_empties(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    onrep_placement_desc placement = {.size = sizeof placement, .class_id = CHUNK, .key = 1};
    onrep_level_desc level = {sizeof level, 1, "cave", &placement};
    assert_ok(onrep_load_level(m->server, &level));
    assert_ok(onrep_load_level(m->clients[0], &level));
    settle(m);
    onrep_actor actor = onrep_next_actor(m->server, CHUNK, 0);
    set_block(m->server, actor, 1, 9);
    settle(m);
    assert_string_equal(blocks_of(m->clients[0], actor), "1=9");
    assert_ok(onrep_remove_element(m->server, actor, EDITS, 1));
    settle(m);
    assert_string_equal(blocks_of(m->clients[0], actor), "");
}

static void failed_allocation_changes_nothing(void **state) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    onrep_actor author = onrep_spawn(m->server, AUTHOR, NULL);
    counting_allocator *memory = allocator_of(m->server);
    uint32_t count = 0;
    for (int failures = 0; failures < 12; failures++) {
        memory->fail_at = memory->requests + 1 + (uint64_t)failures;
        onrep_result result;
        while ((result = onrep_set_element(m->server, board, SIGNS,
                                           &(sign){.id = count, .author = author})) == ONREP_OK)
            count++;
        assert_int_equal(result, ONREP_ERROR_MEMORY);
        assert_int_equal(onrep_count_elements(m->server, board, SIGNS), count);
        assert_false(onrep_get_element(m->server, board, SIGNS, count, NULL));
        if (count > 3000) break;
    }
    assert_ok(onrep_destroy(m->server, author));
    m->is_unlogged = true;
    settle(m);
    assert_int_equal(onrep_count_elements(m->clients[0], board, SIGNS), count);
    for (uint32_t id = 0; id < count; id++)
        assert_int_equal(sign_of(m->server, board, id).author, 0);
}

static void post_or_run_out(onrep_world *world, onrep_actor board, sign posted) {
    onrep_result result = onrep_set_element(world, board, SIGNS, &posted);
    assert_true(result == ONREP_OK || result == ONREP_ERROR_MEMORY);
}

/* Returns whether the allocation that was to fail was reached. */
static bool play_with_failure(void **state, bool is_servers, uint64_t allocation) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    onrep_world *client = m->clients[0];
    onrep_actor author = onrep_spawn(m->server, CHUNK, NULL);
    settle(m);
    counting_allocator *memory = allocator_of(is_servers ? m->server : client);
    memory->fail_at = memory->requests + allocation;
    for (int64_t id = 0; id < 3; id++)
        post_or_run_out(m->server, board, (sign){.id = id, .author = author});
    match_steps(m, 3);
    if (onrep_call(client, board, 0, NULL) == ONREP_OK && onrep_predict(client, board))
        post_or_run_out(client, board, (sign){.id = 9, .author = author});
    post_or_run_out(m->server, board, (sign){.id = 1, .wear = 1});
    assert_ok(onrep_destroy(m->server, author));
    settle(m);
    memory->fail_at = 0;
    if (count_events(client, ONREP_EVENT_PEER_LEFT, 0) > 0) {
        assert_int_equal(last_event(client, ONREP_EVENT_PEER_LEFT, 0)->event.reason,
                         ONREP_REASON_MEMORY);
        return true;
    }
    for (int64_t id = 0; id < 10; id++) {
        sign truth = {0}, shown = {0};
        assert_int_equal(onrep_get_element(client, board, SIGNS, id, &shown),
                         onrep_get_element(m->server, board, SIGNS, id, &truth));
        assert_true(shown.wear == truth.wear && !shown.author && !truth.author);
    }
    return memory->failures > 0;
}

/* It reaches each one where the heap has no pool, as under the sanitizers. */
static void client_converges_or_leaves_whichever_allocation_fails(void **state) {
    for (int side = 0; side < 2; side++) {
        for (uint64_t allocation = 1; play_with_failure(state, side, allocation); allocation++)
            assert_true(allocation < 1000);
    }
}

static void many_small_chunks_take_little_memory(void **state) {
    match *m = match_start(state, &(match_desc){.schema = ONREP_SCHEMA(classes), .clients = 1});
    m->is_unlogged = true;
    onrep_actor actor = 0;
    for (int i = 0; i < 441; i++) {
        actor = onrep_spawn(m->server, CHUNK, NULL);
        for (uint32_t at = 0; at < 10; at++) set_block(m->server, actor, at * 1601, 1);
    }
    settle(m);
    assert_int_equal(onrep_count_elements(m->clients[0], actor, EDITS), 10);
    size_t bytes = allocator_of(m->server)->live_bytes + allocator_of(m->clients[0])->live_bytes;
    assert_between(bytes, 0, 2000000);
}

/* The work of an edit on each side among so many elements. */
static uint64_t work_among(void **state, uint32_t count) {
    onrep_actor actor;
    match *m = start(state, CHUNK, &actor);
    onrep_world *client = m->clients[0];
    m->is_unlogged = true;
    for (uint32_t at = 0; at < count; at++) set_block(m->server, actor, at, 1);
    while (onrep_count_elements(client, actor, EDITS) < count) match_step(m);
    settle(m);
    take_work(m->server);
    take_work(client);
    set_block(m->server, actor, count / 2, 2);
    assert_change_costs_tens_of_bytes(m);
    assert_ok(onrep_call(client, actor, 0, NULL));
    assert_non_null(onrep_predict(client, actor));
    set_block(client, actor, 3, 3);
    set_block(m->server, actor, 5, 2);
    settle(m);
    edit got;
    assert_true(onrep_get_element(client, actor, EDITS, count / 2, &got) && got.block == 2);
    return take_work(m->server) + take_work(client);
}

/* Work is the nodes that are looked into. Each of the four changes walks a few paths from the root,
 * of at most 2 nodes among ten elements and 6 among a million. */
static void one_edit_among_a_million_takes_only_a_longer_path(void **state) {
    enum { PATHS = 4 * 4 };
    assert_between(work_among(state, 10), 1, PATHS * 2);
    assert_between(work_among(state, 1000000), 1, PATHS * 6);
}

static void a_target_that_goes_touches_only_the_elements_that_name_it(void **state) {
    onrep_actor board;
    match *m = start(state, BOARD, &board);
    m->is_unlogged = true;
    onrep_actor often = onrep_spawn(m->server, CHUNK, NULL);
    onrep_actor once = onrep_spawn(m->server, CHUNK, NULL);
    for (int64_t id = 0; id < 10000; id++) {
        sign posted = {.id = id, .author = id == 77 ? once : often};
        assert_ok(onrep_set_element(m->server, board, SIGNS, &posted));
    }
    while (onrep_count_elements(m->clients[0], board, SIGNS) == 0) match_step(m);
    settle(m);
    take_work(m->server);
    take_work(m->clients[0]);
    assert_ok(onrep_destroy(m->server, once));
    settle(m);
    assert_between(take_work(m->server) + take_work(m->clients[0]), 1, 300);
    assert_int_equal(sign_of(m->clients[0], board, 77).author, 0);
    assert_int_equal(sign_of(m->clients[0], board, 78).author, often);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ALL(edits_arrive_with_their_events),
        ON_ALL(listing_goes_by_key_and_survives_removals),
        ON_BOTH(authority_keeps_what_was_set_and_clients_get_what_travels),
        ON_DEDICATED(misuse_is_refused_with_its_cause),
        cmocka_unit_test(wrong_declarations_are_refused),
        ON_DEDICATED(predictions_hide_only_their_keys_and_end_one_by_one),
        ON_DEDICATED(a_key_that_is_guessed_again_waits_for_the_later_receipt),
        ON_ALL(hidden_collection_resets_and_is_the_clients_until_it_returns),
        ON_BOTH(references_heal_with_an_event),
        ON_ALL(last_state_arrives_before_a_despawn_or_a_tear_off),
        ON_ALL(placed_actor_fills_and_empties),
        ON_DEDICATED(failed_allocation_changes_nothing),
        ON_DEDICATED(client_converges_or_leaves_whichever_allocation_fails),
        ON_DEDICATED(many_small_chunks_take_little_memory),
        ON_DEDICATED(one_edit_among_a_million_takes_only_a_longer_path),
        ON_DEDICATED(a_target_that_goes_touches_only_the_elements_that_name_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
