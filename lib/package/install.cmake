# What `cmake --install` puts in place: the one library that was built, the headers, the package
# and, outside a game, onrep-inspect.
include(GNUInstallDirs)

set(VERSION ${version})
set(PACKAGES ${packages})
file(RELATIVE_PATH LIBDIR_TO_INCLUDEDIR
     "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(package/onrep-config.cmake.in onrep-config.cmake @ONLY)
configure_file(package/onrep-config-version.cmake.in onrep-config-version.cmake @ONLY)

# A game that includes onrep gets no second target. The tool needs inner functions, which a shared
# library hides.
if(is_top_level)
    file(GLOB inspect_sources tools/inspect/*.c)
    add_executable(onrep-inspect ${inspect_sources} $<TARGET_OBJECTS:onrep>)
    set_target_properties(onrep-inspect PROPERTIES C_STANDARD 11 UNITY_BUILD OFF)
    target_include_directories(onrep-inspect BEFORE PRIVATE
                               "${includes}" "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(onrep-inspect PRIVATE ${libraries})
    install(TARGETS onrep-inspect)
endif()

install(TARGETS onrep)
install(DIRECTORY "${includes}/onrep" TYPE INCLUDE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/onrep-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/onrep-config-version.cmake"
              package/onrep-dependencies.cmake
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/onrep")
