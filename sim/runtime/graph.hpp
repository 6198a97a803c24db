#pragma once

// Graphs, whether they are captured from streams or built node by node.

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Nodes of one graph, by their indices.
using node_set = std::set<std::size_t>;

/// Work that has been put off, for a graph or behind a launch that waits for the host.
struct later_work {
  hipGraphNodeType type;
  std::function<hipError_t(queue_id)> run;
  bool records_event = false;
  bool is_dependent_launch = false;
};

}  // namespace lanewise::sim::detail

struct hipGraphNode {
  lanewise::sim::detail::later_work work;
  std::size_t index = 0;
  lanewise::sim::detail::node_set after{};  ///< The nodes that it depends on.
  /// The kernel among those that it may overlap, as a dependent launch. No other node overlaps the same one.
  std::optional<std::size_t> overlapped{};
};

struct ihipGraph {
  std::deque<hipGraphNode> nodes;  ///< Their addresses are their handles.

  [[nodiscard]] bool holds(const hipGraphNode* node) const {
    return node != nullptr && node->index < nodes.size() && &nodes[node->index] == node;
  }

  [[nodiscard]] bool holds_all(const hipGraphNode_t* listed, std::size_t count) const {
    return count == 0 || (listed != nullptr && std::all_of(listed, listed + count,
                                                           [this](const hipGraphNode* each) { return holds(each); }));
  }

  [[nodiscard]] bool records_event() const {
    return std::ranges::any_of(nodes, [](const hipGraphNode& each) { return each.work.records_event; });
  }
};

struct hipGraphExec : ihipGraph {
  std::vector<const hipGraphNode*> originals{};           ///< The handle by which the program knows each node.
  std::vector<std::size_t> order{};                       ///< Each node comes after those that it depends on.
  std::vector<lanewise::sim::detail::queue_id> queues{};  ///< One for each node, so that only dependences order them.
  std::vector<lanewise::sim::detail::queue_id> ends{};    ///< Each marks a node's end, as an event would.
  lanewise::sim::detail::queue_id last_launch{};          ///< Each launch follows the one before, in any stream.
};
