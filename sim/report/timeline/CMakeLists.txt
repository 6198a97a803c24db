# The page's files become one string. It is made while configuring, so that tools which only parse the code find it.
foreach(part page.css model.js hang.js words.js painters.js viewport.js chart.js panels.js input.js page.js page.html)
  file(READ page/${part} ${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/${part})
endforeach()
string(CONFIGURE "${page.html}" blank_page @ONLY)
configure_file(blank_page.hpp.in generated/report/timeline/blank_page.hpp @ONLY)

target_sources(lanewise_sim PRIVATE
  finding_places.cpp history.cpp lane_waits.cpp markup.cpp page_data.cpp page_file.cpp recorder.cpp)
set_source_files_properties(markup.cpp TARGET_DIRECTORY lanewise_sim
  PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
