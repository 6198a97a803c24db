add_test(NAME docs.snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test README.md docs/primitives.md docs/kernels.md docs/fuzzing.md
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
