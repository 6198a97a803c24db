#include "engine/same_source.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <utility>
#include <vector>

#include "debuginfo/symbols.hpp"

namespace lanewise::sim::detail {
namespace {

/// The chain's source lines, innermost first, as far as they are known.
std::vector<source_frame> known_frames(call_chain chain) {
  std::vector<source_frame> frames;
  for (const std::uintptr_t address : return_addresses(chain)) {
    const std::vector<source_frame>& inlined = resolve(address);
    if (inlined.empty()) break;
    frames.insert(frames.end(), inlined.begin(), inlined.end());
  }
  frames.erase(std::ranges::find(frames, 0U, &source_frame::line), frames.end());
  return frames;
}

bool agree(const std::vector<source_frame>& a, const std::vector<source_frame>& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a, b, [](const source_frame& left, const source_frame& right) {
    return left.line == right.line && left.column == right.column && left.file == right.file;
  });
  return in_a == a.end() || in_b == b.end();
}

}  // namespace

bool may_be_same_source(call_site a, call_site b) {
  static auto* const known = new boost::unordered_flat_map<std::pair<call_chain, call_chain>, bool>;
  const std::pair chains{chain_of(a), chain_of(b)};
  const auto [verdict, added] = known->try_emplace(chains, true);
  if (added) verdict->second = agree(known_frames(chains.first), known_frames(chains.second));
  return verdict->second;
}

}  // namespace lanewise::sim::detail
