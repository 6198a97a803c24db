// HIP's functions that build and edit a graph node by node.

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <memory>
#include <span>

#include "runtime/device.hpp"
#include "runtime/node_actions.hpp"

namespace lanewise::sim::detail {
namespace {

/// A node does what a call would do on a stream, so the call is captured from a stream of its own.
hipError_t capture_call(device& gpu, const node_action& action, later_work& work) {
  ihipGraph made;
  const auto captured = std::make_shared<capture>(capture{.graph = &made});
  ihipStream_t* const stream = gpu.streams.add({.blocking = false, .device = gpu.current_id(), .capture = captured});
  const hipError_t error = action.call(stream);
  gpu.streams.remove(stream);
  if (error != hipSuccess) return error;
  work = made.nodes.empty() ? later_work{action.type, [](queue_id /*queue*/) { return hipSuccess; }}
                            : made.nodes.front().work;
  return hipSuccess;
}

/// Where a new node goes.
struct insertion {
  hipGraphNode_t* node;
  hipGraph_t graph;
  const hipGraphNode_t* after;
  std::size_t count;
};

hipError_t add_node(const insertion& at, const node_action& action) {
  return host_call([&](device& gpu) {
    if (at.node == nullptr || !gpu.graphs.holds(at.graph) || !at.graph->holds_all(at.after, at.count))
      return hipErrorInvalidValue;
    hipGraphNode made{{}, at.graph->nodes.size()};
    if (const hipError_t error = capture_call(gpu, action, made.work); error != hipSuccess) return error;
    for (const hipGraphNode* const earlier : std::span(at.after, at.count)) made.after.insert(earlier->index);
    *at.node = &at.graph->nodes.emplace_back(std::move(made));
    return hipSuccess;
  });
}

hipError_t set_node(hipGraphNode* node, const node_action& action) {
  return host_call([&](device& gpu) {
    const bool owns_memory = action.type == hipGraphNodeTypeMemAlloc || action.type == hipGraphNodeTypeMemFree;
    if (node == nullptr || node->work.type != action.type || owns_memory) return hipErrorInvalidValue;
    return capture_call(gpu, action, node->work);
  });
}

hipError_t set_node(hipGraphExec_t executable, const hipGraphNode* original, const node_action& action) {
  return host_call([&](device& gpu) {
    if (!gpu.executables.holds(executable)) return hipErrorInvalidValue;
    const auto found = std::ranges::find(executable->originals, original);
    if (found == executable->originals.end()) return hipErrorInvalidValue;
    return set_node(&executable->nodes[static_cast<std::size_t>(found - executable->originals.begin())], action);
  });
}

/// `change(later, earlier)` says whether it could make its change.
template <class Change>
hipError_t change_edges(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to, std::size_t count,
                        Change change) {
  return host_call([&](device& gpu) {
    if (!gpu.graphs.holds(graph) || !graph->holds_all(from, count) || !graph->holds_all(to, count))
      return hipErrorInvalidValue;
    for (std::size_t edge = 0; edge < count; ++edge) {
      if (from[edge] == to[edge] || !change(*to[edge], from[edge]->index)) return hipErrorInvalidValue;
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
  return add_node({node, graph, after, count}, copy_of(copy));
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   std::size_t count, void* destination, const void* source, std::size_t size,
                                   hipMemcpyKind kind) {
  return add_node({node, graph, after, count}, copy_of(destination, source, size, kind));
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                                 const hipMemsetParams* fill) {
  return add_node({node, graph, after, count}, fill_of(fill, __builtin_return_address(0)));
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                               const hipHostNodeParams* call) {
  return add_node({node, graph, after, count}, call_of(call));
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     std::size_t count, hipGraph_t child) {
  return add_node({node, graph, after, count}, child_of(child));
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                std::size_t count) {
  return add_node({node, graph, after, count}, no_action());
}

hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   std::size_t count, hipMemAllocNodeParams* allocation) {
  return add_node({node, graph, after, count}, allocation_of(allocation));
}

hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                  std::size_t count, void* pointer) {
  return add_node({node, graph, after, count}, free_of(pointer));
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                      std::size_t count, hipEvent_t event) {
  return add_node({node, graph, after, count}, record_of(event));
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                    std::size_t count, hipEvent_t event) {
  return add_node({node, graph, after, count}, wait_of(event));
}

hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, std::size_t count,
                           hipGraphNodeParams* parameters) {
  return add_node({node, graph, after, count}, action_of(parameters, __builtin_return_address(0)));
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   std::size_t count) {
  return change_edges(graph, from, to, count,
                      [](hipGraphNode& later, std::size_t earlier) { return later.after.insert(earlier).second; });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      std::size_t count) {
  return change_edges(graph, from, to, count, [](hipGraphNode& later, std::size_t earlier) {
    if (later.overlapped == earlier) later.overlapped.reset();
    return later.after.erase(earlier) != 0;
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return node == nullptr ? record_error(hipErrorInvalidValue) : give(type, node->work.type);
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* launch) {
  return set_node(node, launch_of(launch));
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* launch) {
  return set_node(executable, node, launch_of(launch));
}

hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* copy) {
  return set_node(node, copy_of(copy));
}

hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemcpy3DParms* copy) {
  return set_node(executable, node, copy_of(copy));
}

hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void* destination, const void* source, std::size_t size,
                                         hipMemcpyKind kind) {
  return set_node(node, copy_of(destination, source, size, kind));
}

hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void* destination,
                                             const void* source, std::size_t size, hipMemcpyKind kind) {
  return set_node(executable, node, copy_of(destination, source, size, kind));
}

hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* fill) {
  return set_node(node, fill_of(fill, __builtin_return_address(0)));
}

hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams* fill) {
  return set_node(executable, node, fill_of(fill, __builtin_return_address(0)));
}

hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams* call) {
  return set_node(node, call_of(call));
}

hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                         const hipHostNodeParams* call) {
  return set_node(executable, node, call_of(call));
}

hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return set_node(node, record_of(event));
}

hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
  return set_node(executable, node, record_of(event));
}

hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return set_node(node, wait_of(event));
}

hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
  return set_node(executable, node, wait_of(event));
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* parameters) {
  return set_node(node, action_of(parameters, __builtin_return_address(0)));
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraphNodeParams* parameters) {
  return set_node(executable, node, action_of(parameters, __builtin_return_address(0)));
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child) {
  return set_node(executable, node, child_of(child));
}

}  // extern "C"

}  // namespace lanewise::sim::detail
