// HIP's stream capture, and the graphs that it makes.

#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <algorithm>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

extern "C" {

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (queue->timeline == timeline::null_stream) return hipErrorStreamCaptureUnsupported;
    if (queue->capture) return hipErrorIllegalState;
    queue->capture = std::make_shared<capture>();
    queue->capture->origin = queue;
    if (mode != hipStreamCaptureModeRelaxed) queue->capture->restricted_thread = std::this_thread::get_id();
    return hipSuccess;
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return host_call([&](device& gpu) {
    if (graph == nullptr) return hipErrorInvalidValue;
    *graph = nullptr;
    if (gpu.find_stream(stream) == nullptr) return hipErrorInvalidHandle;
    const std::shared_ptr<capture> ending = gpu.find_stream(stream)->capture;
    if (!ending) return hipErrorIllegalState;
    if (ending->origin != gpu.find_stream(stream)) return hipErrorStreamCaptureUnmatched;
    for (const auto& each : gpu.streams.all()) {
      if (each->capture == ending) each->capture.reset();
    }
    if (ending->invalidated) return hipErrorStreamCaptureInvalidated;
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
    if (queue->capture)
      *status = queue->capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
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
    *executable = gpu.executables.add({*graph});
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
    const auto run_nodes = [graph = static_cast<const ihipGraph&>(*executable)](timeline queue) {
      for (const hipGraphNode& node : graph.nodes) {
        if (const hipError_t error = node.run(queue); error != hipSuccess) return error;
      }
      return hipSuccess;
    };
    return gpu.enqueue(stream, run_nodes, [&]() -> const auto& { return run_nodes; });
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
