# What `cmake --install` puts in place: the one library that was built, the headers and the package.
include(GNUInstallDirs)

set(VERSION ${version})
set(PACKAGES ${packages})
file(RELATIVE_PATH LIBDIR_TO_INCLUDEDIR
     "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(package/onrep-config.cmake.in onrep-config.cmake @ONLY)
configure_file(package/onrep-config-version.cmake.in onrep-config-version.cmake @ONLY)

install(TARGETS onrep)
install(DIRECTORY "${includes}/onrep" TYPE INCLUDE)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/onrep-config.cmake"
              "${CMAKE_CURRENT_BINARY_DIR}/onrep-config-version.cmake"
              package/onrep-dependencies.cmake
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/onrep")
