add_library(lanewise_rewrite STATIC editor.cpp launches.cpp rewrite.cpp shared.cpp tokens.cpp unsupported.cpp)
target_include_directories(lanewise_rewrite PUBLIC ${PROJECT_SOURCE_DIR}/sim)
target_compile_features(lanewise_rewrite PUBLIC cxx_std_20)
target_link_libraries(lanewise_rewrite PRIVATE lanewise_warnings)
