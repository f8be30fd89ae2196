/* Follows an actor and a field along their way to one client, and names the first thing that stops
 * them: readiness, relevancy, the spawn, the condition, the write, the update. */
#include "world/explain_server.h"

#include "actors/level.h"
#include "commit/capture.h"
#include "relevancy/groups.h"
#include "send/delays.h"
#include "send/scheduler.h"
#include "world/unannounced.h"

static void explain_unready(onr_question *question, const onr_remote *remote) {
    const onr_registry *registry = &question->world->registry;
    if (remote->level.hash == onr_level_hash(registry)) {
        onr_append(&question->answer, "no, the peer is not ready: see onrep_set_ready.");
    } else {
        onr_append(&question->answer, "no, the peer's level is not the server's, \"%s\".",
                   onrep_level_name(question->world));
    }
}

static bool has_viewpoint(const onr_registry *registry, const onr_viewer *viewer) {
    for (uint32_t i = 0; i < viewer->viewpoint_count; i++) {
        if (onr_find(registry, viewer->viewpoints[i])) return true;
    }
    return false;
}

static void tell_distance(onr_question *question, const onr_subject *subject,
                          const onr_viewer *viewer) {
    const onr_relevancy *relevancy = &question->world->server->sender.sight.relevancy;
    onr_text *answer = &question->answer;
    if (!has_viewpoint(relevancy->registry, viewer)) {
        onr_append(answer, "goes by distance, and the peer has no viewpoint: see "
                           "onrep_set_viewpoint");
    } else if (!subject->body.cell) {
        onr_append(answer, "goes by distance, and no tick has ended with its position finite");
    } else {
        double share = onr_proximity_remoteness(relevancy->proximity, &subject->body,
                                                onr_index_of(viewer->peer.handle));
        onr_append(answer, "is about %.4g from the peer's nearest viewpoint, and its radius is %g",
                   share * subject->body.radius, (double)subject->body.radius);
    }
}

static void tell_class_rule(onr_question *question, const onr_subject *subject,
                            const onr_viewer *viewer) {
    onr_text *answer = &question->answer;
    uint32_t rule = subject->actor.type->desc->relevancy;
    unsigned long long group = subject->actor.group;
    bool is_member = onr_is_in_group(viewer, group);
    if (rule == ONREP_RELEVANT_TO_ALL) {
        onr_append(answer, "is relevant to all");
    } else if (rule == ONREP_RELEVANT_TO_OWNER) {
        onr_append(answer, "is relevant to its owner alone, and has %s",
                   subject->actor.owner ? "another" : "none");
    } else if (rule == ONREP_RELEVANT_NEARBY && (!group || is_member)) {
        tell_distance(question, subject, viewer);
    } else if (!group) {
        onr_append(answer, "is relevant to its group, and is in none: see onrep_set_group");
    } else {
        onr_append(answer, "is in group %llu, %s", group,
                   is_member ? "as the peer is" : "and the peer is not: see onrep_join_group");
    }
}

/* Names the rule that decides, which may be an ancestor's. */
static void tell_rule(onr_question *question, const onr_viewer *viewer) {
    onr_text *answer = &question->answer;
    const onr_subject *subject =
        onr_deciding_subject(&onr_as_replica(question->actor)->subject, viewer);
    const onr_override *override = onr_map_get(&viewer->overrides, subject->actor.handle);
    if (&subject->actor == question->actor) {
        onr_append(answer, " The actor ");
    } else {
        onr_append(answer, " The actor follows its %s, of class \"%s\", which ",
                   &subject->actor == question->actor->parent ? "parent" : "ancestor",
                   subject->actor.type->desc->name);
    }
    if (subject->actor.owner == viewer->peer.handle) {
        onr_append(answer, "is the peer's own");
    } else if (override) {
        onr_append(answer, "is %s the peer by onrep_set_override",
                   override->mode == ONREP_OVERRIDE_SHOW ? "shown to" : "hidden from");
    } else {
        tell_class_rule(question, subject, viewer);
    }
    onr_append(answer, ".");
}

static void tell_connection(onr_question *question, const onr_remote *remote) {
    onrep_peer_stats stats = {0};
    if (remote->connection.link) onr_link_stats(remote->connection.link, &stats);
    onr_append(&question->answer,
               " The peer has %.0f ms of round trip, %.0f%% loss, a line good for %.0f bytes a "
               "second and %llu bytes queued.",
               stats.round_trip * 1000, stats.loss * 100, stats.send_rate,
               (unsigned long long)onr_queued_bytes(remote));
}

/* Answers, and returns true, if the live value is not the one that the server sends. */
static bool explain_write(onr_question *question) {
    onrep_world *world = question->world;
    onr_text *answer = &question->answer;
    uint32_t faults = 0;
    bool is_new =
        onr_has_new_value(&world->work, onr_as_replica(question->actor), question->field, &faults);
    faults &= ~(uint32_t)ONR_FAULT_ODD_REAL;
    if (onr_is_unannounced(world, question->actor, question->field)) {
        onr_append(answer, "no, it was written without onrep_write in that tick.");
    } else if (faults) {
        onr_append(answer, "no, its value is %s, so the peer gets %s.", onr_fault_text(faults),
                   faults & ONR_FAULT_NOT_FINITE ? "the last good one" : "what fits");
    } else if (is_new) {
        onr_append(answer, "not yet, it is sent when this tick ends.");
    }
    return is_new || faults;
}

static const char *delay_in_words(onr_delay delay) {
    static const char *const words[] = {
        [ONR_AWAITS_TICK] = "is sent when this tick ends",
        [ONR_AWAITS_SEARCH] = "waits while many joins or spawns are spread over some ticks",
        [ONR_AWAITS_CLEARING] = "waits until the peer has lost what it had before it was unready",
        [ONR_AWAITS_BEAT] = "waits for the class's update_rate",
        [ONR_AWAITS_PASS] = "leaves with the next send",
        [ONR_AWAITS_BUDGET] = "waits for room in the peer's budget",
        [ONR_AWAITS_PATH] = "waits for room on the peer's line, which congestion control limits",
        [ONR_AWAITS_BACKLOG] = ("waits for the peer to acknowledge its reliable stream, of which "
                                "state may fill half of max_queued_bytes"),
        [ONR_AWAITS_ACK] = "is sent, and the peer has to acknowledge it"};
    return words[delay];
}

static void explain_delay(onr_question *question, const onr_remote *remote, onr_delay delay) {
    const onr_sight *sight = &question->world->server->sender.sight;
    onr_text *answer = &question->answer;
    onr_append(answer, "not yet, %s %s.", question->field ? "the latest value" : "the actor",
               delay_in_words(delay));
    if (delay == ONR_AWAITS_BEAT)
        onr_append(answer, " The class sends %g a second.",
                   question->actor->type->desc->update_rate);
    if (delay >= ONR_AWAITS_BUDGET && delay <= ONR_AWAITS_BACKLOG) {
        const onr_observer *observer =
            onr_find_observer(onr_as_observed(question->actor), &remote->watcher);
        onr_append(answer, " It has a weight of %.3g, and %u actors wait.",
                   onr_weight_of(sight, remote, observer->slot), onr_count_waiting(remote));
    }
    if (delay >= ONR_AWAITS_BUDGET) tell_connection(question, remote);
}

static void explain_field(onr_question *question, const onr_remote *remote, onr_delay delay) {
    const onr_actor *actor = question->actor;
    uint32_t audience = onr_audience_of(&onr_as_replica(actor)->subject, &remote->watcher.viewer);
    if (onr_explain_condition(question, question->field, audience, actor->inactive) ||
        explain_write(question))
        return;
    if (delay != ONR_NO_DELAY) {
        explain_delay(question, remote, delay);
    } else {
        onr_append(&question->answer, "yes, the peer has the latest value.");
        onr_explain_arrived_field(question);
    }
}

static void explain_irrelevant(onr_question *question, const onr_remote *remote,
                               const onr_slot *slot) {
    onr_append(&question->answer, "no, it is not relevant.");
    tell_rule(question, &remote->watcher.viewer);
    if (slot && slot->holding == ONR_HELD && slot->flags & ONR_SLOT_IS_HIDDEN) {
        onr_append(&question->answer, " Its last state and its despawn wait for their turn.");
    } else if (slot && slot->holding == ONR_HELD) {
        onr_append(&question->answer, " The peer loses sight of it when this tick ends.");
    } else if ((slot && slot->holding == ONR_AWAY) || question->actor->flags & ONR_ACTOR_PLACED) {
        onr_append(&question->answer, " The peer keeps it as it last saw it.");
    }
}

static void explain_relevant(onr_question *question, const onr_remote *remote) {
    const onr_sender *sender = &question->world->server->sender;
    const onr_observed *observed = onr_as_observed(question->actor);
    onr_delay delay = onr_delay_of(sender, remote, observed, NULL);
    if (delay != ONR_NO_DELAY && delay != ONR_AWAITS_ACK) {
        question->field = NULL; /* the actor is in its way */
        explain_delay(question, remote, delay);
    } else if (question->field) {
        explain_field(question, remote, onr_delay_of(sender, remote, observed, question->field));
    } else {
        onr_append(&question->answer,
                   delay == ONR_AWAITS_ACK ? "yes, or it is on its way." : "yes.");
        tell_rule(question, &remote->watcher.viewer);
    }
}

void onr_explain_sending(onr_question *question, const onr_remote *remote) {
    const onr_observed *observed = onr_as_observed(question->actor);
    const onr_relevancy *relevancy = &question->world->server->sender.sight.relevancy;
    const onr_observer *observer = onr_find_observer(observed, &remote->watcher);
    onr_text *answer = &question->answer;
    bool is_as_loaded = question->actor->flags & ONR_ACTOR_DORMANT && remote->level.is_open;
    if (!remote->connection.is_open) {
        onr_append(answer, "no, the peer's connection has ended.");
    } else if (!remote->watcher.viewer.peer.is_ready) {
        explain_unready(question, remote);
    } else if (is_as_loaded && !question->field) {
        onr_append(answer, "yes, the peer has it from the level, and it has not changed.");
    } else if (is_as_loaded) {
        explain_field(question, remote, ONR_NO_DELAY);
    } else if (!onr_may_see(relevancy, &observed->replica.subject, &remote->watcher.viewer)) {
        explain_irrelevant(question, remote,
                           observer ? onr_slot_at(&remote->slots, observer->slot) : NULL);
    } else {
        explain_relevant(question, remote);
    }
}
