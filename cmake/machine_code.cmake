# lanewise_add_machine_code_program(<name> PROGRAM <file> SOURCES <source>... [WITHOUT_KERNELS <source>...]
#                                   [GPUS <gpu>...] [FLAGS <flag>...])
#
# A program of this project whose sources are compiled as HIP, at -O3, and whose kernels run on the interpreter. The host's
# code is compiled once. The target <name>-<gpu> adds that GPU's code objects, in a folder beside the program, and those
# of GPUS are built by default. The program is the target <name>.
function(lanewise_add_machine_code_program name)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "" PROGRAM "SOURCES;WITHOUT_KERNELS;GPUS;FLAGS")
  cmake_path(GET wanted_PROGRAM PARENT_PATH folder)
  cmake_path(GET wanted_PROGRAM FILENAME program)
  set(all_gpus gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1151 gfx1201)
  set(flags -x hip -std=c++20 --rocm-path=/usr -nogpulib --include=lanewise/sim/machine_code/prelude.hpp ${wanted_FLAGS})
  foreach(headers . include gpu/amd/include sim/machine_code/include properties/include)
    list(APPEND flags -I${PROJECT_SOURCE_DIR}/${headers})
  endforeach()

  set(host_objects "")
  foreach(source IN LISTS wanted_SOURCES wanted_WITHOUT_KERNELS)
    set(gpus ${all_gpus})
    if(source IN_LIST wanted_WITHOUT_KERNELS)
      set(gpus "")
    endif()
    string(REPLACE ../ "" stem ${source})
    string(MAKE_C_IDENTIFIER ${stem} stem)
    cmake_path(ABSOLUTE_PATH source)
    set(host ${CMAKE_CURRENT_BINARY_DIR}/${name}.host/${stem})
    file(CONFIGURE OUTPUT ${host}.name CONTENT "${stem}\n")
    add_custom_command(OUTPUT ${host}.o
      COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${LANEWISE_CLANG} ${flags} -Xclang=-cuid=${stem} --offload-arch=gfx942
              --cuda-host-only -Xclang -fcuda-include-gpubinary -Xclang ${host}.name -fPIE -MD -MF ${host}.d -c ${source} -o ${host}.o
      DEPENDS ${source} DEPFILE ${host}.d COMMENT "Building ${stem} for the host of machine code" VERBATIM)
    list(APPEND host_objects ${host}.o)

    foreach(gpu IN LISTS gpus)
      set(compiler ${LANEWISE_CLANG})
      if(gpu STREQUAL gfx950)
        # clang 19 does not know it, and clang 22 has dropped the macro that Debian's HIP headers need.
        set(compiler clang++-22 -D__AMDGCN_WAVEFRONT_SIZE=64)
      endif()
      set(object ${folder}/${gpu}/${stem}.co)
      add_custom_command(OUTPUT ${object}
        COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${compiler} ${flags} -cuid=${stem} -O3 --offload-arch=${gpu}
                --cuda-device-only --no-gpu-bundle-output -MD -MF ${host}.${gpu}.d -c ${source} -o ${object}
        DEPENDS ${source} DEPFILE ${host}.${gpu}.d COMMENT "Building ${stem} for ${gpu}" VERBATIM)
      list(APPEND objects_${gpu} ${object})
    endforeach()
  endforeach()

  add_executable(${name} EXCLUDE_FROM_ALL ${host_objects})
  target_link_libraries(${name} PRIVATE lanewise_machine_code)
  set_target_properties(${name} PROPERTIES
    LINKER_LANGUAGE CXX LANEWISE_NO_HOOKS ON OUTPUT_NAME ${program} RUNTIME_OUTPUT_DIRECTORY ${folder})
  foreach(gpu IN LISTS all_gpus)
    file(MAKE_DIRECTORY ${folder}/${gpu})
    add_custom_command(OUTPUT ${folder}/${gpu}/built
      COMMAND ${CMAKE_COMMAND} -E touch ${folder}/${gpu}/built DEPENDS ${name} ${objects_${gpu}} VERBATIM)
    set(by_default "")
    if(gpu IN_LIST wanted_GPUS)
      set(by_default ALL)
    endif()
    add_custom_target(${name}-${gpu} ${by_default} DEPENDS ${folder}/${gpu}/built)
  endforeach()
endfunction()
