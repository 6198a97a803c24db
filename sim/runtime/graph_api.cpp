// HIP's stream capture, and the instantiation and launch of graphs.

#include <lanewise/sim/hip/unsupported.hpp>

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <functional>
#include <queue>
#include <span>

#include "runtime/device.hpp"

namespace lanewise::sim::detail {

namespace {

bool is_capture_mode(hipStreamCaptureMode mode) {
  return mode >= hipStreamCaptureModeGlobal && mode <= hipStreamCaptureModeRelaxed;
}

/// Keeps to the order of addition where it can. Leaves out the nodes of a circle.
std::vector<std::size_t> in_dependence_order(const ihipGraph& graph) {
  std::vector<std::size_t> awaited;
  std::vector<std::vector<std::size_t>> followers(graph.nodes.size());
  std::priority_queue<std::size_t, std::vector<std::size_t>, std::greater<>> ready;
  for (const hipGraphNode& node : graph.nodes) {
    awaited.push_back(node.after.size());
    for (const std::size_t earlier : node.after) followers[earlier].push_back(node.index);
    if (node.after.empty()) ready.push(node.index);
  }
  std::vector<std::size_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const std::size_t later : followers[order.back()]) {
      if (--awaited[later] == 0) ready.push(later);
    }
  }
  return order;
}

hipGraphExec instantiate(device& gpu, const ihipGraph& graph) {
  hipGraphExec made{graph};
  made.order = in_dependence_order(graph);
  made.last_launch = gpu.new_queue_id();
  for (const hipGraphNode& node : graph.nodes) {
    made.originals.push_back(&node);
    made.queues.push_back(gpu.new_queue_id());
    made.ends.push_back(gpu.new_queue_id());
  }
  return made;
}

/// The nodes run one after another, but only their dependences order them for the checks. A dependent launch goes on in
/// the queue of the kernel that it overlaps, as it would in a stream.
hipError_t run_graph(const hipGraphExec& graph, queue_id stream) {
  device& gpu = locked_device();
  gpu.order(graph.last_launch, stream);
  hipError_t error = hipSuccess;
  std::vector<queue_id> queues = graph.queues;
  std::size_t started = 0;
  for (; started < graph.order.size() && error == hipSuccess; ++started) {
    const hipGraphNode& node = graph.nodes[graph.order[started]];
    const queue_id own = queues[node.index] = queues[node.overlapped.value_or(node.index)];
    if (!node.overlapped) gpu.order({.from = stream, .to = own, .replaces = true});
    for (const std::size_t earlier : node.after) {
      if (earlier != node.overlapped) gpu.order(graph.ends[earlier], own);
    }
    error = node.work.run(own);
    gpu.order({.from = own, .to = graph.ends[node.index], .replaces = true});
  }
  while (started > 0) gpu.order(graph.ends[graph.order[--started]], stream);
  gpu.order({.from = stream, .to = graph.last_launch, .replaces = true});
  return error;
}

hipGraphExecUpdateResult compare_shapes(const ihipGraph& old, ihipGraph& fresh, hipGraphNode_t& culprit) {
  if (old.nodes.size() != fresh.nodes.size()) return hipGraphExecUpdateErrorTopologyChanged;
  for (hipGraphNode& node : fresh.nodes) {
    culprit = &node;
    if (node.after != old.nodes[node.index].after) return hipGraphExecUpdateErrorTopologyChanged;
    if (node.work.type != old.nodes[node.index].work.type) return hipGraphExecUpdateErrorNodeTypeChanged;
  }
  culprit = nullptr;
  return hipGraphExecUpdateSuccess;
}

}  // namespace

extern "C" {

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (!is_capture_mode(mode)) return hipErrorInvalidValue;
    if (queue->is_null) return hipErrorStreamCaptureUnsupported;
    if (queue->capture) return hipErrorIllegalState;
    queue->capture = std::make_shared<capture>(capture{
        .graph = gpu.graphs.add({}), .id = ++gpu.captures_begun, .mode = mode, .thread = std::this_thread::get_id()});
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
    const bool is_whole = !ending->invalidated && ending->is_joined();
    gpu.end_capture(ending, is_whole);
    if (!is_whole) return ending->invalidated ? hipErrorStreamCaptureInvalidated : hipErrorStreamCaptureUnjoined;
    *graph = ending->graph;
    return hipSuccess;
  });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return host_call([&](device& gpu) {
    const ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (status == nullptr) return hipErrorInvalidValue;
    *status = hipStreamCaptureStatusNone;
    if (queue->is_null && std::ranges::any_of(gpu.captures, &capture::has_blocking_stream))
      return hipErrorStreamCaptureImplicit;
    if (queue->capture)
      *status = queue->capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    return hipSuccess;
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                   hipGraph_t* graph, const hipGraphNode_t** after, std::size_t* count) {
  return host_call([&](device& gpu) {
    const hipError_t error = hipStreamIsCapturing(stream, status);
    if (error != hipSuccess || *status != hipStreamCaptureStatusActive) return error;
    ihipStream_t& queue = *gpu.find_stream(stream);
    queue.listed_after.clear();
    for (const std::size_t index : queue.captured_after)
      queue.listed_after.push_back(&queue.capture->graph->nodes[index]);
    if (id != nullptr) *id = queue.capture->id;
    if (graph != nullptr) *graph = queue.capture->graph;
    if (after != nullptr) *after = queue.listed_after.data();
    if (count != nullptr) *count = queue.listed_after.size();
    return hipSuccess;
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** after, std::size_t* count) {
  return hipStreamGetCaptureInfo(stream, status, id, graph, after, count);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* after, std::size_t count,
                                              unsigned flags) {
  return host_call([&](device& gpu) {
    ihipStream_t* const queue = gpu.find_stream(stream);
    if (queue == nullptr) return hipErrorInvalidHandle;
    if (!queue->capture) return hipErrorIllegalState;
    if (flags > hipStreamSetCaptureDependencies || !queue->capture->graph->holds_all(after, count))
      return hipErrorInvalidValue;
    if (flags == hipStreamSetCaptureDependencies) queue->captured_after.clear();
    for (const hipGraphNode* const node : std::span(after, count)) queue->captured_after.insert(node->index);
    if (flags == hipStreamSetCaptureDependencies) queue->captured_last = queue->captured_after;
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
    hipGraphExec made = instantiate(gpu, *graph);
    if (made.order.size() != made.nodes.size()) return hipErrorInvalidValue;
    *executable = gpu.executables.add(std::move(made));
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
    // The graph would be put off, and its events would meanwhile pass for complete.
    if (gpu.poll_waiting_launch() && executable->records_event())
      return refuse_call("hipGraphLaunch", "a graph that records an event while a kernel waits for the host");
    return gpu.enqueue(
        stream, [&](queue_id queue) { return run_graph(*executable, queue); },
        [&] {
          return later_work{hipGraphNodeTypeGraph,
                            [child = instantiate(gpu, *executable)](queue_id queue) { return run_graph(child, queue); },
                            executable->records_event()};
        });
  });
}

hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
  return host_call(
      [&](device& gpu) { return require(gpu.executables.holds(executable) && gpu.find_stream(stream) != nullptr); });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* error_node,
                              hipGraphExecUpdateResult* result) {
  return host_call([&](device& gpu) {
    if (!gpu.executables.holds(executable) || !gpu.graphs.holds(graph) || result == nullptr)
      return hipErrorInvalidValue;
    hipGraphNode_t culprit = nullptr;
    *result = compare_shapes(*executable, *graph, culprit);
    if (error_node != nullptr) *error_node = culprit;
    if (*result != hipGraphExecUpdateSuccess) return hipErrorGraphExecUpdateFailure;
    executable->nodes = graph->nodes;
    return hipSuccess;
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return host_call([&](device& gpu) {
    if (std::ranges::count(gpu.captures, graph, &capture::graph) != 0) return hipErrorIllegalState;
    return gpu.graphs.remove(graph) ? hipSuccess : hipErrorInvalidValue;
  });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return host_call([&](device& gpu) { return gpu.executables.remove(executable) ? hipSuccess : hipErrorInvalidValue; });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
