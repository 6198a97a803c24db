#pragma once

// Look-back for a radix sort's pass. There is a count for each digit, so one thread follows each digit's chain.

#include <lanewise/lane/atomic.hpp>

#include <cstdint>

namespace lanewise::detail {

/// A word for each tile and digit, zero before the first pass. Every pass writes every word and signs it with its own
/// parity, so what the last pass left reads as empty.
template <unsigned Digits>
class digit_states {
  static constexpr std::uint32_t parity_bit = 1U << 31U;
  static constexpr std::uint32_t inclusive_bit = 1U << 30U;

 public:
  /// A chain counts no more items than this; a longer input runs in batches.
  static constexpr std::uint32_t largest_count = inclusive_bit - 1;

  LANEWISE_HOST_DEVICE digit_states(std::uint32_t* words, unsigned pass)
      : words_(words), parity_(pass % 2 == 0 ? parity_bit : 0) {}

  /// An inclusive count covers all tiles of the batch up to this one.
  LANEWISE_DEVICE void publish(unsigned tile, unsigned digit, std::uint32_t count, bool inclusive) const {
    backend::note(inclusive ? protocol_step::publishing_prefix : protocol_step::publishing_aggregate, tile);
    atomic_store<memory_order::relaxed, memory_scope::device>(word(tile, digit),
                                                              parity_ | (inclusive ? inclusive_bit : 0) | count);
  }

  /// The digit's count in the tiles from `first_tile`, which publishes only inclusively, to just before `tile`. Reads
  /// Window of them at a time.
  template <unsigned Window>
  LANEWISE_DEVICE std::uint32_t count_before(unsigned tile, unsigned first_tile, unsigned digit) const {
    if (tile != first_tile) backend::note(protocol_step::look_back_begun, tile);
    std::uint32_t sum = 0;
    for (unsigned left = tile - first_tile; left > 0;) {
      const std::uint32_t* const nearest = word(first_tile + left - 1, digit);
      std::uint32_t seen[Window];
      LANEWISE_UNROLL
      for (unsigned i = 0; i < Window; ++i) {
        // Nothing uses a word inside its branch, or AMD would wait for each load before it starts the next.
        seen[i] =
            i < left ? atomic_load<memory_order::relaxed, memory_scope::device>(nearest - (i * Digits)) : ~parity_;
      }
      LANEWISE_UNROLL
      for (unsigned i = 0; i < Window; ++i) {
        if ((seen[i] & parity_bit) != parity_) {
          backend::note(protocol_step::tile_found_empty, first_tile + left - 1);
          backend::sleep();
          break;
        }
        sum += seen[i] & largest_count;
        if ((seen[i] & inclusive_bit) != 0) {
          backend::note(protocol_step::look_back_done, tile, tile - (first_tile + left - 1), Window);
          return sum;
        }
        --left;
      }
    }
    return sum;
  }

 private:
  LANEWISE_DEVICE std::uint32_t* word(unsigned tile, unsigned digit) const {
    return words_ + (std::size_t{tile} * Digits) + digit;
  }

  std::uint32_t* words_;
  std::uint32_t parity_;
};

}  // namespace lanewise::detail
