# A user's targets, laid out in the ways that lanewise_simulate must follow. The tests come before what they link.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(tests)
add_subdirectory(kernels)
