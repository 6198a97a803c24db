#pragma once

// One instruction of a matrix core, D = A B + C, and which lane holds which item of each matrix.

#include <lanewise/sim/hip/number_formats.hpp>

#include <cstdint>

namespace lanewise::sim::detail {

enum class matrix_core : std::uint8_t { nvidia, cdna, rdna3, rdna4 };
enum class matrix_role : std::uint8_t { a, b, accumulator };

struct matrix_place {
  unsigned row;
  unsigned column;
};

/// A has m rows and k columns, and B has k rows and n columns.
struct matrix_operation {
  matrix_core core;
  std::uint8_t m, n, k;
  number_format a, b, c, d;

  [[nodiscard]] constexpr unsigned lanes() const { return core == matrix_core::cdna ? 64 : 32; }

  /// How many items each lane holds. On RDNA 3, both halves of a wave hold all of A and of B.
  [[nodiscard]] constexpr unsigned items(matrix_role role) const {
    if (role == matrix_role::accumulator) return unsigned{m} * n / lanes();
    return core == matrix_core::rdna3 ? k : unsigned{role == matrix_role::a ? m : n} * k / lanes();
  }

  [[nodiscard]] constexpr matrix_place place(matrix_role role, unsigned lane, unsigned item) const {
    if (core == matrix_core::nvidia) return place_in_tiles(role, lane, item);
    if (role == matrix_role::accumulator) return {accumulator_row(lane / n, item), lane % n};
    const unsigned depth = (lane / m * items(role) + item) % k;
    return role == matrix_role::a ? matrix_place{lane % m, depth} : matrix_place{depth, lane % n};
  }

 private:
  /// NVIDIA cuts a matrix into tiles, in which four lanes share a row (of B, a column). Tiles go down, and then across.
  [[nodiscard]] constexpr matrix_place place_in_tiles(matrix_role role, unsigned lane, unsigned item) const {
    const unsigned run = role == matrix_role::accumulator ? 2 : (32 + width_of(a) - 1) / width_of(a);
    const unsigned tile = item / run;
    const unsigned along = lane % 4 * run + item % run;
    if (role == matrix_role::b) return {along + tile * 4 * run % k, lane / 4 + tile * 4 * run / k * 8};
    return {lane / 4 + tile * 8 % m, along + tile * 8 / m * 4 * run};
  }

  /// On AMD, each run of n lanes holds whole rows.
  [[nodiscard]] constexpr unsigned accumulator_row(unsigned group, unsigned item) const {
    const unsigned run = core == matrix_core::rdna4 ? 8 : core == matrix_core::rdna3 || c == number_format::f64 ? 1 : 4;
    return (item / run * (lanes() / n) + group) * run + item % run;
  }
};

}  // namespace lanewise::sim::detail
