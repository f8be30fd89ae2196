/* Checks what clients draw, and when a timeline lets things happen.
 *
 * An actor's odometer counts the ticks that it has moved, and at each teleport starts a new journey
 * far from all others. So a drawn odometer says which journey a view shows, and how far along. */
#include <math.h>

#include "trial.h"

#define JOURNEY_SPACING 0x1p20

/* The longest that a view goes on straight: 0.1 s past the slowest class's next update. */
#define LONGEST_GUESS_SECONDS 2.1

static uint32_t journey_of(double odometer) {
    return (uint32_t)fmin(fmax(odometer / JOURNEY_SPACING + 0.5, 0), MAX_JOURNEYS - 1);
}

void begin_journey(trial *t, thing *state) {
    REQUIRE(t, ++t->journey_count < MAX_JOURNEYS, "the model is full: raise MAX_JOURNEYS");
    state->odometer = t->journey_count * JOURNEY_SPACING;
}

void advance_journey(trial *t, thing *state) {
    uint32_t journey = journey_of(++state->odometer);
    uint32_t way = (uint32_t)(state->odometer - journey * JOURNEY_SPACING);
    t->journey_lengths[journey] = ONR_MAX(t->journey_lengths[journey], way);
}

static double view_tick(const machine *m) {
    return onrep_view_time(m->world) / onrep_tick_seconds(m->world) + 1e-6;
}

/* Whether the timeline has had no cause to give way since the server's `tick`. */
static bool keeps_time(const machine *m, uint64_t tick) {
    const trial *t = m->trial;
    bool may_be_overdue = t->tick - tick >= 2 * (uint64_t)t->tick_rate;
    return m->timed_tick && tick > m->timed_tick && !may_be_overdue && !t->has_spells &&
           t->placed_count == 0 && m->failures == 0 &&
           onrep_world_status(m->world) == ONREP_STATUS_ONLINE;
}

void check_call_time(const machine *m, int id) {
    const call *c = &m->trial->calls[id];
    uint64_t tick = ONR_MIN(c->actor_tick, c->tick - c->is_between_ticks);
    REQUIRE(m->trial, !keeps_time(m, tick) || view_tick(m) >= (double)tick,
            "call %d of tick %d runs on client %d while its views show %g", id, (int)tick, m->index,
            view_tick(m));
}

/* SYNCED brings all that came before it, even while it still waits behind a call. */
static void check_state_time(const machine *m, int a) {
    const replica *r = &m->replicas[a];
    if (!keeps_time(m, r->tick) || r->was_owned || m->trial->actors[a].may_be_needed ||
        !m->is_synced || r->tick <= m->synced_tick)
        return;
    REQUIRE(m->trial, view_tick(m) >= (double)r->tick,
            "client %d has actor %d from tick %d while its views show %g", m->index, a,
            (int)r->tick, view_tick(m));
}

/* NULL if memory ran out. */
static const thing *draw(machine *m, int a) {
    const thing *drawn = onrep_view(m->world, m->trial->actors[a].handle);
    REQUIRE(m->trial, drawn || lacks_memory(m, onrep_last_error(m->world)->code),
            "client %d cannot draw actor %d", m->index, a);
    return drawn;
}

static void check_view(machine *m, int a) {
    const trial *t = m->trial;
    const thing *state = onrep_read(m->world, t->actors[a].handle), *drawn = draw(m, a);
    if (!drawn) return;
    trace(t, "client %d draws actor %d at %.2f for %.0f, at %.2f", m->index, a, drawn->odometer,
          state->odometer, view_tick(m));
    for (uint32_t field = FIELD_ODOMETER + 1; field < FIELD_NAME; field++) {
        REQUIRE(t, is_same_field(drawn, state, field), "client %d draws another %s of actor %d",
                m->index, thing_fields[field].name, a);
    }
    uint32_t journey = journey_of(drawn->odometer), length = t->journey_lengths[journey];
    double way = drawn->odometer - journey * JOURNEY_SPACING;
    double slack = length > 0 ? LONGEST_GUESS_SECONDS * t->tick_rate : 0;
    REQUIRE(t, way >= -slack && way <= length + slack,
            "client %d draws actor %d where it never was: %g along a journey of %u", m->index, a,
            way, length);
    REQUIRE(t, !m->has_timeline || m->is_behind || journey == journey_of(state->odometer),
            "client %d draws actor %d on the other side of a teleport from its state", m->index, a);
}

void check_views(machine *m) {
    trial *t = m->trial;
    if (m->has_timeline && !m->timed_tick && onrep_view_time(m->world) > 0) m->timed_tick = t->tick;
    bool draws = t->has_motion && !one_in(t, 8);
    for (int a = 0; a < t->actor_count; a++) {
        holding has = m->replicas[a].holding;
        if (has == ABSENT || !onrep_exists(m->world, t->actors[a].handle)) continue;
        if (has == HELD) check_state_time(m, a);
        if (draws) check_view(m, a);
    }
}

const char *unsettled_view(machine *m) {
    for (int a = 0; m->trial->has_motion && a < m->trial->actor_count; a++) {
        if (m->replicas[a].holding != HELD) continue;
        const thing *state = onrep_read(m->world, m->trial->actors[a].handle), *drawn = draw(m, a);
        if (fabs(drawn->odometer - state->odometer) > 0.1) return "a view has not come to rest";
    }
    return NULL;
}
