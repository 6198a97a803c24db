#include "execution/progress.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "execution/memory_model.hpp"

namespace lanewise::sim::detail {
namespace {

// Its own loop, since stacks hold AddressSanitizer's red zones and a library's reads would be checked.
[[gnu::no_sanitize_address]] std::uint64_t hash_memory(std::uintptr_t address, std::size_t size) {
  using any_word [[gnu::aligned(1), gnu::may_alias]] = std::uint64_t;
  constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
  std::uint64_t hash = address;
  for (const std::uintptr_t end = address + size; address < end;) {
    const bool whole = end - address >= sizeof hash;
    const std::uint64_t bits =
        whole ? *reinterpret_cast<const any_word*>(address) : *reinterpret_cast<const std::uint8_t*>(address);
    hash = std::rotl((hash ^ bits) * multiplier, 29);
    address += whole ? sizeof hash : 1;
  }
  return hash;
}

}  // namespace

bool poll_history::repeats(const poll& made) {
  last_ = made;
  if (made == anchor_) {
    since_anchor_ = 0;
    looping_ = true;
    return true;
  }
  if (++since_anchor_ > window_) {
    anchor_ = made;
    looping_ = false;
    since_anchor_ = 0;
    window_ = std::min<std::uint64_t>(2 * window_ + 1, 1024);
  }
  return false;
}

bool poll_history::outdated() const { return last_.address != 0 && peek(last_.address, last_.size) != last_.value; }

bool memory_reach::extend(const allocation& touched, std::uintptr_t address) {
  extent& reached = extents_[touched.id % extents_.size()];
  if (address >= reached.lowest && address <= reached.highest) return false;
  reached = {std::min(reached.lowest, address), std::max(reached.highest, address)};
  return true;
}

// A sum, so that the order in which waves ran does not matter.
void progress_monitor::note_state(std::uintptr_t address, std::size_t size) { state_ += hash_memory(address, size); }

bool progress_monitor::end_round() {
  const std::uint64_t state = std::exchange(state_, 0);
  if (!idle()) {
    ++idle_rounds_;
    repeats_ = 0;
    states_seen_.clear();
    return false;
  }
  if (states_seen_.size() == states_kept) states_seen_.clear();
  repeats_ = states_seen_.insert(state).second ? 0 : repeats_ + 1;
  return repeats_ == repeats_until_stuck;
}

}  // namespace lanewise::sim::detail
