#include "events/call_site.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <array>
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

[[gnu::noinline]] call_chain find_or_add(call_chain chain, std::uintptr_t return_address) {
  auto& [nodes, children] = tree();
  const auto [child, added] = children.try_emplace({chain, return_address}, static_cast<call_chain>(nodes.size()));
  if (added) nodes.push_back({chain, return_address});
  return child->second;
}

struct recent_call {
  std::uintptr_t return_address = 0;
  call_chain chain = call_chain::empty;
  call_chain extended = call_chain::empty;
};

/// The race check extends a chain at every access, and the hash map alone would be a third of its time.
constinit std::array<recent_call, 1024> recent_calls{};

}  // namespace

call_chain extend(call_chain chain, std::uintptr_t return_address) {
  recent_call& recent = recent_calls[(return_address + 37 * static_cast<std::size_t>(chain)) % recent_calls.size()];
  if (recent.return_address != return_address || recent.chain != chain || recent.extended == call_chain::empty)
    recent = {return_address, chain, find_or_add(chain, return_address)};
  return recent.extended;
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
