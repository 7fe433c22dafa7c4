cmake_minimum_required(VERSION 3.25)
project(ArcRewrite VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Automatic reference counting for C++, by rewriting source")

option(ARC_BUILD_TOOLS "Build the commands, which need LLVM 19; without them, only the runtime is built" ON)
option(ARC_BUILD_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})
option(ARC_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
else()
  # Inside another project this code is built once and never edited, so LLVM's headers are parsed once for each folder.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${ARC_WERROR}>:-Werror>)

if(ARC_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

add_subdirectory(runtime-shim)

if(ARC_BUILD_TOOLS)
  # LLVM's package runs checks in C.
  enable_language(C)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_STANDARD_REQUIRED ON)
  # The expression stops generators with several configurations from adding a folder for each.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
  find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
  find_package(nlohmann_json 3 REQUIRED)
  # The commands find the shim in ../include and ../lib, here as in an installed tree.
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shim/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
  add_subdirectory(passes)
  add_subdirectory(tool)
endif()

add_subdirectory(tool/packaging)
