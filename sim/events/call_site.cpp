#include "events/call_site.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <utility>

namespace lanewise::sim::detail {
namespace {

struct call_tree {
  std::vector<call_site> nodes{1};
  boost::unordered_flat_map<std::pair<call_chain, std::uintptr_t>, call_chain> children;
};

call_tree& tree() {
  static auto* const instance = new call_tree;  // Kernels may still run while statics are destroyed.
  return *instance;
}

}  // namespace

constinit std::array<recent_call, 1024> recent_calls{};

call_chain find_or_add(call_chain chain, std::uintptr_t return_address) {
  auto& [nodes, children] = tree();
  const auto [child, added] = children.try_emplace({chain, return_address}, static_cast<call_chain>(nodes.size()));
  if (added) nodes.push_back({chain, return_address});
  return child->second;
}

std::uintptr_t innermost_address(call_chain chain) { return tree().nodes[static_cast<std::size_t>(chain)].pc; }

std::vector<std::uintptr_t> return_addresses(call_chain chain) {
  std::vector<std::uintptr_t> addresses;
  while (chain != call_chain::empty) {
    const call_site node = tree().nodes[static_cast<std::size_t>(chain)];
    addresses.push_back(node.pc);
    chain = node.callers;
  }
  return addresses;
}

}  // namespace lanewise::sim::detail
