/* Writes and reads the messages about the level. */
#include "wire/level_news.h"

enum { NEWS_BITS = 2, RANK_GAP_ORDER = 2, LEVEL_NAME_SIZE_BITS = 8 };

_Static_assert(ONREP_MAX_LEVEL_NAME_BYTES == (1 << LEVEL_NAME_SIZE_BITS) - 1, "any size fits");

void onr_put_level_news(onr_writer *writer, onr_level_news news) {
    onr_put_kind(writer, ONR_LEVEL);
    onr_put(writer, news, NEWS_BITS);
}

onr_level_news onr_get_level_news(onr_reader *reader) {
    return (onr_level_news)onr_get(reader, NEWS_BITS);
}

void onr_put_level_opening(onr_writer *writer, const onr_level_opening *opening) {
    onr_put_golomb(writer, opening->ready_count, 0);
    onr_put64(writer, opening->hash);
    onr_put_golomb(writer, opening->placed_before, 0);
    onr_put_golomb(writer, opening->load_tick, 0);
    onr_put_golomb(writer, opening->sent_tick - opening->load_tick, 0);
}

onr_level_opening onr_get_level_opening(onr_reader *reader) {
    onr_level_opening opening = {.ready_count = onr_get_golomb(reader, 0)};
    opening.hash = onr_get64(reader);
    opening.placed_before = onr_get_golomb(reader, 0);
    opening.load_tick = onr_get_golomb(reader, 0);
    opening.sent_tick = opening.load_tick + onr_get_golomb(reader, 0);
    if (opening.sent_tick >> ONR_TICK_RANGE_BITS) onr_reader_fail(reader);
    return opening;
}

void onr_put_rank_run(onr_writer *writer, onr_rank_run run, uint32_t previous_end) {
    onr_put_golomb(writer, run.first - previous_end + 1, RANK_GAP_ORDER);
    onr_put_golomb(writer, run.end - run.first - 1, 0);
}

void onr_end_rank_runs(onr_writer *writer) {
    onr_put_golomb(writer, 0, RANK_GAP_ORDER);
}

bool onr_get_rank_run(onr_reader *reader, onr_rank_run *run, uint32_t rank_count) {
    uint64_t gap = onr_get_golomb(reader, RANK_GAP_ORDER);
    if (gap == 0) return false;
    uint64_t first = run->end + gap - 1;
    uint64_t end = first + onr_get_golomb(reader, 0) + 1;
    if (end > rank_count) onr_reader_fail(reader);
    if (onr_reader_failed(reader)) return false;
    *run = (onr_rank_run){(uint32_t)first, (uint32_t)end};
    return true;
}

void onr_put_other_level(onr_writer *writer, uint64_t hash, const char *name) {
    onr_put64(writer, hash);
    onr_put(writer, strlen(name), LEVEL_NAME_SIZE_BITS);
    onr_put_bytes(writer, name, strlen(name));
}

void onr_get_other_level(onr_reader *reader, onr_other_level *other) {
    other->hash = onr_get64(reader);
    other->name_size = (size_t)onr_get(reader, LEVEL_NAME_SIZE_BITS);
    onr_get_bytes(reader, other->name, other->name_size);
}
