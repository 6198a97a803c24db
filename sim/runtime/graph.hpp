#pragma once

// The graphs that stream capture makes.

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <functional>
#include <set>
#include <vector>

#include "events/events.hpp"

namespace lanewise::sim::detail {

/// Nodes of one graph, by their indices.
using node_set = std::set<std::size_t>;

}  // namespace lanewise::sim::detail

struct hipGraphNode {
  std::function<hipError_t(lanewise::sim::detail::queue_id)> run;
  lanewise::sim::detail::node_set after;  ///< The nodes that it depends on.
};

struct ihipGraph {
  std::vector<hipGraphNode> nodes;  ///< In the order of capture, which respects every dependence.
};

struct hipGraphExec : ihipGraph {
  std::vector<lanewise::sim::detail::queue_id> queues;  ///< One for each node, so that only dependences order them.
  lanewise::sim::detail::queue_id last_launch;          ///< Each launch follows the one before, in any stream.
};
