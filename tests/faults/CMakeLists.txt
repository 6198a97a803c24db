find_package(nlohmann_json REQUIRED)

# Each .hip file here is a test, so adding one must list the tests again.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.hip)
list(TRANSFORM programs REPLACE "(.+)\\.hip" "\"\\1\"")
list(JOIN programs "," names)

lanewise_add_test(faults_test faults_test.cpp)
target_link_libraries(faults_test PRIVATE lanewise_workspace nlohmann_json::nlohmann_json)
target_compile_definitions(faults_test PRIVATE LANEWISE_FAULTS="${CMAKE_CURRENT_SOURCE_DIR}" "LANEWISE_FAULT_NAMES=${names}"
  LANEWISE_OTHER_COMPILER="$<IF:$<CXX_COMPILER_ID:Clang>,g++,clang++-19>")
set_target_properties(faults_test PROPERTIES LANEWISE_NO_HOOKS ON)
target_compile_options(faults_test PRIVATE -O0)

# The tests build each program through this script, which more than halves the compiler's work. If these flags stop
# matching lanewise-hipcc's, g++ warns, and that fails the tests.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/precompiled_headers.hpp)
  configure_file(precompiled_headers.hpp ${header} COPYONLY)
  add_custom_command(OUTPUT ${header}.gch
    COMMAND ${CMAKE_CXX_COMPILER} -std=gnu++20 -O0 -g -fsanitize-coverage=trace-pc -fstack-protector-strong -Wno-deprecated
            ${LANEWISE_HOOK_FLAGS_GNU} -I${PROJECT_SOURCE_DIR}/sim/include -MD -MF ${header}.d
            -x c++-header ${header} -o ${header}.gch
    DEPENDS ${header}
    DEPFILE ${header}.d
    VERBATIM)
  file(GENERATE OUTPUT compiler
    CONTENT "#!/bin/sh\nexec '${CMAKE_CXX_COMPILER}' -include '${header}' -fpch-preprocess -Winvalid-pch \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  target_sources(faults_test PRIVATE ${header}.gch)
  set_target_properties(faults_test PROPERTIES LANEWISE_WORKSPACE_COMPILER ${CMAKE_CURRENT_BINARY_DIR}/compiler)
endif()
