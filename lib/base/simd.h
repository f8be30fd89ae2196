/* Vectors of 32-bit numbers: eight with AVX2, four with NEON. The compiler's operators work on
 * them, and a comparison gives all ones or zeros in each place. Here is what operators cannot say.
 *
 * Code that uses them stands under ONR_HAS_SIMD, marks its functions ONR_SIMD, runs only if
 * onr_can_use_simd says so, and has a portable twin that gives the same results. */
#ifndef ONR_BASE_SIMD_H
#define ONR_BASE_SIMD_H

#include <string.h>

#include "base/compiler.h"

#ifdef ONR_HAS_SIMD

#ifdef __x86_64__
#include <immintrin.h>
enum { ONR_SIMD_WIDTH = 8 };
#else
#include <arm_neon.h>
enum { ONR_SIMD_WIDTH = 4 };
#endif

#define ONR_SIMD_INLINE static ONR_ALWAYS_INLINE ONR_SIMD

typedef uint32_t onr_u32s __attribute__((vector_size(ONR_SIMD_WIDTH * 4)));
typedef int32_t onr_i32s __attribute__((vector_size(ONR_SIMD_WIDTH * 4)));
typedef float onr_f32s __attribute__((vector_size(ONR_SIMD_WIDTH * 4)));

ONR_SIMD_INLINE onr_u32s onr_simd_load(const void *numbers) {
    onr_u32s vector;
    memcpy(&vector, numbers, sizeof vector);
    return vector;
}

ONR_SIMD_INLINE void onr_simd_store(uint32_t *numbers, onr_u32s vector) {
    memcpy(numbers, &vector, sizeof vector);
}

/* Each place of `mask` is all ones or zeros. */
ONR_SIMD_INLINE onr_u32s onr_simd_select(onr_u32s mask, onr_u32s if_set, onr_u32s if_clear) {
#ifdef __x86_64__
    return (onr_u32s)_mm256_blendv_ps((__m256)if_clear, (__m256)if_set, (__m256)mask);
#else
    return (mask & if_set) | (~mask & if_clear);
#endif
}

/* It reads a whole vector, and gives zeros from place `count` on. A masked load would read less,
 * but takes some processors ten times as long. */
ONR_SIMD_INLINE onr_u32s onr_simd_load_some(const void *numbers, uint32_t count) {
    static const int32_t places[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return onr_simd_load(numbers) & (onr_u32s)((onr_i32s)onr_simd_load(places) < (int32_t)count);
}

/* An expression for each place, which it knows as `k`. */
#define ONR_SIMD_AT(expression, place)                                                             \
    __extension__({                                                                                \
        enum { k = (place) };                                                                      \
        expression;                                                                                \
    })
#define ONR_SIMD_FOUR(expression, first)                                                           \
    ONR_SIMD_AT(expression, first), ONR_SIMD_AT(expression, (first) + 1),                          \
        ONR_SIMD_AT(expression, (first) + 2), ONR_SIMD_AT(expression, (first) + 3)

#ifdef __x86_64__

#define ONR_SIMD_OF(expression)                                                                    \
    ((onr_u32s){ONR_SIMD_FOUR(expression, 0), ONR_SIMD_FOUR(expression, 4)})

ONR_SIMD_INLINE bool onr_simd_any(onr_u32s vector) {
    return !_mm256_testz_si256((__m256i)vector, (__m256i)vector);
}

/* A bit for each place of a comparison. */
ONR_SIMD_INLINE uint32_t onr_simd_bits(onr_i32s mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

/* Unlike the operators, these two give 0 from 32 places on. */
ONR_SIMD_INLINE onr_u32s onr_simd_left(onr_u32s vector, onr_u32s places) {
    return (onr_u32s)_mm256_sllv_epi32((__m256i)vector, (__m256i)places);
}

ONR_SIMD_INLINE onr_u32s onr_simd_right(onr_u32s vector, onr_u32s places) {
    return (onr_u32s)_mm256_srlv_epi32((__m256i)vector, (__m256i)places);
}

/* The position of the highest set bit of numbers from 1 up: a float's exponent. The bit below it is
 * cleared first, so that rounding cannot carry. Bit 31 becomes the float's sign. */
ONR_SIMD_INLINE onr_u32s onr_simd_highest_bit(onr_u32s vector) {
    onr_f32s floats = __builtin_convertvector((onr_i32s)(vector & ~(vector >> 1)), onr_f32s);
    return (onr_u32s)_mm256_min_epi32((__m256i)(((onr_u32s)floats >> 23) - 127),
                                      _mm256_set1_epi32(31));
}

/* Each value * factor + term, worked out in doubles and cut to a whole number that fits. */
ONR_SIMD_INLINE onr_i32s onr_simd_scale(onr_f32s values, const double *factors,
                                        const double *terms) {
    __m256d low = _mm256_cvtps_pd(_mm256_castps256_ps128(values));
    __m256d high = _mm256_cvtps_pd(_mm256_extractf128_ps(values, 1));
    low = low * _mm256_loadu_pd(factors) + _mm256_loadu_pd(terms);
    high = high * _mm256_loadu_pd(factors + 4) + _mm256_loadu_pd(terms + 4);
    return (onr_i32s)_mm256_set_m128i(_mm256_cvttpd_epi32(high), _mm256_cvttpd_epi32(low));
}

/* Joins halves into numbers of 64 bits. */
ONR_SIMD_INLINE void onr_simd_pair(uint64_t *numbers, onr_u32s low, onr_u32s high) {
    __m256i even = _mm256_unpacklo_epi32((__m256i)low, (__m256i)high);
    __m256i odd = _mm256_unpackhi_epi32((__m256i)low, (__m256i)high);
    __m128i halves[] = {_mm256_castsi256_si128(even), _mm256_castsi256_si128(odd),
                        _mm256_extracti128_si256(even, 1), _mm256_extracti128_si256(odd, 1)};
    memcpy(numbers, halves, sizeof halves);
}

/* Four columns of a square, from this one on. Loading halves is quicker than exchanging them. */
ONR_SIMD_INLINE void onr_simd_four_columns(const onr_u32s *square, size_t first,
                                           onr_u32s *columns) {
    const __m128i *halves = (const __m128i *)square + first / 4;
    __m256i rows[4];
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) rows[i] = _mm256_set_m128i(halves[2 * i + 8], halves[2 * i]);
    __m256i a = _mm256_unpacklo_epi32(rows[0], rows[1]),
            b = _mm256_unpackhi_epi32(rows[0], rows[1]);
    __m256i c = _mm256_unpacklo_epi32(rows[2], rows[3]),
            d = _mm256_unpackhi_epi32(rows[2], rows[3]);
    columns[first] = (onr_u32s)_mm256_unpacklo_epi64(a, c);
    columns[first + 1] = (onr_u32s)_mm256_unpackhi_epi64(a, c);
    columns[first + 2] = (onr_u32s)_mm256_unpacklo_epi64(b, d);
    columns[first + 3] = (onr_u32s)_mm256_unpackhi_epi64(b, d);
}

/* Turns the rows of a square into its columns, which lie elsewhere. */
ONR_SIMD_INLINE void onr_simd_transpose(const onr_u32s *square, onr_u32s *columns) {
    onr_simd_four_columns(square, 0, columns);
    onr_simd_four_columns(square, 4, columns);
}

#else /* The same with NEON. */

#define ONR_SIMD_OF(expression) ((onr_u32s){ONR_SIMD_FOUR(expression, 0)})

ONR_SIMD_INLINE bool onr_simd_any(onr_u32s vector) {
    return vmaxvq_u32((uint32x4_t)vector) != 0;
}

ONR_SIMD_INLINE uint32_t onr_simd_bits(onr_i32s mask) {
    return vaddvq_u32((uint32x4_t)((onr_u32s)mask & (onr_u32s){1, 2, 4, 8}));
}

ONR_SIMD_INLINE int32x4_t onr_simd_at_most_32(onr_u32s places) {
    return vreinterpretq_s32_u32(vminq_u32((uint32x4_t)places, vdupq_n_u32(32)));
}

ONR_SIMD_INLINE onr_u32s onr_simd_left(onr_u32s vector, onr_u32s places) {
    return (onr_u32s)vshlq_u32((uint32x4_t)vector, onr_simd_at_most_32(places));
}

ONR_SIMD_INLINE onr_u32s onr_simd_right(onr_u32s vector, onr_u32s places) {
    return (onr_u32s)vshlq_u32((uint32x4_t)vector, vnegq_s32(onr_simd_at_most_32(places)));
}

ONR_SIMD_INLINE onr_u32s onr_simd_highest_bit(onr_u32s vector) {
    return 31 - (onr_u32s)vclzq_u32((uint32x4_t)vector);
}

ONR_SIMD_INLINE onr_i32s onr_simd_scale(onr_f32s values, const double *factors,
                                        const double *terms) {
    float64x2_t low = vcvt_f64_f32(vget_low_f32((float32x4_t)values));
    float64x2_t high = vcvt_high_f64_f32((float32x4_t)values);
    low = low * vld1q_f64(factors) + vld1q_f64(terms);
    high = high * vld1q_f64(factors + 2) + vld1q_f64(terms + 2);
    return (onr_i32s)vcombine_s32(vmovn_s64(vcvtq_s64_f64(low)), vmovn_s64(vcvtq_s64_f64(high)));
}

ONR_SIMD_INLINE void onr_simd_pair(uint64_t *numbers, onr_u32s low, onr_u32s high) {
    uint32x4x2_t halves = vzipq_u32((uint32x4_t)low, (uint32x4_t)high);
    memcpy(numbers, &halves, sizeof halves);
}

ONR_SIMD_INLINE void onr_simd_transpose(const onr_u32s *square, onr_u32s *columns) {
    uint32_t rows[16];
    memcpy(rows, square, sizeof rows);
    uint32x4x4_t loaded = vld4q_u32(rows);
    for (int i = 0; i < 4; i++) columns[i] = (onr_u32s)loaded.val[i];
}

#endif
#endif
#endif
