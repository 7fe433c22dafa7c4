cmake_minimum_required(VERSION 3.25)
project(Outline LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
find_package(Threads REQUIRED)
find_package(ArcRewrite REQUIRED)

add_library(outline src/clipboard.cpp src/document.cpp src/node.cpp src/word-counter.cpp)
target_include_directories(outline PUBLIC include)
target_link_libraries(outline PUBLIC Threads::Threads)
arc_enable(outline)

add_executable(outliner src/main.cpp)
target_link_libraries(outliner PRIVATE outline)
arc_enable(outliner)
