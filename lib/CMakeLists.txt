# Gives onrep::onrep to a game that uses add_subdirectory or FetchContent. Everything is set on that
# one target, so the game's own flags stay as they are.
cmake_minimum_required(VERSION 3.16...3.25)

get_filename_component(includes ../include ABSOLUTE)
file(STRINGS "${includes}/onrep/version.h" lines REGEX "^#define ONREP_VERSION_")
string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
list(JOIN numbers . version)

# Within a game, a version given to project() would become the game's if that has none.
project(onrep LANGUAGES C)

option("ONREP_SHARED" "Build onrep as a shared library" ${BUILD_SHARED_LIBS})
option("ONREP_UDP" "Build onrep's socket driver, which needs libuv" ON)
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}" is_top_level)
option("ONREP_INSTALL" "Install onrep with its headers and CMake package" ${is_top_level})

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.c)
list(FILTER sources EXCLUDE REGEX "^web/") # a library of its own, which the Makefile builds
set(packages "libsodium libxxhash")
if(ONREP_UDP)
    string(PREPEND packages "libuv ")
else()
    list(FILTER sources EXCLUDE REGEX "^udp/")
endif()

include(package/onrep-dependencies.cmake)
onrep_find_dependencies("${packages}" libraries their_includes missing)
if(missing)
    message(FATAL_ERROR "${missing}")
endif()

if(ONREP_SHARED)
    add_library(onrep SHARED ${sources})
else()
    add_library(onrep STATIC ${sources})
endif()
add_library(onrep::onrep ALIAS onrep)

set(export_symbol "")
if(WIN32)
    set(export_symbol ONREP_BUILD_SHARED)
endif()
list(GET numbers 0 major)
set_target_properties(onrep PROPERTIES
    C_STANDARD 11
    C_STANDARD_REQUIRED ON
    C_VISIBILITY_PRESET hidden
    DEFINE_SYMBOL "${export_symbol}"
    POSITION_INDEPENDENT_CODE ON
    SOVERSION ${major}
    UNITY_BUILD OFF)

# BEFORE, since the game may have a base/error.h of its own on everyone's path.
target_include_directories(onrep BEFORE PUBLIC "${includes}" PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(onrep SYSTEM PRIVATE ${their_includes})
target_link_libraries(onrep PRIVATE ${libraries})

# A name lookup's thread may outlast its socket, so dlclose must leave its code in place.
if(ONREP_SHARED AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    target_link_options(onrep PRIVATE LINKER:-z,nodelete)
endif()

# Every machine must round alike, and must see a NaN, whatever maths the game asks for itself.
if(MSVC)
    target_compile_options(onrep PRIVATE /fp:precise)
    target_compile_definitions(onrep PRIVATE _CRT_SECURE_NO_WARNINGS)
    set_target_properties(onrep PROPERTIES IMPORT_SUFFIX .dll.lib)
else()
    target_compile_options(onrep PRIVATE -fno-fast-math -ffp-contract=off)
    target_compile_definitions(onrep PRIVATE _DEFAULT_SOURCE)
    include(CheckSymbolExists)
    check_symbol_exists(__i386__ "" ONREP_IS_I386)
    target_compile_options(onrep PRIVATE "$<$<BOOL:${ONREP_IS_I386}>:-msse2;-mfpmath=sse>")
endif()

if(ONREP_INSTALL)
    include(package/install.cmake)
endif()
