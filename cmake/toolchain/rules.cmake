# Has lanewise-hipcc compile and link C++, so that the checks see the host's accesses too. CMake's first trial asks the
# compiler for its folders and libraries, and must reach clang itself.
get_property(_lanewise_is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(_lanewise_is_trial AND NOT CMAKE_CXX_ABI_COMPILED)
  return()
endif()

set(_lanewise_command "\"${LANEWISE_HIPCC}\"")
if(NOT LANEWISE_CXX_IS_HIP)
  string(APPEND _lanewise_command " --plain-c++")
endif()
set(CMAKE_CXX_COMPILE_OBJECT "${_lanewise_command} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
set(CMAKE_CXX_LINK_EXECUTABLE
  "${_lanewise_command} --shared-simulator <FLAGS> <CMAKE_CXX_LINK_FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_CXX_CREATE_SHARED_LIBRARY
  "${_lanewise_command} -shared <LANGUAGE_COMPILE_FLAGS> <LINK_FLAGS> <SONAME_FLAG><TARGET_SONAME> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")
