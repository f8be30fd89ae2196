/// @file
/// Handles to actors, with and without their class, and ranges over them.
#ifndef ONREP_ACTOR_HPP
#define ONREP_ACTOR_HPP

#include <iterator>
#include <optional>

#include "elements.hpp"
#include "exceptions.hpp"

namespace onrep {

template <class Classes> class basic_world_ref;
/// Refers to a world of any classes.
using world_ref = basic_world_ref<void>;
template <class T> class actor;

/// What one of the C API's `onrep_next_` functions lists, for a range-for. `Next` takes an item and
/// returns the one after it, with null at both ends.
template <class Item, class Next> class range {
  public:
    class iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using iterator_concept = std::forward_iterator_tag;
        using value_type = Item;
        using difference_type = std::ptrdiff_t;
        using pointer = const Item *;
        using reference = Item;

        iterator() = default;
        iterator(Item item, Next next) : item_(item), next_(next) {
        }
        iterator(const iterator &) = default;
        /// A lambda cannot be assigned, only constructed.
        iterator &operator=(iterator other) {
            item_ = other.item_;
            if (other.next_) next_.emplace(*other.next_);
            return *this;
        }
        Item operator*() const {
            return item_;
        }
        iterator &operator++() {
            item_ = (*next_)(item_);
            return *this;
        }
        iterator operator++(int) { // NOLINT(cert-dcl21-cpp): the standard's iterators do so
            iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const iterator &other) const {
            return item_ == other.item_;
        }
        bool operator!=(const iterator &other) const {
            return item_ != other.item_;
        }

      private:
        Item item_{};
        std::optional<Next> next_;
    };

    range(Item null, Next next) : end_(null, next) {
    }
    iterator begin() const {
        return ++end();
    }
    iterator end() const {
        return end_;
    }

  private:
    iterator end_;
};

/// An actor of any class, in one world. Like a pointer, it may be null or stale, and owns nothing.
class any_actor {
  public:
    any_actor() = default;
    any_actor(onrep_world *world, onrep_actor handle) : world_(world), handle_(handle) {
    }

    onrep_actor handle() const {
        return handle_;
    }
    inline world_ref world() const;
    /// Whether it names an actor here.
    explicit operator bool() const {
        return onrep_exists(world_, handle_) != 0;
    }
    operator ref<>() const {
        return {handle_};
    }
    friend bool operator==(any_actor a, any_actor b) {
        return a.handle_ == b.handle_;
    }
    friend bool operator!=(any_actor a, any_actor b) {
        return a.handle_ != b.handle_;
    }
    friend bool operator<(any_actor a, any_actor b) {
        return a.handle_ < b.handle_;
    }

    uint32_t class_id() const {
        return onrep_class_of(world_, handle_);
    }
    template <class T> bool is_a() const {
        return onrep_is_a(world_, handle_, detail::class_id_in(world_, detail::class_key<T>)) != 0;
    }
    /// The same actor as one of class T, or null if it is none.
    template <class T> actor<T> as() const {
        return {world_, is_a<T>() ? handle_ : 0};
    }

    onrep_result destroy() const {
        return onrep_destroy(world_, handle_);
    }
    onrep_result tear_off() const {
        return onrep_tear_off(world_, handle_);
    }
    onrep_result round() const {
        return onrep_round(world_, handle_);
    }
    onrep_result teleport() const {
        return onrep_teleport(world_, handle_);
    }
    onrep_result move_owner() const {
        return onrep_move_owner(world_, handle_);
    }

    onrep_result set_predicted(bool is_predicted) const {
        return onrep_set_predicted(world_, handle_, is_predicted);
    }
    bool is_moved_here() const {
        return onrep_is_moved_here(world_, handle_) != 0;
    }

    onrep_role role() const {
        return static_cast<onrep_role>(onrep_role_of(world_, handle_));
    }
    bool is_mine() const {
        return onrep_is_mine(world_, handle_) != 0;
    }
    peer owner() const {
        return {onrep_owner_of(world_, handle_)};
    }
    onrep_result set_owner(peer owner) const {
        return onrep_set_owner(world_, handle_, owner.handle);
    }
    any_actor parent() const {
        return {world_, onrep_parent_of(world_, handle_)};
    }
    onrep_result set_parent(any_actor parent) const {
        return onrep_set_parent(world_, handle_, parent.handle_);
    }
    auto children() const {
        return range(any_actor(world_, 0), [parent = handle_](any_actor after) {
            return any_actor(after.world_, onrep_next_child(after.world_, parent, after.handle_));
        });
    }
    template <class User = void> User *user() const {
        return static_cast<User *>(onrep_user_of(world_, handle_));
    }
    onrep_result set_user(void *user) const {
        return onrep_set_user(world_, handle_, user);
    }
    bool is_placed(uint64_t *key = nullptr) const {
        return onrep_is_placed(world_, handle_, key) != 0;
    }

    uint64_t group() const {
        return onrep_group_of(world_, handle_);
    }
    onrep_result set_group(uint64_t group) const {
        return onrep_set_group(world_, handle_, group);
    }
    onrep_result set_override(peer whom, onrep_override mode) const {
        return onrep_set_override(world_, handle_, whom.handle, mode);
    }
    onrep_result set_radius(double radius) const {
        return onrep_set_radius(world_, handle_, radius);
    }
    onrep_result set_priority(double priority) const {
        return onrep_set_priority(world_, handle_, priority);
    }
    const onrep_actor_settings *settings(peer whom = {}) const {
        return onrep_get_actor_settings(world_, handle_, whom.handle);
    }
    bool is_relevant(peer whom) const {
        return onrep_is_relevant(world_, handle_, whom.handle) != 0;
    }
    const char *explain(peer whom) const {
        return onrep_explain(world_, handle_, ONREP_NO_INDEX, whom.handle);
    }

  protected:
    onrep_world *raw_world() const {
        return world_;
    }

  private:
    onrep_world *world_ = nullptr;
    onrep_actor handle_ = 0;
};

/// An actor of class T, or of one derived from it. `->` reads its state.
template <class T> class actor : public any_actor {
  public:
    actor() = default;
    /// Takes the caller's word for the class. any_actor::as checks it.
    actor(onrep_world *world, onrep_actor handle) : any_actor(world, handle) {
    }
    template <class Derived, class = std::enable_if_t<std::is_base_of_v<T, Derived>>>
    actor(actor<Derived> other) : any_actor(other) {
    }
    template <class Base, class = std::enable_if_t<std::is_base_of_v<Base, T>>>
    operator ref<Base>() const {
        return {handle()};
    }

    const T *read() const {
        return static_cast<const T *>(onrep_read(raw_world(), handle()));
    }
    const T *operator->() const {
        return read();
    }
    T *write() const {
        return static_cast<T *>(onrep_write(raw_world(), handle()));
    }
    T *predict() const {
        return static_cast<T *>(onrep_predict(raw_world(), handle()));
    }
    const T *view() const {
        return static_cast<const T *>(onrep_view(raw_world(), handle()));
    }
    const T *rewind(peer whom) const {
        return static_cast<const T *>(onrep_rewind(raw_world(), handle(), whom.handle));
    }

    template <auto Member> auto elements() const {
        using member = detail::value_of<Member>;
        static_assert(detail::is_collection<member>, "onrep: this member is no onrep::collection");
        return element_view<detail::element_of<member>>(raw_world(), handle(),
                                                        field_index<Member, T>());
    }

    /// Calls the RPC that has these arguments. If its handler runs here and throws, so does this.
    template <class Args> onrep_result call(const Args &args) const {
        return detail::rethrowing(raw_world(), [&] {
            return onrep_call(raw_world(), handle(), rpc_index<T, Args>(), address_of(args));
        });
    }
    template <class Args> onrep_result call_peer(peer whom, const Args &args) const {
        return detail::rethrowing(raw_world(), [&] {
            return onrep_call_peer(raw_world(), handle(), rpc_index<T, Args>(), address_of(args),
                                   whom.handle);
        });
    }
    template <class Input> onrep_result give_input(const Input &given) const {
        static_assert(std::is_same_v<Input, detail::input_of<T>>,
                      "onrep: this is not the class's input");
        if (detail::replaces_inputs(raw_world()) && *this &&
            !detail::takes_input<Input>(raw_world(), class_id())) {
            return detail::refuse(raw_world(), "give_input: the actor is of a derived class with "
                                               "an input of its own; cast it with as()");
        }
        return onrep_give_input(raw_world(), handle(), &given);
    }

    /// `state` is the whole state, so the actor must be of class T itself, and no derived one.
    onrep_result bind(T *state) const {
        if (state && *this &&
            class_id() != detail::class_id_in(raw_world(), detail::class_key<T>)) {
            return detail::refuse(
                raw_world(),
                "bind: the actor is of a derived class, whose state is larger; cast it with as()");
        }
        return onrep_bind(raw_world(), handle(), state);
    }
    template <auto Member>
    onrep_result bind_field(detail::value_of<Member> *value, void *count = nullptr) const {
        return onrep_bind_field(raw_world(), handle(), field_index<Member, T>(), value, count);
    }
    template <auto Member> onrep_result set_field_active(bool is_active) const {
        return onrep_set_field_active(raw_world(), handle(), field_index<Member, T>(), is_active);
    }
    template <auto Member> const char *explain_field(peer whom) const {
        return onrep_explain(raw_world(), handle(), field_index<Member, T>(), whom.handle);
    }

  private:
    template <class Args> static const void *address_of(const Args &args) {
        return std::is_empty_v<Args> ? nullptr : &args;
    }
};

} // namespace onrep

template <> struct std::hash<onrep::any_actor> {
    std::size_t operator()(onrep::any_actor key) const noexcept {
        return std::hash<onrep_actor>()(key.handle());
    }
};
template <class T> struct std::hash<onrep::actor<T>> : std::hash<onrep::any_actor> {};

#endif
