/// @file
/// The types that a state struct can hold, and the onrep_type of each.
#ifndef ONREP_TYPES_HPP
#define ONREP_TYPES_HPP

#include <array>
#include <cstddef>
#include <functional>
#include <type_traits>

#include "onrep.h"

namespace onrep {

/// A C descriptor with its size filled in, and zero, the default, in every other member.
template <class Desc> struct desc : Desc {
    constexpr desc() : Desc(sized()) {
    }

  private:
    static constexpr Desc sized() {
        Desc zeros{};
        zeros.size = sizeof zeros;
        return zeros;
    }
};

/// A player.
struct peer {
    onrep_peer handle = 0;

    constexpr explicit operator bool() const {
        return handle != 0;
    }
    friend constexpr bool operator==(peer a, peer b) {
        return a.handle == b.handle;
    }
    friend constexpr bool operator!=(peer a, peer b) {
        return a.handle != b.handle;
    }
    friend constexpr bool operator<(peer a, peer b) {
        return a.handle < b.handle;
    }
};

/// An actor of class T, or of any, as a field or an argument holds it. Assign an actor to it, and
/// follow it with world_ref::find, which checks the class: another machine may have chosen it.
template <class T = void> struct ref {
    onrep_actor handle = 0;

    constexpr explicit operator bool() const {
        return handle != 0;
    }
    friend constexpr bool operator==(ref a, ref b) {
        return a.handle == b.handle;
    }
    friend constexpr bool operator!=(ref a, ref b) {
        return a.handle != b.handle;
    }
    friend constexpr bool operator<(ref a, ref b) {
        return a.handle < b.handle;
    }
    template <class Base, class = std::enable_if_t<
                              std::disjunction_v<std::is_void<Base>, std::is_base_of<Base, T>>>>
    constexpr operator ref<Base>() const {
        return {handle};
    }
};

/// Stands in a state struct for a collection of a described struct, and holds nothing itself. Its
/// field needs a key. See actor::elements.
template <class Element> struct collection {};

/// The base of a field_type.
template <uint32_t Type> using stored_as = std::integral_constant<uint32_t, Type>;

/// Specialise it for a game's own vector, angle or quaternion, whose numbers come first in it:
/// `template <> struct onrep::field_type<vec3> : onrep::stored_as<ONREP_VEC3> {};`
template <class T, class = void> struct field_type : stored_as<0> {};

/// Specialise it, with a static function `describe`, for a struct that cannot have that itself.
template <class T, class = void> struct description {};

template <class T> struct description<T, std::void_t<decltype(T::describe())>> {
    static constexpr auto describe() {
        return T::describe();
    }
};

template <> struct field_type<peer> : stored_as<ONREP_PEER> {};
template <class T> struct field_type<ref<T>> : stored_as<ONREP_ACTOR> {};
template <class Element> struct field_type<collection<Element>> : stored_as<ONREP_COLLECTION> {};

namespace detail {

template <class...> inline constexpr bool never = false;

template <class T> using description_of = decltype(description<T>::describe());

/* A description that T only inherits is its base's, and does not count. */
template <class T, class = void> inline constexpr bool is_described = false;
template <class T>
inline constexpr bool is_described<T, std::void_t<typename description_of<T>::type>> =
    std::is_same_v<T, typename description_of<T>::type>;

template <class T> struct array_traits {
    using element = void;
    static constexpr std::size_t length = 0;
};
template <class Element, std::size_t Length> struct array_traits<Element[Length]> {
    using element = Element;
    static constexpr std::size_t length = Length;
};
template <class Element, std::size_t Length>
struct array_traits<std::array<Element, Length>> : array_traits<Element[Length]> {};
template <class Element> struct array_traits<collection<Element>> {
    using element = Element;
    static constexpr std::size_t length = 0;
};

template <class T> inline constexpr bool is_collection = field_type<T>::value == ONREP_COLLECTION;

template <class T> using element_of = typename array_traits<T>::element;

template <class T, class Element, std::size_t Length>
inline constexpr bool is_array_of =
    std::is_same_v<element_of<T>, Element> &&array_traits<T>::length == Length;

template <class T> constexpr uint32_t integer_type() {
    uint32_t type = ONREP_I8;
    for (std::size_t size = 1; size < sizeof(T); size *= 2) type += 2;
    /* Whether a plain char has a sign depends on the platform, and the schema must not. */
    bool is_signed = std::is_signed_v<T> && !std::is_same_v<T, char>;
    return sizeof(T) > sizeof(uint64_t) ? 0 : type + (is_signed ? 0 : 1);
}

/* The type of which T is one value, or 0. */
template <class T> constexpr uint32_t natural_type() {
    using element = element_of<T>;
    if constexpr (field_type<T>::value != 0)
        return field_type<T>::value;
    else if constexpr (std::is_same_v<T, bool>)
        return ONREP_BOOL;
    else if constexpr (std::is_enum_v<T>)
        return natural_type<std::underlying_type_t<T>>();
    else if constexpr (std::is_integral_v<T>)
        return integer_type<T>();
    else if constexpr (std::is_same_v<T, float>)
        return ONREP_F32;
    else if constexpr (std::is_same_v<T, double>)
        return ONREP_F64;
    else if constexpr (is_array_of<T, float, 2>)
        return ONREP_VEC2;
    else if constexpr (is_array_of<T, float, 3>)
        return ONREP_VEC3;
    else if constexpr (is_array_of<T, double, 2>)
        return ONREP_DVEC2;
    else if constexpr (is_array_of<T, double, 3>)
        return ONREP_DVEC3;
    else if constexpr (std::is_same_v<element, char>)
        return ONREP_STRING;
    else if constexpr (std::is_same_v<element, uint8_t> || std::is_same_v<element, std::byte>)
        return ONREP_BYTES;
    else
        return is_described<T> ? uint32_t{ONREP_STRUCT} : 0;
}

/* Whether T is one value of this type, or of any if that is 0. */
template <class T> constexpr bool holds(uint32_t type) {
    if (type == ONREP_ANGLE && std::is_same_v<T, float>) return true;
    if (type == ONREP_QUAT && is_array_of<T, float, 4>) return true;
    return type == 0 ? natural_type<T>() != 0 : natural_type<T>() == type;
}

/* The bytes of a real, a vector, an angle or a quaternion; 0 for any other type. */
constexpr uint32_t bytes_of_reals(uint32_t type) {
    if (type == ONREP_F32 || type == ONREP_ANGLE) return 4;
    if (type == ONREP_F64 || type == ONREP_VEC2) return 8;
    if (type == ONREP_QUAT || type == ONREP_DVEC2) return 16;
    return type == ONREP_VEC3 ? 12 : type == ONREP_DVEC3 ? 24 : 0;
}

/* How a member of type T is declared: as one value if it can be, or else as an array. */
template <class T, uint32_t Asked> struct shape {
    static constexpr bool is_array = !holds<T>(Asked) && array_traits<T>::length > 0;
    using value = std::conditional_t<is_array, element_of<T>, T>;
    static constexpr uint32_t type = Asked ? Asked : natural_type<value>();
    static constexpr uint32_t capacity = is_array ? array_traits<T>::length : 0;
    static constexpr uint32_t size = bytes_of_reals(type) ? bytes_of_reals(type) : sizeof(value);

    static constexpr bool fits = holds<value>(Asked);
    static_assert(Asked != 0 || fits,
                  "onrep: a field cannot have this type. Use a number, an enum, a char array, "
                  "onrep::ref, onrep::peer, a struct with describe(), a type with an "
                  "onrep::field_type, or an array of one of those");
    static_assert(Asked == 0 || fits,
                  "onrep: the member does not hold the onrep_type that its field names");
    static_assert(size <= sizeof(value),
                  "onrep: the type is smaller than its onrep::field_type says");
    static_assert(size >= (is_array ? sizeof(value) : 0),
                  "onrep: an array's vectors must have no padding");
};

template <class Pointer> struct member_traits {
    static_assert(never<Pointer>, "onrep: name a data member, as in &hero::life");
};
template <class Value, class Owner> struct member_traits<Value Owner::*> {
    using value = Value;
    using owner = Owner;
};

template <auto Member> using value_of = typename member_traits<decltype(Member)>::value;
template <auto Member> using owner_of = typename member_traits<decltype(Member)>::owner;

} // namespace detail
} // namespace onrep

template <> struct std::hash<onrep::peer> {
    std::size_t operator()(onrep::peer key) const noexcept {
        return std::hash<onrep_peer>()(key.handle);
    }
};
template <class T> struct std::hash<onrep::ref<T>> {
    std::size_t operator()(onrep::ref<T> key) const noexcept {
        return std::hash<onrep_actor>()(key.handle);
    }
};

#endif
