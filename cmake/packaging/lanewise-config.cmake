# find_package(lanewise [COMPONENTS hip cuda cub sim properties]) defines lanewise::PART for each part.

foreach(_lanewise_part headers cuda hip cub)
  include(${CMAKE_CURRENT_LIST_DIR}/${_lanewise_part}-targets.cmake)
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/cub_backend.cmake)
_lanewise_give_cub_a_backend(lanewise::cub)

# Unlike find_dependency, this lets an optional part be missing.
macro(_lanewise_needs package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    string(JOIN " " _lanewise_missing ${package} ${ARGN})
    set(_lanewise_problem "needs a package that was not found: ${_lanewise_missing}")
  endif()
endmacro()

# HIP's own package may end the run on a machine without hipcc, so it is looked for only on request.
set(_lanewise_parts ${lanewise_FIND_COMPONENTS})
if(NOT _lanewise_parts)
  set(_lanewise_parts sim properties)
endif()

foreach(_lanewise_part IN LISTS _lanewise_parts)
  set(_lanewise_problem "")
  include(${CMAKE_CURRENT_LIST_DIR}/parts/${_lanewise_part}.cmake OPTIONAL RESULT_VARIABLE _lanewise_file)
  if(NOT _lanewise_file)
    set(_lanewise_problem "is not installed in ${CMAKE_CURRENT_LIST_DIR}")
  endif()

  string(COMPARE EQUAL "${_lanewise_problem}" "" lanewise_${_lanewise_part}_FOUND)
  if(_lanewise_problem AND lanewise_FIND_REQUIRED_${_lanewise_part})
    set(lanewise_FOUND FALSE)
    set(lanewise_NOT_FOUND_MESSAGE "lanewise::${_lanewise_part} ${_lanewise_problem}")
  elseif(_lanewise_problem AND _lanewise_file AND NOT lanewise_FIND_QUIETLY)
    message(STATUS "Leaving out lanewise::${_lanewise_part}, which ${_lanewise_problem}")
  endif()
endforeach()
