lanewise_add_test(timeline_test page_test.cpp)
target_link_libraries(timeline_test PRIVATE lanewise_tool_support nlohmann_json::nlohmann_json)
target_compile_options(timeline_test PRIVATE -O0 -g1)

add_custom_command(OUTPUT scenes
  COMMAND lanewise-hipcc --offload-arch=gfx1030 -MMD ${CMAKE_CURRENT_SOURCE_DIR}/scenes.hip
          -o ${CMAKE_CURRENT_BINARY_DIR}/scenes
  DEPENDS lanewise-hipcc lanewise_sim
  DEPFILE scenes.d
  VERBATIM)
add_custom_target(timeline_scenes ALL DEPENDS scenes lanewise-run)

# Debian's python3-selenium is for the system's Python, which need not be the first on the PATH.
find_program(LANEWISE_BROWSER_PYTHON python3 HINTS /usr/bin DOC "A Python with Selenium, for the browser tests")
if(LANEWISE_BROWSER_PYTHON)
  add_test(NAME page.browser COMMAND ${LANEWISE_BROWSER_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/browser_test.py
    $<TARGET_FILE:lanewise-run> ${CMAKE_CURRENT_BINARY_DIR}/scenes)
else()
  add_test(NAME page.browser COMMAND ${CMAKE_COMMAND} -E echo "skipped: the browser tests need python3")
endif()
set_tests_properties(page.browser PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: " TIMEOUT 600)
