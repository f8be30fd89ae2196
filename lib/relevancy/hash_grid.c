/* The cubes of a hash grid, and searches through them. */
#include "relevancy/hash_grid.h"

#include <math.h>
#include <string.h>

#include "base/bits.h"
#include "base/simd.h"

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

static size_t places_size(const onr_grid *grid, uint32_t capacity) {
    return (size_t)capacity * grid->axes * sizeof(float);
}

static size_t cell_size(const onr_grid *grid, uint32_t capacity) {
    return sizeof(onr_grid_cell) + places_size(grid, capacity) + capacity * sizeof(onr_occupant);
}

/* A float holds a place within this many sides of the origin to well within PLACE_MARGIN. One that
 * lies further is in a cube that only shares its key. */
#define FURTHEST_PLACE 16
#define PLACE_MARGIN 0.002

/* Not a number if it is too far, and then no search passes over it. */
static float place_along(const onr_grid_cell *cell, uint32_t axis, const double point[3]) {
    double place = (point[axis] - cell->origin[axis]) * cell->grid->per_side;
    return fabs(place) < FURTHEST_PLACE ? (float)place : NAN;
}

static void set_occupant(onr_grid_cell *cell, uint32_t place, onr_occupant occupant) {
    cell->occupants[place] = occupant;
    for (uint32_t axis = 0; axis < cell->grid->axes; axis++)
        cell->places[axis * cell->capacity + place] = place_along(cell, axis, occupant.anchor);
}

static onr_grid_cell *cell_with_room(onr_heap *heap, onr_grid *grid, uint64_t key,
                                     const double point[3]) {
    onr_grid_cell *newest = onr_map_get(&grid->cubes, key);
    if (newest && newest->count < newest->capacity) return newest;
    uint32_t capacity = newest ? ONR_MIN(newest->capacity * BLOCK_GROWTH, LAST_BLOCK) : FIRST_BLOCK;
    onr_grid_cell *cell = onr_alloc(heap, cell_size(grid, capacity));
    if (!cell || !onr_map_put(heap, &grid->cubes, key, cell)) {
        onr_free(heap, cell, cell_size(grid, capacity));
        return NULL;
    }
    *cell = (onr_grid_cell){.older = newest,
                            .grid = grid,
                            .key = key,
                            .capacity = capacity,
                            .origin = {point[0], point[1], point[2]}};
    cell->occupants = (onr_occupant *)(void *)((char *)cell->places + places_size(grid, capacity));
    return cell;
}

void onr_grid_take(onr_heap *heap, onr_body *body) {
    onr_grid_cell *cell = body->cell;
    if (!cell) return;
    onr_map *cubes = &cell->grid->cubes;
    onr_grid_cell *newest = onr_map_get(cubes, cell->key);
    onr_occupant last = newest->occupants[--newest->count];
    set_occupant(cell, body->place, last);
    last.body->cell = cell;
    last.body->place = body->place;
    body->cell = NULL;
    if (newest->count > 0) return;
    if (newest->older) {
        onr_map_put(heap, cubes, newest->key, newest->older);
    } else {
        onr_map_remove(cubes, newest->key);
    }
    onr_free(heap, newest, cell_size(newest->grid, newest->capacity));
}

bool onr_grid_put(onr_heap *heap, onr_grid *grid, onr_body *body, const double point[3],
                  float radius) {
    int64_t cube[3] = {0};
    for (uint32_t axis = 0; axis < grid->axes; axis++) cube[axis] = cube_of(grid, point[axis]);
    uint64_t key = key_of_cube(cube);
    if (!body->cell || body->cell->grid != grid || body->cell->key != key) {
        onr_grid_cell *cell = cell_with_room(heap, grid, key, point);
        if (!cell) return false;
        onr_grid_take(heap, body);
        body->cell = cell;
        body->place = cell->count++;
    }
    onr_occupant occupant = {{point[0], point[1], point[2]}, radius, body};
    set_occupant(body->cell, body->place, occupant);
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
            onr_free(heap, cell, cell_size(grid, cell->capacity));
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
    onr_prefetch_bytes(cell, sizeof *cell + ONR_CACHE_LINE);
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
        onr_prefetch_bytes(next->places, places_size(search->grid, next->capacity));
    }
    return cell;
}

/* A shell in a block's own terms, a little thicker than it is. */
typedef struct rough_shell {
    float centre[3], inner_squared, outer_squared;
} rough_shell;

/* Both return a bit for each occupant that may lie in the shell. They take no branch, since which
 * do cannot be predicted. */
static uint64_t scan_portably(const onr_grid_cell *cell, const rough_shell *shell) {
    uint64_t found = 0;
    for (uint32_t i = cell->count; i-- > 0;) {
        float squared = 0;
        for (uint32_t axis = 0; axis < cell->grid->axes; axis++) {
            float distance = cell->places[axis * cell->capacity + i] - shell->centre[axis];
            squared += distance * distance;
        }
        found += found + !(isless(squared, shell->inner_squared) |
                           isgreater(squared, shell->outer_squared));
    }
    return found;
}

#ifdef ONR_HAS_SIMD
_Static_assert(FIRST_BLOCK * sizeof(onr_occupant) >= sizeof(onr_f32s), "a vector follows places");

static ONR_SIMD uint64_t scan_with_vectors(const onr_grid_cell *cell, const rough_shell *shell) {
    uint64_t found = 0;
    for (uint32_t first = 0; first < cell->count; first += ONR_SIMD_WIDTH) {
        onr_f32s squared = {0};
        for (uint32_t axis = 0; axis < cell->grid->axes; axis++) {
            const void *places = cell->places + (size_t)axis * cell->capacity + first;
            onr_f32s distances =
                (onr_f32s)onr_simd_load_some(places, cell->count - first) - shell->centre[axis];
            squared += distances * distances;
        }
        found |= (uint64_t)onr_simd_bits(
                     ~((squared < shell->inner_squared) | (squared > shell->outer_squared)))
                 << first;
    }
    return cell->count < 64 ? onr_low_bits(found, cell->count) : found;
}
#endif

static uint64_t scan_block(const onr_grid_cell *cell, const rough_shell *shell) {
#ifdef ONR_HAS_SIMD
    if (onr_can_use_simd()) return scan_with_vectors(cell, shell);
#endif
    return scan_portably(cell, shell);
}

bool onr_search_refill(onr_search *search) {
    const onr_grid *grid = search->grid;
    double area = grid->per_side * grid->per_side, most = 16.0 * FURTHEST_PLACE * FURTHEST_PLACE;
    rough_shell shell = {
        .inner_squared = (float)ONR_MIN(search->shell.inner_squared * area - PLACE_MARGIN, most),
        .outer_squared = (float)ONR_MIN(search->shell.outer_squared * area + PLACE_MARGIN, most)};
    for (const onr_grid_cell *cell; (cell = next_block(search));) {
        for (uint32_t axis = 0; axis < grid->axes; axis++)
            shell.centre[axis] = place_along(cell, axis, search->shell.centre);
        search->cell = cell;
        search->found = scan_block(cell, &shell);
        for (uint64_t left = search->found; left; left &= left - 1)
            ONR_PREFETCH(&cell->occupants[onr_lowest_bit(left)]);
        if (search->found) return true;
    }
    return false;
}
