# A game that takes each of the installed .pc files in both of the ways that CMake offers.
cmake_minimum_required(VERSION 3.24)
project(game C)
find_package(PkgConfig REQUIRED)

foreach(name onrep onrep-static)
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${name})

    add_executable(${name}-target ${MAIN})
    target_link_libraries(${name}-target PRIVATE PkgConfig::${name})

    add_executable(${name}-variables ${MAIN})
    target_include_directories(${name}-variables PRIVATE ${${name}_INCLUDE_DIRS})
    target_link_directories(${name}-variables PRIVATE ${${name}_LIBRARY_DIRS})
    target_link_libraries(${name}-variables PRIVATE ${${name}_LIBRARIES})
endforeach()
