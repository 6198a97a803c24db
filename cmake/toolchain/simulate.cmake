# Builds a project that uses CUDA or HIP for lanewise's simulator, with no edit:
#   cmake --toolchain PREFIX/share/lanewise/simulate.cmake -S . -B build
# docs/projects.md describes it.
if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "lanewise's toolchain file needs CMake 3.24 or later")
endif()

get_filename_component(LANEWISE_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(LANEWISE_HIPCC "${LANEWISE_PREFIX}/bin/lanewise-hipcc")

# CMake asks lanewise-hipcc's own clang about the system. rules.cmake then has lanewise-hipcc do the work.
if(NOT CMAKE_CXX_COMPILER OR CMAKE_CXX_COMPILER MATCHES "hipcc$")
  if(CMAKE_CXX_COMPILER)
    set(LANEWISE_CXX_IS_HIP ON CACHE INTERNAL "")
  endif()
  file(READ "${LANEWISE_PREFIX}/lib/lanewise/toolchain" _lanewise_settings)
  string(JSON _lanewise_clang GET "${_lanewise_settings}" clang 0)
  set(CMAKE_CXX_COMPILER "${_lanewise_clang}" CACHE FILEPATH "C++ compiler" FORCE)
endif()
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CXX "${CMAKE_CURRENT_LIST_DIR}/rules.cmake")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES LANEWISE_CXX_IS_HIP)

# These need clang's own intermediate files.
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# One simulator serves a program, its shared libraries and its plug-ins.
set(CMAKE_CUDA_LINK_EXECUTABLE "<CMAKE_CUDA_COMPILER> --shared-simulator <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_HIP_LINK_EXECUTABLE "<CMAKE_HIP_COMPILER> --shared-simulator <FLAGS> <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(CMAKE_CUDA_CREATE_SHARED_LIBRARY
  "<CMAKE_CUDA_COMPILER> -shared <LANGUAGE_COMPILE_FLAGS> <LINK_FLAGS> <SONAME_FLAG><TARGET_SONAME> -o <TARGET> <OBJECTS> <LINK_LIBRARIES>")

# What ROCm's package hip-lang would set. lanewise-hipcc links the runtime itself.
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET "")
set(CMAKE_HIP_PLATFORM amd)

get_property(_lanewise_is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT _lanewise_is_trial)
  include("${CMAKE_CURRENT_LIST_DIR}/languages.cmake")
  # CMake looks in this folder before it looks anywhere else, its own modules included.
  foreach(_lanewise_package IN ITEMS cuda cudatoolkit hip hipblas rocblas)
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${_lanewise_package}-config.cmake"
      "include([==[${CMAKE_CURRENT_LIST_DIR}/packages.cmake]==])\n")
    file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${_lanewise_package}-config-version.cmake"
      "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
  endforeach()
endif()
