/* What befalls the machines apart from the game: a bad network, outages and stalls. */
#include "trial.h"

/* In thirtieths of a second: longer than the history that a server keeps, and far shorter than a
 * timeout. */
enum { LONGEST_SPELL = 80 };

void choose_weather(trial *t) {
    onrep_faults *faults = &t->faults;
    faults->size = sizeof *faults;
    faults->delay = 0.01 * roll(t, 10);
    faults->jitter = faults->delay * 0.25 * roll(t, 4);
    faults->loss = 0.05 * roll(t, 7);
    faults->burst = one_in(t, 4) ? 2 : 0;
    faults->duplicates = 0.1 * roll(t, 3);
    faults->reordering = 0.1 * roll(t, 4);
    t->has_spells = one_in(t, 2);
    t->has_short_queues = one_in(t, 4);
    trace(t, "delay %g, jitter %g, loss %g, burst %g, duplicates %g, reordering %g", faults->delay,
          faults->jitter, faults->loss, faults->burst, faults->duplicates, faults->reordering);
}

static void begin_spell(machine *m, spell kind) {
    trial *t = m->trial;
    trace(t, "machine %d is under spell %d", m->index, kind);
    m->spell = kind;
    m->spell_frames = 1 + roll(t, (m->index == SERVER ? 6 : LONGEST_SPELL) * t->frame_rate / 30);
    if (m->index == SERVER) return;
    onrep_faults down = t->faults;
    onrep_faults up = t->faults;
    if (kind == DEAF) down = (onrep_faults){.size = sizeof down, .loss = 1};
    if (kind == MUTE) up = (onrep_faults){.size = sizeof up, .loss = 1};
    if (kind == LAGGING) down.delay = up.delay = 0.6;
    if (kind == THROTTLED) {
        down.bytes_per_second = 4000;
        down.queue_bytes = 3000;
    }
    onrep_error error;
    REQUIRE(t, onrep_simulator_set_faults(t->network, m->world, &down, &up, &error) == ONREP_OK,
            "%s", error.message);
}

/* A goodbye is repeated for a second, which an outage or a burst of loss can outlast. */
bool is_lost_goodbye(const trial *t, const onrep_event *event) {
    return event->reason == ONREP_REASON_TIMEOUT && (t->has_spells || t->faults.burst > 0);
}

/* Takes a farewell, on either side. */
void notice_drop(machine *client, const onrep_event *event) {
    bool is_too_slow = client->trial->has_short_queues && event->reason == ONREP_REASON_TOO_SLOW;
    bool is_for_memory = has_lacked_memory(client) && event->reason == ONREP_REASON_MEMORY;
    if (is_too_slow || is_for_memory) client->is_dropped = client->has_quit = true;
}

void pass_weather(machine *m) {
    trial *t = m->trial;
    if (!t->has_spells || m->is_unplugged) return;
    if (m->spell != FAIR) {
        if (--m->spell_frames == 0) begin_spell(m, FAIR);
    } else if (t->phase == STORM && one_in(t, 60)) {
        begin_spell(m, (spell)roll(t, SPELL_COUNT));
    }
}
