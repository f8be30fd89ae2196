/// @file
/// What the C++ headers keep beside a schema and a world. A game uses none of it.
///
/// No exception may cross the C library. So each handler runs in a guard, which keeps what it
/// throws until the call that ran it has returned.
#ifndef ONREP_CONTEXT_HPP
#define ONREP_CONTEXT_HPP

#include <cstdio>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "describe.hpp"

namespace onrep::detail {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
inline constexpr bool has_exceptions = true;
#else
inline constexpr bool has_exceptions = false;
#endif

template <auto Destroy> struct destroyer {
    template <class Object> void operator()(Object *object) const {
        Destroy(object);
    }
};
template <class Object, auto Destroy> using owned = std::unique_ptr<Object, destroyer<Destroy>>;

/* The C library calls a function that was made for the handler's type, so that the game's code is
 * inlined into it as it would be in C. Of those two, a validator has the second. */
struct handler {
    onrep_event_fn callback = nullptr;
    onrep_validate_fn validator = nullptr;
};

template <class Function> struct handler_of : handler {
    explicit handler_of(Function given) : function(std::move(given)) {
    }
    Function function; /* takes the world and the event, and returns a validator's verdict */
};

/* The first four are by field or by RPC. */
enum hook {
    hook_on_rep,
    hook_element,
    hook_rpc,
    hook_validate,
    hook_spawn,
    hook_despawn,
    hook_role,
    hook_relevancy,
    hook_owner,
    hook_parent,
    hook_step,
    hook_validate_write,
    hook_world /* no class has it */
};

constexpr bool is_validator(hook which) {
    return which == hook_validate || which == hook_validate_write;
}

/* One class's handlers. A derived class starts with its base's. */
struct class_handlers {
    std::array<std::vector<handler *>, hook_world> by_hook;
    uint64_t input_key = 0; /* of the input that its step takes */

    const handler *find(hook which, uint32_t index = 0) const {
        return index < by_hook[which].size() ? by_hook[which][index] : nullptr;
    }
    onrep_event_fn callback(hook which, uint32_t index = 0) const {
        return find(which, index) ? find(which, index)->callback : nullptr;
    }
    onrep_validate_fn validator(hook which, uint32_t index = 0) const {
        return find(which, index) ? find(which, index)->validator : nullptr;
    }
};

struct class_place {
    uint64_t key = 0;
    uint32_t id = ONREP_NO_INDEX;
};

/* A hash table of classes, which is at most half full. */
struct class_table {
    class_place *places = nullptr;
    uint32_t mask = 0;

    /* The class's place, or the empty one that it would take. */
    class_place &place_of(uint64_t key) const {
        uint32_t at = static_cast<uint32_t>(key >> 32) & mask;
        while (places[at].key != key && places[at].id != ONREP_NO_INDEX) at = (at + 1) & mask;
        return places[at];
    }
};

struct schema_data {
    owned<onrep_schema, onrep_schema_destroy> raw;
    std::vector<std::shared_ptr<handler>> handlers;
    std::vector<class_handlers> classes;
    std::vector<class_place> places;
    class_table table; /* in `places` */
    bool notifies_relations = false;
};

/* It is the C world's `log_context`, which leaves the user pointer to the game. */
struct context {
    std::shared_ptr<const schema_data> schema;
    const class_handlers *classes = nullptr; /* the schema's, one load nearer */
    class_table table;                       /* likewise */
    std::shared_ptr<handler> on_event;
    onrep_log_fn log = nullptr; /* the game's, and its context */
    void *log_context = nullptr;
    std::vector<std::exception_ptr> thrown; /* those that the game has yet to get, oldest first */
    uint32_t thrown_count = 0;              /* its size, which each call reads twice */
    uint32_t depth = 0;                     /* of the handlers that are running */
};

inline context &context_in(const onrep_world *world) {
    return *static_cast<context *>(onrep_world_settings(world)->log_context);
}

inline uint32_t class_id_in(const onrep_world *world, uint64_t key) {
    return world ? context_in(world).table.place_of(key).id : ONREP_NO_INDEX;
}

template <class Input> bool takes_input(const onrep_world *world, uint32_t class_id) {
    return context_in(world).classes[class_id].input_key == class_key<Input>;
}

/* Fails as a C function does, for a mistake that only these headers can see. */
inline onrep_result refuse(onrep_world *world, const char *message) {
    auto *error = const_cast<onrep_error *>(onrep_last_error(world));
    error->code = ONREP_ERROR_ARGUMENT;
    std::snprintf(error->message, sizeof error->message, "%s", message);
    return ONREP_ERROR_ARGUMENT;
}

/* A validator that throws has refused. */
template <class Run, class... Arguments>
bool guard(context &own, Run &&run, const Arguments &...arguments) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    bool verdict = false;
    own.depth++;
    try {
        verdict = run(arguments...);
    } catch (...) {
        own.thrown.push_back(std::current_exception());
        own.thrown_count++;
    }
    own.depth--;
    return verdict;
#else
    static_cast<void>(own);
    return run(arguments...);
#endif
}

/* Throws the oldest exception but for the first `skipped`. */
[[noreturn]] inline void rethrow(context &own, std::size_t skipped) {
    std::exception_ptr exception = own.thrown[skipped];
    own.thrown.erase(own.thrown.begin() + static_cast<std::ptrdiff_t>(skipped));
    own.thrown_count--;
    std::rethrow_exception(exception);
}

/* Throws what earlier calls have left, unless that would land in a handler. */
inline void rethrow_earlier(onrep_world *world) {
    if (!has_exceptions || !world) return;
    context &own = context_in(world);
    if (own.thrown_count > 0 && own.depth == 0) rethrow(own, 0);
}

/* Makes a C call that may run handlers, and throws the first thing that those threw. */
template <class Call> auto rethrowing(onrep_world *world, Call call) {
    if (!has_exceptions || !world) return call();
    context &own = context_in(world);
    uint32_t earlier = own.thrown_count;
    auto result = call();
    if (own.thrown_count > earlier) rethrow(own, earlier);
    return result;
}

/* Only a class that has this very handler, or inherits it, has this callback. */
template <hook Which, class Function>
int32_t on_check(onrep_world *world, const onrep_event *event) {
    context &own = context_in(world);
    handler *found = own.on_event.get();
    if constexpr (Which != hook_world)
        found = own.classes[event->class_id].by_hook[Which][Which < hook_spawn ? event->index : 0];
    return guard(own, static_cast<handler_of<Function> *>(found)->function, world, *event);
}

template <hook Which, class Function> void on_hook(onrep_world *world, const onrep_event *event) {
    on_check<Which, Function>(world, event);
}

template <hook Which, class Function> std::shared_ptr<handler> make_handler(Function function) {
    auto made = std::make_shared<handler_of<Function>>(std::move(function));
    if constexpr (is_validator(Which))
        made->validator = on_check<Which, Function>;
    else
        made->callback = on_hook<Which, Function>;
    return made;
}

/* For events that share a C callback. Runs the class's handler, or else the world's. */
inline void run_hook(onrep_world *world, const onrep_event *event, hook which, uint32_t index) {
    const context &own = context_in(world);
    const handler *found =
        which == hook_world ? nullptr : own.classes[event->class_id].find(which, index);
    if (!found) found = own.on_event.get();
    if (found) found->callback(world, event);
}

inline void on_keyed_field(onrep_world *world, const onrep_event *event) {
    hook which = event->type == ONREP_EVENT_ON_REP ? hook_on_rep : hook_element;
    run_hook(world, event, which, event->index);
}

inline void on_relation_or_other(onrep_world *world, const onrep_event *event) {
    hook which = event->type == ONREP_EVENT_PARENT ? hook_parent : hook_world;
    run_hook(world, event, event->type == ONREP_EVENT_OWNER ? hook_owner : which, 0);
}

inline void on_log(void *log_context, uint32_t level, const char *message) {
    context &own = *static_cast<context *>(log_context);
    guard(own, [&] {
        own.log(own.log_context, level, message);
        return true;
    });
}

} // namespace onrep::detail

#endif
