# Finds the libraries that onrep uses, for its own build and for a game that links it statically.

# `packages` is their pkg-config names, with spaces between. Sets `libraries_out` and `includes_out`,
# and `missing_out` to a message if one cannot be found.
function(onrep_find_dependencies packages libraries_out includes_out missing_out)
    # A game that builds one of them itself has its target used, so that there is only one copy.
    set(libuv_targets libuv::uv_a libuv::uv uv_a uv)
    set(libsodium_targets unofficial-sodium::sodium sodium)
    set(libxxhash_targets xxHash::xxhash)

    set(libraries "")
    set(includes "")
    set(missing "")
    separate_arguments(packages)
    foreach(package IN LISTS packages)
        string(REGEX REPLACE "^lib" "" name ${package})
        string(TOUPPER ONREP_${name} key)
        set(found "")
        foreach(target IN LISTS ${package}_targets)
            if(TARGET ${target} AND NOT found)
                set(found ${target})
            endif()
        endforeach()
        if(found)
            list(APPEND libraries ${found})
            continue()
        endif()

        find_library(${key}_LIBRARY NAMES ${name} ${package} DOC "The ${package} that onrep links")
        find_path(${key}_INCLUDE_DIR ${name}.h DOC "The folder that holds ${name}.h")
        mark_as_advanced(${key}_LIBRARY ${key}_INCLUDE_DIR)
        if(${key}_LIBRARY AND ${key}_INCLUDE_DIR)
            list(APPEND libraries "${${key}_LIBRARY}")
            list(APPEND includes "${${key}_INCLUDE_DIR}")
        else()
            string(APPEND missing "onrep needs ${package}: install it with its headers, "
                                  "or set ${key}_LIBRARY and ${key}_INCLUDE_DIR.\n")
        endif()
    endforeach()

    if(WIN32)
        # All but the first are for a static libuv or libsodium, which cannot name them itself.
        list(APPEND libraries ws2_32 advapi32 iphlpapi psapi userenv user32 dbghelp ole32 shell32)
    else()
        list(APPEND libraries m -pthread ${CMAKE_DL_LIBS})
    endif()
    set(${libraries_out} "${libraries}" PARENT_SCOPE)
    set(${includes_out} "${includes}" PARENT_SCOPE)
    set(${missing_out} "${missing}" PARENT_SCOPE)
endfunction()
