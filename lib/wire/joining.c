/* Writes and reads the messages of joining. */
#include "wire/joining.h"

#include "actors/table.h"

enum { SIZE_BITS = 16, PASSWORD_BLOCK = 64 };

/* Zeros follow it, or a datagram's size would tell an onlooker its length. */
static void put_password(onr_writer *message, const onr_join *join) {
    uint32_t blocks = (join->password_size + PASSWORD_BLOCK - 1) / PASSWORD_BLOCK;
    uint32_t size = ONR_MIN(blocks * PASSWORD_BLOCK, UINT8_MAX);
    onr_put(message, size, 8);
    onr_put_bytes(message, join->password, join->password_size);
    for (uint32_t i = join->password_size; i < size; i++) onr_put(message, 0, 8);
}

void onr_put_join(onr_writer *message, const onr_join *join) {
    onr_put(message, join->is_ready, 1);
    onr_put(message, join->level_hash != 0, 1); /* the rest starts on a byte */
    onr_put64(message, join->schema_hash);
    put_password(message, join);
    onr_put(message, join->ticket_size, SIZE_BITS);
    onr_put_bytes(message, join->ticket, join->ticket_size);
    if (join->level_hash) onr_put64(message, join->level_hash);
    if (join->wants_dates) onr_put(message, 1, 1);
}

bool onr_get_join(onr_reader *reader, onr_join *join) {
    join->is_ready = onr_get(reader, 1);
    bool has_level = onr_get(reader, 1);
    join->schema_hash = onr_get64(reader);
    join->password_size = (uint32_t)onr_get(reader, 8);
    onr_get_bytes(reader, join->password, join->password_size);
    while (join->password_size > 0 && join->password[join->password_size - 1] == 0)
        join->password_size--;
    join->ticket_size = (uint32_t)onr_get(reader, SIZE_BITS);
    if (join->ticket_size > sizeof join->ticket) return false;
    onr_get_bytes(reader, join->ticket, join->ticket_size);
    join->level_hash = has_level ? onr_get64(reader) : 0;
    join->wants_dates = onr_reader_bits_left(reader) > 0;
    if (join->wants_dates && !onr_get(reader, 1)) return false;
    return onr_reader_is_done(reader);
}

void onr_put_welcome(onr_writer *message, const onr_welcome *welcome) {
    onr_put(message, 0, 2); /* the rest starts on a byte */
    onr_put64(message, welcome->peer);
    onr_put64(message, welcome->player_id);
    onr_put(message, welcome->tick_rate, SIZE_BITS);
}

bool onr_get_welcome(onr_reader *reader, onr_welcome *welcome) {
    onr_get(reader, 2);
    welcome->peer = onr_get64(reader);
    welcome->player_id = onr_get64(reader);
    welcome->tick_rate = (uint32_t)onr_get(reader, SIZE_BITS);
    return onr_reader_is_done(reader) && welcome->peer / ONR_HANDLE_PEER == 1 &&
           welcome->tick_rate > 0 && welcome->tick_rate <= ONR_MAX_TICK_RATE;
}

void onr_put_schema(onr_writer *message, const onr_offer *offer) {
    onr_put(message, offer->allows_patches, 2); /* the rest starts on a byte */
    onr_put_bytes(message, offer->bytes, offer->size);
}

onr_offer onr_get_schema(onr_reader *reader) {
    bool allows_patches = onr_get(reader, 2) & 1;
    return (onr_offer){allows_patches, reader->bytes + reader->bits / 8,
                       onr_reader_bits_left(reader) / 8};
}

void onr_put_lacks(onr_writer *message, const onr_lacks *lacks) {
    onr_put_golomb(message, lacks->word, 0);
    onr_put64(message, lacks->bits);
}

bool onr_get_lacks(onr_reader *reader, onr_lacks *lacks) {
    lacks->word = onr_get_golomb(reader, 0);
    lacks->bits = onr_get64(reader);
    return onr_reader_is_done(reader);
}
