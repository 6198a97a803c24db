#pragma once

// Two kinds of pass are left out. One in which all keys have the same digit moves nothing. And if the leading digits
// tell nearly all keys apart, the passes below them are *deferred* to one last move that orders the few ties. Only the
// device knows which those are, so each move works out for itself whether it runs, and between which arrays.

#include <lanewise/lane/radix_key.hpp>
#include <lanewise/warp/vote.hpp>

#include <cstdint>

namespace lanewise::detail {

/// A sort of more passes than a word has bits leaves none out.
inline constexpr unsigned most_routed_passes = 32;

/// Ordering the ties costs about as much as a pass, so it must save two.
inline constexpr unsigned fewest_deferred_passes = 2;

/// Narrower keys have too few passes to spare.
template <radix_key Key>
inline constexpr bool has_passes_to_defer = key_bits<Key> > 32;

/// What is learnt of the keys before the first pass. It is zero at first.
struct key_survey {
  std::uint32_t varying;  ///< Bit p says that keys differ in pass p.
  std::uint32_t crowded;  ///< Bit p says that the passes from p on would leave many ties.
};

struct pass_route {
  bool runs;
  bool only_copies;   ///< The pass need not sort, but the items must change sides.
  unsigned earlier;   ///< How many moves ran before this one.
  unsigned turn;      ///< It writes the array that pass `turn` would, if none were left out.
  unsigned deferred;  ///< How many of the lowest passes are.
};

template <radix_key Key>
struct pass_router {
  const key_survey* survey;
  unsigned passes;
  bool input_is_second;  ///< In either column.
  bool may_defer;

  /// Some move must run, and the last that does must write what the very last pass would. If the input lies in one of
  /// the two arrays, only an even number can so be saved.
  LANEWISE_DEVICE pass_route of_pass(unsigned pass) const {
    if (passes > most_routed_passes) return {true, false, pass, pass, 0};
    const unsigned deferred = deferred_passes();
    std::uint32_t sorting = survey->varying;
    if (deferred > 0) sorting = (sorting >> deferred << deferred) | (1U << passes);
    std::uint32_t copying = 0;
    if (input_is_second && (passes - count_lanes(sorting)) % 2 == 1) {
      copying = ~sorting & (sorting + 1);
    } else if (sorting == 0) {
      copying = input_is_second ? 0b11 : 0b1;
    }
    const std::uint32_t running = sorting | copying;
    const std::uint32_t bit = 1U << pass;
    const unsigned earlier = count_lanes(running & (bit - 1));
    return {(running & bit) != 0, (copying & bit) != 0, earlier, passes - count_lanes(running) + earlier, deferred};
  }

  /// If it is not 0, a pass runs above those, and the ties are ordered from where the last pass would read.
  LANEWISE_DEVICE unsigned deferred_passes() const {
    if (!has_passes_to_defer<Key> || !may_defer) return 0;
    const unsigned lowest_kept = highest_lane((~survey->crowded & lowest_lanes<32>(passes)) | 1U);
    return count_lanes(survey->varying & lowest_lanes<32>(lowest_kept)) >= fewest_deferred_passes ? lowest_kept : 0;
  }
};

}  // namespace lanewise::detail
