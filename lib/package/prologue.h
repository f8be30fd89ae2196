/* What the Makefile and CMake say in flags, for a build that has only the one file.
 * Link libsodium, xxHash and libuv. With ONREP_NO_UDP there is no socket driver, and no libuv. */

#if !defined(_DEFAULT_SOURCE) && !defined(_WIN32)
#define _DEFAULT_SOURCE
#endif

#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif

#ifdef __APPLE__
#define __APPLE_USE_RFC_3542
#endif

#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

/* A fused multiply-add would round a quantised value differently from one machine to the next. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

/* So would the x87's wider registers. */
#if defined(__i386__) && !defined(__SSE2_MATH__)
#error "On 32-bit x86, compile onrep with -msse2 -mfpmath=sse."
#endif

/* The checks for NaN and infinity would be optimised away. */
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
#error "Compile onrep with -fno-fast-math, or /fp:precise."
#endif

/* One source file's local variable may have the name of another's type. */
#if defined(__GNUC__)
#pragma GCC diagnostic ignored "-Wshadow"
#elif defined(_MSC_VER)
#pragma warning(disable : 4459)
#endif
