/* Without an input of its own a client could not tell which of its ticks is which of the server's,
 * so the added actors then follow the server. */
#include "motion/members.h"

#include <stdlib.h>

#include "actors/binding.h"
#include "actors/touch.h"
#include "codec/absolute.h"
#include "motion/inputs.h"

/* Leaves in `at` the actor's place among the added, or the one that it would take. */
static bool find_added(const onr_predictor *predictor, onrep_actor handle, uint32_t *at) {
    ONR_BISECT(&predictor->added, *at, predictor->added.items[*at].handle < handle);
    return *at < predictor->added.count && predictor->added.items[*at].handle == handle;
}

bool onr_set_added(onr_motion *motion, onrep_actor handle, bool is_wanted) {
    onr_predictor *predictor = &motion->predictor;
    uint32_t at;
    if (!find_added(predictor, handle, &at)) {
        if (!is_wanted) return true;
        if (!ONR_RESERVE(motion->work->heap, &predictor->added, predictor->added.count + 1))
            return false;
        onr_added *place = predictor->added.items + at;
        memmove(place + 1, place, (predictor->added.count++ - at) * sizeof *place);
    }
    predictor->added.items[at] = (onr_added){handle, is_wanted};
    return true;
}

bool onr_is_wanted(const onr_motion *motion, onrep_actor handle) {
    const onr_predictor *predictor = &motion->predictor;
    uint32_t at;
    return find_added(predictor, handle, &at) && predictor->added.items[at].is_wanted;
}

void onr_close_members(onr_motion *motion) {
    ONR_RELEASE(motion->work->heap, &motion->predictor.added);
    ONR_RELEASE(motion->work->heap, &motion->predictor.members);
    ONR_RELEASE(motion->work->heap, &motion->predictor.applied);
}

void onr_restore_predicted(onr_motion *motion, onr_actor *actor, const uint32_t *servers,
                           const uint32_t *own) {
    const onr_layout *layout = &actor->type->state;
    onr_mirror_open(motion->work->registry, actor, 0);
    onr_gather(actor);
    actor->flags &= ~(uint32_t)ONR_ACTOR_ROUNDED;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        const onr_field *field = &layout->fields[i];
        if (!(field->desc->flags & ONREP_PREDICTED)) continue;
        const uint32_t *lanes = servers && onr_reaches_here(actor->mirror, field) ? servers : own;
        if (!lanes) continue;
        onr_restore(field, lanes + field->first, field->lane_count, actor->state);
        onr_visit_references(field, actor->state, onr_resolve, motion->work->registry);
    }
    onr_scatter(actor);
}

static void enlist(onr_motion *motion, onr_actor *actor) {
    onr_member member = {actor->handle, actor->type->id};
    if (ONR_RESERVE(motion->work->heap, &motion->predictor.members,
                    motion->predictor.members.count + 1) &&
        (onr_predictions_of(motion, actor) || onr_begin_predictions(motion, actor))) {
        motion->predictor.members.items[motion->predictor.members.count++] = member;
    }
}

static void list_own(onr_motion *motion) {
    const onr_peer *player = motion->work->registry->local_peer;
    for (onr_node *node = player ? player->actors.first : NULL; node; node = node->next) {
        onr_actor *actor = ONR_CONTAINER(node, onr_actor, owner_node);
        if (onr_is_steered_here(actor) && !actor->mirror->is_away &&
            !(actor->flags & ONR_ACTOR_DEAD))
            enlist(motion, actor);
    }
}

/* The server then ranks it with this client's own, so that a short budget sends them together. */
static void mark_added(onr_motion *motion, onr_actor *actor, bool is_added) {
    onr_mirror_set_added(motion->work->registry, actor, is_added);
    onr_writer *message = onr_begin_message(motion->work, ONR_PREDICTS);
    onr_put_handle(message, actor->handle);
    onr_put(message, is_added, 1);
    onr_send_message(motion->work, motion->connection, ONR_PROMPT);
}

void onr_take_membership(const onr_motion *motion, onr_remote *remote, onr_reader *reader) {
    const onr_actor *actor = onr_find(motion->work->registry, onr_get_handle(reader));
    bool is_added = onr_get(reader, 1);
    if (!onr_reader_is_done(reader)) {
        onr_drop_malformed(&remote->connection, ONR_PREDICTS);
    } else if (actor && onr_replicates(actor)) {
        const onr_observer *observer = onr_find_observer(onr_as_observed(actor), &remote->watcher);
        if (observer) onr_slot_at(&remote->slots, observer->slot)->is_predicted = is_added;
    }
}

static void leave_to_server(onr_motion *motion, onr_actor *actor) {
    if (!actor->mirror->is_added) return;
    mark_added(motion, actor, false);
    onr_queue_check(motion->work->registry, actor);
    if (onr_is_steered_here(actor) || !actor->track) return;
    actor->flags &= ~(uint32_t)ONR_ACTOR_ROUNDED;
    onr_close_predictions(motion->work->heap, actor);
}

/* It starts from the newest state that has arrived, and the next replay brings that up to now. */
static void list_added(onr_motion *motion, onr_actor *actor, const onr_history *history) {
    if (!actor->mirror->is_added) mark_added(motion, actor, true);
    if (onr_is_steered_here(actor)) return;
    bool is_new = !onr_predictions_of(motion, actor);
    if (is_new) onr_restore_predicted(motion, actor, onr_history_entry(history, 0), NULL);
    enlist(motion, actor);
    onr_predictions *made = onr_predictions_of(motion, actor);
    if (is_new && made) made->is_behind = !onr_has_rested(history, 0);
}

static void list_all_added(onr_motion *motion, bool can_predict) {
    onr_predictor *predictor = &motion->predictor;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < predictor->added.count; i++) {
        onr_added added = predictor->added.items[i];
        onr_actor *actor = onr_find(motion->work->registry, added.handle);
        if (!actor || !actor->mirror) continue;
        if (added.is_wanted) predictor->added.items[kept++] = added;
        const onr_arrival *arrival = actor->mirror->is_away ? NULL : onr_arrival_of(motion, actor);
        if (added.is_wanted && can_predict && arrival) {
            list_added(motion, actor, &arrival->history);
        } else {
            leave_to_server(motion, actor);
        }
    }
    predictor->added.count = kept;
}

static int compare_members(const void *a, const void *b) {
    const onr_member *first = a;
    const onr_member *second = b;
    if (first->class_id != second->class_id) return first->class_id < second->class_id ? -1 : 1;
    return (first->handle > second->handle) - (first->handle < second->handle);
}

static bool reserve_applied(onr_motion *motion) {
    onr_predictor *predictor = &motion->predictor;
    uint32_t count = onr_memory_ticks(motion);
    if (predictor->applied.count > 0) return true;
    if (!ONR_RESERVE(motion->work->heap, &predictor->applied, count)) return false;
    memset(predictor->applied.items, 0, count * sizeof(onr_applied));
    predictor->applied.count = count;
    return true;
}

void onr_list_members(onr_motion *motion) {
    onr_predictor *predictor = &motion->predictor;
    for (uint32_t i = 0; i < predictor->members.count; i++) {
        onr_actor *actor = onr_find(motion->work->registry, predictor->members.items[i].handle);
        if (actor && !onr_predictions_of(motion, actor))
            actor->flags &= ~(uint32_t)ONR_ACTOR_ROUNDED;
    }
    predictor->members.count = 0;
    if (motion->receiver->peer && motion->connection->is_open && reserve_applied(motion))
        list_own(motion);
    list_all_added(motion, predictor->members.count > 0);
    if (predictor->members.count > 1)
        qsort(predictor->members.items, predictor->members.count, sizeof(onr_member),
              compare_members);
}
