/* Cuts the bytes that it is fed into parts, and checks each. */
#include "replay/reel.h"

#include "base/assert.h"
#include "onrep/recording.h"

/* What waits is never much more than one part, however much is fed at once. */
enum { SLICE_BYTES = 1 << 16 };

static bool reel_lacks_memory(onr_reel *reel) {
    onr_fail(&reel->error, ONREP_ERROR_MEMORY, "out of memory");
    return false;
}

static bool reel_is_damaged(onr_reel *reel, size_t offset) {
    onr_fail(&reel->error, ONREP_ERROR_FILE,
             "the recording is damaged, or lacks a part, at byte %llu, after tick %llu",
             (unsigned long long)reel->taken_bytes + offset, (unsigned long long)reel->last_tick);
    return false;
}

static bool keep_marker(onr_reel *reel, onr_read_part *part, size_t offset) {
    char text[ONREP_MAX_MARKER_BYTES + 1];
    onr_get_text(&part->body, text, sizeof text);
    if (!onr_reader_is_done(&part->body)) return reel_is_damaged(reel, offset);
    onr_marker marker = {part->tick, onr_alloc(reel->heap, strlen(text) + 1)};
    if (!marker.text || !ONR_PUSH(reel->heap, &reel->markers, marker)) {
        onr_free(reel->heap, marker.text, strlen(text) + 1);
        return reel_lacks_memory(reel);
    }
    memcpy(marker.text, text, strlen(text) + 1);
    return true;
}

static bool keep_part(onr_reel *reel, const onr_read_part *part, size_t offset, size_t size) {
    bool is_keyframe = part->type != ONR_PART_DELTA;
    if (part->tick < reel->last_tick) return reel_is_damaged(reel, offset);
    if (is_keyframe && !ONR_RESERVE(reel->heap, &reel->segments, (size_t)reel->segments.count + 1))
        return reel_lacks_memory(reel);
    onr_segment *segment = &reel->segments.items[reel->segments.count - !is_keyframe];
    if (is_keyframe) {
        *segment =
            (onr_segment){.tick = part->tick,
                          .follows = part->type == ONR_PART_KEYFRAME && reel->segments.count > 0 &&
                                     part->tick == reel->last_tick};
    }
    if (segment->bytes.count + size > ONR_MAX_BLOCK_BYTES ||
        !ONR_RESERVE(reel->heap, &segment->bytes, segment->bytes.count + size))
        return reel_lacks_memory(reel);
    ONR_ASSERT(segment->bytes.items);
    memcpy(segment->bytes.items + segment->bytes.count, reel->waiting.items + offset, size);
    segment->bytes.count += (uint32_t)size;
    reel->segments.count += is_keyframe;
    reel->last_tick = part->tick;
    return true;
}

/* Each of these two returns whether it took something. */
static bool take_reels_header(onr_reel *reel, onr_reader *waiting) {
    onr_reader file = *waiting;
    onr_file_header header;
    onrep_error cause;
    onr_wholeness wholeness = onr_get_file_header(&file, ONREP_FILE_RECORDING, &header, &cause);
    if (wholeness == ONR_DAMAGED) reel->error = cause;
    reel->has_header =
        wholeness == ONR_WHOLE && reel->take_header(reel->context, &header, &reel->error);
    if (reel->has_header) *waiting = file;
    return reel->has_header;
}

static bool take_reels_part(onr_reel *reel, onr_reader *waiting) {
    size_t offset = waiting->bits / 8;
    onr_read_part part = {.type = ONR_PART_MARKER};
    onr_wholeness wholeness = onr_cut_part(waiting, reel->last_tick, true, &part);
    if (wholeness == ONR_CUT_SHORT) return false;
    /* What is left of a recording's start leads nowhere, and cannot be checked. */
    if (part.type == ONR_PART_DELTA && reel->segments.count == 0) return true;
    if (wholeness == ONR_DAMAGED) return reel_is_damaged(reel, offset);
    return part.type == ONR_PART_MARKER
               ? keep_marker(reel, &part, offset)
               : keep_part(reel, &part, offset, waiting->bits / 8 - offset);
}

onrep_result onr_feed_reel(onr_reel *reel, const uint8_t *bytes, uint64_t size) {
    while (size > 0 && reel->error.code == ONREP_OK) {
        uint32_t slice = (uint32_t)ONR_MIN(size, SLICE_BYTES);
        if (!ONR_RESERVE(reel->heap, &reel->waiting, (size_t)reel->waiting.count + slice)) {
            reel_lacks_memory(reel);
            break;
        }
        memcpy(reel->waiting.items + reel->waiting.count, bytes, slice);
        reel->waiting.count += slice;
        bytes += slice;
        size -= slice;
        onr_reader waiting = onr_reader_of(reel->waiting.items, reel->waiting.count);
        while (reel->has_header ? take_reels_part(reel, &waiting)
                                : take_reels_header(reel, &waiting)) {
        }
        size_t taken = waiting.bits / 8;
        reel->taken_bytes += taken;
        reel->waiting.count -= (uint32_t)taken;
        if (taken > 0)
            memmove(reel->waiting.items, reel->waiting.items + taken, reel->waiting.count);
    }
    return reel->error.code;
}

void onr_release_reel(onr_reel *reel) {
    for (uint32_t i = 0; i < reel->segments.count; i++)
        ONR_RELEASE(reel->heap, &reel->segments.items[i].bytes);
    for (uint32_t i = 0; i < reel->markers.count; i++)
        onr_free(reel->heap, reel->markers.items[i].text, strlen(reel->markers.items[i].text) + 1);
    ONR_RELEASE(reel->heap, &reel->segments);
    ONR_RELEASE(reel->heap, &reel->markers);
    ONR_RELEASE(reel->heap, &reel->waiting);
}

onr_reel_cursor onr_find_keyframe(const onr_reel *reel, uint64_t tick) {
    uint32_t after;
    ONR_BISECT(&reel->segments, after, reel->segments.items[after].tick <= tick);
    return (onr_reel_cursor){.segment = ONR_MAX(after, 1) - 1};
}

bool onr_next_reel_part(const onr_reel *reel, onr_reel_cursor *cursor, onr_read_part *part) {
    const onr_segment *segment = &reel->segments.items[cursor->segment];
    if (cursor->offset == segment->bytes.count) {
        if (cursor->segment + 1 == reel->segments.count) return false;
        *cursor = (onr_reel_cursor){.segment = cursor->segment + 1};
        segment++;
    }
    onr_reader rest =
        onr_reader_of(segment->bytes.items + cursor->offset, segment->bytes.count - cursor->offset);
    onr_cut_part(&rest, cursor->tick, false, part);
    if (part->type == ONR_PART_KEYFRAME && !segment->follows) part->type = ONR_PART_RESTART;
    cursor->offset += rest.bits / 8;
    cursor->tick = part->tick;
    return true;
}
