find_package(nlohmann_json REQUIRED)

# Each .hip file here is a test, so adding one must list the tests again.
file(GLOB programs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.hip)
list(TRANSFORM programs REPLACE "(.+)\\.hip" "\"\\1\"")
list(JOIN programs "," names)

lanewise_add_test(faults_test faults_test.cpp)
target_link_libraries(faults_test PRIVATE lanewise_workspace nlohmann_json::nlohmann_json)
target_compile_definitions(faults_test PRIVATE LANEWISE_FAULTS="${CMAKE_CURRENT_SOURCE_DIR}" "LANEWISE_FAULT_NAMES=${names}")
set_target_properties(faults_test PROPERTIES LANEWISE_NO_HOOKS ON)
target_compile_options(faults_test PRIVATE -O0)

configure_file(precompiling_clang.in precompiling_clang @ONLY)
set_target_properties(faults_test PROPERTIES LANEWISE_WORKSPACE_CLANG ${CMAKE_CURRENT_BINARY_DIR}/precompiling_clang)
