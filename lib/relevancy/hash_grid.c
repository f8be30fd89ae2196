/* The cubes of a hash grid, and searches through them. */
#include "relevancy/hash_grid.h"

#include <math.h>
#include <string.h>

enum { FIRST_BLOCK = 2, BLOCK_GROWTH = 4, KEY_BITS = 21 };
enum { LAST_BLOCK = 64 }; /* a search has a bit for each occupant */

/* Beyond this, all coordinates along an axis are one. */
#define LAST_CUBE 4e18

static int64_t cube_of(const onr_grid *grid, double coordinate) {
    double cubes = coordinate * grid->per_side;
    cubes = ONR_MAX(cubes, -LAST_CUBE);
    cubes = ONR_MIN(cubes, LAST_CUBE);
    int64_t whole = (int64_t)cubes;
    return whole - (cubes < (double)whole);
}

/* Cubes two million sides apart share a key. That costs time only, as callers check distances. */
static uint64_t key_of_cube(const int64_t cube[3]) {
    uint64_t mask = ((uint64_t)1 << KEY_BITS) - 1;
    return ((uint64_t)cube[0] & mask) | ((uint64_t)cube[1] & mask) << KEY_BITS |
           ((uint64_t)cube[2] & mask) << 2 * KEY_BITS;
}

static size_t cell_size(uint32_t capacity) {
    return sizeof(onr_grid_cell) + capacity * sizeof(onr_occupant);
}

static onr_grid_cell *cell_with_room(onr_heap *heap, onr_grid *grid, uint64_t key) {
    onr_grid_cell *newest = onr_map_get(&grid->cubes, key);
    if (newest && newest->count < newest->capacity) return newest;
    uint32_t capacity = newest ? ONR_MIN(newest->capacity * BLOCK_GROWTH, LAST_BLOCK) : FIRST_BLOCK;
    onr_grid_cell *cell = onr_alloc(heap, cell_size(capacity));
    if (!cell || !onr_map_put(heap, &grid->cubes, key, cell)) {
        onr_free(heap, cell, cell_size(capacity));
        return NULL;
    }
    *cell = (onr_grid_cell){.older = newest, .grid = grid, .key = key, .capacity = capacity};
    return cell;
}

void onr_grid_take(onr_heap *heap, onr_body *body) {
    onr_grid_cell *cell = body->cell;
    if (!cell) return;
    onr_map *cubes = &cell->grid->cubes;
    onr_grid_cell *newest = onr_map_get(cubes, cell->key);
    onr_occupant last = newest->occupants[--newest->count];
    cell->occupants[body->place] = last;
    last.body->cell = cell;
    last.body->place = body->place;
    body->cell = NULL;
    if (newest->count > 0) return;
    if (newest->older) {
        onr_map_put(heap, cubes, newest->key, newest->older);
    } else {
        onr_map_remove(cubes, newest->key);
    }
    onr_free(heap, newest, cell_size(newest->capacity));
}

bool onr_grid_put(onr_heap *heap, onr_grid *grid, onr_body *body, const double point[3],
                  float radius) {
    int64_t cube[3] = {0};
    for (uint32_t axis = 0; axis < grid->axes; axis++) cube[axis] = cube_of(grid, point[axis]);
    uint64_t key = key_of_cube(cube);
    if (!body->cell || body->cell->grid != grid || body->cell->key != key) {
        onr_grid_cell *cell = cell_with_room(heap, grid, key);
        if (!cell) return false;
        onr_grid_take(heap, body);
        body->cell = cell;
        body->place = cell->count++;
    }
    onr_occupant occupant = {{point[0], point[1], point[2]}, radius, body};
    body->cell->occupants[body->place] = occupant;
    memcpy(body->anchor, occupant.anchor, sizeof body->anchor);
    body->radius = radius;
    return true;
}

void onr_grid_rebind(onr_body *body) {
    if (body->cell) body->cell->occupants[body->place].body = body;
}

void onr_grid_release(onr_heap *heap, onr_grid *grid) {
    for (uint32_t i = 0; i < grid->cubes.capacity; i++) {
        for (onr_grid_cell *cell = grid->cubes.entries[i].value; cell;) {
            onr_grid_cell *older = cell->older;
            onr_free(heap, cell, cell_size(cell->capacity));
            cell = older;
        }
    }
    onr_map_release(heap, &grid->cubes);
}

static void add_box(onr_search *search, const double a[3], const double b[3], double reach) {
    struct onr_box *box = &search->boxes[search->box_count++];
    box->low[2] = box->high[2] = box->next[2] = 0;
    for (uint32_t axis = 0; axis < search->grid->axes; axis++) {
        box->low[axis] = cube_of(search->grid, ONR_MIN(a[axis], b[axis]) - reach);
        box->high[axis] = cube_of(search->grid, ONR_MAX(a[axis], b[axis]) + reach);
        box->next[axis] = box->low[axis];
    }
}

void onr_search_start(onr_search *search, const onr_grid *grid, const double a[3],
                      const double b[3], double reach) {
    search->grid = grid;
    search->taken = search->added = 0;
    search->box_count = 0;
    search->found = 0;
    if (grid->cubes.count == 0) return;
    bool is_close = true;
    for (uint32_t axis = 0; axis < grid->axes; axis++)
        is_close = is_close && fabs(a[axis] - b[axis]) <= 2 * reach;
    if (is_close) {
        add_box(search, a, b, reach);
        return;
    }
    if (isfinite(b[0])) add_box(search, b, b, reach);
    if (isfinite(a[0])) add_box(search, a, a, reach);
}

/* False after the box's last cube. */
static bool advance_box(struct onr_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        if (box->next[axis]++ < box->high[axis]) return true;
        box->next[axis] = box->low[axis];
    }
    return false;
}

static void wait_for(onr_search *search, const onr_grid_cell *cell) {
    if (!cell) return;
    onr_prefetch_bytes(cell, cell_size(FIRST_BLOCK));
    search->waiting[search->added++ % ONR_SEARCH_BLOCKS] = cell;
}

static const onr_grid_cell *next_block(onr_search *search) {
    while (search->box_count > 0 && search->added - search->taken < ONR_SEARCH_BLOCKS) {
        struct onr_box *box = &search->boxes[search->box_count - 1];
        wait_for(search, onr_map_get(&search->grid->cubes, key_of_cube(box->next)));
        if (!advance_box(box)) search->box_count--;
    }
    if (search->taken == search->added) return NULL;
    const onr_grid_cell *cell = search->waiting[search->taken++ % ONR_SEARCH_BLOCKS];
    wait_for(search, cell->older);
    if (search->taken != search->added) {
        const onr_grid_cell *next = search->waiting[search->taken % ONR_SEARCH_BLOCKS];
        onr_prefetch_bytes(next->occupants, next->count * sizeof(onr_occupant));
    }
    return cell;
}

bool onr_search_refill(onr_search *search) {
    onr_shell shell = search->shell;
    for (const onr_grid_cell *cell; (cell = next_block(search));) {
        /* No branch, since which of them lie in the shell cannot be predicted. */
        uint64_t found = 0;
        for (const onr_occupant *at = cell->occupants + cell->count; at > cell->occupants;) {
            double squared = onr_distance_squared((--at)->anchor, shell.centre);
            found += found + (uint64_t)((squared >= shell.inner_squared) &
                                        (squared <= shell.outer_squared));
        }
        search->cell = cell;
        search->found = found;
        if (found) return true;
    }
    return false;
}
