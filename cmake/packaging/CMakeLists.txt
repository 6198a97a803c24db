# The installed tree. Its layout is fixed, because lanewise-hipcc finds lib/lanewise from its own place.
include(CMakePackageConfigHelpers)
set(package_files lib/cmake/lanewise)

# Installs the target lanewise_PART as lanewise::PART, with the folders of its headers merged at `include_folder`.
function(install_part part component include_folder)
  set_target_properties(lanewise_${part} PROPERTIES EXPORT_NAME ${part})
  install(TARGETS lanewise_${part} EXPORT ${part}-targets
    ARCHIVE DESTINATION lib/lanewise COMPONENT ${component}
    INCLUDES DESTINATION ${include_folder})
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  install(DIRECTORY ${ARGN} DESTINATION ${include_folder} COMPONENT ${component})
  install(EXPORT ${part}-targets NAMESPACE lanewise:: DESTINATION ${package_files} COMPONENT ${component})
endfunction()

# What find_package(lanewise COMPONENTS PART) reads.
function(install_part_config part component)
  configure_file(parts/${part}.cmake.in parts/${part}.cmake @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/parts/${part}.cmake DESTINATION ${package_files}/parts COMPONENT ${component})
endfunction()

# Each back end has its own <lanewise/backend.hpp>, and two have a <hip/hip_runtime.h>, so each gets its own root.
set(backends include/lanewise/backends)
install_part(headers dev include include/)
install_part(cuda dev ${backends}/cuda gpu/nvidia/include/)
install_part(hip dev ${backends}/hip gpu/amd/include/)
install_part(cub dev include/lanewise/drop-in gpu/drop-in/)
install_part_config(cub dev)
install_part_config(cuda dev)
install_part_config(hip dev)

write_basic_package_version_file(lanewise-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES lanewise-config.cmake ../cub_backend.cmake ${CMAKE_CURRENT_BINARY_DIR}/lanewise-config-version.cmake
  DESTINATION ${package_files} COMPONENT dev)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION share/doc/lanewise COMPONENT dev)
# Where Debian looks for each package's licence.
foreach(component dev tools)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/lanewise-${component} RENAME copyright
    COMPONENT ${component})
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/lanewise COMPONENT dev)

if(LANEWISE_BACKEND STREQUAL sim)
  # For their versions, which a program that links the simulator must match.
  find_package(Boost 1.81 REQUIRED)
  find_package(fmt REQUIRED)

  set_target_properties(lanewise-red-zones PROPERTIES EXPORT_NAME red-zones)
  install(TARGETS lanewise-red-zones EXPORT sim-targets RUNTIME DESTINATION lib/lanewise COMPONENT tools)
  set_target_properties(lanewise-hipcc PROPERTIES EXPORT_NAME hipcc)
  install(TARGETS lanewise-hipcc EXPORT sim-targets RUNTIME DESTINATION bin COMPONENT tools)
  install_part(sim tools ${backends}/sim sim/include/ sim/tools/include/ sim/frontend/include/)
  if(TARGET lanewise-lower)
    install(TARGETS lanewise-lower RUNTIME DESTINATION lib/lanewise COMPONENT tools)
  endif()
  if(TARGET lanewise_machine_code)
    install(FILES $<TARGET_FILE:lanewise_machine_code> ${PROJECT_BINARY_DIR}/to-install/machine-code.cfg
      DESTINATION lib/lanewise COMPONENT tools)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/sim/machine_code/include/ DESTINATION ${backends}/machine-code COMPONENT tools)
  endif()
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/sim/frontend/vendor ${PROJECT_BINARY_DIR}/sim/frontend/nvidia
    DESTINATION lib/lanewise COMPONENT tools)
  install(TARGETS lanewise_sim_shared LIBRARY DESTINATION lib/lanewise COMPONENT tools)
  if(TARGET lanewise_blas)
    install(TARGETS lanewise_blas ARCHIVE DESTINATION lib/lanewise COMPONENT tools)
  endif()
  install(DIRECTORY ../toolchain/ DESTINATION share/lanewise COMPONENT tools)
  install_part_config(sim tools)
  install(TARGETS lanewise-run RUNTIME DESTINATION bin COMPONENT tools)
  install(FILES ${PROJECT_BINARY_DIR}/to-install/toolchain DESTINATION lib/lanewise COMPONENT tools)
  install(FILES ../red_zones.cmake ../simulate.cmake ../simulate_source.cmake DESTINATION ${package_files} COMPONENT tools)
endif()

if(LANEWISE_PROPERTIES)
  install_part(properties tools include properties/include/)
  install_part_config(properties tools)
  if(LANEWISE_BACKEND STREQUAL sim)
    install(TARGETS lanewise-verify RUNTIME DESTINATION bin COMPONENT tools)
  else()
    install(TARGETS lanewise-verify-gpu RUNTIME DESTINATION bin COMPONENT tools)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cpack.cmake)
endif()
