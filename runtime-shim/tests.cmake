# The runtime's unit tests. Each program is one translation unit, because GoogleTest's headers are slow to compile.
find_package(GTest REQUIRED)
enable_testing()

set(address_sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

function(arc_runtime_test_objects name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "STANDARD" "SOURCES;FLAGS")
  add_library(${name} OBJECT ${arg_SOURCES})
  target_include_directories(${name} PRIVATE include src)
  target_compile_options(${name} PRIVATE -O0 -UNDEBUG -DARC_REWRITTEN ${arg_FLAGS})
  list(FILTER arg_FLAGS INCLUDE REGEX "sanitize")
  target_link_options(${name} INTERFACE ${arg_FLAGS})
  target_link_libraries(${name} PUBLIC GTest::gtest_main Threads::Threads)
  set_target_properties(${name} PROPERTIES CXX_STANDARD ${arg_STANDARD} UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

function(arc_runtime_test name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

arc_runtime_test_objects(
  runtime-core-cases STANDARD 20 FLAGS ${address_sanitizers}
  SOURCES src/block-test.cpp src/exceptions-test.cpp src/foundation/foundation-test.cpp src/generic-test.cpp
          src/object-test.cpp src/pool-test.cpp src/slots-test.cpp src/weak-test.cpp src/threads-test.cpp)
arc_runtime_test_objects(runtime-thread-cases STANDARD 17 SOURCES src/threads-test.cpp FLAGS -fsanitize=thread)
arc_runtime_test_objects(runtime-sjlj-cases STANDARD 17 SOURCES src/sjlj/sjlj-test.cpp
                         FLAGS -DARC_SJLJ -fno-exceptions -O2)
arc_runtime_test_objects(runtime-checked-cases STANDARD 17 SOURCES src/checked/checked-test.cpp src/fork-test.cpp
                         FLAGS -DARC_CHECKED)
# Sanitizers have locks of their own, which a fork may copy.
arc_runtime_test_objects(runtime-fork-cases STANDARD 17 SOURCES src/fork-test.cpp)

# The library again, instrumented, so that the sanitizers see inside it.
arc_runtime_test_objects(runtime-with-asan STANDARD 17 SOURCES ${sources} FLAGS ${address_sanitizers})
arc_runtime_test_objects(runtime-with-tsan STANDARD 17 SOURCES ${sources} FLAGS -fsanitize=thread)

arc_runtime_test(runtime-asan-test runtime-core-cases runtime-with-asan)
arc_runtime_test(runtime-tsan-test runtime-thread-cases runtime-with-tsan)
arc_runtime_test(runtime-sjlj-test runtime-sjlj-cases arc-runtime-static)
arc_runtime_test(runtime-fork-test runtime-fork-cases arc-runtime-static)
arc_runtime_test(runtime-checked-test runtime-checked-cases arc-runtime-checked)
# Users run ThreadSanitizer with the library as it is shipped, and must get no false report.
arc_runtime_test(runtime-shipped-tsan-test runtime-thread-cases arc-runtime)

# The tests of threads come last, so the others have run above in a process that never had one.
add_test(NAME runtime-threaded-asan-test COMMAND runtime-asan-test --gtest_filter=-Threads.*)
set_tests_properties(runtime-threaded-asan-test PROPERTIES ENVIRONMENT ARC_TEST_THREADED=1)
