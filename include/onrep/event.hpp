/// @file
/// An event, and the forms that a handler may take.
#ifndef ONREP_EVENT_HPP
#define ONREP_EVENT_HPP

#include <optional>
#include <utility>

#include "actor.hpp"

namespace onrep {
namespace detail {

template <class Args> const Args &arguments_in(const onrep_event &raw) {
    if constexpr (std::is_empty_v<Args>) {
        static const Args none{};
        return none;
    } else {
        return *static_cast<const Args *>(raw.data);
    }
}

/* A collection has none, and nor does its member hold anything. */
template <class Value> const Value &old_value_in(const onrep_event &raw) {
    if constexpr (is_collection<Value>)
        return arguments_in<Value>(raw);
    else
        return *static_cast<const Value *>(raw.old_value);
}

} // namespace detail

/// What an element event says of one element.
template <class Element> struct element_change {
    const Element *now;    ///< Null if it was removed.
    const Element *before; ///< Null if it was added.
};

/// An event, which lasts as its onrep_event does. `->` reaches that.
class event {
  public:
    event(onrep_world *world, const onrep_event *raw) : world_(world), raw_(raw) {
    }

    /// False when a poll had no more.
    explicit operator bool() const {
        return raw_ != nullptr;
    }
    const onrep_event *operator->() const {
        return raw_;
    }
    bool is(onrep_event_type type) const {
        return raw_->type == static_cast<uint32_t>(type);
    }
    bool has(onrep_event_flag flag) const {
        return (raw_->flags & static_cast<uint32_t>(flag)) != 0;
    }
    inline world_ref world() const;
    any_actor actor() const {
        return {world_, raw_->actor};
    }
    onrep::peer peer() const {
        return {raw_->peer};
    }

    /// For a game that polls: the arguments, if this is that RPC of class T, or else null.
    template <class T, class Args> const Args *rpc() const {
        bool is_it =
            is(ONREP_EVENT_RPC) && raw_->index == rpc_index<T, Args>() && actor().is_a<T>();
        return is_it ? &detail::arguments_in<Args>(*raw_) : nullptr;
    }
    /// Likewise the old value, if this is that field's OnRep.
    template <auto Member, class T = detail::owner_of<Member>>
    const detail::value_of<Member> *on_rep() const {
        bool is_it =
            is(ONREP_EVENT_ON_REP) && raw_->index == field_index<Member, T>() && actor().is_a<T>();
        return is_it ? &detail::old_value_in<detail::value_of<Member>>(*raw_) : nullptr;
    }
    /// Likewise the change, if this is an element event of that field.
    template <auto Member, class T = detail::owner_of<Member>> auto element() const {
        bool is_it = raw_->type >= ONREP_EVENT_ELEMENT_ADDED &&
                     raw_->type <= ONREP_EVENT_ELEMENT_REMOVED &&
                     raw_->index == field_index<Member, T>() && actor().is_a<T>();
        return is_it ? std::optional(change<Member, T>()) : std::nullopt;
    }
    /// Likewise the input, if this is a step of class T, and with that class's input.
    template <class T> const detail::input_of<T> *step() const {
        bool is_it = is(ONREP_EVENT_STEP) && actor().is_a<T>() &&
                     detail::takes_input<detail::input_of<T>>(world_, raw_->class_id);
        return is_it ? static_cast<const detail::input_of<T> *>(raw_->data) : nullptr;
    }
    /// Likewise the owner's state, if this is its write to an actor of class T.
    template <class T> const T *written() const {
        bool is_it = is(ONREP_EVENT_WRITE) && actor().is_a<T>();
        return is_it ? static_cast<const T *>(raw_->data) : nullptr;
    }
    /// Whether this is the server's refusal of that RPC of class T.
    template <class T, class Args> bool refuses() const {
        return is(ONREP_EVENT_CALL_REFUSED) && raw_->index == rpc_index<T, Args>() &&
               actor().is_a<T>();
    }

  private:
    template <class...> friend class classes;
    onrep_world *world_;
    const onrep_event *raw_;

    template <auto Member, class T> auto change() const {
        using element = detail::element_of<detail::value_of<Member>>;
        static_assert(!std::is_void_v<element>,
                      "onrep: only a keyed array or a collection has element events");
        const auto *before = static_cast<const element *>(raw_->old_value);
        if (is(ONREP_EVENT_ELEMENT_REMOVED)) return element_change<element>{nullptr, before};
        if constexpr (detail::is_collection<detail::value_of<Member>>) {
            return element_change<element>{static_cast<const element *>(raw_->data), before};
        } else {
            const T *state = static_cast<const T *>(onrep_read(world_, raw_->actor));
            return element_change<element>{&(state->*Member)[raw_->element], before};
        }
    }
};

/// Gives a function or a member function as a constant, which the compiler can inline:
/// `on_rpc<enemy, hit>(onrep::inlined<&enemy::take>)`.
template <auto Function>
inline constexpr std::integral_constant<decltype(Function), Function> inlined{};

namespace detail {

template <class Function> Function &callable(Function &function) {
    return function;
}
template <class Pointer, Pointer Function>
Pointer callable(std::integral_constant<Pointer, Function> &) {
    return Function;
}

/* A call with the first `Count` of the arguments. */
template <std::size_t Count, class Function, class Arguments,
          class = std::make_index_sequence<Count>>
struct leading_call;
template <std::size_t Count, class Function, class Arguments, std::size_t... Indexes>
struct leading_call<Count, Function, Arguments, std::index_sequence<Indexes...>> {
    static constexpr bool is_possible =
        std::is_invocable_v<Function &, std::tuple_element_t<Indexes, Arguments>...>;

    static auto run(Function &function, [[maybe_unused]] const Arguments &arguments) {
        return std::invoke(function, std::get<Indexes>(arguments)...);
    }
};

/* Calls a function with as many of the arguments, from the first on, as it takes. */
template <std::size_t Count, class Function, class Arguments>
auto call_with_leading(Function &function, const Arguments &arguments) {
    if constexpr (leading_call<Count, Function, Arguments>::is_possible) {
        return leading_call<Count, Function, Arguments>::run(function, arguments);
    } else if constexpr (Count > 0) {
        return call_with_leading<Count - 1>(function, arguments);
    } else {
        static_assert(never<Function>,
                      "onrep: this handler has the wrong parameters. It takes the onrep::actor of "
                      "its class; then the arguments, old value or input, if there are any; then "
                      "the onrep::event. It may leave out the last ones");
        return false;
    }
}

template <class Function, class... Arguments>
auto call_with_some(Function &function, const Arguments &...arguments) {
    return call_with_leading<sizeof...(Arguments)>(function, std::tie(arguments...));
}

template <std::size_t Count, class Function, class Arguments> constexpr bool takes_leading() {
    if constexpr (leading_call<Count, Function, Arguments>::is_possible)
        return true;
    else if constexpr (Count > 0)
        return takes_leading<Count - 1, Function, Arguments>();
    else
        return false;
}

/* A member function of the state has `this`, and so may do without the actor. */
template <class Function, class State, class Actor, class... Rest>
auto call_member(Function &function, State *state, Actor self, const Rest &...rest) {
    if constexpr (takes_leading<2 + sizeof...(Rest), Function,
                                decltype(std::tie(state, std::as_const(self), rest...))>())
        return call_with_some(function, state, self, rest...);
    else
        return call_with_some(function, state, rest...);
}

template <class Function> inline constexpr bool is_const_member = false;
template <class Result, class Owner, class... Parameters, bool IsNoexcept>
inline constexpr bool is_const_member<Result (Owner::*)(Parameters...) const noexcept(IsNoexcept)> =
    true;

/* `objects` is the object of a member function, or empty. One without is the state's own. */
template <class T, class Function, class... Objects, class... Rest>
auto call_handler(Function &function, const std::tuple<Objects...> &objects, actor<T> self,
                  const Rest &...rest) {
    if constexpr (sizeof...(Objects) > 0)
        return call_with_some(function, std::get<0>(objects), self, rest...);
    else if constexpr (is_const_member<Function>)
        return call_member(function, self.read(), self, rest...);
    else if constexpr (std::is_member_function_pointer_v<Function>)
        return call_member(function, self.write(), self, rest...);
    else
        return call_with_some(function, self, rest...);
}

} // namespace detail
} // namespace onrep

#endif
