#include "engine/loop_watch.hpp"

#include <algorithm>
#include <utility>

#include "engine/fingerprint.hpp"

namespace lanewise::sim::detail {

void loop_watch::note_lane(unsigned lane, std::optional<std::uint64_t> fingerprint) {
  if (lane >= lanes_.size()) lanes_.resize(lane + 1, 0);
  lanes_[lane] = fingerprint;
}

bool loop_watch::has_returned(std::optional<std::uint64_t> wave_state) {
  if (!std::exchange(watching_, true)) states_.clear();
  if (!wave_state) return false;
  std::uint64_t state = *wave_state;
  for (const std::optional<std::uint64_t>& lane : lanes_) {
    if (!lane) return false;
    state = mix(state, *lane);
  }
  if (std::ranges::count(states_, state) != 0) return true;
  states_.push_back(state);
  return false;
}

}  // namespace lanewise::sim::detail
