/* A field's exact value in a save, whatever the layout of the struct that it lies in. */
#ifndef ONR_SAVE_VALUES_H
#define ONR_SAVE_VALUES_H

#include "save/file.h"

typedef struct onr_value_writer {
    onr_writer *out;
    /* Returns the number in the save of the player that the onrep_peer at `place` stands for. */
    uint64_t (*number_player)(void *context, const uint8_t *place);
    void *context;
} onr_value_writer;

/* These take the whole struct, and no collection. */
void onr_put_saved_field(const onr_value_writer *writer, const onr_field *field, const void *data);
void onr_put_saved_struct(const onr_value_writer *writer, const onr_layout *layout,
                          const void *data);

/* References are left as the save has them. The time is in proportion to the bytes that are read,
 * however large the struct is. */
void onr_get_saved_field(onr_reader *reader, const onr_field *field, void *data);
void onr_get_saved_struct(onr_reader *reader, const onr_layout *layout, void *data);

#endif
