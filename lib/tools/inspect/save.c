/* Goes over a save's body once to count it, and if asked once more to print it. */
#include "save.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "actors/level.h"
#include "save/layout.h"
#include "save/values.h"

typedef struct walk {
    subject *file;
    bool prints;
    onr_reader body;
    onrep_actor first_placed;
    uint64_t *keys, *player_ids;
    uint32_t key_count, player_count;
    uint64_t actors, placed;
    void *state, *element;
} walk;

static void read_preamble(walk *w) {
    onr_reader *body = &w->body;
    for (uint32_t left = onr_get_length(body); left > 0; left--) onr_get_number(body);
    onr_get_number(body);
    if (w->file->header.level[0]) {
        w->first_placed = ONR_HANDLE_PLACED + onr_get_number(body);
        onr_get_number(body);
        w->key_count = onr_get_length(body);
    }
    w->keys = need_zeros(w->file, w->key_count, sizeof(uint64_t));
    for (uint32_t i = 0; i < w->key_count; i++)
        w->keys[i] = (i > 0 ? w->keys[i - 1] : 0) + onr_get_number(body);
    w->player_count = onr_get_length(body);
    w->player_ids = need_zeros(w->file, w->player_count, sizeof(uint64_t));
    for (uint32_t i = 0; i < w->player_count; i++) {
        w->player_ids[i] = onr_get_number(body);
        for (uint32_t left = onr_get_length(body); left > 0; left--) onr_get_claim(body);
    }
}

static void walk_field(walk *w, const onr_field *field) {
    if (!field->is_collection) {
        onr_get_saved_field(&w->body, field, w->state);
        if (w->prints) print_value(w->file, field, w->state);
        return;
    }
    if (w->prints) fputc('[', stdout);
    uint32_t count = onr_get_length(&w->body);
    for (uint32_t i = 0; i < count && !onr_reader_failed(&w->body); i++) {
        onr_get_saved_struct(&w->body, field->members, w->element);
        if (w->prints) print_element(w->file, i == 0, field, w->element);
    }
    if (w->prints) fputc(']', stdout);
}

/* Prints the fields from `next` up to `end` that the save leaves at their defaults. Only the game
 * knows a placed actor's. Returns whether any field has been printed so far. */
static bool print_defaults(const walk *w, const onr_saved_actor *actor, uint32_t next, uint32_t end,
                           bool has_fields) {
    if (!w->prints || actor->handle - w->first_placed < w->key_count) return has_fields;
    const onr_layout *layout = &actor->type->state;
    for (; layout->fields && next < end; next++) {
        const onr_field *field = &layout->fields[next];
        if (field->desc->flags & ONREP_TRANSIENT) continue;
        begin_field(!has_fields, field);
        print_value(w->file, field, actor->type->desc->defaults);
        has_fields = true;
    }
    return has_fields;
}

static void print_saved_actor(const walk *w, const onr_saved_actor *actor) {
    begin_actor(w->actors == 0, actor->handle, actor->type);
    if (actor->handle - w->first_placed < w->key_count)
        print_member("key", w->keys[actor->handle - w->first_placed]);
    if (actor->player) print_member("player_id", w->player_ids[actor->player - 1]);
    if (actor->parent) print_member("parent", actor->parent);
    if (actor->group) print_member("group", actor->group);
}

static void walk_actor(walk *w, const onr_saved_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    bool has_fields = false;
    uint32_t next = 0;
    if (actor->player > w->player_count) onr_reader_fail(&w->body);
    if (w->prints) print_saved_actor(w, actor);
    for (const onr_field *field = NULL;
         (field = onr_get_field_gap(&w->body, layout, field)) != NULL; has_fields = true) {
        size_t start = w->body.bits;
        has_fields = print_defaults(w, actor, next, field->index, has_fields);
        if (w->prints) begin_field(!has_fields, field);
        walk_field(w, field);
        w->file->field_bits[actor->type->first_field + field->index] += w->body.bits - start;
        next = field->index + 1;
    }
    has_fields = print_defaults(w, actor, next, layout->field_count, has_fields);
    if (w->prints) end_actor(has_fields);
}

static walk walk_save(subject *file, bool prints) {
    walk w = {.file = file, .prints = prints};
    onrep_error error;
    if (onr_open_save(file->bytes, file->size, &file->header, &w.body, &error) != ONREP_OK)
        give_up(file, "%s", error.message);
    w.state = need_zeros(file, file->schema->max_state_size, 1);
    w.element = need_zeros(file, ONREP_MAX_STRUCT_BYTES, 1);
    read_preamble(&w);
    size_t start = w.body.bits;
    for (onr_saved_actor actor; onr_get_saved_actor(&w.body, file->schema, &actor); w.actors++) {
        walk_actor(&w, &actor);
        w.placed += actor.handle - w.first_placed < w.key_count;
        file->class_actors[actor.type->id]++;
        file->class_bits[actor.type->id] += w.body.bits - start;
        start = w.body.bits;
    }
    if (!onr_reader_is_done(&w.body)) give_up(file, "the save is damaged: it is malformed");
    free(w.state);
    free(w.element);
    free(w.keys);
    free(w.player_ids);
    return w;
}

void summarise_save(subject *file) {
    walk w = walk_save(file, false);
    print_header(file);
    printf("tick     %" PRIu64 ", after %.1f s at %u a second\n", file->header.tick,
           (double)file->header.tick / file->header.tick_rate, file->header.tick_rate);
    printf("actors   %" PRIu64 ", with %" PRIu64 " of %u placed ones\n", w.actors, w.placed,
           w.key_count);
    printf("players  %u\n", w.player_count);
    print_bytes(file);
}

void print_saved_state(subject *file) {
    walk_save(file, false);
    begin_state(file->header.tick, file->header.level);
    walk_save(file, true);
    end_state();
}
