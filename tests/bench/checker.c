/* The two checks, and the grid that makes the second affordable. */
#include "checker.h"

enum { PREFETCH_DISTANCE = 16 };

void checker_open(checker *judge, const game *play, const onrep_actor *handles) {
    const wl_scene *scene = &play->world.scene;
    int32_t columns = scene->radius_cm ? scene->side_cm / scene->radius_cm + 1 : 0;
    *judge = (checker){
        .play = play,
        .handles = handles,
        .columns = columns,
        .starts = zeroed((size_t)columns * (size_t)columns + 1, sizeof(int32_t)),
        .places = zeroed((size_t)scene->actors, sizeof(int32_t)),
        .sorted = {.scene = *scene, .actors = zeroed((size_t)scene->actors, sizeof(wl_actor))}};
}

void checker_close(checker *judge) {
    free(judge->starts);
    free(judge->places);
    free(judge->sorted.actors);
}

static int32_t column_of(const checker *judge, int32_t index, int axis) {
    const wl_world *world = &judge->play->world;
    return world->actors[index].position[axis] / world->scene.radius_cm;
}

static int32_t cell_of(const checker *judge, int32_t index) {
    return column_of(judge, index, 1) * judge->columns + column_of(judge, index, 0);
}

void checker_update(checker *judge) {
    int32_t cells = judge->columns * judge->columns, actors = judge->play->world.scene.actors;
    if (!cells) return;
    memset(judge->starts, 0, ((size_t)cells + 1) * sizeof *judge->starts);
    for (int32_t i = 0; i < actors; i++) judge->starts[cell_of(judge, i)]++;
    for (int32_t i = 0; i < cells; i++) judge->starts[i + 1] += judge->starts[i];
    for (int32_t i = actors; i-- > 0;) {
        judge->places[i] = --judge->starts[cell_of(judge, i)];
        judge->sorted.actors[judge->places[i]] = judge->play->world.actors[i];
    }
}

static int32_t count_visible(const checker *judge, int32_t client) {
    if (!judge->columns) return judge->play->alive_count;
    int32_t x = column_of(judge, client, 0), y = column_of(judge, client, 1), count = 0;
    int32_t last = judge->columns - 1, left = ONR_MAX(x - 1, 0), right = ONR_MIN(x + 1, last);
    for (int32_t row = ONR_MAX(y - 1, 0); row <= ONR_MIN(y + 1, last); row++) {
        const int32_t *starts = &judge->starts[row * judge->columns];
        for (int32_t i = starts[left]; i < starts[right + 1]; i++) {
            count += wl_is_visible(&judge->sorted, judge->places[client], i);
        }
    }
    return count;
}

static bool is_beyond_margin(const wl_world *world, int32_t client, int32_t index) {
    int64_t limit = (int64_t)world->scene.radius_cm * 11 / 10;
    int64_t dx = world->actors[index].position[0] - world->actors[client].position[0];
    int64_t dy = world->actors[index].position[1] - world->actors[client].position[1];
    return dx * dx + dy * dy > limit * limit;
}

/* A big scene's actors are not in the cache, and waiting for each in turn was most of a check. */
static void prefetch(const checker *judge, const held_actor *actor) {
    if (actor->index < 0) return;
    __builtin_prefetch(actor->state);
    __builtin_prefetch(&judge->handles[actor->index]);
    __builtin_prefetch(&judge->play->world.actors[actor->index]);
}

uint32_t checker_failures(const checker *judge, int32_t client, const held_actor *held,
                          size_t count, bool checks_membership) {
    const wl_world *world = &judge->play->world;
    int32_t visible = 0;
    bool has_wrong_value = false, has_stray = false;
    for (const held_actor *actor = held; actor < held + count; actor++) {
        if (held + count - actor > PREFETCH_DISTANCE) prefetch(judge, actor + PREFETCH_DISTANCE);
        if (actor->index < 0 || judge->handles[actor->index] != actor->handle) {
            has_stray = true;
        } else if (wl_is_visible(world, client, actor->index)) {
            visible++;
            has_wrong_value |= !pawn_is(actor->state, &world->actors[actor->index]);
        } else {
            has_stray |= is_beyond_margin(world, client, actor->index);
        }
    }
    bool has_wrong_set =
        checks_membership && (has_stray || visible != count_visible(judge, client));
    return (uint32_t)has_wrong_value + has_wrong_set;
}
