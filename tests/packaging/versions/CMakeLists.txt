# Which requests the version file serves, if it stands beside version 1.2.3.
cmake_minimum_required(VERSION 3.24)
project(versions NONE)

set(VERSION 1.2.3)
configure_file("${PACKAGE}/onrep-config-version.cmake.in" onrep-config-version.cmake @ONLY)
file(TOUCH "${CMAKE_BINARY_DIR}/onrep-config.cmake")

function(expect outcome)
    foreach(request IN LISTS ARGN)
        separate_arguments(request)
        find_package(onrep ${request} QUIET NO_DEFAULT_PATH PATHS "${CMAKE_BINARY_DIR}")
        if(NOT onrep_FOUND EQUAL outcome)
            message(SEND_ERROR "${request}: onrep_FOUND is ${onrep_FOUND}")
        endif()
    endforeach()
endfunction()

expect(1 1 1.2 1.2.3 "1.2.3 EXACT" 1.0...1.2.3 1.2.3...<1.2.4 1...<2 0.1...2)
expect(0 0.1 1.2.4 2 "1.2 EXACT" 1.0...1.2 1.0...<1.2.3 1.0...1.2.2 1.3...2 0.1...<1)
