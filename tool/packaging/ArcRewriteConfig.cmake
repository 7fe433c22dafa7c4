include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/ArcRewriteTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ArcEnable.cmake")

# Each imported target is a component of the same name.
foreach(_arc_component IN LISTS ArcRewrite_FIND_COMPONENTS)
  if(TARGET ArcRewrite::${_arc_component})
    set(ArcRewrite_${_arc_component}_FOUND TRUE)
  else()
    set(ArcRewrite_${_arc_component}_FOUND FALSE)
    if(ArcRewrite_FIND_REQUIRED_${_arc_component})
      set(ArcRewrite_FOUND FALSE)
      set(ArcRewrite_NOT_FOUND_MESSAGE "This installation has no component '${_arc_component}'. The components are \
runtime, runtime-static, runtime-checked and, with the commands, arc-c++, arc-rewrite, arc-migrate and arc-lsp.")
    endif()
  endif()
endforeach()
unset(_arc_component)
