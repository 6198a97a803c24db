#pragma once

// PTX's moves of 8 x 8 matrices of halves. In registers, four lanes share a row. In memory, each of eight lanes names
// one.

#include <lanewise/sim/frontend/models.hpp>

#ifdef __CUDA_ARCH__

namespace lanewise::sim::detail {

/// A row of one matrix, or a lane's word of each of four.
struct alignas(16) eight_halves {
  std::uint16_t halves[8];
};

/// `words` has room for four.
LANEWISE_SIM_MODEL void __lanewise_ptx_load_matrices(const eight_halves* row, std::uint16_t* words, unsigned count,
                                                     unsigned transposes) {
  const unsigned lane = coordinates.lane;
  resume(wave_synchronise(whole_wave()));
  eight_halves rows[32];
  eight_halves own{};
  if (lane < 8 * count) own = *row;
  resume(wave_gather(whole_wave(), &own, rows, sizeof own));
  resume(wave_synchronise(whole_wave()));
  for (unsigned item = 0; item < 2 * count; ++item) {
    const unsigned along = lane % 4 * 2 + item % 2;
    words[item] = rows[item / 2 * 8 + (transposes != 0 ? along : lane / 4)].halves[transposes != 0 ? lane / 4 : along];
  }
}

LANEWISE_SIM_MODEL void __lanewise_ptx_store_matrices(eight_halves* row, const std::uint16_t* words, unsigned count,
                                                      unsigned transposes) {
  const unsigned lane = coordinates.lane;
  eight_halves held[32];
  resume(wave_gather(whole_wave(), words, held, sizeof held[0]));
  resume(wave_synchronise(whole_wave()));
  eight_halves own{};
  for (unsigned item = 0; item < 8; ++item) {
    const unsigned along = transposes != 0 ? lane % 8 : item;
    own.halves[item] = held[4 * (transposes != 0 ? item : lane % 8) + along / 2].halves[lane / 8 * 2 + along % 2];
  }
  if (lane < 8 * count) *row = own;
  resume(wave_synchronise(whole_wave()));
}

LANEWISE_SIM_MODEL unsigned __lanewise_ptx_transpose(unsigned word) {
  const unsigned lane = coordinates.lane;
  const unsigned shift = lane / 4 % 2 * 16;
  const unsigned low = shuffled(whole_wave(), word, lane % 4 * 8 + lane / 8) >> shift & 0xffffU;
  return shuffled(whole_wave(), word, lane % 4 * 8 + lane / 8 + 4) >> shift << 16U | low;
}

}  // namespace lanewise::sim::detail

#endif
