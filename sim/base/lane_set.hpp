#pragma once

#include <bit>
#include <cstdint>
#include <iterator>

namespace lanewise::sim::detail {

/// One bit for each lane of a wave.
using lane_set = std::uint64_t;

constexpr lane_set only(unsigned lane) { return lane_set{1} << lane; }
constexpr lane_set first_lanes(unsigned count) { return count >= 64 ? ~lane_set{0} : only(count) - 1; }
constexpr unsigned first_of(lane_set lanes) { return static_cast<unsigned>(std::countr_zero(lanes)); }
constexpr unsigned count_of(lane_set lanes) { return static_cast<unsigned>(std::popcount(lanes)); }
constexpr bool contains(lane_set lanes, unsigned lane) { return lane < 64 && (lanes & only(lane)) != 0; }

/// The indices of a set's bits, lowest first, for a range-based `for`.
struct each_of {
  lane_set rest;

  [[nodiscard]] constexpr each_of begin() const { return *this; }
  static constexpr std::default_sentinel_t end() { return {}; }
  constexpr unsigned operator*() const { return first_of(rest); }
  constexpr void operator++() { rest &= rest - 1; }
  constexpr bool operator==(std::default_sentinel_t /*end*/) const { return rest == 0; }
};

}  // namespace lanewise::sim::detail
