/* The server's messages about the level.
 *
 *   OPEN  = ready-count hash placed-before load-tick age ranks
 *   GONE  = ranks
 *   CLEAR =
 *   OTHER = hash name-size name
 *   ranks = (gap+1 length-1)* 0 */
#ifndef ONR_WIRE_LEVEL_NEWS_H
#define ONR_WIRE_LEVEL_NEWS_H

#include "onrep/level.h"
#include "wire/wire.h"

typedef enum onr_level_news {
    ONR_LEVEL_OPEN,  /* spawn the placed actors */
    ONR_LEVEL_GONE,  /* these of them have ended */
    ONR_LEVEL_CLEAR, /* despawn them all */
    ONR_LEVEL_OTHER  /* the server's level is not the client's */
} onr_level_news;

/* Starts the message, with its kind. */
void onr_put_level_news(onr_writer *writer, onr_level_news news);
onr_level_news onr_get_level_news(onr_reader *reader);

typedef struct onr_level_opening {
    uint64_t ready_count; /* the READY messages before the one that this answers */
    uint64_t hash;
    uint64_t placed_before; /* in the server's earlier levels, which gives the first handle */
    uint64_t load_tick, sent_tick;
} onr_level_opening;

void onr_put_level_opening(onr_writer *writer, const onr_level_opening *opening);
onr_level_opening onr_get_level_opening(onr_reader *reader);

/* The ranks from `first` up to but not including `end`. */
typedef struct onr_rank_run {
    uint32_t first, end;
} onr_rank_run;

/* Runs go in rising order. `previous_end` is the last run's end, or 0. */
void onr_put_rank_run(onr_writer *writer, onr_rank_run run, uint32_t previous_end);
void onr_end_rank_runs(onr_writer *writer);

/* Moves `run`, which starts as zeros, on to the next. False after the last, or if it is not among
 * `rank_count` ranks. */
bool onr_get_rank_run(onr_reader *reader, onr_rank_run *run, uint32_t rank_count);

typedef struct onr_other_level {
    uint64_t hash;
    size_t name_size;
    char name[ONREP_MAX_LEVEL_NAME_BYTES]; /* not terminated */
} onr_other_level;

void onr_put_other_level(onr_writer *writer, uint64_t hash, const char *name);
void onr_get_other_level(onr_reader *reader, onr_other_level *other);

#endif
