#include "runtime/streams.hpp"

#include <lanewise/sim/hip/unsupported.hpp>

#include <algorithm>
#include <utility>

namespace lanewise::sim::detail {

constinit thread_local host_thread this_host_thread;

void capture::admit(ihipStream_t& stream) {
  streams.push_back(&stream);
  stream.captured_after.clear();
  stream.captured_last.clear();
  has_blocking_stream = has_blocking_stream || stream.blocking;
}

hipError_t capture::add(ihipStream_t& stream, later_work work) {
  hipGraphNode made{std::move(work), graph->nodes.size(), stream.captured_after};
  for (const std::size_t last : stream.captured_last) {
    if (!made.work.is_dependent_launch || graph->nodes[last].work.type != hipGraphNodeTypeKernel) continue;
    if (made.overlapped || !overlapped.insert(last).second)
      return invalidate(refuse_call("cudaLaunchKernelEx", "dependent launches that fork or join in a graph"));
    made.overlapped = last;
  }
  stream.captured_after = stream.captured_last = {made.index};
  graph->nodes.push_back(std::move(made));
  return hipSuccess;
}

bool capture::is_joined() const {
  // Every node is joined if each that nothing depends on is.
  std::vector<bool> awaited(graph->nodes.size());
  for (const std::size_t node : streams.front()->captured_after) awaited[node] = true;
  for (const hipGraphNode& later : graph->nodes)
    for (const std::size_t node : later.after) awaited[node] = true;
  return std::ranges::count(awaited, false) == 0;
}

bool capture::restricts_caller() const {
  const hipStreamCaptureMode callers = this_host_thread.capture_mode;
  if (mode == hipStreamCaptureModeRelaxed || callers == hipStreamCaptureModeRelaxed) return false;
  return thread == std::this_thread::get_id() ||
         (mode == hipStreamCaptureModeGlobal && callers == hipStreamCaptureModeGlobal);
}

}  // namespace lanewise::sim::detail
