/* A token bucket. It counts millionths, so that no rounding adds up, and can be in debt. */
#ifndef ONR_LINK_BUCKET_H
#define ONR_LINK_BUCKET_H

#include "base/time.h"

typedef struct onr_bucket {
    int64_t millionths;
} onr_bucket;

static inline void onr_bucket_fill(onr_bucket *bucket, uint32_t per_second, onr_time elapsed,
                                   int64_t capacity) {
    int64_t level = bucket->millionths + per_second * ONR_MIN(elapsed, 60 * ONR_SECOND);
    bucket->millionths = ONR_MIN(level, capacity * ONR_SECOND);
}

static inline int64_t onr_bucket_level(const onr_bucket *bucket) {
    return bucket->millionths / ONR_SECOND;
}

/* Debt beyond `most_debt` is forgiven. */
static inline void onr_bucket_spend(onr_bucket *bucket, int64_t amount, int64_t most_debt) {
    int64_t level = bucket->millionths - amount * ONR_SECOND;
    bucket->millionths = ONR_MAX(level, -most_debt * ONR_SECOND);
}

#endif
