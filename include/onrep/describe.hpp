/// @file
/// Describing a struct: its fields, RPCs, input and settings. A description is a constant, so the
/// index of each field and RPC is known when the game is compiled.
#ifndef ONREP_DESCRIBE_HPP
#define ONREP_DESCRIBE_HPP

#include <tuple>

#include "types.hpp"

namespace onrep {
namespace detail {

/* Each item of a description has a `kind`, and an `identity` by which calls name it. */
enum class item_kind { field, rpc, input };
template <auto Member> struct member_identity {};

} // namespace detail

/// A field, with options that are those of onrep_field_desc.
template <auto Member, uint32_t Type, auto Count = nullptr> struct field_item {
    using identity = detail::member_identity<Member>;
    using shape = detail::shape<detail::value_of<Member>, Type>;
    static constexpr auto kind = detail::item_kind::field;
    onrep_field_desc options;

    template <class Min, class Max> constexpr field_item range(Min min, Max max) const {
        field_item item = *this;
        if constexpr (detail::bytes_of_reals(shape::type) != 0) {
            item.options.min = static_cast<double>(min);
            item.options.max = static_cast<double>(max);
        } else {
            static_assert(shape::type >= ONREP_I8 && shape::type <= ONREP_U64,
                          "onrep: only a number or a vector has a range");
            static_assert(!std::is_floating_point_v<Min> && !std::is_floating_point_v<Max>,
                          "onrep: an integer's range is of integers");
            item.options.int_min = static_cast<int64_t>(min);
            item.options.int_max = static_cast<int64_t>(max);
        }
        return item;
    }
    constexpr field_item step(double value) const {
        static_assert(detail::bytes_of_reals(shape::type) != 0, "onrep: only a real has a step");
        return with(&onrep_field_desc::step, value);
    }
    constexpr field_item condition(onrep_condition value) const {
        return with(&onrep_field_desc::condition, value);
    }
    constexpr field_item flags(uint32_t value) const {
        return with(&onrep_field_desc::flags, options.flags | value);
    }
    constexpr field_item key(const char *member) const {
        return with(&onrep_field_desc::key, member);
    }
    constexpr field_item former_names(const char *names) const {
        return with(&onrep_field_desc::former_names, names);
    }
    /// Names the member that counts the elements, or the bytes, that are in use.
    template <auto Counter> constexpr field_item<Member, Type, Counter> counted_by() const {
        static_assert(std::is_integral_v<detail::value_of<Counter>>,
                      "onrep: a count is an integer");
        return {options};
    }

  private:
    template <class Option, class Value>
    constexpr field_item with(Option onrep_field_desc::*option, Value value) const {
        field_item item = *this;
        item.options.*option = value;
        return item;
    }
};

/// Declares a member as a field. Give an onrep_type only where the member's own leaves a choice:
/// ONREP_ANGLE, ONREP_QUAT, or that of the elements to make `float[3]` or `uint8_t[N]` an array.
template <auto Member, uint32_t Type = 0> constexpr auto field(const char *name) {
    using shape = typename field_item<Member, Type>::shape;
    desc<onrep_field_desc> options;
    options.name = name;
    options.type = shape::type;
    options.element_size = shape::size;
    options.capacity = shape::capacity;
    return field_item<Member, Type>{options};
}

/// An RPC, with options that are those of onrep_rpc_desc.
template <class Args> struct rpc_item {
    using identity = Args;
    static constexpr auto kind = detail::item_kind::rpc;
    onrep_rpc_desc options;

    constexpr rpc_item flags(uint32_t value) const {
        rpc_item item = *this;
        item.options.flags |= value;
        return item;
    }
    constexpr rpc_item max_per_second(double value) const {
        rpc_item item = *this;
        item.options.max_per_second = value;
        return item;
    }
    constexpr rpc_item former_names(const char *names) const {
        rpc_item item = *this;
        item.options.former_names = names;
        return item;
    }
};

/// Declares an RPC, which calls and handlers know by the struct of its arguments.
template <class Args> constexpr rpc_item<Args> rpc(const char *name, onrep_rpc_kind kind) {
    static_assert(std::is_empty_v<Args> || detail::is_described<Args>,
                  "onrep: an RPC's arguments are an empty struct, or one with describe()");
    desc<onrep_rpc_desc> options;
    options.name = name;
    options.kind = kind;
    return {options};
}

/// Declares the struct that the owner gives in each tick.
template <class Input> struct input {
    static_assert(detail::is_described<Input>, "onrep: an input is a struct with describe()");
    using identity = Input;
    static constexpr auto kind = detail::item_kind::input;
};

/// A described struct, with the settings of onrep_class_desc if it is a class.
template <class T, class Base, class... Items> struct described {
    using type = T;
    using base = Base;
    using item_types = std::tuple<Items...>;
    onrep_class_desc options;
    item_types items;

    constexpr described flags(uint32_t value) const {
        return with(&onrep_class_desc::flags, options.flags | value);
    }
    constexpr described relevancy(onrep_relevancy value) const {
        return with(&onrep_class_desc::relevancy, value);
    }
    constexpr described radius(double value) const {
        return with(&onrep_class_desc::radius, value);
    }
    constexpr described priority(double value) const {
        return with(&onrep_class_desc::priority, value);
    }
    constexpr described update_rate(double value) const {
        return with(&onrep_class_desc::update_rate, value);
    }
    constexpr described former_names(const char *names) const {
        return with(&onrep_class_desc::former_names, names);
    }

  private:
    template <class Option, class Value>
    constexpr described with(Option onrep_class_desc::*option, Value value) const {
        described result = *this;
        result.options.*option = value;
        return result;
    }
};

/// What a struct's `static constexpr auto describe()` returns. A class names its base, if it has
/// one, and an item that the base has too overrides the base's.
template <class T, class Base = void, class... Items>
constexpr described<T, Base, Items...> describe(const char *name, Items... items) {
    static_assert(std::is_trivially_copyable_v<T>,
                  "onrep: the library copies this struct as bytes, so it can hold no std::string, "
                  "container or virtual function");
    static_assert(std::is_default_constructible_v<T>,
                  "onrep: this struct needs a default constructor, for its defaults");
    static_assert(alignof(T) <= 16, "onrep: a struct is aligned to at most 16 bytes");
    static_assert(std::is_void_v<Base> || (std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>),
                  "onrep: the struct does not derive from the base that it names");
    desc<onrep_class_desc> options;
    options.name = name;
    return {options, std::tuple<Items...>(items...)};
}

namespace detail {

template <class T> struct checked_description {
    static_assert(is_described<T>,
                  "onrep: this struct needs its own `static constexpr auto describe()`");
    using type = description_of<T>;
};
template <class T> using base_of = typename checked_description<T>::type::base;
template <class T> using item_types_of = typename checked_description<T>::type::item_types;

/* A list of identities, in the order of their ids. */
template <class... Identities> struct ids {
    static constexpr uint32_t count = sizeof...(Identities);

    template <class Wanted> static constexpr uint32_t index_of() {
        constexpr bool matches[] = {std::is_same_v<Wanted, Identities>..., true};
        uint32_t index = 0;
        while (!matches[index]) index++;
        return index < count ? index : ONREP_NO_INDEX;
    }
};

/* Gathers the items of one kind. An operator, since a fold has no limit on its depth. */
template <item_kind Kind, class Ids> struct gathering { using type = Ids; };
template <item_kind Kind, class... Known, class Item>
auto operator+(gathering<Kind, ids<Known...>> known, Item) {
    using identity = typename Item::identity;
    if constexpr (Item::kind == Kind &&
                  ids<Known...>::template index_of<identity>() == ONREP_NO_INDEX)
        return gathering<Kind, ids<Known..., identity>>{};
    else
        return known;
}
template <item_kind Kind, class Ids, class... Items>
auto gather(std::tuple<Items...> *) -> decltype((gathering<Kind, Ids>{} + ... + Items{}));

/* A struct's items of one kind: its base's, and then those that it adds. */
template <class T, item_kind Kind> struct all_ids {
    using type = typename decltype(gather<Kind, typename all_ids<base_of<T>, Kind>::type>(
        static_cast<item_types_of<T> *>(nullptr)))::type;
};
template <item_kind Kind> struct all_ids<void, Kind> { using type = ids<>; };

template <class T> using fields_of = typename all_ids<T, item_kind::field>::type;
template <class T> using rpcs_of = typename all_ids<T, item_kind::rpc>::type;
template <class T> using inputs_of = typename all_ids<T, item_kind::input>::type;

/* The input that a class declares, or else its base's, or void. */
template <class Base, class Own> struct nearest_input {
    static_assert(never<Own>, "onrep: a class has one input");
    using type = void;
};
template <class T>
using any_input_of =
    typename nearest_input<base_of<T>, typename decltype(gather<item_kind::input, ids<>>(
                                           static_cast<item_types_of<T> *>(nullptr)))::type>::type;
template <class Base, class Input> struct nearest_input<Base, ids<Input>> { using type = Input; };
template <class Base> struct nearest_input<Base, ids<>> { using type = any_input_of<Base>; };
template <> struct nearest_input<void, ids<>> { using type = void; };

template <class T> struct checked_input {
    static_assert(!std::is_void_v<any_input_of<T>>, "onrep: the class declares no onrep::input");
    using type = std::conditional_t<std::is_void_v<any_input_of<T>>, ids<>, any_input_of<T>>;
};
template <class T> using input_of = typename checked_input<T>::type;

/* Stands for a class in a schema. It is no address, so that it is the same in every DLL. */
template <class T> constexpr uint64_t make_class_key() {
    uint64_t key = sizeof(T);
    for (const char *at = description<T>::describe().options.name; *at; at++)
        key = (key ^ key >> 29 ^ static_cast<uint8_t>(*at)) * 0x9E3779B97F4A7C15U;
    return key;
}
template <class T>
inline constexpr uint64_t class_key = make_class_key<typename checked_description<T>::type::type>();

} // namespace detail

/// The index of a member's field in class T, for the C API.
template <auto Member, class T = detail::owner_of<Member>> constexpr uint32_t field_index() {
    constexpr uint32_t index =
        detail::fields_of<T>::template index_of<detail::member_identity<Member>>();
    static_assert(index != ONREP_NO_INDEX,
                  "onrep: the class does not declare this member as a field");
    return index;
}

/// The index of an RPC in class T, for the C API.
template <class T, class Args> constexpr uint32_t rpc_index() {
    constexpr uint32_t index = detail::rpcs_of<T>::template index_of<Args>();
    static_assert(index != ONREP_NO_INDEX, "onrep: the class declares no RPC with these arguments");
    return index;
}

} // namespace onrep

#endif
