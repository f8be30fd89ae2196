/// @file
/// One actor's collection, as a container.
#ifndef ONREP_ELEMENTS_HPP
#define ONREP_ELEMENTS_HPP

#include <iterator>
#include <optional>

#include "types.hpp"

namespace onrep {

/// From actor::elements. It holds no element itself: those are copied in and out.
template <class Element> class element_view {
  public:
    /// Goes in the order of the keys. Any element may be set or removed on the way.
    class iterator {
      public:
        using iterator_category = std::input_iterator_tag;
        using value_type = Element;
        using difference_type = std::ptrdiff_t;
        using pointer = const Element *;
        using reference = const Element &;

        iterator() = default;
        explicit iterator(element_view view) : view_(view) {
            is_at_end_ = view_.list(nullptr, &element_, 1) == 0;
        }
        const Element &operator*() const {
            return element_;
        }
        const Element *operator->() const {
            return &element_;
        }
        iterator &operator++() {
            is_at_end_ = view_.list(&element_, &element_, 1) == 0;
            return *this;
        }
        iterator operator++(int) { // NOLINT(cert-dcl21-cpp): the standard's iterators do so
            iterator before = *this;
            ++*this;
            return before;
        }
        /// As with a stream's iterators, all that are not at the end are equal.
        bool operator==(const iterator &other) const {
            return is_at_end_ == other.is_at_end_;
        }
        bool operator!=(const iterator &other) const {
            return is_at_end_ != other.is_at_end_;
        }

      private:
        element_view view_;
        Element element_{};
        bool is_at_end_ = true;
    };

    element_view() = default;
    element_view(onrep_world *world, onrep_actor actor, uint32_t field)
        : world_(world), actor_(actor), field_(field) {
    }

    onrep_result set(const Element &element) const {
        return onrep_set_element(world_, actor_, field_, &element);
    }
    template <class Key> onrep_result remove(Key key) const {
        return onrep_remove_element(world_, actor_, field_, as_key(key));
    }
    template <class Key> std::optional<Element> get(Key key) const {
        Element found{};
        if (!onrep_get_element(world_, actor_, field_, as_key(key), &found)) return std::nullopt;
        return found;
    }
    template <class Key> bool contains(Key key) const {
        return onrep_get_element(world_, actor_, field_, as_key(key), nullptr) != 0;
    }
    uint32_t size() const {
        return onrep_count_elements(world_, actor_, field_);
    }
    /// Copies many at once, which is quicker than iterating.
    uint32_t list(const Element *after, Element *elements, uint32_t capacity) const {
        return onrep_list_elements(world_, actor_, field_, after, elements, capacity);
    }
    iterator begin() const {
        return iterator(*this);
    }
    iterator end() const {
        return {};
    }

  private:
    onrep_world *world_ = nullptr;
    onrep_actor actor_ = 0;
    uint32_t field_ = 0;

    template <class Key> static int64_t as_key(Key key) {
        static_assert(std::is_integral_v<Key> || std::is_enum_v<Key>,
                      "onrep: a key is an integer or an enum");
        return static_cast<int64_t>(key);
    }
};

} // namespace onrep

#endif
