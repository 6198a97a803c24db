target_sources(lanewise_sim PRIVATE
  access_checker.cpp
  block_order.cpp
  causes.cpp
  poll_watch.cpp
  race_judge.cpp
  race_observer.cpp
  range_history.cpp
  release_sequences.cpp
  shadow_memory.cpp
  stream_order.cpp
  thinning.cpp
  update_watch.cpp
  vector_clock.cpp)

if(LANEWISE_DEVELOP)
  add_subdirectory(bench)
endif()
