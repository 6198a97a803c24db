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
