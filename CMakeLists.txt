cmake_minimum_required(VERSION 3.25)
project(ArcRewrite VERSION 0.1.0 LANGUAGES C CXX)

option(ARC_BUILD_TESTS "Build the unit tests" ${PROJECT_IS_TOP_LEVEL})
option(ARC_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra $<$<BOOL:${ARC_WERROR}>:-Werror>)

if(ARC_BUILD_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

add_subdirectory(runtime-shim)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
find_package(nlohmann_json 3 REQUIRED)
# The commands find the shim in ../include and ../lib, here as in an installed tree.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime-shim/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
add_subdirectory(passes)
add_subdirectory(tool)
