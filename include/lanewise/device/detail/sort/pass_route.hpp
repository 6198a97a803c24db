#pragma once

// A pass in which all keys have one digit moves nothing, and is left out. Only the device knows which those are, so
// each pass works out for itself whether it runs, and between which arrays.

#include <lanewise/warp/vote.hpp>

#include <cstdint>

namespace lanewise::detail {

/// A sort of more passes than a word has bits leaves none out.
inline constexpr unsigned most_routed_passes = 32;

struct pass_route {
  bool runs;
  bool only_copies;  ///< All keys have one digit, but the items must change sides.
  unsigned earlier;  ///< How many passes ran before this one.
  unsigned turn;     ///< It writes the array that pass `turn` would, if none were left out.
};

/// Bit p of `varying` says that keys differ in pass p. Some pass must run, and the last that does must write what the
/// very last would. If the input lies in one of the two arrays, only an even number can so be left out.
LANEWISE_DEVICE pass_route route_of(unsigned pass, unsigned passes, std::uint32_t varying, bool input_is_second) {
  if (passes > most_routed_passes) return {true, false, pass, pass};
  std::uint32_t copying = 0;
  if (input_is_second && (passes - count_lanes(varying)) % 2 == 1) {
    copying = ~varying & (varying + 1);
  } else if (varying == 0) {
    copying = input_is_second ? 0b11 : 0b1;
  }
  const std::uint32_t running = varying | copying;
  const std::uint32_t bit = 1U << pass;
  const unsigned earlier = count_lanes(running & (bit - 1));
  return {(running & bit) != 0, (copying & bit) != 0, earlier, passes - count_lanes(running) + earlier};
}

}  // namespace lanewise::detail
