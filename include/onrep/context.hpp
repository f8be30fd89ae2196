/// @file
/// What the C++ headers keep beside a schema and a world. A game uses none of it.
#ifndef ONREP_CONTEXT_HPP
#define ONREP_CONTEXT_HPP

#include <atomic>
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

/* What the C library calls to run it. A validator has the second. */
struct handler {
    onrep_event_fn callback = nullptr;
    onrep_validate_fn validator = nullptr;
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
    bool replaces_inputs = false; /* whether any class has another input than its base */
};

using throw_count = std::atomic<std::size_t>;

struct thrown_exception {
    std::size_t number; /* the throw_count before it */
    std::exception_ptr exception;
};

/* It is the C world's `log_context`, which leaves the user pointer to the game. */
struct context {
    std::shared_ptr<const schema_data> schema;
    const class_handlers *classes = nullptr; /* the schema's, one load nearer */
    class_table table;                       /* likewise */
    std::shared_ptr<handler> on_event;
    onrep_log_fn log = nullptr; /* the game's, and its context */
    void *log_context = nullptr;
    throw_count *throws = nullptr;
    std::vector<thrown_exception> thrown; /* those that the game has yet to get, oldest first */
    onrep_world_desc settings{};          /* for games_settings; `on_event` is the game's */
};

inline context &context_in(const onrep_world *world) {
    return *static_cast<context *>(onrep_world_settings(world)->log_context);
}

/* The C world's own settings lead to this context, so no other world may be made from them. */
inline const onrep_world_desc &games_settings(const onrep_world *world) {
    context &own = context_in(world);
    onrep_world_desc settings = *onrep_world_settings(world);
    settings.size = sizeof settings;
    settings.on_event = own.settings.on_event;
    settings.log = own.log;
    settings.log_context = own.log_context;
    return own.settings = settings;
}

inline uint32_t class_id_in(const onrep_world *world, uint64_t key) {
    return world ? context_in(world).table.place_of(key).id : ONREP_NO_INDEX;
}

template <class Input> bool takes_input(const onrep_world *world, uint32_t class_id) {
    return context_in(world).classes[class_id].input_key == class_key<Input>;
}

inline bool replaces_inputs(const onrep_world *world) {
    return world && context_in(world).schema->replaces_inputs;
}

/* Fails as a C function does, for a mistake that only these headers can see. */
inline onrep_result refuse(onrep_world *world, const char *message) {
    auto *error = const_cast<onrep_error *>(onrep_last_error(world));
    error->code = ONREP_ERROR_ARGUMENT;
    std::snprintf(error->message, sizeof error->message, "%s", message);
    return ONREP_ERROR_ARGUMENT;
}

} // namespace onrep::detail

#endif
