# Defines toleft::toleft, the shared library, and toleft::static.
if(TARGET toleft::toleft)
  return()
endif()

get_filename_component(_toleft_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
include(CMakeFindDependencyMacro)
find_dependency(Threads)

add_library(toleft::toleft SHARED IMPORTED)
set_target_properties(toleft::toleft PROPERTIES
  IMPORTED_LOCATION "${_toleft_prefix}/lib/libtoleft_c${CMAKE_SHARED_LIBRARY_SUFFIX}"
  INTERFACE_INCLUDE_DIRECTORIES "${_toleft_prefix}/include")

add_library(toleft::static STATIC IMPORTED)
set_target_properties(toleft::static PROPERTIES
  IMPORTED_LOCATION "${_toleft_prefix}/lib/libtoleft_c.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_toleft_prefix}/include"
  INTERFACE_LINK_LIBRARIES "Threads::Threads;${CMAKE_DL_LIBS};m")

unset(_toleft_prefix)
