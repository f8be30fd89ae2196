/* The cells of the traffic profile. */
#include "connection/tally.h"

#include <string.h>

bool onr_profiler_open(onr_profiler *profiler, onr_heap *heap, const onrep_schema *schema) {
    onr_tally *total = &profiler->total;
    profiler->heap = heap;
    profiler->lane_bits = onr_alloc_zeroed(heap, schema->max_lanes * sizeof(uint32_t));
    profiler->first_cells = onr_alloc(heap, schema->class_count * sizeof(uint32_t));
    if (!profiler->lane_bits || !profiler->first_cells) return false;
    for (uint32_t id = 0; id < schema->class_count; id++) {
        const onr_class *type = &schema->classes[id];
        profiler->first_cells[id] = total->cell_count;
        total->cell_count += onr_rpc_cell(type, type->desc->rpc_count);
    }
    total->cells = onr_alloc_zeroed(heap, total->cell_count * sizeof(onr_cell));
    return total->cells != NULL;
}

void onr_profiler_close(onr_profiler *profiler, const onrep_schema *schema) {
    onr_tally_close(profiler->heap, &profiler->total);
    onr_free(profiler->heap, profiler->first_cells, schema->class_count * sizeof(uint32_t));
    onr_free(profiler->heap, profiler->lane_bits, schema->max_lanes * sizeof(uint32_t));
}

void onr_move_totals(onr_profiler *to, onr_profiler *from) {
    for (uint32_t i = 0; i < to->total.cell_count; i++) {
        to->total.cells[i].bits += from->total.cells[i].bits;
        to->total.cells[i].count += from->total.cells[i].count;
        from->total.cells[i] = (onr_cell){0};
    }
}

void onr_tally_close(onr_heap *heap, onr_tally *tally) {
    onr_free(heap, tally->cells, tally->cell_count * sizeof(onr_cell));
    *tally = (onr_tally){0};
}

static void add(onr_cell *cell, size_t bits) {
    cell->bits += bits;
    cell->count++;
}

void onr_count(onr_profiler *profiler, onr_tally *tally, const onr_class *type, uint32_t cell,
               size_t bits) {
    uint32_t at = profiler->first_cells[type->id] + cell;
    add(&profiler->total.cells[at], bits);
    if (!tally->cells) {
        tally->cell_count = profiler->total.cell_count;
        tally->cells = onr_alloc_zeroed(profiler->heap, tally->cell_count * sizeof(onr_cell));
    }
    if (tally->cells) add(&tally->cells[at], bits);
}

void onr_clear_field_bits(onr_profiler *profiler, const onr_class *type) {
    memset(profiler->field_bits, 0, type->state.field_count * sizeof(uint32_t));
}

void onr_count_spawn(onr_profiler *profiler, onr_tally *tally, const onr_class *type, size_t bits) {
    onr_count(profiler, tally, type, ONR_CELL_SPAWNS, bits);
}

void onr_count_update(onr_profiler *profiler, onr_tally *tally, const onr_class *type,
                      size_t bits) {
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        size_t share = ONR_MIN(profiler->field_bits[i], bits);
        if (share > 0) onr_count(profiler, tally, type, ONR_CELL_FIELDS + i, share);
        bits -= share;
    }
    onr_count(profiler, tally, type, ONR_CELL_UPDATES, bits);
}

void onr_gather_lane_bits(onr_profiler *profiler, const onr_class *type) {
    for (uint32_t i = 0; i < type->state.field_count; i++) {
        const onr_field *field = &type->state.fields[i];
        for (uint32_t k = 0; !field->is_blob && k < field->lane_count; k++) {
            profiler->field_bits[i] += profiler->lane_bits[field->first + k];
            profiler->lane_bits[field->first + k] = 0;
        }
    }
}
