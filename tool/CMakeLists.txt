# One library a folder, of all but its `main.cpp`. `*-test.cpp` files are its unit tests.
function(arc_tool_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  file(GLOB tests CONFIGURE_DEPENDS ${name}/*-test.cpp)
  list(FILTER sources EXCLUDE REGEX "(-test|/main)\\.cpp$")
  add_library(arc-tool-${name} STATIC ${sources})
  target_link_libraries(arc-tool-${name} PUBLIC ${ARGN})
  if(ARC_BUILD_TESTS AND tests)
    add_executable(tool-${name}-test ${tests})
    set_target_properties(tool-${name}-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(tool-${name}-test PRIVATE arc-tool-${name} GTest::gtest_main)
    add_test(NAME tool-${name} COMMAND tool-${name}-test)
  endif()
endfunction()

# The commands and the runtime, without the tests.
add_custom_target(arc-product)
add_dependencies(arc-product arc-runtime arc-runtime-static arc-runtime-checked)

# Debian keeps LLVM's libraries where the loader looks anyway, and its policy forbids a run path then.
set(needs_run_path OFF)
foreach(library libLLVM libclang-cpp)
  if(NOT EXISTS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/${library}.so.${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}
     OR NOT LLVM_LIBRARY_DIR MATCHES "^/usr/lib/")
    set(needs_run_path ON)
  endif()
endforeach()

function(arc_command name folder)
  add_executable(${name} ${folder}/main.cpp)
  target_link_libraries(${name} PRIVATE arc-tool-${folder})
  set_target_properties(${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ${needs_run_path})
  add_dependencies(arc-product ${name})
  install(TARGETS ${name} EXPORT ArcRewriteTargets DESTINATION bin)
endfunction()

arc_tool_library(support arc-model ${ARC_CLANG_LIBRARY})
target_include_directories(arc-tool-support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(support/installation.cpp PROPERTIES COMPILE_DEFINITIONS ARC_VERSION="${PROJECT_VERSION}")

arc_tool_library(driver arc-tool-support arc-report arc-pipeline)
arc_tool_library(rewrite arc-tool-driver)
arc_tool_library(compiler arc-tool-driver)
arc_tool_library(migrate arc-tool-driver)
arc_tool_library(lsp arc-tool-driver)

arc_command(arc-rewrite rewrite)
arc_command(arc-c++ compiler)
arc_command(arc-migrate migrate)
arc_command(arc-lsp lsp)

configure_file(gir/arc-gir ${PROJECT_BINARY_DIR}/bin/arc-gir COPYONLY)
install(PROGRAMS gir/arc-gir DESTINATION bin)

install(DIRECTORY editors/neovim DESTINATION share/arc-rewrite/editors)
install(FILES editors/clangd.yaml DESTINATION share/arc-rewrite/editors)
