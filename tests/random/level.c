/* The level: every machine loads it, and a client shows it until the server says otherwise. */
#include "trial.h"

void make_level(trial *t) {
    t->placed_count = one_in(t, 2) ? 0 : 1 + roll(t, MAX_PLACED);
    for (uint32_t i = 0; i < t->placed_count; i++) {
        uint32_t class_id = roll(t, CLASS_COUNT);
        uint32_t fields = onrep_schema_class(t->schema, class_id, NULL)->state->field_count;
        actor draft = {.state = thing_defaults};
        for (uint32_t field = 0; field < fields; field++) {
            if (field != FIELD_TARGET && !one_in(t, 3)) change_field(t, &draft, field);
        }
        thing *state = remember(t, sizeof *state);
        *state = draft.state;
        t->placements[i] =
            *ONREP_DESC(onrep_placement_desc, .key = 100 - i, .class_id = class_id, .state = state);
    }
}

static void model_placement(trial *t, const onrep_placement_desc *placement) {
    actor *placed = model_spawn(t, placement->class_id);
    placed->placement = placement;
    placed->state = *(const thing *)placement->state;
    placed->handle = onrep_find_placed(t->machines[SERVER].world, placement->key);
    REQUIRE(t, actor_index(t, placed->handle) == t->actor_count - 1, "a handle repeats");
    trace(t, "place actor %d, a %s", t->actor_count - 1, placed->type->name);
}

bool load_level(machine *m) {
    trial *t = m->trial;
    const onrep_level_desc *level =
        ONREP_DESC(onrep_level_desc, .name = "glade", .placements = t->placements,
                   .placement_count = t->placed_count);
    if (m->index == SERVER && t->files.saved) {
        load_server(t, level);
        return true;
    }
    if (t->placed_count == 0 || !succeeds(m, onrep_load_level(m->world, level))) return false;
    for (int a = t->actor_count - 1; m->index == SERVER && a >= 0; a--) {
        if (t->actors[a].placement && t->actors[a].fate == LIVING) model_destroy(t, a);
    }
    for (uint32_t i = 0; m->index == SERVER && i < t->placed_count; i++) {
        model_placement(t, &t->placements[i]);
    }
    return true;
}

/* Every client loses all its actors, and gets them anew. */
void begin_round(trial *t) {
    if (t->placed_count == 0 || t->rounds == MAX_ROUNDS) return;
    if (t->actor_count + MAX_PLACED > MAX_ACTORS) return;
    trace(t, "load the level again");
    if (!load_level(&t->machines[SERVER])) return;
    t->rounds++;
    for (int p = 1; p < t->machine_count; p++) {
        peer *player = &t->peers[p];
        player->unready_tick = t->tick;
        if (player->is_ready) player->start_ticks[player->start_count++] = t->tick;
        t->machines[p].is_synced = false;
    }
}

/* The client drops its placed actors at once, and starts anew when the server has heard. */
void reload_level(machine *m) {
    trial *t = m->trial;
    if (t->placed_count == 0 || m->ready_count + 1 >= MAX_READINGS) return;
    if (m->is_put_back_owed) return;
    trace(t, "client %d loads the level again", m->index);
    if (!load_level(m)) return;
    m->has_reloaded = true;
    m->ready_count += m->is_ready;
    m->is_synced = false;
    for (int a = 0; a < t->actor_count; a++) {
        m->replicas[a].is_unloaded = t->actors[a].placement != NULL;
    }
}

/* A client that loads a level drops what was on its way to the former one's actors. */
bool may_be_unloaded(const machine *m, int a) {
    return m->has_reloaded && m->trial->actors[a].placement;
}

bool is_as_loaded(const machine *m, int a) {
    const onrep_placement_desc *placement = m->trial->actors[a].placement;
    return placement && onrep_find_placed(m->world, placement->key) == actor_handle(m->trial, a) &&
           onrep_placed_status_of(m->world, placement->key) == ONREP_PLACED_AS_LOADED;
}

/* No event tells of the server's first word on a placed actor, if that changes nothing. */
void notice_wakings(machine *m, const onrep_event *event) {
    for (int a = 0; a < m->trial->actor_count; a++) {
        replica *r = &m->replicas[a];
        if (r->holding != LOADED || r->is_unloaded || is_as_loaded(m, a)) continue;
        bool is_about_it = event && event->actor == actor_handle(m->trial, a);
        if (is_about_it ? event->type == ONREP_EVENT_DESPAWN
                        : !onrep_exists(m->world, actor_handle(m->trial, a))) {
            continue;
        }
        trace(m->trial, "actor %d wakes on client %d", a, m->index);
        r->holding = HELD;
        r->waking_tick = is_about_it ? within_life(m->trial, a, event->tick) : 0;
    }
}
