#include "timeline/lane_waits.hpp"

#include <algorithm>
#include <utility>

namespace lanewise::sim::detail::tracing {
namespace {

/// A loop that polls more words than this is not seen as a wait.
constexpr std::size_t most_reads = 8;

std::uintptr_t address_of(const wait& read) { return read.target ? read.target->address() : 0; }

}  // namespace

lane_waits::verdict lane_waits::poll(const wait& read) {
  const auto earlier = std::ranges::find_if(reads_, [&](const wait& each) {
    return each.site == read.site && each.tile == read.tile && address_of(each) == address_of(read);
  });
  if (earlier == reads_.end()) {
    if (reads_.size() == most_reads) reads_.erase(reads_.begin());
    reads_.push_back(read);
    return {.in_vain = read.tile.has_value()};
  }
  if (earlier->value != read.value) return {.ended = std::exchange(*earlier, read)};
  ++earlier->polls;
  return {.in_vain = true};
}

std::optional<wait> lane_waits::end_on_word(std::uintptr_t address) {
  return take(
      std::ranges::find_if(reads_, [&](const wait& each) { return address_of(each) == address && each.polls > 1; }));
}

std::optional<wait> lane_waits::end_on_tile(unsigned tile) {
  return take(std::ranges::find(reads_, tile, &wait::tile));
}

std::vector<wait> lane_waits::leave() {
  std::erase_if(reads_, [](const wait& read) { return read.polls == 1 && !read.tile; });
  return std::exchange(reads_, {});
}

std::optional<wait> lane_waits::take(std::vector<wait>::iterator read) {
  if (read == reads_.end()) return std::nullopt;
  const wait taken = *read;
  reads_.erase(read);
  return taken;
}

}  // namespace lanewise::sim::detail::tracing
