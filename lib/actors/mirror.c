/* Decides, field by field, whether a client shows the server's value, a prediction or its own. */
#include "actors/mirror.h"

#include <string.h>

#include "actors/binding.h"
#include "actors/children.h"
#include "actors/events.h"
#include "actors/family.h"
#include "actors/guesses.h"
#include "actors/references.h"
#include "actors/shown.h"

/* The tag of a field that this client no longer receives, and has written. */
#define OWN_VALUE UINT64_MAX

/* The tag of a field that this client, as the owner, steps ahead or writes for the server. */
#define DRIVEN (UINT64_MAX - 1)

static bool reaches_with(const onr_mirror *mirror, const onr_standing *standing,
                         const onr_field *field) {
    const onr_field *source = onr_source_of(mirror, field);
    return source && onr_condition_holds(source->desc->condition, standing->audience) &&
           !onr_is_off(standing->inactive, source);
}

bool onr_reaches_here(const onr_mirror *mirror, const onr_field *field) {
    return reaches_with(mirror, &mirror->standing, field);
}

static bool is_sent_streamed(const onr_mirror *mirror, const onr_field *field) {
    bool is_sent = !mirror->sources || mirror->sources[field->index];
    return is_sent && onr_source_of(mirror, field)->desc->flags & ONREP_STREAMED;
}

bool onr_is_predicted(const onr_actor *actor, uint32_t field) {
    return actor->mirror && actor->mirror->tags[field] && actor->mirror->tags[field] != OWN_VALUE;
}

bool onr_shows_server_value(const onr_actor *actor, const onr_field *field) {
    return !actor->mirror->tags[field->index] && onr_reaches_here(actor->mirror, field);
}

bool onr_is_element_predicted(const onr_actor *actor, const onr_field *field, const void *element) {
    return onr_is_predicted(actor, field->index) &&
           onr_is_guessed(actor->mirror->guesses[field->first], onr_key_of(field, element));
}

/* Whether the field shows the server's elements, but for the keys that predictions have touched. */
static bool is_partly_predicted(const onr_actor *actor, const onr_field *field) {
    return field->key && onr_is_predicted(actor, field->index);
}

/* Shows the server's value, under the guesses of the predictions after `last`. */
static void show_under_guesses(onr_registry *registry, onr_actor *actor, const onr_field *field,
                               uint64_t last) {
    onr_mirror *mirror = actor->mirror;
    if (mirror->tags[field->index] <= last) mirror->tags[field->index] = 0;
    if (field->is_collection) {
        if (!onr_show_servers_elements(registry, actor, field, last)) registry->has_failed = true;
        return;
    }
    if (field->is_blob) {
        const onr_blob *blob = onr_blob_or_default(actor->type, field, mirror->blobs[field->first]);
        onr_end_guesses(registry->heap, mirror->guesses[field->first], last);
        onr_restore(field, blob->lanes, blob->count, actor->state);
    } else {
        onr_restore(field, mirror->lanes + field->first, field->lane_count, actor->state);
    }
    if (mirror->tags[field->index] && !onr_lay_guesses_over(registry->heap, actor, field))
        registry->has_failed = true;
    onr_copy_field(field, mirror->expected, actor->state);
}

static void show_server_value(onr_registry *registry, onr_actor *actor, const onr_field *field) {
    show_under_guesses(registry, actor, field, UINT64_MAX);
}

static void put_back(onr_registry *registry, onr_actor *actor, const onr_field *field) {
    onrep_event about = onr_make_event(registry, 0, actor);
    about.index = field->index;
    onr_copy_field(field, actor->state, actor->mirror->expected);
    onr_warn(registry, about, ONREP_ERROR_ROLE,
             "class \"%s\", field \"%s\": a client's write was put back; call a Server RPC, and "
             "use onrep_predict to show its result early",
             actor->type->desc->name, field->desc->name);
}

/* Gathers the state, and leaves scattering to the caller. */
static void examine_writes(onr_registry *registry, onr_actor *actor) {
    onr_mirror *mirror = actor->mirror;
    const onr_layout *layout = &actor->type->state;
    onr_gather(actor);
    for (uint32_t i = 0; mirror->is_written && i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (onr_same_bytes(field, actor->state, mirror->expected)) continue;
        if (mirror->tags[i] ==
            DRIVEN) { /* Any write stands: a wrong one is corrected like a wrong step. */
        } else if (!onr_reaches_here(mirror, field)) {
            mirror->tags[i] = OWN_VALUE;
            if (actor->reported && !mirror->prediction)
                onr_copy_field(field, actor->reported, actor->state);
        } else if (mirror->prediction) {
            mirror->tags[i] = mirror->prediction;
            if (field->key && !onr_guess_from_writes(registry->heap, actor, field))
                registry->has_failed = true;
        } else {
            put_back(registry, actor, field);
        }
        onr_copy_field(field, mirror->expected, actor->state);
    }
    mirror->is_written = false;
    mirror->prediction = 0;
}

/* Starts from the server's handles, since the state shows null for those that were absent. */
static void resolve_references(onr_registry *registry, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (field->has_references && (!actor->mirror->tags[i] || is_partly_predicted(actor, field)))
            show_under_guesses(registry, actor, field, 0);
    }
    onr_scatter(actor);
    if (!onr_heal(registry, actor)) registry->has_failed = true;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].has_references)
            onr_copy_field(&layout->fields[i], actor->mirror->expected, actor->state);
    }
}

/* An image has the class's default for what the server has not sent, but a placed actor has the
 * level's value. */
static bool is_left_as_placed(const onr_actor *actor, const onr_field *field,
                              const onr_image *image) {
    if (!(actor->flags & ONR_ACTOR_PLACED) || field->is_collection) return false;
    const onr_field *source = onr_source_of(actor->mirror, field);
    if (!source) return true;
    if (source->is_blob) return field->is_blob && !image->blobs[field->first];
    uint32_t condition = source->desc->condition;
    return condition != ONREP_COND_INITIAL_ONLY && condition != ONREP_COND_INITIAL_OR_OWNER &&
           !onr_reaches_here(actor->mirror, field);
}

/* Returns whether the server's value changed. */
static bool take_field(onr_heap *heap, onr_mirror *mirror, const onr_field *field,
                       const onr_image *image) {
    if (field->is_blob) {
        onr_blob **held = &mirror->blobs[field->first];
        if (*held == image->blobs[field->first]) return false;
        onr_blob_release(heap, *held);
        *held = onr_blob_hold(image->blobs[field->first]);
        return true;
    }
    size_t size = field->lane_count * sizeof(uint32_t);
    if (memcmp(mirror->lanes + field->first, image->lanes + field->first, size) == 0) return false;
    memcpy(mirror->lanes + field->first, image->lanes + field->first, size);
    return true;
}

/* An owner drives its fields from the server's newest values, and on losing the actor shows those.
 */
static void settle_driven(onr_registry *registry, onr_actor *actor) {
    onr_mirror *mirror = actor->mirror;
    const onr_layout *layout = &actor->type->state;
    bool is_owner = mirror->standing.audience & ONR_AUDIENCE_OWNER;
    uint32_t driven = is_owner ? ONREP_OWNER_WRITTEN : 0;
    if (mirror->is_added || (is_owner && actor->type->desc->input)) driven |= ONREP_PREDICTED;
    for (uint32_t i = 0; actor->type->motion && i < layout->field_count; i++) {
        if (layout->fields[i].desc->flags & driven) {
            mirror->tags[i] = DRIVEN;
        } else if (mirror->tags[i] == DRIVEN) {
            show_server_value(registry, actor, &layout->fields[i]);
            if (layout->fields[i].has_references) resolve_references(registry, actor);
        }
    }
}

void onr_mirror_set_added(onr_registry *registry, onr_actor *actor, bool is_added) {
    examine_writes(registry, actor);
    actor->mirror->is_added = is_added;
    settle_driven(registry, actor);
    onr_scatter(actor);
}

static bool stays_reset(const onr_mirror *mirror, const onr_field *field) {
    return field->desc->flags & ONREP_RESET_WHEN_HIDDEN && !onr_reaches_here(mirror, field);
}

/* The default lies over the server's last value as a client's own write would, and so gives way
 * when the field is received again. */
static void reset_hidden(onr_registry *registry, onr_actor *actor, const onr_standing *before) {
    onr_mirror *mirror = actor->mirror;
    const onr_layout *layout = &actor->type->state;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!reaches_with(mirror, before, field) || !stays_reset(mirror, field)) continue;
        if (field->is_collection)
            onr_empty_collection(registry->heap, &registry->referrers,
                                 onr_collection_of(actor, field));
        onr_copy_field(field, actor->state, actor->type->desc->defaults);
        onr_copy_field(field, mirror->expected, actor->state);
        mirror->tags[i] = OWN_VALUE;
    }
}

void onr_mirror_apply(onr_registry *registry, onr_actor *actor, const onr_image *image) {
    onr_mirror *mirror = actor->mirror;
    const onr_layout *layout = &actor->type->state;
    bool has_new_references = false;
    examine_writes(registry, actor);
    mirror->tick = image->tick;
    onr_standing before = mirror->standing;
    if (image->standing) {
        onr_move_child(registry, actor, before.parent, image->standing->parent);
        mirror->standing = *image->standing;
        image->standing->inactive = NULL;
        onr_set_owner(registry, actor, image->standing->owner);
    }
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        bool is_to_come = image->lacks_streamed && is_sent_streamed(mirror, field);
        bool has_changed = !is_to_come && !is_left_as_placed(actor, field, image) &&
                           take_field(registry->heap, mirror, field, image);
        bool is_reclaimed = mirror->tags[i] == OWN_VALUE && onr_reaches_here(mirror, field);
        if ((!has_changed && !is_reclaimed) || (onr_is_predicted(actor, i) && !field->key))
            continue;
        /* A streamed value may arrive after its field was hidden. */
        if (mirror->tags[i] == OWN_VALUE && stays_reset(mirror, field)) continue;
        show_under_guesses(registry, actor, field, onr_is_predicted(actor, i) ? 0 : UINT64_MAX);
        has_new_references |= field->has_references;
    }
    if (image->standing) {
        settle_driven(registry, actor);
        reset_hidden(registry, actor, &before);
        onr_release_standing(registry->heap, &before);
    }
    if (has_new_references) resolve_references(registry, actor);
    onr_scatter(actor);
}

void onr_mirror_end_predictions(onr_registry *registry, onr_actor *actor,
                                onr_ended_predictions ended) {
    const onr_layout *layout = &actor->type->state;
    examine_writes(registry, actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        bool is_streamed = is_sent_streamed(actor->mirror, &layout->fields[i]);
        uint64_t last = is_streamed ? ended.streamed : ended.unstreamed;
        if (is_partly_predicted(actor, &layout->fields[i])) {
            show_under_guesses(registry, actor, &layout->fields[i], last);
        } else if (onr_is_predicted(actor, i) && actor->mirror->tags[i] <= last) {
            show_server_value(registry, actor, &layout->fields[i]);
        }
    }
    resolve_references(registry, actor);
}

void onr_mirror_check(onr_registry *registry, onr_actor *actor) {
    actor->mirror->is_written = true;
    examine_writes(registry, actor);
    resolve_references(registry, actor);
}

static bool is_servers_reference(const onr_actor *actor, const onr_field *field, uint32_t offset) {
    if (!is_partly_predicted(actor, field)) return !actor->mirror->tags[field->index];
    offset -= (offset - field->offset) % field->unit_size;
    return !onr_is_element_predicted(actor, field, (uint8_t *)actor->mirror->expected + offset);
}

bool onr_mirror_follow(onr_registry *registry, const onr_reference *reference, uint64_t *handle) {
    onr_actor *actor = reference->holder;
    const onr_field *field = &actor->type->state.fields[reference->field];
    void *place = onr_place_in_game(actor, field, reference->offset);
    uint64_t shown;
    memcpy(&shown, place, sizeof shown);
    *handle = onr_resolve(registry, ONREP_ACTOR, reference->target);
    /* What the client wrote itself becomes null, but never comes back. */
    bool is_servers = is_servers_reference(actor, field, reference->offset);
    if (shown == *handle || (!is_servers && shown != reference->target)) return false;
    memcpy(place, handle, sizeof *handle);
    memcpy((uint8_t *)actor->state + reference->offset, handle, sizeof *handle);
    memcpy((uint8_t *)actor->mirror->expected + reference->offset, handle, sizeof *handle);
    return true;
}

void onr_mirror_expect_writes(onr_registry *registry, onr_actor *actor, uint64_t prediction) {
    onr_mirror *mirror = actor->mirror;
    /* Earlier writes of another kind are judged first, while they can still be told apart. */
    if (mirror->is_written && mirror->prediction != prediction) {
        examine_writes(registry, actor);
        onr_scatter(actor);
    }
    mirror->is_written = true;
    mirror->prediction = prediction;
}

bool onr_mirror_may_edit(const onr_actor *actor, const onr_field *field) {
    return actor->mirror->prediction || !onr_reaches_here(actor->mirror, field);
}

bool onr_mirror_edit(onr_registry *registry, onr_actor *actor, const onr_field *field, uint64_t key,
                     onr_blob *leaf) {
    onr_mirror *mirror = actor->mirror;
    uint64_t tag = onr_reaches_here(mirror, field) ? mirror->prediction : OWN_VALUE;
    if (!onr_guess(registry->heap, &mirror->guesses[field->first], key, tag)) return false;
    mirror->tags[field->index] = tag;
    if (!onr_show_element(registry, actor, field, key, leaf)) return false;
    onr_collection *collection = onr_collection_of(actor, field);
    if (field->notifies && !mirror->prediction)
        onr_blob_assign(registry->heap, &collection->reported, collection->shown);
    return true;
}

bool onr_mirror_lose_sight(onr_registry *registry, onr_actor *actor) {
    onr_standing *standing = &actor->mirror->standing;
    actor->mirror->is_away = true;
    if (!(standing->audience & ONR_AUDIENCE_OWNER)) return false;
    onr_standing before = *standing;
    standing->audience &= ~(uint32_t)ONR_AUDIENCE_OWNER;
    standing->owner = 0;
    onr_set_owner(registry, actor, 0);
    onr_gather(actor);
    settle_driven(registry, actor);
    reset_hidden(registry, actor, &before);
    onr_scatter(actor);
    return true;
}

void onr_mirror_start_anew(onr_registry *registry, onr_actor *actor) {
    const onr_layout *layout = &actor->type->state;
    examine_writes(registry, actor);
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (actor->mirror->tags[i] == DRIVEN)
            show_server_value(registry, actor, &layout->fields[i]);
    }
    actor->epoch++;
    actor->mirror->is_added = false;
    resolve_references(registry, actor);
}

void onr_mirror_tear_off(onr_registry *registry, onr_actor *actor) {
    onr_actor *parent = onr_find(registry, actor->mirror->standing.parent);
    bool has_own_owner = actor->mirror->standing.has_own_owner;
    onr_move_child(registry, actor, onr_named_parent(actor), 0);
    onr_mirror_destroy(registry->heap, actor->type, actor->mirror);
    actor->mirror = NULL;
    for (uint32_t i = 0; i < actor->type->state.collection_count; i++)
        onr_blob_assign(registry->heap, &actor->collections[i].base, NULL);
    actor->flags |= ONR_ACTOR_TORN_OFF;
    actor->epoch++;
    actor->spawn_tick = 0; /* in this machine's own ticks, it has always been here */
    if (!actor->type->notifies_authority) actor->flags &= ~(uint32_t)ONR_ACTOR_NOTIFIES;
    if (!parent || onr_check_parent(registry, actor, parent) != ONREP_OK) return;
    if (!has_own_owner) actor->flags &= ~(uint32_t)ONR_ACTOR_OWN_OWNER;
    onr_set_parent(registry, actor, parent);
}
