// HIP's functions that build and edit a graph node by node.

#include <lanewise/sim/hip/launch.hpp>

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <functional>
#include <span>

#include "runtime/device.hpp"
#include "runtime/transfer.hpp"

namespace lanewise::sim::detail {
namespace {

using stream_call = std::function<hipError_t(hipStream_t)>;

/// A node does what a call would do on a stream, so the call is captured from a stream of its own. A call that has
/// nothing to do leaves `work` as it is.
hipError_t capture_call(device& gpu, const stream_call& call, later_work& work) {
  const auto captured = std::make_shared<capture>();
  ihipStream_t* const stream = gpu.streams.add({.blocking = false, .device = gpu.current_id(), .capture = captured});
  const hipError_t error = call(stream);
  gpu.streams.remove(stream);
  if (error == hipSuccess && !captured->graph.nodes.empty()) work = captured->graph.nodes.front().work;
  return error;
}

bool holds_all(const ihipGraph& graph, const hipGraphNode_t* nodes, std::size_t count) {
  return count == 0 || (nodes != nullptr && std::ranges::all_of(std::span(nodes, count), [&](const hipGraphNode* each) {
                          return graph.holds(each);
                        }));
}

/// Where a new node goes.
struct insertion {
  hipGraphNode_t* node;
  hipGraph_t graph;
  const hipGraphNode_t* after;
  std::size_t count;
};

hipError_t add_node(const insertion& at, const stream_call& call) {
  return host_call([&](device& gpu) {
    if (at.node == nullptr || !gpu.graphs.holds(at.graph) || !holds_all(*at.graph, at.after, at.count))
      return hipErrorInvalidValue;
    hipGraphNode made{{hipGraphNodeTypeEmpty, [](queue_id /*queue*/) { return hipSuccess; }}, at.graph->nodes.size()};
    if (const hipError_t error = capture_call(gpu, call, made.work); error != hipSuccess) return error;
    for (const hipGraphNode* const earlier : std::span(at.after, at.count)) made.after.insert(earlier->index);
    *at.node = &at.graph->nodes.emplace_back(std::move(made));
    return hipSuccess;
  });
}

stream_call launch_of(const hipKernelNodeParams* launch) {
  return [launch](hipStream_t stream) {
    if (launch == nullptr) return hipErrorInvalidValue;
    if (launch->extra != nullptr) return refuse_call("hipKernelNodeParams", "arguments in `extra`");
    return launch_by_handle(launch->func, launch->gridDim, launch->blockDim, launch->kernelParams,
                            launch->sharedMemBytes, stream, false);
  };
}

hipError_t set_launch(device& gpu, hipGraphNode* node, const hipKernelNodeParams* launch) {
  if (node == nullptr || node->work.type != hipGraphNodeTypeKernel) return hipErrorInvalidValue;
  return capture_call(gpu, launch_of(launch), node->work);
}

/// `change(after, earlier)` says whether it could make its change.
template <class Change>
hipError_t change_edges(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, std::size_t count,
                        Change change) {
  return host_call([&](device& gpu) {
    if (!gpu.graphs.holds(graph) || !holds_all(*graph, from, count) || !holds_all(*graph, to, count))
      return hipErrorInvalidValue;
    for (std::size_t edge = 0; edge < count; ++edge) {
      if (from[edge] == to[edge] || !change(to[edge]->after, from[edge]->index)) return hipErrorInvalidValue;
    }
    return hipSuccess;
  });
}

}  // namespace

extern "C" {

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
  return host_call([&](device& gpu) { return flags == 0 ? give(graph, gpu.graphs.add({})) : hipErrorInvalidValue; });
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
  return host_call([&](device& gpu) {
    return gpu.graphs.holds(graph) ? give(clone, gpu.graphs.add(*graph)) : hipErrorInvalidValue;
  });
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                                 const hipKernelNodeParams* launch) {
  return add_node({node, graph, after, count}, launch_of(launch));
}

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                                 const hipMemcpy3DParms* copy) {
  return add_node({node, graph, after, count}, [&](hipStream_t stream) { return hipMemcpy3DAsync(copy, stream); });
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   std::size_t count, void* destination, const void* source, std::size_t size,
                                   hipMemcpyKind kind) {
  return add_node({node, graph, after, count},
                  [&](hipStream_t stream) { return hipMemcpyAsync(destination, source, size, kind, stream); });
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                                 const hipMemsetParams* fill) {
  if (fill == nullptr || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4) ||
      (fill->height > 1 && fill->pitch < fill->width * fill->elementSize))
    return record_error(hipErrorInvalidValue);
  const transfer work{.destination = fill->dst,
                      .value = static_cast<int>(fill->value),
                      .value_size = fill->elementSize,
                      .size = fill->width * fill->elementSize,
                      .rows = fill->height,
                      .destination_pitches = {.row = fill->pitch}};
  return add_node({node, graph, after, count}, [&, caller = __builtin_return_address(0)](hipStream_t stream) {
    return submit(work, stream, false, caller);
  });
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                               const hipHostNodeParams* call) {
  return add_node({node, graph, after, count}, [&](hipStream_t stream) {
    return call == nullptr ? hipErrorInvalidValue : hipLaunchHostFunc(stream, call->fn, call->userData);
  });
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     std::size_t count, hipGraph_t child) {
  return add_node({node, graph, after, count}, [&](hipStream_t stream) {
    hipGraphExec_t executable = nullptr;
    if (const hipError_t error = hipGraphInstantiate(&executable, child); error != hipSuccess) return error;
    const hipError_t error = hipGraphLaunch(executable, stream);
    locked_device().executables.remove(executable);
    return error;
  });
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                std::size_t count) {
  return add_node({node, graph, after, count}, [](hipStream_t /*stream*/) { return hipSuccess; });
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   std::size_t count, hipMemAllocNodeParams* allocation) {
  return add_node({node, graph, after, count}, [&](hipStream_t stream) {
    if (allocation == nullptr) return hipErrorInvalidValue;
    stream->device = allocation->poolProps.location.id;
    if (!locked_device().has_device(stream->device)) return hipErrorInvalidDevice;
    return hipMallocAsync(&allocation->dptr, allocation->bytesize, stream);
  });
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                  std::size_t count, void* pointer) {
  return add_node({node, graph, after, count}, [&](hipStream_t stream) { return hipFreeAsync(pointer, stream); });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   std::size_t count) {
  return change_edges(graph, from, to, count,
                      [](node_set& after, std::size_t earlier) { return after.insert(earlier).second; });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      std::size_t count) {
  return change_edges(graph, from, to, count,
                      [](node_set& after, std::size_t earlier) { return after.erase(earlier) != 0; });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return node == nullptr ? record_error(hipErrorInvalidValue) : give(type, node->work.type);
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* launch) {
  return host_call([&](device& gpu) { return set_launch(gpu, node, launch); });
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* launch) {
  return host_call([&](device& gpu) {
    if (!gpu.executables.holds(executable)) return hipErrorInvalidValue;
    const auto found = std::ranges::find(executable->originals, node);
    if (found == executable->originals.end()) return hipErrorInvalidValue;
    return set_launch(gpu, &executable->nodes[static_cast<std::size_t>(found - executable->originals.begin())], launch);
  });
}

}  // extern "C"

}  // namespace lanewise::sim::detail
