# The commands of the older FindCUDA and FindHIP, in terms of CMake's own languages.

function(_lanewise_add_target kind language flags name)
  cmake_parse_arguments(PARSE_ARGV 4 given "" "" "OPTIONS;HIPCC_OPTIONS;CLANG_OPTIONS;HCC_OPTIONS;NVCC_OPTIONS")
  cmake_language(CALL add_${kind} ${name} ${given_UNPARSED_ARGUMENTS})
  foreach(source IN LISTS given_UNPARSED_ARGUMENTS)
    get_source_file_property(is_hip ${source} HIP_SOURCE_PROPERTY_FORMAT)
    if(language STREQUAL "HIP" AND (is_hip OR source MATCHES "\\.cu$"))
      set_source_files_properties(${source} PROPERTIES LANGUAGE HIP)
    endif()
  endforeach()
  # Projects give these flags as lists, and as strings with spaces.
  list(JOIN flags " " words)
  list(JOIN given_OPTIONS " " own)
  list(JOIN given_HIPCC_OPTIONS " " hipcc)
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:${language}>:SHELL:${words} ${own} ${hipcc}>")
endfunction()

function(cuda_add_executable)
  _lanewise_add_target(executable CUDA "${CUDA_NVCC_FLAGS}" ${ARGV})
endfunction()

function(cuda_add_library)
  _lanewise_add_target(library CUDA "${CUDA_NVCC_FLAGS}" ${ARGV})
endfunction()

function(hip_add_executable)
  _lanewise_add_target(executable HIP "${HIP_HIPCC_FLAGS}" ${ARGV})
endfunction()

function(hip_add_library)
  _lanewise_add_target(library HIP "${HIP_HIPCC_FLAGS}" ${ARGV})
endfunction()

function(cuda_include_directories)
  include_directories(${ARGV})
endfunction()

# Every program has the simulator's cuBLAS.
function(cuda_add_cublas_to_target)
endfunction()
