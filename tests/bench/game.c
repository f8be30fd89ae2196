/* Declares the pawn, and steps a scene or a recording. */
#include "game.h"

#include <math.h>

enum { RECORDED_FIELDS = 2 };

static onrep_schema *declare(const plan *what) {
    const trace *recording = what->recording;
    int32_t least_cm = recording ? recording->least_cm : 0;
    int32_t most_cm = recording ? recording->most_cm : ONR_MAX(what->scene.side_cm, 4095);
    const onrep_field_desc fields[] = {
        ONREP_FIELD(pawn, position, ONREP_VEC3, .min = least_cm / 100.0,
                    .max = ONR_MAX(most_cm, least_cm + 1) / 100.0, .step = 0.01,
                    .flags = ONREP_POSITION),
        ONREP_FIELD(pawn, yaw, ONREP_ANGLE, .max = 360, .step = 360.0 / 1024),
        ONREP_FIELD(pawn, health, ONREP_I32, .int_max = 1000),
        ONREP_FIELD(pawn, state, ONREP_I32, .int_max = 15),
        ONREP_FIELD(pawn, target, ONREP_I32, .int_min = -1, .int_max = what->scene.clients - 1),
    };
    onrep_struct_desc layout = *ONREP_LAYOUT(pawn, fields);
    if (recording) layout.field_count = RECORDED_FIELDS;
    int32_t radius_cm = what->scene.radius_cm;
    const onrep_class_desc classes[] = {
        ONREP_CLASS("pawn", .state = &layout, .radius = radius_cm / 100.0,
                    .relevancy = radius_cm ? ONREP_RELEVANT_NEARBY : ONREP_RELEVANT_TO_ALL),
    };
    return declared(ONREP_SCHEMA(classes));
}

static void replay_actor(game *play, int32_t index, const trace_row *row) {
    wl_world *world = &play->world;
    wl_actor now = {0};
    if (row)
        now = (wl_actor){.position = {row->position[0], row->position[1], row->position[2]},
                         .yaw = row->yaw};
    if (play->is_alive[index] != (row != NULL)) {
        world->replaced[world->replaced_count++] = index;
    } else if (row && memcmp(&now, &world->actors[index], sizeof now) != 0) {
        world->changed[world->changed_count++] = index;
    }
    world->actors[index] = now;
    play->is_alive[index] = row != NULL;
}

/* Walks the last tick's rows and this tick's together, as both are sorted by actor. */
static void replay_tick(game *play) {
    const trace *recording = play->plan->recording;
    const trace_row *first = recording->rows + play->next_row, *end = first;
    const trace_row *old = first - play->alive_count;
    while (end < recording->rows + recording->row_count && end->tick == play->next_tick) end++;
    play->world.changed_count = play->world.replaced_count = 0;
    for (const trace_row *row = first; row < end; row++) {
        for (; old < first && old->actor <= row->actor; old++) {
            if (old->actor < row->actor) replay_actor(play, old->actor, NULL);
        }
        replay_actor(play, row->actor, row);
    }
    for (; old < first; old++) replay_actor(play, old->actor, NULL);
    play->alive_count = (int32_t)(end - first);
    play->next_row += (size_t)play->alive_count;
    play->next_tick++;
}

void game_open(game *play, const plan *what) {
    *play = (game){.plan = what, .schema = declare(what)};
    if (!wl_open(&play->world, &what->scene, what->seed)) give_up("out of memory");
    play->is_alive = zeroed((size_t)what->scene.actors, sizeof(bool));
    if (what->recording) {
        play->next_tick = what->recording->rows[0].tick;
        return;
    }
    play->alive_count = what->scene.actors;
    for (int32_t i = 0; i < play->alive_count; i++) play->is_alive[i] = true;
}

void game_step(game *play) {
    if (play->plan->recording) {
        replay_tick(play);
    } else {
        wl_step(&play->world);
    }
}

void game_close(game *play) {
    onrep_schema_destroy(play->schema);
    wl_close(&play->world);
    free(play->is_alive);
}

static bool rounds_to(double value, int32_t whole) {
    return fabs(value - whole) < 0.5;
}

bool pawn_is(const pawn *state, const wl_actor *actor) {
    return rounds_to(state->position[0] * 100.0, actor->position[0]) &&
           rounds_to(state->position[1] * 100.0, actor->position[1]) &&
           rounds_to(state->position[2] * 100.0, actor->position[2]) &&
           rounds_to(state->yaw * (1024.0 / 360), actor->yaw) && state->health == actor->health &&
           state->state == actor->state && state->target == actor->target;
}
