target_sources(lanewise_sim PRIVATE
  access_checker.cpp
  bulk_copy_order.cpp
  causes.cpp
  copies_in_flight.cpp
  copy_ranges.cpp
  grid_history.cpp
  poll_watch.cpp
  proxy_fences.cpp
  race_judge.cpp
  race_observer.cpp
  range_history.cpp
  record_codec.cpp
  record_pool.cpp
  shadow_memory.cpp
  thinning.cpp
  update_watch.cpp)
