# What other projects see: the same targets and `arc_enable`, whether installed or added as a subdirectory.
include(CMakePackageConfigHelpers)
include(ArcEnable.cmake)

set(package_directory lib/cmake/ArcRewrite)
# Much of the runtime is inline, so each minor version has its own binary interface.
set(interface_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

foreach(name runtime runtime-static runtime-checked)
  add_library(ArcRewrite::${name} ALIAS arc-${name})
  set_target_properties(arc-${name} PROPERTIES EXPORT_NAME ${name} SOVERSION ${interface_version}
                                               LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>
                                               ARCHIVE_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
  install(TARGETS arc-${name} EXPORT ArcRewriteTargets DESTINATION lib)
endforeach()
if(ARC_BUILD_TOOLS)
  add_executable(ArcRewrite::arc-rewrite ALIAS arc-rewrite)
  add_executable(ArcRewrite::arc-c++ ALIAS arc-c++)
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime-shim/include/ DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/arc-rewrite PATTERN build EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/arc-rewrite OPTIONAL)

install(EXPORT ArcRewriteTargets NAMESPACE ArcRewrite:: DESTINATION ${package_directory})
write_basic_package_version_file(ArcRewriteConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ArcRewriteConfig.cmake ArcEnable.cmake ${CMAKE_CURRENT_BINARY_DIR}/ArcRewriteConfigVersion.cmake
        DESTINATION ${package_directory})

function(arc_pkg_config_file library definitions)
  configure_file(arc-runtime.pc.in ${library}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${library}.pc DESTINATION lib/pkgconfig)
endfunction()
arc_pkg_config_file(arc-runtime "")
arc_pkg_config_file(arc-runtime-checked -DARC_CHECKED)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  # A package must name an address. This one is reserved for examples; whoever hands packages out gives a real one.
  set(CPACK_PACKAGE_CONTACT "The arc-rewrite project <maintainers@arc-rewrite.example>" CACHE STRING
      "The packages' maintainer")
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian-files.cmake)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/triggers)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # Both have a <Block.h>.
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS libblocksruntime-dev)
  set(CPACK_PACKAGE_DESCRIPTION "The headers and libraries that rewritten programs are built with.")
  if(ARC_BUILD_TOOLS)
    set(CPACK_PACKAGE_NAME arc-rewrite)
    string(PREPEND CPACK_PACKAGE_DESCRIPTION "Commands that write out every retain, release, weak and pool call.\n")
    # What dpkg-shlibdeps misses: libLLVM behind its link, Clang's built-in headers, and a compiler with its library.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm19, libclang-common-19-dev, g++, python3")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, ccache, distcc")
  else()
    set(CPACK_PACKAGE_NAME arc-runtime)
    string(APPEND CPACK_DEBIAN_PACKAGE_CONFLICTS ", arc-rewrite")
  endif()
  install(FILES copyright DESTINATION share/doc/${CPACK_PACKAGE_NAME})
  include(CPack)
endif()
