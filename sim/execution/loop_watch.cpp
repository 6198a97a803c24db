#include "execution/loop_watch.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "execution/fingerprint.hpp"
#include "execution/lane_set.hpp"

namespace lanewise::sim::detail {

bool loop_watch::has_returned(std::optional<std::uint64_t> wave_state) {
  if (!std::exchange(watching_, true)) {
    lanes_.assign(std::numeric_limits<lane_set>::digits, 0);
    states_.clear();
    return false;
  }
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
