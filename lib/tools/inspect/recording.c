/* Reads a recording with the library's own reel and entry reader, and no world. */
#include "recording.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "actors/level.h"
#include "replay/winding.h"

typedef struct screening {
    subject *file;
    onr_reel reel;
    onr_entry_reader reader;
} screening;

static bool take_any_header(void *context, const onr_file_header *header, onrep_error *error) {
    (void)context, (void)header, (void)error;
    return true;
}

static void open_screening(screening *s, subject *file) {
    *s = (screening){.file = file, .reel = {.heap = file->heap, .take_header = take_any_header}};
    onr_feed_reel(&s->reel, file->bytes, file->size);
    if (s->reel.segments.count == 0) {
        give_up(file, "%s",
                s->reel.error.code ? s->reel.error.message : "the recording has no tick yet");
    }
    if (!onr_open_entry_reader(&s->reader, file->heap, file->schema, ONR_INDEX_MASK))
        give_up(file, "out of memory");
}

static bool close_screening(screening *s) {
    const onrep_error *error = s->reader.error.code ? &s->reader.error : &s->reel.error;
    fflush(stdout);
    if (error->code) fprintf(stderr, "onrep-inspect: %s: %s\n", s->file->path, error->message);
    onr_close_entry_reader(&s->reader);
    onr_release_reel(&s->reel);
    return error->code == ONREP_OK;
}

static void tally_part(screening *s, const onr_read_part *part) {
    onr_entry_reader *reader = &s->reader;
    bool is_repeat = part->type == ONR_PART_KEYFRAME;
    if (part->type != ONR_PART_DELTA) {
        reader->cast.work = 0;
        onr_clear_cast(&reader->cast);
    }
    onr_begin_entries(reader, part->body, part->tick);
    size_t start = reader->part.bits;
    for (onr_entry entry; onr_next_entry(reader, &entry); start = reader->part.bits) {
        if (!entry.type) continue;
        s->file->class_bits[entry.type->id] += reader->part.bits - start;
        s->file->class_actors[entry.type->id] += entry.kind == ONR_ENTRY_SPAWN && !is_repeat;
    }
    if (part->type != ONR_PART_DELTA) onr_forget_steps(&reader->cast);
}

static void tally_recording(screening *s) {
    const onrep_schema *schema = s->file->schema;
    const size_t *firsts = s->reader.cast.first_costs;
    uint64_t *lanes = need_zeros(s->file, firsts[schema->class_count], sizeof *lanes);
    s->reader.tally = (onr_entry_tally){lanes, s->file->field_bits};
    onr_reel_cursor cursor = {0};
    for (onr_read_part part; !s->reader.error.code && onr_next_reel_part(&s->reel, &cursor, &part);)
        tally_part(s, &part);
    for (const onr_class *type = schema->classes; type < schema->classes + schema->class_count;
         type++) {
        for (uint32_t i = 0; i < type->state.field_count; i++) {
            const onr_field *field = &type->state.fields[i];
            for (uint32_t lane = 0; !field->is_blob && lane < field->lane_count; lane++)
                s->file->field_bits[type->first_field + i] +=
                    lanes[firsts[type->id] + field->first + lane];
        }
    }
    free(lanes);
}

bool summarise_recording(subject *file) {
    screening s;
    open_screening(&s, file);
    tally_recording(&s);
    const onr_file_header *header = &file->header;
    uint64_t first = s.reel.segments.items[0].tick, last = s.reel.last_tick;
    print_header(file);
    if (header->peer) {
        printf("view     of player %" PRIu64 ", recorded by %s\n", header->player_id,
               header->is_from_client ? "its client" : "the server");
    } else {
        puts("view     everything");
    }
    printf("ticks    %" PRIu64 " to %" PRIu64 ": %.1f s at %u a second, with %u keyframes\n", first,
           last, (double)(last - first + 1) / header->tick_rate, header->tick_rate,
           s.reel.segments.count);
    if (s.reel.waiting.count > 0 && !s.reel.error.code)
        printf("cut short, %u bytes into a part\n", s.reel.waiting.count);
    for (uint32_t i = 0; i < s.reel.markers.count; i++) {
        printf("marker   %" PRIu64 " ", s.reel.markers.items[i].tick);
        print_text(s.reel.markers.items[i].text);
        fputc('\n', stdout);
    }
    print_bytes(file);
    return close_screening(&s);
}

typedef struct listing {
    const subject *file;
    const onr_field *field;
    bool has_begun;
} listing;

static bool list_element(void *context, onr_leaf_change change) {
    listing *list = context;
    print_element(list->file, !list->has_begun, list->field, onr_leaf_value(change.after));
    list->has_begun = true;
    return true;
}

static void print_recorded_field(const subject *file, const onr_recorded *actor,
                                 const onr_field *field, void *state) {
    if (field->is_collection) {
        listing list = {file, field, false};
        fputc('[', stdout);
        onr_trie_compare(&(onr_trie_walk){.visit = list_element, .context = &list}, NULL,
                         actor->blobs[field->first]);
        fputc(']', stdout);
        return;
    }
    if (field->is_blob) {
        const onr_blob *blob = onr_blob_or_default(actor->type, field, actor->blobs[field->first]);
        onr_restore(field, blob->lanes, blob->count, state);
    } else {
        onr_restore(field, actor->lanes + field->first, field->lane_count, state);
    }
    print_value(file, field, state);
}

static void print_recorded(const subject *file, const onr_recorded *actor, void *state) {
    const onr_layout *layout = &actor->type->state;
    bool has_fields = false;
    if (actor->relations.owner) print_member("owner", actor->relations.owner);
    if (actor->relations.parent) print_member("parent", actor->relations.parent);
    if (actor->is_away) fputs(", \"is_relevant\": false", stdout);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].desc->condition == ONREP_COND_NEVER) continue;
        begin_field(!has_fields, &layout->fields[i]);
        print_recorded_field(file, actor, &layout->fields[i], state);
        has_fields = true;
    }
    end_actor(has_fields);
}

bool print_recorded_state(subject *file, const uint64_t *tick) {
    screening s;
    open_screening(&s, file);
    uint64_t first = s.reel.segments.items[0].tick, last = s.reel.last_tick;
    if (!tick) tick = &last;
    if (*tick < first || *tick > last)
        give_up(file, "it has the ticks %" PRIu64 " to %" PRIu64 ", and not %" PRIu64, first, last,
                *tick);
    onr_wind_to(&s.reader, &s.reel, *tick);
    if (s.reader.error.code) give_up(file, "%s", s.reader.error.message);
    const onr_cast *cast = &s.reader.cast;
    void *state = need_zeros(file, file->schema->max_state_size, 1);
    begin_state(*tick, cast->level.name);
    for (uint32_t slot = 0, printed = 0; slot < cast->slots.count; slot++) {
        const onr_recorded *actor = cast->slots.items[slot];
        if (!actor) continue;
        begin_actor(printed++ == 0, actor->handle, actor->type);
        print_recorded(file, actor, state);
    }
    end_state();
    free(state);
    return close_screening(&s);
}
