target_sources(lanewise_sim PRIVATE
  chooser.cpp
  options.cpp
  schedules.cpp
  stepwise_order.cpp
  token.cpp)
