// Comparisons. Two numbers have one of four outcomes, and a condition is a set of those.

#include <cmath>

#include "machine_code/instructions/operation.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr u32 less = 1;
constexpr u32 equal = 2;
constexpr u32 greater = 4;
constexpr u32 unordered = 8;
constexpr u32 any = less | equal | greater | unordered;

constexpr auto conditions = std::to_array<std::pair<std::string_view, u32>>({
    {"f", 0},
    {"lt", less},
    {"eq", equal},
    {"le", less | equal},
    {"gt", greater},
    {"lg ne", less | greater},
    {"ge", greater | equal},
    {"o", any ^ unordered},
    {"u", unordered},
    {"nge", less | unordered},
    {"nlg", equal | unordered},
    {"ngt", any ^ greater},
    {"nle", greater | unordered},
    {"neq", any ^ equal},
    {"nlt", any ^ less},
    {"t tru", any},
});

template <class T>
constexpr auto compare = [](T a, T b, immediate outcomes) {
  return ((a < b ? less : a == b ? equal : a > b ? greater : unordered) & outcomes.value) != 0;
};

/// The classes are, from bit 0: signalling and quiet NaN, then from -infinity through normal, subnormal and zero to
/// +infinity.
template <class T, unsigned FractionBits, class Classes>
constexpr auto has_class = [](T a, Classes classes) {
  constexpr unsigned sign_bit = sizeof(T) * 8 - 1;
  constexpr u64 smallest_normal = u64{1} << FractionBits;
  constexpr u64 infinity = (u64{1} << sign_bit) - smallest_normal;
  const u64 bits = std::bit_cast<bits_of<T>>(a);
  const u64 magnitude = bits & ((u64{1} << sign_bit) - 1);
  const unsigned size = magnitude == 0 ? 0 : magnitude < smallest_normal ? 1 : magnitude < infinity ? 2 : 3;
  const u64 kind = magnitude > infinity ? bits >> (FractionBits - 1) & 1U : bits == magnitude ? 6 + size : 5 - size;
  return (u32{classes} >> kind & 1U) != 0;
};

constexpr std::array table{
    row<bool>("u16", compare<u16>),
    row<bool>("i16", compare<i16>),
    row<bool>("u32", compare<u32>),
    row<bool>("i32", compare<i32>),
    row<bool>("u64", compare<u64>),
    row<bool>("i64", compare<i64>),
    row<bool>("f16", compare<f16>),
    row<bool>("f32", compare<f32>),
    row<bool>("f64", compare<f64>),
    row<bool>("class_f16", has_class<f16, 10, u16>),
    row<bool>("class_f32", has_class<f32, 23, u32>),
    row<bool>("class_f64", has_class<f64, 52, u32>),
};

}  // namespace

comparison find_comparison(std::string_view name) {
  const std::size_t joint = name.find('_');
  for (const auto& [names, outcomes] : conditions)
    if (is_among(name.substr(0, joint), names)) return {find_row(table, name.substr(joint + 1)), outcomes};
  return {find_row(table, name)};
}

}  // namespace lanewise::sim::machine_code
