# One step of lanewise_simulate's build: cmake -Dsettings=FILE -Dsource=FILE -Dlanguage=CXX|CUDA|HIP, and either
# -Dobject=FILE to compile the source, or -Dprobe=FILE to note the GPU that lanewise-hipcc takes it to.
cmake_minimum_required(VERSION 3.25)
include(${settings})

# The target's values are those for C++. Another language's take the place of any that depend on it.
foreach(name INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
  if(NOT language STREQUAL "CXX")
    list(REMOVE_ITEM ${name} "" ${CXX_${name}})
    list(PREPEND ${name} ${${language}_${name}})
  endif()
  list(REMOVE_ITEM ${name} "")
endforeach()

list(TRANSFORM INCLUDE_DIRECTORIES PREPEND -I)
list(TRANSFORM COMPILE_DEFINITIONS PREPEND -D)
separate_arguments(flags UNIX_COMMAND "${OPTIMISATION}")
if(CXX_STANDARD)
  list(APPEND flags -std=gnu++${CXX_STANDARD})
endif()
list(APPEND flags ${INCLUDE_DIRECTORIES} ${COMPILE_DEFINITIONS})
foreach(option IN LISTS COMPILE_OPTIONS)
  if(option MATCHES "^SHELL:(.*)")
    separate_arguments(option UNIX_COMMAND "${CMAKE_MATCH_1}")
  endif()
  list(APPEND flags ${option})
endforeach()
if(language STREQUAL "CUDA")
  list(APPEND flags -x cu)
endif()

if(probe)
  # Options that name a GPU are the real compiler's, and would hide the answer.
  list(FILTER flags EXCLUDE REGEX "^(--offload-arch|--amdgpu-target|--gpu-architecture|-arch|gfx[0-9]|sm_[0-9]|native$)")
  list(FILTER flags EXCLUDE REGEX "^(--generate-code|-gencode|arch=compute_)")
  execute_process(COMMAND ${hipcc} --print-target ${flags} -MF ${probe}.d -MQ ${probe} ${source}
    OUTPUT_VARIABLE gpu OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # Leaves the file alone if it is the same, so that one source's change does not rebuild the others.
  file(CONFIGURE OUTPUT ${probe} CONTENT "${gpu}")
  return()
endif()

foreach(file IN LISTS LANEWISE_PROGRAM_PROBES)
  file(STRINGS ${file} gpu)
  if(gpu STREQUAL "sm_90")
    set(LANEWISE_GPU sm_90)
  endif()
endforeach()
if(NOT TYPE STREQUAL "EXECUTABLE")
  list(APPEND flags -fPIC)
endif()
execute_process(COMMAND ${hipcc} --offload-arch=${LANEWISE_GPU} ${flags} -MD -MF ${object}.d -c ${source} -o ${object}
  COMMAND_ERROR_IS_FATAL ANY)
