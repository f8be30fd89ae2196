/* Counts what is sent, for the traffic profile. While none runs, each hook is one branch.
 *
 * A tally has a cell for each class's spawns, updates and despawns, then for each of its fields,
 * then for each of its RPCs. */
#ifndef ONR_CONNECTION_TALLY_H
#define ONR_CONNECTION_TALLY_H

#include "schema/schema.h"

enum { ONR_CELL_SPAWNS, ONR_CELL_UPDATES, ONR_CELL_DESPAWNS, ONR_CELL_FIELDS };

typedef struct onr_cell {
    uint64_t bits, count;
} onr_cell;

typedef struct onr_traffic {
    uint64_t bytes, datagrams;
} onr_traffic;

/* Of one connection, or of all. All zeros is an empty one. */
typedef struct onr_tally {
    onr_cell *cells; /* NULL until something is counted */
    uint32_t cell_count;
    onr_traffic start, end; /* all that had been sent by then */
} onr_tally;

typedef struct onr_profiler {
    onr_heap *heap;
    onr_tally total;
    uint32_t *first_cells;                       /* by class */
    uint32_t *lane_bits;                         /* scratch, for one record */
    uint32_t field_bits[ONREP_MAX_CLASS_FIELDS]; /* of the state that is being written */
} onr_profiler;

/* Takes a zeroed one. Close it even if this fails for want of memory. */
bool onr_profiler_open(onr_profiler *profiler, onr_heap *heap, const onrep_schema *schema);
void onr_profiler_close(onr_profiler *profiler, const onrep_schema *schema);

/* Adds what a worker's profiler has counted to the world's, and leaves it at zero. */
void onr_move_totals(onr_profiler *to, onr_profiler *from);

/* Empties the tally, and frees its cells. */
void onr_tally_close(onr_heap *heap, onr_tally *tally);

static inline uint32_t onr_rpc_cell(const onr_class *type, uint32_t rpc) {
    return ONR_CELL_FIELDS + type->state.field_count + rpc;
}

/* Counts one sending in a cell of the class. If memory runs out for the connection's cells, the
 * bits show as its overhead: a diagnostic must not cost a player the game. */
void onr_count(onr_profiler *profiler, onr_tally *tally, const onr_class *type, uint32_t cell,
               size_t bits);

/* Before state is written. */
void onr_clear_field_bits(onr_profiler *profiler, const onr_class *type);

/* Both count state that took `bits` in all. An update counts its `field_bits` apart. */
void onr_count_spawn(onr_profiler *profiler, onr_tally *tally, const onr_class *type, size_t bits);
void onr_count_update(onr_profiler *profiler, onr_tally *tally, const onr_class *type, size_t bits);

/* Moves `lane_bits` to `field_bits`. */
void onr_gather_lane_bits(onr_profiler *profiler, const onr_class *type);

#endif
