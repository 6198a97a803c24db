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

if(LANEWISE_DEVELOP AND NOT LANEWISE_BACKEND STREQUAL sim)
  add_subdirectory(bench)
endif()
