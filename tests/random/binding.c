/* Moves actors' state into the game's own memory, whole or by the field, on any machine. */
#include <string.h>

#include "trial.h"

static void bind_whole(machine *m, replica *r, onrep_actor handle) {
    trial *t = m->trial;
    thing *former = r->whole_home;
    thing *home = former && one_in(t, 2) ? NULL : remember(t, sizeof(thing));
    if (former && home) *home = *former;
    if (!succeeds(m, onrep_bind(m->world, handle, home))) return;
    r->whole_home = home;
    if (former) memset(former, 0xEE, sizeof *former);
}

static void bind_fields(machine *m, replica *r, const actor *subject) {
    trial *t = m->trial;
    if (!r->field_home) r->field_home = remember(t, sizeof(thing));
    for (uint32_t field = 0; field < subject->type->state->field_count; field++) {
        if (one_in(t, 2)) continue;
        const onrep_field_desc *desc = &thing_fields[field];
        char *home = r->bound_fields & BIT(field) ? NULL : (char *)r->field_home;
        onrep_result result =
            onrep_bind_field(m->world, subject->handle, field, home ? home + desc->offset : NULL,
                             home && desc->count_size ? home + desc->count_offset : NULL);
        if (succeeds(m, result)) r->bound_fields ^= BIT(field);
    }
}

void rebind(machine *m, int a) {
    const actor *subject = &m->trial->actors[a];
    bool is_whole = one_in(m->trial, 2);
    trace(m->trial, "machine %d binds actor %d %s", m->index, a, is_whole ? "whole" : "by field");
    if (is_whole) {
        bind_whole(m, &m->replicas[a], subject->handle);
    } else {
        bind_fields(m, &m->replicas[a], subject);
    }
}

thing *home_of(const machine *m, int a, uint32_t field, thing *state) {
    return m->replicas[a].bound_fields >> field & 1 ? m->replicas[a].field_home : state;
}
