target_sources(lanewise_sim PRIVATE
  execution_graph.cpp
  search_path.cpp
  searching_order.cpp
  shared_path.cpp)
