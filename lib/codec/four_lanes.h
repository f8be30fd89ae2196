/* The arithmetic of residual.h on four lanes at once, for processors with SSE2. */
#ifndef ONR_CODEC_FOUR_LANES_H
#define ONR_CODEC_FOUR_LANES_H

#if defined(__SSE2__) || defined(_M_X64)
#define ONR_HAS_FOUR_LANES

#include <emmintrin.h>

#include "codec/book.h"

enum { ONR_FOUR_LANES_REACH = INT16_MAX };

static inline __m128i onr_load_four(const uint32_t *lanes) {
    return _mm_loadu_si128((const void *)lanes);
}

/* The low halves of four products, which SSE2 makes two at a time. */
static inline __m128i onr_multiply_four(__m128i a, __m128i b) {
    __m128 even = _mm_castsi128_ps(_mm_mul_epu32(a, b));
    __m128 odd = _mm_castsi128_ps(_mm_mul_epu32(_mm_srli_epi64(a, 32), _mm_srli_epi64(b, 32)));
    __m128i both = _mm_castps_si128(_mm_shuffle_ps(even, odd, _MM_SHUFFLE(2, 0, 2, 0)));
    return _mm_shuffle_epi32(both, _MM_SHUFFLE(3, 1, 2, 0));
}

static inline uint32_t onr_equal_of_four(__m128i a, __m128i b) {
    return (uint32_t)_mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(a, b)));
}

/* For lanes without a period. Returns a bit for each that missed, and ONR_GROUP_LANES above it, one
 * for each that moved. */
static ONR_ALWAYS_INLINE uint32_t onr_four_residuals(const onr_book *book, const onr_basis *basis,
                                                     uint32_t reach, const uint32_t *lanes,
                                                     size_t first, uint32_t *residuals) {
    __m128i mask = onr_load_four(book->masks + first), sign = onr_load_four(book->signs + first);
    __m128i newer = onr_load_four(basis->newer + first),
            older = onr_load_four(basis->older + first);
    __m128i gained = _mm_madd_epi16(onr_load_four(book->gains + first), _mm_set1_epi32((int)reach));
    __m128i step = _mm_and_si128(_mm_sub_epi32(newer, older), mask);
    step = _mm_sub_epi32(_mm_xor_si128(step, sign), sign);
    __m128i travel = _mm_add_epi32(onr_multiply_four(step, gained), _mm_set1_epi32(128));
    __m128i miss = _mm_sub_epi32(_mm_sub_epi32(onr_load_four(lanes + first), newer),
                                 _mm_srai_epi32(travel, 8));
    __m128i is_negative = _mm_cmpeq_epi32(_mm_and_si128(miss, sign), sign);
    __m128i zigzag = _mm_and_si128(_mm_xor_si128(_mm_add_epi32(miss, miss), is_negative), mask);
    _mm_storeu_si128((void *)residuals, zigzag);
    uint32_t equal = onr_equal_of_four(zigzag, _mm_setzero_si128()) |
                     onr_equal_of_four(newer, older) << ONR_GROUP_LANES;
    return equal ^ (15U << ONR_GROUP_LANES | 15U);
}

#endif
#endif
