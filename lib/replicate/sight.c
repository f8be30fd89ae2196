/* Opens and closes slots as the answers of relevancy change. */
#include "replicate/sight.h"

#include "actors/family.h"
#include "relevancy/distance.h"
#include "replicate/level_writer.h"
#include "replicate/lookahead.h"
#include "replicate/outbox.h"
#include "replicate/slots.h"
#include "replicate/snapshots.h"

static bool holds(const onr_subject *subject, const onr_viewer *viewer) {
    const onr_observer *observer =
        onr_find_observer((const onr_replica *)subject, (const onr_remote *)viewer);
    return observer && !observer->is_away;
}

bool onr_was_shown(const onr_actor *actor, const onr_remote *remote) {
    if (!(actor->flags & ONR_ACTOR_REPLICA)) return false;
    if (actor->flags & ONR_ACTOR_PLACED) return remote->level.is_open;
    const onr_observer *observer = onr_find_observer((const onr_replica *)actor, remote);
    return observer && remote->slots.items[observer->slot].holding != ONR_UNSENT;
}

static void set_view(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    slot->view = (uint8_t)onr_view_of(&slot->replica->subject, &remote->viewer);
    slot->flags |= ONR_SLOT_NEW_VIEW;
    onr_need_anchor(sender, remote, index);
}

static void enter(onr_sender *sender, onr_remote *remote, onr_replica *replica,
                  onr_observer *observer) {
    if (!observer) observer = onr_open_slot(sender, remote, replica);
    if (!observer) return;
    onr_slot *slot = &remote->slots.items[observer->slot];
    observer->is_away = false;
    if (replica->subject.actor.spawn_tick > sender->tick) slot->flags |= ONR_SLOT_IS_NEW;
    if (remote->viewer.is_starting) {
        slot->flags |= ONR_SLOT_INITIAL;
        remote->initial_slots++;
    }
    set_view(sender, remote, observer->slot);
    onr_add_waiting_multicasts(sender, remote, replica);
}

static void mark_leaving(onr_sender *sender, onr_remote *remote, uint32_t index) {
    if (!ONR_PUSH(sender->work->heap, &remote->leaving, index))
        onr_drop_for_memory(&remote->connection);
}

static void leave(onr_sender *sender, onr_remote *remote, onr_observer *observer) {
    onr_slot *slot = &remote->slots.items[observer->slot];
    /* What was never sent is sent now only if a call needs it. */
    bool is_owed = slot->holding == ONR_HELD ||
                   (!observer->is_away && onr_has_call_on(remote, &slot->replica->subject.actor));
    if (is_owed) onr_freshen_wholly(sender, remote, observer->slot);
    observer->is_away = true;
    slot->flags &= (uint16_t)~ONR_SLOT_NEEDS_ANCHOR;
    slot->flags |= ONR_SLOT_LEAVING;
    onr_mark_clean(remote, observer->slot);
    onr_end_initial(remote, slot);
    mark_leaving(sender, remote, observer->slot);
}

static void consider(onr_relevancy *relevancy, onr_subject *subject, onr_viewer *viewer) {
    onr_sender *sender = (onr_sender *)relevancy;
    onr_replica *replica = (onr_replica *)subject;
    onr_remote *remote = (onr_remote *)viewer;
    if (subject->actor.flags & ONR_ACTOR_DORMANT) return;
    if (replica->is_finished || !remote->connection.is_open || !viewer->is_watching) return;
    onr_observer *observer = onr_find_observer(replica, remote);
    bool was_seen = observer && !observer->is_away;
    if (!onr_may_see(relevancy, subject, viewer)) {
        if (was_seen) leave(sender, remote, observer);
    } else if (!was_seen) {
        enter(sender, remote, replica, observer);
    } else if (remote->slots.items[observer->slot].view != onr_view_of(subject, viewer)) {
        set_view(sender, remote, observer->slot);
    }
    for (onr_node *node = subject->actor.children.first; node; node = node->next) {
        onr_actor *child = onr_child_at(node);
        if (child->flags & ONR_ACTOR_REPLICA) consider(relevancy, (onr_subject *)child, viewer);
    }
}

static void fail(onr_relevancy *relevancy, onr_viewer *viewer) {
    (void)relevancy;
    onr_drop_for_memory(&((onr_remote *)viewer)->connection);
}

const onr_relevancy_hooks onr_sight_hooks = {holds, consider, fail};

static void stop_watching(onr_sender *sender, onr_remote *remote) {
    onr_stop_watching(&sender->relevancy, &remote->viewer);
    remote->awaits_synced = false;
    for (uint32_t index = 0; index < remote->slots.count; index++) {
        const onr_replica *replica = remote->slots.items[index].replica;
        if (replica) leave(sender, remote, onr_find_observer(replica, remote));
    }
}

/* A client that was unready for a moment loses everything in this tick, and starts anew in the
 * next. */
static void settle_readiness(onr_sender *sender, onr_remote *remote) {
    onr_viewer *viewer = &remote->viewer;
    bool was_cleared = remote->must_clear;
    remote->must_clear = false;
    sender->relevancy.has_changes |= was_cleared;
    if (viewer->peer.is_ready && !viewer->is_watching && !was_cleared) {
        remote->watched_count = remote->ready_count;
        remote->awaits_synced = true;
        onr_send_level(sender, remote);
        onr_start_watching(&sender->relevancy, viewer);
        onr_leave_slot_room(sender, remote);
    }
}

static void consider_for_observers(onr_sender *sender, onr_replica *replica,
                                   const onr_replica *observed) {
    onr_prefetch_observed_slots(sender, observed);
    for (uint32_t i = 0; i < observed->observers.count; i++)
        consider(&sender->relevancy, &replica->subject,
                 &onr_remote_of(sender, &observed->observers.items[i])->viewer);
}

static void reconsider(onr_sender *sender, onr_replica *replica) {
    const onr_actor *parent = replica->subject.actor.parent;
    consider_for_observers(sender, replica, replica);
    /* A search by distance misses those that see the parent from the margin beyond its radius. */
    if (parent && parent->flags & ONR_ACTOR_REPLICA)
        consider_for_observers(sender, replica, (const onr_replica *)parent);
    onr_find_viewers(&sender->relevancy, &replica->subject);
}

/* Everything moves before anything is considered, so that no pair gets two answers in one tick. */
void onr_settle_sight(onr_sender *sender) {
    const onr_registry *registry = sender->work->registry;
    onr_relevancy *relevancy = &sender->relevancy;
    sender->is_settling = true;
    relevancy->has_changes = false;
    onr_move_bodies(relevancy);
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        onr_remote *remote = sender->remotes.items[place];
        onr_prefetch_viewer(sender, place);
        if (remote->must_clear) stop_watching(sender, remote);
        onr_move_viewpoints(relevancy, &remote->viewer);
    }
    for (uint32_t place = 0; place < sender->remotes.count; place++) {
        onr_remote *remote = sender->remotes.items[place];
        settle_readiness(sender, remote);
        onr_settle_groups(relevancy, &remote->viewer);
    }
    onr_consider_crossed(relevancy);
    for (uint32_t i = 0; registry->has_new_relations && i < registry->changed.count; i++) {
        onr_actor *actor = registry->changed.items[i];
        if (actor->flags & ONR_ACTOR_RELATIONS && actor->flags & ONR_ACTOR_REPLICA)
            reconsider(sender, (onr_replica *)actor);
    }
    sender->is_settling = false;
}

static void despawn_ended(onr_sender *sender, onr_remote *remote, uint32_t index) {
    const onr_slot *slot = &remote->slots.items[index];
    onr_ending ending = ONR_DESTROYED;
    if (slot->replica->subject.actor.flags & ONR_ACTOR_TORN_OFF)
        ending = onr_find_observer(slot->replica, remote)->is_away ? ONR_IRRELEVANT : ONR_TORN_OFF;
    /* The client has a placed actor even if it was never sent, and is about to lose it for good. */
    bool is_placed = slot->replica->subject.actor.flags & ONR_ACTOR_PLACED;
    if (is_placed && ending == ONR_IRRELEVANT) ending = ONR_DESTROYED;
    if (slot->holding == ONR_HELD || ending == ONR_TORN_OFF ||
        (is_placed && slot->holding == ONR_UNSENT))
        onr_freshen_wholly(sender, remote, index);
    if (slot->holding != ONR_UNSENT) onr_send_despawn(sender, remote, index, ending);
    onr_close_slot(sender, remote, index);
}

static void despawn_irrelevant(onr_sender *sender, onr_remote *remote, uint32_t index) {
    onr_slot *slot = &remote->slots.items[index];
    const onr_actor *actor = &slot->replica->subject.actor;
    bool is_kept = (actor->type->desc->flags & ONREP_KEEP_WHEN_IRRELEVANT ||
                    actor->flags & ONR_ACTOR_PLACED) &&
                   remote->viewer.is_watching && slot->holding != ONR_UNSENT;
    slot->flags &= (uint16_t)~ONR_SLOT_LEAVING;
    if (is_kept) {
        if (slot->holding == ONR_HELD) onr_send_despawn(sender, remote, index, ONR_KEPT);
        slot->holding = ONR_AWAY;
        return;
    }
    onr_ending ending = remote->viewer.is_watching ? ONR_IRRELEVANT : ONR_UNREADY;
    if (slot->holding != ONR_UNSENT) onr_send_despawn(sender, remote, index, ending);
    onr_close_slot(sender, remote, index);
}

void onr_despawn_leaving(onr_sender *sender, onr_remote *remote) {
    for (uint32_t i = 0; i < remote->leaving.count; i++) {
        uint32_t index = remote->leaving.items[i];
        if (remote->slots.items[index].flags & ONR_SLOT_LEAVING) {
            despawn_irrelevant(sender, remote, index);
        } else {
            despawn_ended(sender, remote, index);
        }
    }
    remote->leaving.count = 0;
}

void onr_despawn_ended(onr_sender *sender) {
    for (onr_node *node = sender->work->registry->ended.first; node; node = node->next) {
        onr_replica *replica = (onr_replica *)ONR_CONTAINER(node, onr_actor, ended_node);
        while (replica->observers.count > 0) {
            const onr_observer *last = &replica->observers.items[replica->observers.count - 1];
            despawn_ended(sender, onr_remote_of(sender, last), last->slot);
        }
        replica->is_finished = true;
        onr_forget_subject(&sender->relevancy, &replica->subject);
    }
}

const onr_observer *onr_show_ended(onr_sender *sender, onr_remote *remote, onr_replica *replica) {
    const onr_observer *observer = onr_open_slot(sender, remote, replica);
    if (!observer) return NULL;
    set_view(sender, remote, observer->slot);
    /* A torn-off actor lives on here, and may have changed hands since its last state. */
    remote->slots.items[observer->slot].view |= ONR_VIEW_OWNER;
    mark_leaving(sender, remote, observer->slot);
    return observer;
}
