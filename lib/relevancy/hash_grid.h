/* Bodies sorted into the cubes of an endless grid, for finding those around a point.
 *
 * A cube is a chain of small blocks, which come from the heap's pools and go back when they empty.
 * So memory follows the number of bodies, wherever they have been. */
#ifndef ONR_RELEVANCY_HASH_GRID_H
#define ONR_RELEVANCY_HASH_GRID_H

#include "base/map.h"
#include "relevancy/proximity.h"

/* All that a search needs of a body, so that it touches only those that it reports. */
typedef struct onr_occupant {
    double anchor[3];
    float radius;
    onr_body *body;
} onr_occupant;

/* Set `per_side` and `axes`, and leave the rest zero. It does not move while it holds a body. */
typedef struct onr_grid {
    onr_map cubes;   /* the newest block of each */
    double per_side; /* one over a cube's side */
    uint32_t axes;   /* 2 or 3 */
} onr_grid;

/* One block of a cube. Only the newest has room. Behind it lie its occupants' places as floats, one
 * axis after another, by which a search passes over most of them, and then the occupants. */
typedef struct onr_grid_cell {
    struct onr_grid_cell *older;
    onr_grid *grid;
    uint64_t key;
    uint32_t count, capacity;
    double origin[3]; /* of the places, which are in sides of a cube */
    onr_occupant *occupants;
    float places[];
} onr_grid_cell;

static inline void onr_prefetch_cell(const onr_body *body) {
    ONR_PREFETCH(body->cell);
    onr_prefetch_at(body->cell, sizeof(onr_grid_cell) + body->place * sizeof(float));
}

/* Sets a body's anchor and radius, and takes it from wherever it was, even another grid. False when
 * memory runs out, and then nothing changed. */
bool onr_grid_put(onr_heap *heap, onr_grid *grid, onr_body *body, const double point[3],
                  float radius);

/* Does nothing with a body that is nowhere. */
void onr_grid_take(onr_heap *heap, onr_body *body);

/* For a body that has been copied to another address. */
void onr_grid_rebind(onr_body *body);

/* Touches no body. */
void onr_grid_release(onr_heap *heap, onr_grid *grid);

static inline double onr_distance_squared(const double a[3], const double b[3]) {
    double x = a[0] - b[0];
    double y = a[1] - b[1];
    double z = a[2] - b[2];
    return x * x + y * y + z * z;
}

/* What lies between two spheres, or on them. */
typedef struct onr_shell {
    double centre[3];
    double inner_squared, outer_squared;
} onr_shell;

enum { ONR_SEARCH_BLOCKS = 16 };

typedef struct onr_search {
    onr_shell shell; /* the caller's to set: little outside it is found */
    const onr_grid_cell *cell;
    uint64_t found; /* a bit for each of its occupants that is yet to be returned */
    const onr_grid *grid;
    /* A ring of the blocks that are next, so that several are on their way from memory at once. */
    const onr_grid_cell *waiting[ONR_SEARCH_BLOCKS];
    uint32_t taken, added;
    struct onr_box {
        int64_t low[3], high[3], next[3];
    } boxes[2];
    uint32_t box_count;
} onr_search;

/* Starts a search for all within `reach`, which is a few sides at most, of either of two points.
 * One whose first coordinate is infinite is left out. */
void onr_search_start(onr_search *search, const onr_grid *grid, const double a[3],
                      const double b[3], double reach);

/* For onr_search_next. False at the end. */
bool onr_search_refill(onr_search *search);

/* NULL at the end. The order follows only from what was put and taken. */
static inline const onr_occupant *onr_search_next(onr_search *search) {
    if (!search->found && !onr_search_refill(search)) return NULL;
    uint32_t place = onr_lowest_bit(search->found);
    search->found &= search->found - 1;
    return &search->cell->occupants[place];
}

#endif
