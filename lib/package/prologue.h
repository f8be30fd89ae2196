/* What the Makefile and CMake say in flags, for a build that has only the one file.
 * Link libsodium, xxHash and libuv. With ONREP_NO_UDP there is no socket driver, and no libuv. */

#if !defined(_DEFAULT_SOURCE) && !defined(_WIN32)
#define _DEFAULT_SOURCE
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
