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

template <auto Destroy> struct destroyer {
    template <class Object> void operator()(Object *object) const {
        Destroy(object);
    }
};
template <class Object, auto Destroy> using owned = std::unique_ptr<Object, destroyer<Destroy>>;

/* Returns a validator's verdict. */
using handler = std::function<bool(onrep_world *, const onrep_event &)>;

/* A std::function takes only what can be copied, and a lambda may own a std::unique_ptr. */
template <class Function> handler as_handler(Function function) {
    if constexpr (std::is_copy_constructible_v<Function>) {
        return function;
    } else {
        return
            [shared = std::make_shared<Function>(std::move(function))](
                onrep_world *world, const onrep_event &event) { return (*shared)(world, event); };
    }
}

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
    hook_count
};

/* One class's handlers. A derived class starts with its base's. */
struct class_handlers {
    std::array<std::vector<const handler *>, hook_count> by_hook;
    uint64_t input_key = 0; /* of the input that its step takes */

    const handler *find(hook which, uint32_t index = 0) const {
        return index < by_hook[which].size() ? by_hook[which][index] : nullptr;
    }
};

struct schema_data {
    struct class_place {
        uint64_t key = 0;
        uint32_t id = ONREP_NO_INDEX;
    };

    owned<onrep_schema, onrep_schema_destroy> raw;
    std::vector<std::shared_ptr<const handler>> handlers;
    std::vector<class_handlers> classes;
    std::vector<class_place> places; /* a hash table that is at most half full */
    bool notifies_relations = false;

    /* The class's place, or the empty one that it would take. */
    std::size_t place_of(uint64_t key) const {
        std::size_t mask = places.size() - 1, at = static_cast<uint32_t>(key >> 32) & mask;
        while (places[at].key != key && places[at].id != ONREP_NO_INDEX) at = (at + 1) & mask;
        return at;
    }
    uint32_t class_id(uint64_t key) const {
        return places[place_of(key)].id;
    }
};

/* It is the C world's `log_context`, which leaves the user pointer to the game. */
struct context {
    std::shared_ptr<const schema_data> schema;
    handler on_event;
    onrep_log_fn log = nullptr; /* the game's, and its context */
    void *log_context = nullptr;
    std::vector<std::exception_ptr> thrown; /* those that the game has yet to get, oldest first */
    uint32_t depth = 0;                     /* of the handlers that are running */
};

inline context *context_of(const onrep_world *world) {
    return world ? static_cast<context *>(onrep_world_settings(world)->log_context) : nullptr;
}

inline uint32_t class_id_in(const onrep_world *world, uint64_t key) {
    const context *found = context_of(world);
    return found ? found->schema->class_id(key) : ONREP_NO_INDEX;
}

template <class Input> bool takes_input(const onrep_world *world, uint32_t class_id) {
    return context_of(world)->schema->classes[class_id].input_key == class_key<Input>;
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
bool guard(context &own, const Run &run, const Arguments &...arguments) noexcept {
    bool verdict = false;
    own.depth++;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        verdict = run(arguments...);
    } catch (...) {
        own.thrown.push_back(std::current_exception());
    }
#else
    verdict = run(arguments...);
#endif
    own.depth--;
    return verdict;
}

/* Throws the oldest exception but for the first `skipped`, if there is one. */
inline void rethrow(context *own, std::size_t skipped = 0) {
    if (!own || own->thrown.size() <= skipped) return;
    std::exception_ptr exception = own->thrown[skipped];
    own->thrown.erase(own->thrown.begin() + static_cast<std::ptrdiff_t>(skipped));
    std::rethrow_exception(exception);
}

/* Throws what earlier calls have left, unless that would land in a handler. */
inline void rethrow_earlier(context *own) {
    if (own && own->depth == 0) rethrow(own);
}

/* Makes a C call that may run handlers, and throws the first thing that those threw. */
template <class Call> auto rethrowing(onrep_world *world, Call call) {
    context *own = context_of(world);
    std::size_t earlier = own ? own->thrown.size() : 0;
    auto result = call();
    rethrow(own, earlier);
    return result;
}

/* Runs the class's handler, or else the world's. */
inline bool run_hook(onrep_world *world, const onrep_event &event, hook which, uint32_t index) {
    context &own = *context_of(world);
    const handler *found = own.schema->classes[event.class_id].find(which, index);
    if (!found && own.on_event) found = &own.on_event;
    return found && guard(own, *found, world, event);
}

template <hook Which> int32_t on_check(onrep_world *world, const onrep_event *event) {
    return run_hook(world, *event, Which, Which < hook_spawn ? event->index : 0);
}

template <hook Which> void on_hook(onrep_world *world, const onrep_event *event) {
    on_check<Which>(world, event);
}

inline void on_field(onrep_world *world, const onrep_event *event) {
    hook which = event->type == ONREP_EVENT_ON_REP ? hook_on_rep : hook_element;
    run_hook(world, *event, which, event->index);
}

inline void on_other_event(onrep_world *world, const onrep_event *event) {
    if (event->type == ONREP_EVENT_OWNER || event->type == ONREP_EVENT_PARENT) {
        run_hook(world, *event, event->type == ONREP_EVENT_OWNER ? hook_owner : hook_parent, 0);
    } else if (context &own = *context_of(world); own.on_event) {
        guard(own, own.on_event, world, *event);
    }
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
