/// @file
/// The C callbacks through which the library runs a game's handlers. A game uses none of it.
#ifndef ONREP_CALLBACKS_HPP
#define ONREP_CALLBACKS_HPP

#include "exceptions.hpp"

namespace onrep::detail {

/* A C callback carries no pointer, so it is made for the handler's type. Each lambda has a type of
 * its own, and so most handlers are the only one of theirs, and are found at a fixed address. While
 * one holds that, any other is found through its world. `Function` takes the world and the event,
 * and returns a validator's verdict. */
template <hook Which, class Function> class handler_of : public handler {
  public:
    explicit handler_of(Function given) : function_(std::move(given)) {
        is_first_ = !has_first.exchange(true);
        if (is_first_) first = &function_;
        if constexpr (is_validator(Which))
            validator = is_first_ ? run_first<int32_t> : run_other<int32_t>;
        else
            callback = is_first_ ? run_first<void> : run_other<void>;
    }
    handler_of(const handler_of &) = delete;
    handler_of &operator=(const handler_of &) = delete;
    ~handler_of() {
        if (is_first_) has_first = false;
    }

  private:
    static inline std::atomic<bool> has_first{false};
    static inline Function *first = nullptr;
    Function function_;
    bool is_first_;

    template <class Result> static Result run_first(onrep_world *world, const onrep_event *event) {
        return static_cast<Result>(guard(world, *event, *first));
    }
    /* Only a class that has this very handler, or inherits it, has this callback. */
    template <class Result> static Result run_other(onrep_world *world, const onrep_event *event) {
        const context &own = context_in(world);
        handler *found = own.on_event.get();
        if constexpr (Which != hook_world)
            found =
                own.classes[event->class_id].by_hook[Which][Which < hook_spawn ? event->index : 0];
        return static_cast<Result>(
            guard(world, *event, static_cast<handler_of *>(found)->function_));
    }
};

template <hook Which, class Function> std::shared_ptr<handler> make_handler(Function function) {
    return std::make_shared<handler_of<Which, Function>>(std::move(function));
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
    guard(static_cast<context *>(log_context), message, [level](context *own, const char *text) {
        own->log(own->log_context, level, text);
        return true;
    });
}

} // namespace onrep::detail

#endif
