#include "engine/matrix_cores.hpp"

#include <lanewise/sim/hip/matrix_cores.hpp>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <vector>

#include "engine/number_formats.hpp"

namespace lanewise::sim::detail {
namespace {

/// Far enough below every exponent that the sum of two still is.
constexpr int exponent_of_zero = -100000;

struct number {
  double value = 0;
  int exponent = exponent_of_zero;  ///< As its format stores it, so not below that of a normal number.
};

number as_number(number_format format, std::uint64_t bits) {
  const double value = from_format(format, bits);
  if (value == 0 || is_integer(format)) return {value};
  const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(value) >> 52U & 0x7ffU) - 1023;
  return {value, std::max(exponent, least_exponent(format))};
}

const matrix_registers& operands_of(const lane& holder) {
  return *static_cast<const matrix_registers*>(holder.request.offered);
}

number read_item(const void* items, number_format format, unsigned index) {
  const unsigned width = width_of(format);
  std::uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const std::byte*>(items) + index * width / 8, (width + 7) / 8);
  return as_number(format, bits >> index * width % 8);
}

/// The rows of A, or the columns of B.
std::vector<number> collect_factor(std::span<const lane> lanes, matrix_role role) {
  const matrix_operation& operation = operands_of(lanes.front()).operation;
  const bool is_a = role == matrix_role::a;
  std::vector<number> items(std::size_t{is_a ? operation.m : operation.n} * operation.k);
  for (const lane& holder : lanes) {
    const matrix_registers& held = operands_of(holder);
    for (unsigned item = 0; item < operation.items(role); ++item) {
      const auto [row, column] = operation.place(role, holder.id.lane, item);
      items[is_a ? row * operation.k + column : column * operation.k + row] =
          read_item(is_a ? held.a : held.b, is_a ? operation.a : operation.b, item);
    }
  }
  return items;
}

using vector = std::span<const number>;

double chained_sum(vector row, vector column, double sum) {
  for (std::size_t index = 0; index < row.size(); ++index) sum = std::fma(row[index].value, column[index].value, sum);
  return sum;
}

/// An H200 aligns the exact products and the addend to the largest exponent among them, and cuts each off 25 bits
/// below it before it adds them.
double aligned_sum(vector row, vector column, number addend) {
  constexpr int kept_bits = 25;
  int exponent = addend.exponent;
  double plain = addend.value;
  for (std::size_t index = 0; index < row.size(); ++index) {
    exponent = std::max(exponent, row[index].exponent + column[index].exponent);
    plain += row[index].value * column[index].value;
  }
  if (!std::isfinite(plain)) return plain;
  if (exponent < exponent_of_zero / 2) return 0;
  const double scale = std::ldexp(1.0, kept_bits - exponent);
  auto sum = static_cast<std::int64_t>(addend.value * scale);
  for (std::size_t index = 0; index < row.size(); ++index)
    sum += static_cast<std::int64_t>(row[index].value * column[index].value * scale);
  return static_cast<double>(sum) / scale;
}

/// Each step adds `at_once` products to the rounded sum so far.
std::uint64_t stepwise_sum(number_format format, std::size_t at_once, vector row, vector column, number addend) {
  std::uint64_t bits = 0;
  for (std::size_t first = 0; first < row.size(); first += at_once) {
    const double sum = aligned_sum(row.subspan(first, at_once), column.subspan(first, at_once), addend);
    const bool is_cut_off = format == number_format::f32 && std::abs(sum) < 0x1p128;
    bits = encode(format, is_cut_off ? rounding::rz : rounding::rn, sum);
    addend = as_number(format, bits);
  }
  if (std::isnan(addend.value)) return ~0ULL >> (65 - width_of(format));
  return addend.value == 0 ? 0 : bits;
}

/// Bytes are widened to halves, and the lower pairs of all registers go first.
std::vector<number> as_halves(vector bytes) {
  std::vector<number> halves;
  for (const std::size_t first : {0U, 2U}) {
    for (std::size_t pair = first; pair < bytes.size(); pair += 4) {
      for (const number& each : bytes.subspan(pair, 2))
        halves.push_back(as_number(number_format::f16, encode(number_format::f16, rounding::rn, each.value)));
    }
  }
  return halves;
}

std::uint64_t tensor_core_sum(const matrix_operation& operation, vector row, vector column, number addend) {
  const std::size_t most = operation.a != number_format::tf32 ? 16 : operation.n == 8 ? 8 : 4;
  const std::size_t at_once = std::min(most, row.size());
  if (width_of(operation.a) != 8) return stepwise_sum(operation.d, at_once, row, column, addend);
  const std::uint64_t products = stepwise_sum(operation.d, at_once, as_halves(row), as_halves(column), {});
  return encode(operation.d, rounding::rn, static_cast<long double>(from_format(operation.d, products)) + addend.value);
}

std::uint64_t dot_product(const matrix_operation& operation, vector row, vector column, number addend) {
  if (is_integer(operation.d)) {
    const auto sum = static_cast<std::int64_t>(chained_sum(row, column, addend.value));
    const bool saturates = operation.d == number_format::s32_saturated;
    return static_cast<std::uint64_t>(saturates ? std::clamp<std::int64_t>(sum, INT_MIN, INT_MAX) : sum);
  }
  if (operation.core == matrix_core::nvidia && operation.d != number_format::f64)
    return tensor_core_sum(operation, row, column, addend);
  return encode(operation.d, rounding::rn, chained_sum(row, column, addend.value));
}

}  // namespace

void multiply_matrices(std::span<lane> lanes) {
  const matrix_operation& operation = operands_of(lanes.front()).operation;
  const std::vector<number> rows = collect_factor(lanes, matrix_role::a);
  const std::vector<number> columns = collect_factor(lanes, matrix_role::b);
  const unsigned bytes = width_of(operation.d) / 8;
  for (const lane& holder : lanes) {
    const matrix_registers& held = operands_of(holder);
    for (unsigned item = 0; item < operation.items(matrix_role::accumulator); ++item) {
      const auto [row, column] = operation.place(matrix_role::accumulator, holder.id.lane, item);
      const std::uint64_t bits =
          dot_product(operation, vector(rows).subspan(row * operation.k, operation.k),
                      vector(columns).subspan(column * operation.k, operation.k), read_item(held.c, operation.c, item));
      std::memcpy(static_cast<std::byte*>(held.d) + item * bytes, &bits, bytes);
    }
  }
}

}  // namespace lanewise::sim::detail
