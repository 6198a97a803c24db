add_library(user_options INTERFACE)
target_compile_definitions(user_options INTERFACE $<$<COMPILE_LANGUAGE:HIP,CUDA>:FOR_GPUS>
  $<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:NOT_FOR_CUDA>)

add_library(user_kernels STATIC rotate.cu)
target_link_libraries(user_kernels PRIVATE user_options)
target_compile_options(user_kernels PRIVATE -DFOR_ALL $<$<COMPILE_LANGUAGE:CXX>:-DFOR_CXX>
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-DBLOCK=32;--expt-relaxed-constexpr;-Xcompiler=-Wall,-DFOR_HOST>"
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Xcudafe --diag_suppress=177 --generate-code=arch=compute_80,code=sm_80 -Werror all-warnings>")
lanewise_simulate(user_kernels)

add_library(user_host_code STATIC allocate.cc)
target_link_libraries(user_host_code PRIVATE user_options)
target_compile_options(user_host_code PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-DFOR_CXX> $<$<COMPILE_LANGUAGE:CUDA>:-DBLOCK=32>)
lanewise_simulate(user_host_code)
