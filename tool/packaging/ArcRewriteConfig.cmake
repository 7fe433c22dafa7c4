include(CMakeFindDependencyMacro)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/ArcRewriteTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ArcEnable.cmake")
