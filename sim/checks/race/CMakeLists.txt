target_sources(lanewise_sim PRIVATE
  access_checker.cpp
  causes.cpp
  copies_in_flight.cpp
  poll_watch.cpp
  race_judge.cpp
  race_observer.cpp
  range_history.cpp
  shadow_memory.cpp
  thinning.cpp
  update_watch.cpp)
