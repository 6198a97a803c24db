#pragma once

// Stream capture, and the graphs that it makes.

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <functional>
#include <set>
#include <thread>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Nodes of one graph, by their indices.
using node_set = std::set<std::size_t>;

}  // namespace lanewise::sim::detail

struct hipGraphNode {
  std::function<hipError_t(lanewise::sim::detail::timeline)> run;
  lanewise::sim::detail::node_set after;  ///< The nodes that it depends on.
};

struct ihipGraph {
  std::vector<hipGraphNode> nodes;  ///< In the order of capture, which respects every dependence.
};

struct hipGraphExec : ihipGraph {
  std::vector<lanewise::sim::detail::timeline> timelines;  ///< One for each node, so that only dependences order them.
  lanewise::sim::detail::timeline last_launch;             ///< Each launch follows the one before, in any stream.
};

namespace lanewise::sim::detail {

struct capture {
  ihipGraph graph{};
  std::vector<hipStream_t> streams{};  ///< The origin, and then those that have joined by waiting for an event.
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  std::thread::id thread{};
  bool has_blocking_stream = false;
  bool invalidated = false;

  /// Makes a stream capture into this.
  void admit(ihipStream_t& stream);

  /// Adds a node after the captured work of one of its streams.
  void add(ihipStream_t& stream, std::function<hipError_t(timeline)> run);

  /// Whether the origin has waited for every node.
  [[nodiscard]] bool is_joined() const;

  /// Whether it keeps the calling thread from calls, such as hipMalloc, that a graph would not repeat.
  [[nodiscard]] bool restricts_caller() const;

  /// Spoils the capture, and returns the error that did.
  hipError_t invalidate(hipError_t error) {
    invalidated = true;
    return error;
  }
};

}  // namespace lanewise::sim::detail
