# lanewise_simulate(<target> [ARCHITECTURE <gpu>]) builds a target's HIP, CUDA and C++ sources for the simulator, with
# lanewise-hipcc. Call it in the target's directory, once the target has its sources. The default GPU is gfx90a.
function(lanewise_simulate target)
  cmake_parse_arguments(PARSE_ARGV 1 wanted "" ARCHITECTURE "")
  if(wanted_UNPARSED_ARGUMENTS OR wanted_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: lanewise_simulate(<target> [ARCHITECTURE <gpu>])")
  endif()
  if(NOT wanted_ARCHITECTURE)
    set(wanted_ARCHITECTURE gfx90a)
  endif()

  get_target_property(others ${target} SOURCES)
  set(sources ${others})
  set(pattern "\\.(hip|cu|cpp|cc|cxx)$")
  list(FILTER sources INCLUDE REGEX ${pattern})
  list(FILTER others EXCLUDE REGEX ${pattern})
  if(NOT sources)
    message(FATAL_ERROR "lanewise_simulate: ${target} has no HIP, CUDA or C++ source")
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.simulated)
  file(MAKE_DIRECTORY ${folder})
  set(flags --offload-arch=${wanted_ARCHITECTURE})
  foreach(kind IN ITEMS "-I;INCLUDE_DIRECTORIES" "-D;COMPILE_DEFINITIONS")
    list(POP_FRONT kind flag property)
    set(values "$<FILTER:$<TARGET_PROPERTY:${target},${property}>,INCLUDE,.>")
    list(APPEND flags "$<$<NOT:$<STREQUAL:${values},>>:${flag}$<JOIN:${values},$<SEMICOLON>${flag}>>")
  endforeach()

  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    # Sources in different folders may share a name.
    string(MD5 digest "${source}")
    set(object ${folder}/${name}.${digest}.o)
    add_custom_command(OUTPUT ${object}
      COMMAND lanewise::hipcc "${flags}" "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>"
              "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:${target},TYPE>,EXECUTABLE>>:-fPIC>"
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} lanewise::hipcc
      DEPFILE ${object}.d
      COMMENT "Building ${name} for the simulator (${wanted_ARCHITECTURE})"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND others ${object})
  endforeach()
  set_target_properties(${target} PROPERTIES SOURCES "${others}" LINKER_LANGUAGE CXX)

  # lanewise-hipcc chooses its own compiler flags, so the simulator's are not inherited.
  # A process has one simulator, which a shared library finds in the program.
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL SHARED_LIBRARY)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES $<LINK_ONLY:lanewise::sim>)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES $<LINK_ONLY:lanewise::sim>)
  target_link_options(${target} PRIVATE $<TARGET_PROPERTY:lanewise::sim,INTERFACE_LINK_OPTIONS>)
endfunction()
