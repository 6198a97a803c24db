// HIP's stream capture, and the graphs that it makes.

#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <algorithm>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

namespace {

bool is_capture_mode(hipStreamCaptureMode mode) {
  return mode >= hipStreamCaptureModeGlobal && mode <= hipStreamCaptureModeRelaxed;
}

hipGraphExec instantiate(device& gpu, const ihipGraph& graph) {
  hipGraphExec made{graph, std::vector<queue_id>(graph.nodes.size()), gpu.new_queue_id()};
  std::ranges::generate(made.queues, [&gpu] { return gpu.new_queue_id(); });
  return made;
}

/// The nodes run in the order of capture, but only their dependences order them for the checks.
hipError_t run_graph(const hipGraphExec& graph, queue_id stream) {
  device& gpu = locked_device();
  gpu.order(graph.last_launch, stream);
  hipError_t error = hipSuccess;
  std::size_t started = 0;
  for (; started < graph.nodes.size() && error == hipSuccess; ++started) {
    const hipGraphNode& node = graph.nodes[started];
    const queue_id own = graph.queues[started];
    gpu.order({.from = stream, .to = own, .replaces = true});
    for (const std::size_t earlier : node.after) gpu.order(graph.queues[earlier], own);
    error = node.run(own);
  }
  while (started > 0) gpu.order(graph.queues[--started], stream);
  gpu.order({.from = stream, .to = graph.last_launch, .replaces = true});
  return error;
}

}  // namespace

extern "C" {

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (!is_capture_mode(mode)) return hipErrorInvalidValue;
    if (queue->id == queue_id::null_stream) return hipErrorStreamCaptureUnsupported;
    if (queue->capture) return hipErrorIllegalState;
    queue->capture = std::make_shared<capture>(capture{.mode = mode, .thread = std::this_thread::get_id()});
    queue->capture->admit(*queue);
    gpu.captures.push_back(queue->capture);
    return hipSuccess;
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return host_call([&](device& gpu) {
    if (graph == nullptr) return hipErrorInvalidValue;
    *graph = nullptr;
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    const std::shared_ptr<capture> ending = queue->capture;
    if (!ending) return hipErrorIllegalState;
    if (ending->streams.front() != queue) return hipErrorStreamCaptureUnmatched;
    if (ending->mode != hipStreamCaptureModeRelaxed && ending->thread != std::this_thread::get_id())
      return hipErrorStreamCaptureWrongThread;
    gpu.end_capture(ending);
    if (ending->invalidated) return hipErrorStreamCaptureInvalidated;
    if (!ending->is_joined()) return hipErrorStreamCaptureUnjoined;
    *graph = gpu.graphs.add(std::move(ending->graph));
    return hipSuccess;
  });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (status == nullptr) return hipErrorInvalidValue;
    *status = hipStreamCaptureStatusNone;
    if (queue->id == queue_id::null_stream && std::ranges::any_of(gpu.captures, &capture::has_blocking_stream))
      return hipErrorStreamCaptureImplicit;
    if (queue->capture)
      *status = queue->capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    return hipSuccess;
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return host_call([&](device& /*gpu*/) {
    if (mode == nullptr || !is_capture_mode(*mode)) return hipErrorInvalidValue;
    std::swap(*mode, this_host_thread.capture_mode);
    return hipSuccess;
  });
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, std::size_t* count) {
  return host_call([&](device& gpu) {
    if (count == nullptr || !gpu.graphs.holds(graph)) return hipErrorInvalidValue;
    *count = nodes == nullptr ? graph->nodes.size() : std::min(*count, graph->nodes.size());
    for (std::size_t index = 0; nodes != nullptr && index < *count; ++index) nodes[index] = &graph->nodes[index];
    return hipSuccess;
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* /*error_node*/,
                               char* /*log*/, std::size_t /*log_size*/) {
  return host_call([&](device& gpu) {
    if (executable == nullptr || !gpu.graphs.holds(graph)) return hipErrorInvalidValue;
    *executable = gpu.executables.add(instantiate(gpu, *graph));
    return hipSuccess;
  });
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags) {
  return flags == 0 ? hipGraphInstantiate(executable, graph, nullptr, nullptr, 0)
                    : refuse_call(__func__, "flags for graphs");
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return host_call([&](device& gpu) {
    if (!gpu.executables.holds(executable)) return hipErrorInvalidValue;
    return gpu.enqueue(
        stream, [&](queue_id queue) { return run_graph(*executable, queue); },
        [&] { return [child = instantiate(gpu, *executable)](queue_id queue) { return run_graph(child, queue); }; });
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return host_call([&](device& gpu) { return gpu.graphs.remove(graph) ? hipSuccess : hipErrorInvalidValue; });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return host_call([&](device& gpu) { return gpu.executables.remove(executable) ? hipSuccess : hipErrorInvalidValue; });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
