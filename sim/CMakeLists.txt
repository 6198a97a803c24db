find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS context fiber)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(lanewise_sim STATIC
  events/call_site.cpp
  events/finding.cpp
  events/unwinding.cpp
  execution/block.cpp
  execution/collectives.cpp
  execution/device_calls.cpp
  execution/diagnosis.cpp
  execution/dpp.cpp
  execution/fingerprint.cpp
  execution/grid.cpp
  execution/instrumentation.cpp
  execution/loop_watch.cpp
  execution/position.cpp
  execution/position_hooks.cpp
  execution/progress.cpp
  execution/same_source.cpp
  execution/segments.cpp
  execution/shared_memory.cpp
  execution/shared_tally.cpp
  execution/signals.cpp
  execution/stacks.cpp
  execution/wave.cpp
  execution/worker.cpp
  runtime/allocation_api.cpp
  runtime/callbacks.cpp
  runtime/capture.cpp
  runtime/device.cpp
  runtime/device_api.cpp
  runtime/errors.cpp
  runtime/explore.cpp
  runtime/graph_api.cpp
  runtime/heap.cpp
  runtime/host_access.cpp
  runtime/launch.cpp
  runtime/leaks.cpp
  runtime/option_flags.cpp
  runtime/options.cpp
  runtime/per_thread_api.cpp
  runtime/protocol.cpp
  runtime/rounding.cpp
  runtime/scope.cpp
  runtime/session.cpp
  runtime/special_functions.cpp
  runtime/stream_api.cpp
  runtime/stream_rules.cpp
  runtime/transfer.cpp
  runtime/transfer_api.cpp
  schedules/chooser.cpp
  schedules/scheduler.cpp
  schedules/stepwise_order.cpp
  schedules/token.cpp
  search/execution_graph.cpp
  search/search_path.cpp
  search/searching_order.cpp
  search/shared_path.cpp
  weak_memory/store_history.cpp
  weak_memory/weak_memory.cpp)
add_library(lanewise::sim ALIAS lanewise_sim)
target_include_directories(lanewise_sim
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lanewise_sim
  PUBLIC lanewise_headers Boost::headers
  PRIVATE Boost::context Boost::fiber $<BUILD_INTERFACE:CLI11::CLI11> fmt::fmt Threads::Threads
          $<BUILD_INTERFACE:lanewise_warnings>)
# Much of the simulator's build would go on parsing these.
target_precompile_headers(lanewise_sim PRIVATE <algorithm> <deque> <filesystem> <fstream> <functional> <map> <memory>
  <mutex> <optional> <random> <ranges> <set> <span> <string> <thread> <vector> <boost/container/small_vector.hpp>
  <boost/unordered/unordered_flat_map.hpp> <fmt/format.h>)

# Barriers are told apart by their return addresses, so calls must be neither merged nor turned into jumps. A large
# frame must touch the guard of a lane's stack rather than step over it.
target_compile_options(lanewise_sim INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-fno-optimize-sibling-calls;-fstack-clash-protection>"
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=max-crossjump-edges=0;--param=max-tail-merge-iterations=0>")

# For the simulator's own tools and tests, which include its private headers.
add_library(lanewise_sim_internals INTERFACE)
target_include_directories(lanewise_sim_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lanewise_sim_internals INTERFACE lanewise_sim fmt::fmt)

add_subdirectory(report)
add_subdirectory(timeline)
add_subdirectory(hooks)
add_subdirectory(checks)
add_subdirectory(tools)
if(LANEWISE_DEVELOP)
  add_subdirectory(bench)
endif()
