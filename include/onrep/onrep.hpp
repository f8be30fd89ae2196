/// @file
/// All of onrep for C++17. It is headers alone, and needs neither exceptions nor RTTI.
///
/// A method does what the C function of its name does, and fails as that does. Every owner and
/// handle converts to its C form, so the two APIs can be mixed.
#ifndef ONREP_HPP
#define ONREP_HPP

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "onrep.hpp needs C++17. An earlier C++ can use onrep.h."
#endif

#include "network.hpp"
#include "world.hpp"

#endif
