cmake_minimum_required(VERSION 3.20)
project(arc-runtime LANGUAGES CXX)

option(ARC_BUILD_TESTS "Build the tests" OFF)
find_package(Threads REQUIRED)

set(sources
    src/by-value.cpp
    src/counted-box.cpp
    src/exceptions.cpp
    src/exiting.cpp
    src/fork.cpp
    src/foundation/array.cpp
    src/foundation/dictionary.cpp
    src/foundation/run-loop.cpp
    src/foundation/string.cpp
    src/inspect.cpp
    src/object.cpp
    src/pending-releases.cpp
    src/pool.cpp
    src/recycling.cpp
    src/sjlj/sjlj.cpp
    src/thread-end.cpp
    src/weak-records.cpp
    src/weak.cpp)

set(checked_sources
    src/checked/cycles.cpp
    src/checked/heap-graph.cpp
    src/checked/heap.cpp
    src/checked/leaks.cpp
    src/checked/members.cpp
    src/checked/pools.cpp
    src/checked/registry.cpp
    src/checked/report.cpp
    src/checked/roots.cpp)

function(arc_runtime_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE include src)
  # Programs link this library whatever the build type of the tools, so it is always optimised.
  target_compile_options(${name} PRIVATE -O2 -Wall -Wextra -fexceptions -frtti -fno-plt -fno-semantic-interposition)
  # One translation unit lets the library inline its own calls, and parses the standard headers once.
  set_target_properties(${name} PROPERTIES CXX_STANDARD 17 CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
                                           UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

function(arc_runtime_library name kind objects)
  add_library(${name} ${kind} $<TARGET_OBJECTS:${objects}>)
  target_include_directories(${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:include>)
  target_compile_features(${name} INTERFACE cxx_std_17)
  target_link_libraries(${name} PUBLIC Threads::Threads)
  # Threads call into the library when they end, so dlclose must not unload it.
  target_link_options(${name} PRIVATE LINKER:-z,nodelete)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib
                                           ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
endfunction()

arc_runtime_objects(arc-runtime-objects ${sources})
target_compile_options(arc-runtime-objects PRIVATE -ftls-model=initial-exec)
target_compile_definitions(arc-runtime-objects PRIVATE ARC_STAYS_LOADED)
arc_runtime_library(arc-runtime SHARED arc-runtime-objects)
target_compile_definitions(arc-runtime INTERFACE ARC_SHARED_RUNTIME)
target_link_libraries(arc-runtime PRIVATE ${CMAKE_DL_LIBS})

# Any number of plugins may hold a copy, so it has the general TLS model. In a program, the linker makes that direct.
arc_runtime_objects(arc-runtime-static-objects ${sources})
arc_runtime_library(arc-runtime-static STATIC arc-runtime-static-objects)

arc_runtime_objects(arc-runtime-checked-objects ${sources} ${checked_sources})
# Beside its definition, a call to malloc would be bound to it, and miss a sanitizer's malloc that takes precedence.
set_source_files_properties(src/checked/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(arc-runtime-checked-objects PRIVATE ARC_CHECKED)
target_compile_options(arc-runtime-checked-objects PRIVATE -ftls-model=initial-exec)
arc_runtime_library(arc-runtime-checked SHARED arc-runtime-checked-objects)
target_compile_definitions(arc-runtime-checked INTERFACE ARC_CHECKED)
target_link_libraries(arc-runtime-checked PRIVATE ${CMAKE_DL_LIBS})

if(ARC_BUILD_TESTS)
  include(tests.cmake)
endif()
