target_sources(lanewise_sim PRIVATE
  block_order.cpp
  release_sequences.cpp
  stream_order.cpp
  vector_clock.cpp)
