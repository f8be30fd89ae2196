/* Actors that pass from client to client, which steer them by input and write their poses. */
#include "trial.h"

static puppet_model *puppet_of(trial *t, onrep_actor handle) {
    return &t->puppets[t->puppets[1].handle == handle];
}

static int puppets_owner(const trial *t, onrep_actor handle) {
    return peer_index(t, onrep_owner_of(t->machines[SERVER].world, handle));
}

static bool is_same_puppet(const puppet *a, const puppet *b) {
    return a->distance == b->distance && a->pose == b->pose;
}

void step_puppet(onrep_world *world, const onrep_event *event) {
    machine *m = onrep_world_user(world);
    trial *t = m->trial;
    const puppet_input *input = event->data;
    puppet *state = onrep_write(world, event->actor);
    if (!state && lacks_memory(m, onrep_last_error(world)->code)) return;
    REQUIRE(t, state, "machine %d cannot write a puppet in its step", m->index);
    state->distance += input->push;
    if (m->index != SERVER) return;
    puppet_model *model = puppet_of(t, event->actor);
    REQUIRE(t, model->stepped_tick < t->tick, "a puppet takes two steps in one tick");
    REQUIRE(t, !input->giver || input->giver == puppets_owner(t, event->actor),
            "guarantee 10: a puppet takes the input of peer %d, which does not own it",
            input->giver);
    model->stepped_tick = t->tick;
    model->state.distance += input->push;
}

/* A new owner goes on from a pose that the server had. */
static bool had_pose(const trial *t, const puppet_model *model, uint32_t pose) {
    for (uint64_t tick = 0; tick < t->tick; tick++) {
        if (model->past[tick].pose == pose) return true;
    }
    return false;
}

/* A pose is a stamp, with its writer in the low places. */
int32_t take_pose(onrep_world *world, const onrep_event *event) {
    trial *t = ((machine *)onrep_world_user(world))->trial;
    puppet_model *model = puppet_of(t, event->actor);
    uint32_t pose = ((const puppet *)event->data)->pose, writer = pose % MAX_PEERS;
    trace(t, "puppet %d is offered pose %u", (int)(model - t->puppets), pose);
    if (!had_pose(t, model, pose)) {
        REQUIRE(t, (int)writer == puppets_owner(t, event->actor),
                "guarantee 10: a puppet takes the pose of peer %u, which does not own it", writer);
        REQUIRE(t, pose >= model->newest_poses[writer], "a puppet takes its poses out of order");
        model->newest_poses[writer] = pose;
    }
    REQUIRE(t, ++model->last_pose < MAX_TICKS, "the model is full of poses");
    model->poses[model->last_pose] = pose;
    return 1;
}

void pass_puppets(trial *t) {
    machine *server = &t->machines[SERVER];
    for (int i = 0; t->has_motion && t->phase == STORM && i < PUPPETS; i++) {
        puppet_model *model = &t->puppets[i];
        if (!model->handle) model->handle = onrep_spawn(server->world, CLASS_PUPPET, NULL);
        if (!model->handle && lacks_memory(server, onrep_last_error(server->world)->code)) continue;
        int p = (int)roll(t, (uint32_t)t->machine_count);
        if (!one_in(t, i ? 4 : 20) || t->peers[p].presence != PLAYING) continue;
        trace(t, "give puppet %d to peer %d", i, p);
        /* A datagram from its last turn as the owner may still be on its way. */
        if (p != puppets_owner(t, model->handle)) model->newest_poses[p] = 0;
        succeeds(server, onrep_set_owner(server->world, model->handle,
                                         p == SERVER ? 0 : t->peers[p].handle));
    }
}

static bool drives(const machine *m, onrep_actor handle) {
    return onrep_exists(m->world, handle) &&
           onrep_role_of(m->world, handle) == ONREP_ROLE_AUTONOMOUS;
}

void drive_puppets(machine *m) {
    trial *t = m->trial;
    for (int i = 0; t->phase == STORM && !m->has_ended && i < PUPPETS; i++) {
        onrep_actor handle = t->puppets[i].handle;
        if (!drives(m, handle) || m->is_behind || one_in(t, 4)) continue;
        puppet_input input = {(uint8_t)m->index, (uint8_t)roll(t, MAX_PUSH + 1)};
        succeeds(m, onrep_give_input(m->world, handle, &input));
        puppet *state = onrep_write(m->world, handle);
        if (!state && lacks_memory(m, onrep_last_error(m->world)->code)) continue;
        REQUIRE(t, state, "client %d cannot write its puppet", m->index);
        state->pose = ++t->stamp * MAX_PEERS + (uint32_t)m->index;
        trace(t, "client %d writes pose %u to puppet %d", m->index, state->pose, i);
    }
}

void record_puppets(trial *t) {
    for (int i = 0; i < PUPPETS && t->tick < MAX_TICKS; i++) {
        puppet_model *model = &t->puppets[i];
        if (!model->handle) continue;
        const puppet *state = onrep_read(t->machines[SERVER].world, model->handle);
        while (model->played_pose < model->last_pose &&
               model->poses[model->played_pose] != state->pose)
            model->played_pose++;
        model->state.pose = model->poses[model->played_pose];
        REQUIRE(t, is_same_puppet(state, &model->state),
                "the server's puppet %d is not what its inputs and poses make it", i);
        model->past[t->tick] = model->state;
    }
}

void check_puppets(machine *m) {
    const trial *t = m->trial;
    for (int i = 0; i < PUPPETS; i++) {
        const puppet_model *model = &t->puppets[i];
        if (!onrep_exists(m->world, model->handle) || drives(m, model->handle)) continue;
        const puppet *state = onrep_read(m->world, model->handle);
        uint64_t *tick = &m->puppet_ticks[i];
        while (*tick < t->tick && !is_same_puppet(state, &model->past[*tick])) ++*tick;
        REQUIRE(t, *tick < t->tick, "guarantee 2: puppet %d on client %d is from no later tick", i,
                m->index);
    }
}

/* The owner too must end where the server does. */
const char *unsettled_puppet(const machine *m) {
    for (int i = 0; m->is_ready && i < PUPPETS; i++) {
        const puppet_model *model = &m->trial->puppets[i];
        if (!model->handle) continue;
        if (!onrep_exists(m->world, model->handle)) return "a client lacks a puppet";
        const puppet *state = onrep_read(m->world, model->handle);
        if (state->distance != model->state.distance) return "a puppet's distance differs";
        if (state->pose != model->state.pose) return "a puppet's pose differs";
    }
    return NULL;
}
