/* What compilers spell differently. */
#ifndef ONR_BASE_COMPILER_H
#define ONR_BASE_COMPILER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__)
#define ONR_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define ONR_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
/* The empty statement keeps gcc from dropping a function that does nothing but prefetch. */
#define ONR_PREFETCH(address)                                                                      \
    do {                                                                                           \
        __builtin_prefetch(address);                                                               \
        __asm__ volatile("");                                                                      \
    } while (0)
#define ONR_ALWAYS_INLINE inline __attribute__((always_inline))
#define ONR_NEVER_INLINE __attribute__((noinline))
#define ONR_SELDOM(condition) __builtin_expect((condition) != 0, 0)
#else
#define ONR_PRINTF(text, first)
#define ONR_PREFETCH(address) ((void)(address))
#define ONR_ALWAYS_INLINE inline
#define ONR_NEVER_INLINE
#define ONR_SELDOM(condition) (condition)
#endif

/* What code may use once onr_can_use_simd has said so. On x86 that takes in the shifts and bit
 * scans that came with AVX2, which make a loop over bits a third shorter. See simd.h. On Windows,
 * gcc does not align the stack for AVX. */
#if defined(__GNUC__) && defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define ONR_HAS_SIMD
#define ONR_SIMD __attribute__((target("avx2,bmi,bmi2,lzcnt")))
#define onr_can_use_simd() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#elif defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define ONR_HAS_SIMD
#define ONR_SIMD
#define onr_can_use_simd() true
#else
#define ONR_SIMD
#define onr_can_use_simd() false
#endif

#define ONR_CONTAINER(pointer, type, member)                                                       \
    ((type *)(void *)((char *)(pointer)-offsetof(type, member)))
#define ONR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ONR_MAX(a, b) ((a) > (b) ? (a) : (b))

enum { ONR_CACHE_LINE = 64 };

/* These are only hints, so the memory need not exist. */
static inline void onr_prefetch_at(const void *base, uintptr_t offset) {
    ONR_PREFETCH((const void *)((uintptr_t)base + offset)); /* NOLINT(performance-no-int-to-ptr) */
}

static inline void onr_prefetch_bytes(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += ONR_CACHE_LINE) onr_prefetch_at(start, at);
    if (size > 0) onr_prefetch_at(start, size - 1);
}

/* The number of bits needed to write `value`: 0 for 0. */
static inline uint32_t onr_bit_length(uint64_t value) {
#if defined(__GNUC__)
    return value ? 64 - (uint32_t)__builtin_clzll(value) : 0;
#else
    uint32_t length = 0;
    for (uint32_t shift = 32; shift > 0; shift /= 2) {
        if (value >> shift) value >>= shift, length += shift;
    }
    return length + (uint32_t)value;
#endif
}

/* The position of the lowest set bit of `value`, which is not 0. */
static inline uint32_t onr_lowest_bit(uint64_t value) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(value);
#else
    return onr_bit_length(value & (0 - value)) - 1;
#endif
}

/* The number of set bits. A builtin would be a call on processors that may lack the instruction. */
static inline uint32_t onr_count_bits(uint64_t value) {
    value -= value >> 1 & 0x5555555555555555U;
    value = (value & 0x3333333333333333U) + (value >> 2 & 0x3333333333333333U);
    return (uint32_t)(((value + (value >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* Adds to a count that threads share, and returns the sum. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it. */
static inline long onr_add_shared(long *count, long amount) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_add_fetch(count, amount, __ATOMIC_ACQ_REL);
#else
    return _InterlockedExchangeAdd(count, amount) + amount;
#endif
}

/* Returns the value that it had. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
static inline long onr_swap_shared(long *place, long value) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_exchange_n(place, value, __ATOMIC_ACQ_REL);
#else
    return _InterlockedExchange(place, value);
#endif
}

/* A thread that loads a value also sees all that was written before it was stored. */
/* NOLINTNEXTLINE(readability-non-const-parameter) */
static inline long onr_load_shared(long *place) {
#if defined(__GNUC__) || defined(__clang__)
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
#else
    return _InterlockedOr(place, 0);
#endif
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static inline void onr_store_shared(long *place, long value) {
#if defined(__GNUC__) || defined(__clang__)
    __atomic_store_n(place, value, __ATOMIC_RELEASE);
#else
    _InterlockedExchange(place, value);
#endif
}

#endif
