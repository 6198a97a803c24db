#pragma once

// How a table of arithmetic is written. A row gives mnemonics, a result type, and a function of one lane's operands.
// The types of its parameters say how wide each operand is, and how constants and modifiers apply to it.

#include <array>
#include <bit>
#include <limits>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "machine_code/code/statement.hpp"

namespace lanewise::sim::machine_code {

// Parameters that are no operands. They come last.

/// The lane's bit of a mask, or for a scalar instruction, SCC.
struct flag {
  bool is_set;
};

struct lane_number {
  unsigned value;
};

/// A part of the instruction itself, such as the condition of a comparison.
struct immediate {
  u32 value;
};

// Results other than numbers. A `bool` is the lane's bit of a mask, or SCC.

/// A number, and such a bit.
template <class T>
struct carried {
  T value;
  bool carry;
};

/// A number, and whether it is not zero.
template <class T>
struct tested {
  T value;
};

/// An exact integer, which wraps round, or with the modifier `clamp`, saturates.
template <class T>
struct clamped {};

struct value_type {
  u8 bits = 0;  ///< 0 for none.
  bool is_float = false;
  bool is_signed = false;
};

struct lane_values {
  const u32* low = nullptr;
  const u32* high = nullptr;  ///< Read only for 64 bits.
};

/// The operands and results of one operation on all lanes.
struct operation_data {
  std::array<lane_values, 3> sources{};
  u32* low = nullptr;
  u32* high = nullptr;
  u64 flags_in = 0;
  u64 flags_out = 0;
  unsigned lanes = 0;
  u32 immediate = 0;
  bool clamps = false;
};

struct operation {
  std::string_view names;  ///< Without their prefix and encoding, and with spaces between.
  void (*compute)(operation_data&) = nullptr;
  value_type result{};
  std::array<value_type, 3> sources{};
  unsigned source_count = 0;
  bool reads_flag = false;
  bool writes_flag = false;
  bool saturates = false;
};

template <class T>
inline constexpr bool is_float = std::is_floating_point_v<T> || std::is_same_v<T, f16>;

template <class T>
using bits_of = std::conditional_t<sizeof(T) == 8, u64, std::conditional_t<sizeof(T) == 4, u32, u16>>;

namespace tables {

template <class T>
constexpr value_type type_of() {
  if constexpr (std::is_class_v<T> || std::is_same_v<T, bool>) return {};
  return {sizeof(T) * 8, is_float<T>, std::is_signed_v<T>};
}

template <class T>
struct result_traits {
  using number = T;
};
template <template <class> class Wrapper, class T>
struct result_traits<Wrapper<T>> {
  using number = T;
};

template <class T, std::size_t Index>
[[gnu::always_inline]] inline T read(const operation_data& data, unsigned lane) {
  if constexpr (std::is_same_v<T, flag>) {
    return {(data.flags_in >> lane & 1U) != 0};
  } else if constexpr (std::is_same_v<T, lane_number>) {
    return {lane};
  } else if constexpr (std::is_same_v<T, immediate>) {
    return {data.immediate};
  } else if constexpr (sizeof(T) == 8) {
    return __builtin_bit_cast(T, data.sources[Index].low[lane] | u64{data.sources[Index].high[lane]} << 32U);
  } else {
    return __builtin_bit_cast(T, static_cast<bits_of<T>>(data.sources[Index].low[lane]));
  }
}

template <class T>
[[gnu::always_inline]] inline void write(const operation_data& data, unsigned lane, T value) {
  const auto bits = __builtin_bit_cast(bits_of<T>, value);
  data.low[lane] = static_cast<u32>(bits);
  if constexpr (sizeof(T) == 8) data.high[lane] = static_cast<u32>(bits >> 32U);
}

/// Writes one lane's result, and returns its flag.
template <class Result, class Value>
[[gnu::always_inline]] inline bool deliver(const operation_data& data, unsigned lane, Value value) {
  using number = typename result_traits<Result>::number;
  if constexpr (std::is_same_v<Result, bool>) {
    return value;
  } else if constexpr (std::is_same_v<Result, carried<number>>) {
    write(data, lane, value.value);
    return value.carry;
  } else if constexpr (std::is_same_v<Result, clamped<number>>) {
    constexpr i64 least = std::numeric_limits<number>::min();
    constexpr i64 most = std::numeric_limits<number>::max();
    const i64 exact = value;
    write(data, lane, static_cast<number>(!data.clamps ? exact : exact < least ? least : exact > most ? most : exact));
    return false;
  } else {
    write(data, lane, static_cast<number>(value));
    if constexpr (std::is_same_v<Result, tested<number>>) return static_cast<number>(value) != 0;
    return false;
  }
}

template <class Result, class Function, class Indices, class... Parameters>
struct loop;

template <class Result, class Function, std::size_t... Index, class... Parameters>
struct loop<Result, Function, std::index_sequence<Index...>, Parameters...> {
  static void run(operation_data& shared) {
    const operation_data data = shared;  // A copy, which no store of a result can change.
    u64 flags = 0;
    for (unsigned lane = 0; lane < data.lanes; ++lane)
      flags |= u64{deliver<Result>(data, lane, Function{}(read<Parameters, Index>(data, lane)...))} << lane;
    shared.flags_out = flags;
  }
};

template <class Result, class Function, class Returned, class... Parameters>
constexpr operation describe(std::string_view names, Returned (Function::* /*call*/)(Parameters...) const) {
  using number = typename result_traits<Result>::number;
  operation row{.names = names,
                .compute = loop<Result, Function, std::index_sequence_for<Parameters...>, Parameters...>::run,
                .result = type_of<number>(),
                .reads_flag = (std::is_same_v<Parameters, flag> || ...),
                .saturates = std::is_same_v<Result, clamped<number>>};
  row.writes_flag = std::is_same_v<Result, bool> || (std::is_class_v<Result> && !row.saturates);
  for (const value_type type : {type_of<Parameters>()...})
    if (type.bits != 0) row.sources[row.source_count++] = type;
  return row;
}

}  // namespace tables

template <class Result, class Function>
constexpr operation row(std::string_view names, Function /*of_one_lane*/) {
  return tables::describe<Result>(names, &Function::operator());
}

/// Null if no row has that name.
inline const operation* find_row(std::span<const operation> table, std::string_view name) {
  for (const operation& each : table)
    if (is_among(name, each.names)) return &each;
  return nullptr;
}

/// The bits of a constant as an operand of this type.
inline u64 constant_bits(const operand& constant, value_type type) {
  if (constant.is == operand::kind::real) {
    if (type.bits == 64) return std::bit_cast<u64>(constant.real);
    if (type.bits == 16 && type.is_float) return std::bit_cast<u16>(static_cast<f16>(constant.real));
    return std::bit_cast<u32>(static_cast<f32>(constant.real));
  }
  if (constant.is != operand::kind::literal || type.bits != 64 || constant.integer >> 32U != 0) return constant.integer;
  if (type.is_float) return constant.integer << 32U;
  return type.is_signed ? static_cast<u64>(i64{static_cast<i32>(constant.integer)}) : constant.integer;
}

/// A comparison's row, and the outcomes for which it holds.
struct comparison {
  const operation* row = nullptr;
  u32 outcomes = 0;
};

// The tables that scalar and vector instructions share. A name is a mnemonic without its `s_` or `v_`.
const operation* find_integer_operation(std::string_view name);
const operation* find_float_operation(std::string_view name);
const operation* find_conversion(std::string_view name);
/// For a name such as "lt_i32". Its row is null if there is none.
comparison find_comparison(std::string_view name);

}  // namespace lanewise::sim::machine_code
