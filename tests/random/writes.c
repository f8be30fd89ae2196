/* Writes random values to the model's fields, and the same ones to the server's. */
#include <stdio.h>
#include <string.h>

#include "trial.h"

static void publish(trial *t, int a, uint32_t field) {
    actor *subject = &t->actors[a];
    onrep_world *server = t->machines[SERVER].world;
    thing *state = onrep_write(server, subject->handle);
    while (!state && lacks_memory(&t->machines[SERVER], onrep_last_error(server)->code))
        state = onrep_write(server, subject->handle);
    REQUIRE(t, state, "actor %d cannot be written: %s", a, onrep_last_error(server)->message);
    copy_field(home_of(&t->machines[SERVER], a, field, state), &subject->state, field);
    subject->is_written = true;
    model_change(t);
}

/* Places and speeds are whole steps, so that clients must hold them exactly. */
static void teleport(trial *t, actor *subject) {
    bool is_moving = one_in(t, 2);
    for (int axis = 0; axis < 3; axis++) {
        uint32_t reach = axis == 2 ? 8 : EXTENT * 3 / 4;
        subject->state.position[axis] = (float)roll(t, 8 * reach) / 4 - (float)reach;
        subject->velocity[axis] = is_moving ? (float)roll(t, 13) / 4 - 1.5F : 0;
    }
}

static void write_list(trial *t, thing *state) {
    if (state->list_count > 0 && !one_in(t, 3)) {
        state->list[roll(t, state->list_count)] = t->stamp;
        return;
    }
    uint32_t count =
        t->is_bulky || one_in(t, 4) ? ONREP_COUNT(state->list) - roll(t, 3) : roll(t, 9);
    for (uint32_t i = one_in(t, 2) ? 0 : state->list_count; i < count; i++) {
        state->list[i] = roll(t, UINT32_MAX);
    }
    state->list_count = count;
}

static void write_items(trial *t, thing *state) {
    item changed = {(uint16_t)roll(t, ITEM_KEYS), (uint16_t)(t->stamp % UINT16_MAX + 1)};
    item *items = state->items;
    uint32_t at = 0;
    while (at < state->item_count && items[at].key != changed.key) at++;
    if (at < state->item_count && one_in(t, 2)) {
        items[at] = changed;
    } else if (at < state->item_count) {
        memmove(&items[at], &items[at + 1], (--state->item_count - at) * sizeof *items);
    } else if (state->item_count < ONREP_COUNT(state->items)) {
        at = roll(t, state->item_count + 1);
        memmove(&items[at + 1], &items[at], (state->item_count++ - at) * sizeof *items);
        items[at] = changed;
    }
}

/* Returns how many. They are longer than a guess. */
static uint32_t write_bytes(trial *t, uint8_t *bytes, uint32_t most) {
    uint32_t size = one_in(t, t->is_bulky ? 2 : 6) ? most - roll(t, 150) : 5 + roll(t, 40);
    memcpy(bytes, &t->stamp, sizeof t->stamp);
    for (uint32_t i = sizeof t->stamp; i < size; i++) bytes[i] = (uint8_t)(t->stamp + i * 7);
    return size;
}

/* The server writes no negative number, and no chart so short. */
void write_guess(thing *state, uint32_t field, int id) {
    int32_t guess = -1 - id;
    memcpy((char *)state + thing_fields[field].offset, &guess, sizeof guess);
    if (field == FIELD_CHART) state->chart_size = sizeof guess;
}

bool is_guess(const thing *state, uint32_t field, int id) {
    int32_t guess = -1 - id;
    return (field != FIELD_CHART || state->chart_size == sizeof guess) &&
           memcmp((const char *)state + thing_fields[field].offset, &guess, sizeof guess) == 0;
}

void change_field(trial *t, actor *subject, uint32_t field) {
    thing *state = &subject->state;
    uint32_t stamp = ++t->stamp;
    switch (field) {
    case FIELD_POSITION:
        teleport(t, subject);
        break;
    case FIELD_ODOMETER:
        begin_journey(t, state);
        break;
    case FIELD_LIFE: /* returns to earlier values, which a delta could mistake for no change */
        state->life = one_in(t, 4) ? (int32_t)roll(t, MAX_LIFE + 1) : 100 + (int32_t)roll(t, 2);
        break;
    case FIELD_TARGET:
        state->target = one_in(t, 6) ? 0 : actor_handle(t, pick_actor(t));
        break;
    case FIELD_NAME:
        (void)snprintf(state->name, sizeof state->name, "%0*u\xC3\xA9", (int)roll(t, 22), stamp);
        break;
    case FIELD_SECRET:
        (void)snprintf(state->secret, sizeof state->secret, "%u", stamp);
        break;
    case FIELD_LIST:
        write_list(t, state);
        break;
    case FIELD_ITEMS:
        for (uint32_t n = 1 + roll(t, 4); n > 0; n--) write_items(t, state);
        break;
    case FIELD_BLOB:
        state->blob_size = write_bytes(t, state->blob, sizeof state->blob);
        break;
    case FIELD_CHART:
        state->chart_size = write_bytes(t, state->chart, sizeof state->chart);
        break;
    case FIELD_DIARY:
        state->diary_size = write_bytes(t, state->diary, sizeof state->diary);
        break;
    default:
        memcpy((char *)state + thing_fields[field].offset, &stamp, sizeof stamp);
    }
}

void write_field(trial *t, int a, uint32_t field) {
    change_field(t, &t->actors[a], field);
    trace(t, "write %u to %s of actor %d", t->stamp, thing_fields[field].name, a);
    publish(t, a, field);
    const machine *server = &t->machines[SERVER];
    if (field == FIELD_ODOMETER && t->has_motion)
        expect_ok(server, onrep_teleport(server->world, t->actors[a].handle));
}

void move_actors(trial *t) {
    for (int a = 0; a < t->actor_count; a++) {
        actor *mover = &t->actors[a];
        if (!is_replicating(mover) || mover->velocity[0] == 0) continue;
        for (int axis = 0; axis < 3; axis++) {
            float next = mover->state.position[axis] + mover->velocity[axis];
            if (next < -EXTENT || next > EXTENT) mover->velocity[axis] *= -1;
            mover->state.position[axis] += mover->velocity[axis];
        }
        advance_journey(t, &mover->state);
        publish(t, a, FIELD_POSITION);
        publish(t, a, FIELD_ODOMETER);
    }
}
