# Both are headers alone, so every build has them to install.
add_library(lanewise_cuda INTERFACE)
add_library(lanewise::cuda ALIAS lanewise_cuda)
target_include_directories(lanewise_cuda INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/nvidia/include>)
target_compile_features(lanewise_cuda INTERFACE cuda_std_20)
# Both are what a HIP compiler does unasked.
target_compile_options(lanewise_cuda INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda>")
target_link_libraries(lanewise_cuda INTERFACE lanewise_headers)

if(LANEWISE_BACKEND STREQUAL hip)
  find_package(hip REQUIRED)
endif()
add_library(lanewise_hip INTERFACE)
add_library(lanewise::hip ALIAS lanewise_hip)
target_include_directories(lanewise_hip INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/amd/include>)
target_link_libraries(lanewise_hip INTERFACE lanewise_headers hip::device)

# Stands in for CUB and hipCUB. As system headers, these would come after the toolkit's own.
add_library(lanewise_cub INTERFACE)
add_library(lanewise::cub ALIAS lanewise_cub)
target_include_directories(lanewise_cub INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/drop-in>)
set_target_properties(lanewise_cub PROPERTIES EXPORT_NO_SYSTEM ON)
include(${PROJECT_SOURCE_DIR}/cmake/cub_backend.cmake)
_lanewise_give_cub_a_backend(lanewise_cub)
# lanewise-run looks for them where an installed tree has them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/lanewise)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/drop-in ${PROJECT_BINARY_DIR}/include/lanewise/drop-in SYMBOLIC)

if(LANEWISE_DEVELOP AND NOT LANEWISE_BACKEND STREQUAL sim)
  add_subdirectory(bench)
endif()
