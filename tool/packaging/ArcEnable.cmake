cmake_policy(VERSION 3.25)

# arc_enable(<target> [CHECKED | STATIC_RUNTIME] [OPTIONS <rewriter option>...])
#
# Sends the target's C++ sources through the rewriter on their way to the project's own compiler, and links the runtime.
function(arc_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 ARC "CHECKED;STATIC_RUNTIME" "" OPTIONS)
  if(DEFINED ARC_UNPARSED_ARGUMENTS OR (ARC_CHECKED AND ARC_STATIC_RUNTIME))
    message(FATAL_ERROR "usage: arc_enable(<target> [CHECKED | STATIC_RUNTIME] [OPTIONS <rewriter option>...])")
  endif()
  if(NOT TARGET ${target})
    message(FATAL_ERROR "arc_enable: there is no target '${target}'; call it after add_library or add_executable")
  endif()
  if(NOT TARGET ArcRewrite::arc-c++)
    message(FATAL_ERROR "arc_enable needs arc-c++, but ArcRewrite was built with ARC_BUILD_TOOLS=OFF")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "arc_enable needs a Ninja or Makefile generator, not ${CMAKE_GENERATOR}")
  endif()

  set(runtime ArcRewrite::runtime)
  if(ARC_CHECKED)
    set(runtime ArcRewrite::runtime-checked)
  elseif(ARC_STATIC_RUNTIME)
    set(runtime ArcRewrite::runtime-static)
  endif()
  # Unlike target_link_libraries, properties suit both of the signatures that the project may use for this target.
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${runtime})
  # Once installed, its headers reach other projects through -I, which saves each of their sources a second parse.
  set_property(TARGET ${target} PROPERTY EXPORT_NO_SYSTEM ON)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${runtime})

  # A launcher that is there already, such as ccache, stays next to the compiler and so sees the rewritten source.
  get_property(launcher TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
  if(launcher MATCHES ";--arc-launch=")
    message(FATAL_ERROR "arc_enable was already called for '${target}'")
  endif()
  separate_arguments(compiler_arguments UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  set(command ${launcher} "${CMAKE_CXX_COMPILER}" ${compiler_arguments})
  list(LENGTH command word_count)
  set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
               $<TARGET_FILE:ArcRewrite::arc-c++> --arc-launch=${word_count} ${launcher})
  add_dependencies(${target} ArcRewrite::arc-c++)

  # As compile options they cause a rebuild when they change, and `arc-rewrite -p` finds them.
  list(TRANSFORM ARC_OPTIONS REPLACE "^--?(.+)" "--arc-\\1")
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${ARC_OPTIONS}>")
endfunction()
