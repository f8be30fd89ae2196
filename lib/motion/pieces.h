/* Codes one piece of a class's owner-written lanes, as residuals from earlier ones. */
#ifndef ONR_MOTION_PIECES_H
#define ONR_MOTION_PIECES_H

#include "motion/samples.h"

typedef struct onr_piece {
    const onr_class *type;
    /* NULL unless the server's schema differs. Its order and its defaults then count. */
    const onr_class_pair *servers;
    uint32_t index;
    const uint32_t *base; /* NULL stands for the class's defaults */
} onr_piece;

void onr_put_piece(onr_writer *writer, const onr_piece *piece, const uint32_t *lanes);

/* Sets the piece's part of `lanes`. Fails the reader if one is out of range. */
void onr_get_piece(onr_reader *reader, const onr_piece *piece, uint32_t *lanes);

#endif
