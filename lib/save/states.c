/* With the game's own schema a value is read in place. With another, it is read into the save's
 * struct, and converted. */
#include "save/states.h"

#include "actors/shown.h"
#include "patch/convert.h"
#include "save/values.h"

/* An element of one byte may stand for a large struct. */
enum { MOST_WEIGHT_PER_BYTE = 64 };

bool onr_begin_states(onr_load *load) {
    const onrep_schema *theirs = load->translator->theirs;
    onr_arena *arena = &load->translator->schemas.arena;
    uint32_t most = 0;
    for (const onr_layout *layout = theirs->first_nested; layout; layout = layout->next_nested)
        most = ONR_MAX(most, layout->struct_size);
    load->is_same_schema = theirs->hash == load->registry->schema->hash;
    load->element = onr_arena_alloc(arena, most, load->error);
    load->bases = onr_arena_alloc(arena, theirs->class_count * sizeof(void *), load->error);
    return load->element && load->bases;
}

static bool is_kept(const onr_field_pair *pair) {
    return onr_converts(pair) &&
           !((pair->field[ONR_OURS]->desc->flags | pair->field[ONR_THEIRS]->desc->flags) &
             ONREP_TRANSIENT);
}

static void note_unfit(onr_load *load, const onr_class *type, const onr_field *field) {
    if (load->unfit_field) return;
    load->unfit_class = type;
    load->unfit_field = field;
}

bool onr_load_defaults(onr_load *load, const onr_class_pair *pair, onr_actor *actor) {
    const onr_class *theirs = pair->type[ONR_THEIRS];
    size_t size = actor->type->state.struct_size;
    if (load->is_same_schema) return true;
    if (load->bases[theirs->id]) {
        memcpy(actor->state, load->bases[theirs->id], size);
        return true;
    }
    for (uint32_t i = 0; i < theirs->state.field_count; i++) {
        const onr_field_pair *field = &pair->state.fields[i];
        if (is_kept(field) && !field->field[ONR_OURS]->is_collection &&
            onr_convert_field(field, ONR_OURS, theirs->desc->defaults, actor->state))
            onr_round(field->field[ONR_OURS], actor->state);
    }
    void *base = onr_arena_alloc(&load->translator->schemas.arena, size, load->error);
    if (base) load->bases[theirs->id] = memcpy(base, actor->state, size);
    return base != NULL;
}

static void load_value(onr_load *load, const onr_field_pair *pair, onr_actor *actor) {
    const onr_field *field = pair->field[ONR_OURS];
    void *theirs = load->translator->values[ONR_THEIRS];
    if (actor && load->is_same_schema) {
        onr_get_saved_field(&load->body, field, actor->state);
    } else {
        onr_get_saved_field(&load->body, pair->field[ONR_THEIRS], theirs);
        if (!actor || onr_reader_failed(&load->body)) return;
        if (onr_convert_field(pair, ONR_OURS, theirs, actor->state)) {
            onr_round(field, actor->state);
            note_unfit(load, actor->type, field);
        }
    }
    if (field->head_lanes)
        onr_set_count(field, actor->state, onr_units_in_use(field->desc, actor->state));
}

/* Clamping would give two elements one key, so a key converts exactly or not at all. */
static bool find_loaded_key(const onr_field_pair *pair, const uint8_t *element, uint64_t *key) {
    const onr_field *theirs = pair->field[ONR_THEIRS]->key;
    uint64_t value = onr_load_integer(theirs, element + theirs->offset);
    if (value >> 63 && !theirs->scale.sign_bit != !pair->field[ONR_OURS]->key->scale.sign_bit)
        return false;
    return onr_key_from_value(pair->field[ONR_OURS], (int64_t)value, key);
}

/* The lanes of its references are wrong until onr_load_references. */
static bool keep_element(onr_load *load, const onr_field_pair *pair, onr_actor *actor) {
    onr_heap *heap = load->registry->heap;
    const onr_field *field = pair->field[ONR_OURS];
    uint64_t key;
    if (!find_loaded_key(pair, load->element, &key)) {
        note_unfit(load, actor->type, field);
        return true;
    }
    onr_blob **elements = &onr_collection_of(actor, field)->shown;
    load->weight += onr_element_weight(field);
    if (onr_trie_count(*elements) >= onr_max_elements(field) ||
        load->weight > ONR_MAX_QUOTA_WEIGHT + MOST_WEIGHT_PER_BYTE * (uint64_t)load->body.size) {
        onr_fail(load->error, ONREP_ERROR_LIMIT,
                 "class \"%s\", field \"%s\": the save's elements would take too much memory",
                 actor->type->desc->name, field->desc->name);
        return false;
    }
    onr_blob *leaf = onr_element_create(heap, field, key, NULL);
    if (!leaf) return onr_load_lacks_memory(load);
    uint8_t *element = onr_leaf_value(leaf);
    if (onr_convert_struct(pair->members, ONR_OURS, load->element, element))
        note_unfit(load, actor->type, field);
    /* An element is always in range, unlike a field. */
    if (onr_capture_element(field, leaf, &(uint32_t){0})) onr_restore_element(field, leaf);
    bool is_put = onr_trie_put(heap, elements, key, leaf);
    onr_blob_release(heap, leaf);
    return is_put || onr_load_lacks_memory(load);
}

static bool load_elements(onr_load *load, const onr_field_pair *pair, onr_actor *actor) {
    for (uint32_t left = onr_get_length(&load->body); left > 0; left--) {
        onr_get_saved_struct(&load->body, pair->field[ONR_THEIRS]->members, load->element);
        if (onr_reader_failed(&load->body)) break;
        if (actor && !keep_element(load, pair, actor)) return false;
    }
    return true;
}

bool onr_load_fields(onr_load *load, const onr_class_pair *pair, onr_actor *actor) {
    const onr_layout *layout = &pair->type[ONR_THEIRS]->state;
    for (const onr_field *field = NULL;
         (field = onr_get_field_gap(&load->body, layout, field)) != NULL;) {
        const onr_field_pair alone = {.field[ONR_THEIRS] = field};
        const onr_field_pair *paired = actor ? &pair->state.fields[field->index] : &alone;
        onr_actor *keeper = is_kept(paired) ? actor : NULL;
        if (!field->is_collection) {
            load_value(load, paired, keeper);
        } else if (!load_elements(load, paired, keeper)) {
            return false;
        }
    }
    return !onr_reader_failed(&load->body) ||
           onr_load_is_damaged(load, "an actor's fields are malformed");
}

typedef struct relinking {
    onr_load *load;
    onr_actor *actor;
    const onr_field *field;
    uint8_t *data; /* the state, or an element */
    uint64_t key;
    bool has_failed;
} relinking;

static void relink(void *context, uint32_t type, uint8_t *place, uint64_t saved) {
    relinking *work = context;
    onr_load *load = work->load;
    uint64_t handle = 0;
    if (type == ONREP_ACTOR) {
        handle = onr_resolve(load->registry, type, onr_loaded_handle(load, saved));
    } else if (saved <= load->players.count) {
        onr_claim claim = {ONR_CLAIM_REFERENCE, work->field->index, (uint32_t)(place - work->data),
                           work->actor->handle, work->key};
        work->has_failed |= !onr_add_claim(load->registry->heap, load->absent,
                                           load->players.items[saved - 1], claim);
    }
    memcpy(place, &handle, sizeof handle);
}

static bool relink_element(void *context, onr_leaf_change change) {
    relinking *work = context;
    const onr_layout *members = work->field->members;
    work->data = onr_leaf_value(change.after);
    work->key = change.key;
    for (uint32_t i = 0; i < members->field_count; i++)
        onr_locate_references(&members->fields[i], work->data, relink, work);
    onr_capture_element(work->field, change.after, &(uint32_t){0});
    work->has_failed |=
        !onr_show_element(work->load->registry, work->actor, work->field, change.key, change.after);
    return !work->has_failed;
}

bool onr_load_references(onr_load *load, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    relinking work = {.load = load, .actor = actor};
    for (uint32_t i = 0; layout->has_references && i < layout->field_count; i++) {
        work.field = &layout->fields[i];
        if (!work.field->has_references) continue;
        if (!work.field->is_collection) {
            work.data = actor->state;
            onr_locate_references(work.field, actor->state, relink, &work);
            continue;
        }
        /* Showing each element anew enters its references in the index. */
        onr_blob *elements = onr_collection_of(actor, work.field)->shown;
        onr_collection_of(actor, work.field)->shown = NULL;
        onr_trie_compare(&(onr_trie_walk){.visit = relink_element, .context = &work}, NULL,
                         elements);
        onr_blob_release(load->registry->heap, elements);
    }
    return !work.has_failed || onr_load_lacks_memory(load);
}
