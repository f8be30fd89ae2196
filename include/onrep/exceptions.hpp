/// @file
/// Carries a handler's exception past the C library, which none may cross, to the call that ran
/// the handler. A game uses none of it.
#ifndef ONREP_EXCEPTIONS_HPP
#define ONREP_EXCEPTIONS_HPP

#include "context.hpp"

#ifdef __GNUC__
#define ONREP_COLD [[gnu::cold, gnu::noinline]] inline
#else
#define ONREP_COLD inline
#endif

namespace onrep::detail {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
inline constexpr bool has_exceptions = true;
#else
inline constexpr bool has_exceptions = false;
#endif

/* Numbers the exceptions of all worlds, so that a call sees that none was thrown without finding
 * its world's context. A shared library may have a count of its own, so each context names one. */
#ifdef __ELF__
[[gnu::visibility("default")]]
#endif
inline throw_count all_throws{0};

/* An executable's count is its libraries' too. A plug-in that cannot see it leaves the exceptions
 * of the worlds that it creates to their next dispatch or poll. */
inline const throw_count &throws_of([[maybe_unused]] const onrep_world *world) {
#if defined(__ELF__) && (defined(__PIE__) || !defined(__PIC__))
    return all_throws;
#else
    return world ? *context_in(world).throws : all_throws;
#endif
}

inline context &context_in(context *own) {
    return *own;
}

ONREP_COLD void keep_exception(context &own) {
    own.thrown.push_back({own.throws->fetch_add(1), std::current_exception()});
}

/* `where` is the world or its context, and `run` gets it too. A validator that throws has refused.
 */
template <class Where, class Argument, class Run>
inline bool guard(Where *where, const Argument &argument, Run &&run) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return run(where, argument);
    } catch (...) {
        keep_exception(context_in(where));
        return false;
    }
#else
    return run(where, argument);
#endif
}

/* Throws the world's oldest exception from number `first` on, if it has one. */
ONREP_COLD void rethrow_from(onrep_world *world, std::size_t first) {
    if (!world) return;
    std::vector<thrown_exception> &thrown = context_in(world).thrown;
    for (auto at = thrown.begin(); at != thrown.end(); ++at) {
        if (at->number < first) continue;
        std::exception_ptr exception = at->exception;
        thrown.erase(at);
        std::rethrow_exception(exception);
    }
}

/* Throws the oldest that the game has yet to get. */
inline void rethrow_any(onrep_world *world) {
    if (has_exceptions && world && !context_in(world).thrown.empty()) rethrow_from(world, 0);
}

/* The same, but quicker in a program that has not thrown. */
inline void rethrow_earlier(onrep_world *world) {
    if (has_exceptions && throws_of(world).load(std::memory_order_relaxed) != 0) rethrow_any(world);
}

/* Makes a C call that may run handlers, and throws the first thing that those threw. */
template <class Call> inline auto rethrowing(onrep_world *world, Call call) {
    if (!has_exceptions) return call();
    const throw_count &throws = throws_of(world);
    std::size_t before = throws.load(std::memory_order_relaxed);
    auto result = call();
    if (throws.load(std::memory_order_relaxed) != before) rethrow_from(world, before);
    return result;
}

} // namespace onrep::detail

#undef ONREP_COLD
#endif
