#include "report/timeline/lane_waits.hpp"

#include <algorithm>
#include <utility>

namespace lanewise::sim::detail::tracing {
namespace {

/// A loop that polls more words than this is not seen as a wait.
constexpr std::size_t most_reads = 8;

std::uintptr_t address_of(const wait& read) { return read.target ? read.target->address() : 0; }

}  // namespace

lane_waits::verdict lane_waits::poll(const wait& read) {
  if (ending_ && ending_->tile == read.tile) {
    ending_->ended_by.reset();
    reads_.push_back(*move_on());
  }
  const auto earlier = std::ranges::find_if(reads_, [&](const wait& each) {
    return each.site == read.site && each.tile == read.tile && address_of(each) == address_of(read);
  });
  if (earlier == reads_.end()) {
    if (reads_.size() >= most_reads) reads_.erase(reads_.begin());
    reads_.push_back(read);
    return {.failed = read.tile.has_value(), .ended = move_on()};
  }
  if (earlier->value != read.value) return {.ended = std::exchange(*earlier, read)};
  ++earlier->polls;
  return {.failed = true, .ended = move_on()};
}

std::optional<wait> lane_waits::end_on_word(std::uintptr_t address) {
  return take(
      std::ranges::find_if(reads_, [&](const wait& each) { return address_of(each) == address && each.polls > 1; }));
}

std::optional<wait> lane_waits::read_tile(unsigned tile, std::uintptr_t address, const position_in_run& store) {
  const std::optional<wait> ended =
      ending_ && (ending_->tile != tile || address == first_word_) ? move_on() : std::nullopt;
  if (!ending_) {
    ending_ = take(std::ranges::find(reads_, tile, &wait::tile));
    first_word_ = address;
  }
  // The last word to be stored is the one that completed the state.
  if (ending_ && (!ending_->ended_by || ending_->ended_by->time < store.time)) ending_->ended_by = store;
  return ended;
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
