#pragma once

// What half and bfloat16 share, alone and in pairs. Each function works in double, and rounds once.

#include <hip/hip_runtime.h>

#include <cstdint>
#include <type_traits>

LANEWISE_SIM_BEGIN_HOST_DEVICE

namespace lanewise::sim::detail {

template <class Item, class = void>
inline constexpr bool small_float = false;
template <class Item>
inline constexpr bool small_float<Item, std::void_t<decltype(Item::exponent_bits)>> = true;

template <class Item, class = int>
inline constexpr bool small_pair = false;
template <class Item>
inline constexpr bool small_pair<Item, only_if<small_float<decltype(Item::x)>>> = sizeof(Item) == sizeof(std::uint32_t);

template <class Item>
inline constexpr bool small_value = small_float<Item> || small_pair<Item>;

/// clang would refuse an operator on `int` before it looked at a constraint, as when an enumerator is added to one.
template <class Item>
using if_small = std::enable_if_t<small_value<Item>, Item>;  // NOLINT(modernize-use-constraints)

template <class Item>
Item narrowed(const exact_number& value, rounding mode = rounding::rn) {
  return __builtin_bit_cast(Item, to_16_bits(mode, value, Item::exponent_bits));
}

template <class Item, class... Same, class Function, only_if<small_float<Item>> = 0>
Item each_part(Function function, Item first, Same... rest) {
  return narrowed<Item>(function(double{static_cast<float>(first)}, double{static_cast<float>(rest)}...));
}

template <class Item, class... Same, class Function, only_if<small_pair<Item>> = 0>
Item each_part(Function function, Item first, Same... rest) {
  return {each_part(function, first.x, rest.x...), each_part(function, first.y, rest.y...)};
}

template <class Item>
using small_bits = std::conditional_t<small_pair<Item>, std::uint32_t, std::uint16_t>;

template <class Item>
std::uint64_t add_small(std::uint64_t old, std::uint64_t operand) {
  const auto value = [](std::uint64_t bits) { return __builtin_bit_cast(Item, static_cast<small_bits<Item>>(bits)); };
  return __builtin_bit_cast(small_bits<Item>,
                            each_part([](double a, double b) { return a + b; }, value(old), value(operand)));
}

}  // namespace lanewise::sim::detail

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, types and operators.
/// Begins a template whose parameter `Type` must be of this kind.
#define LANEWISE_SIM_FOR(kind, Type) \
  template <class Type, lanewise::sim::detail::only_if<lanewise::sim::detail::kind<Type>> = 0>

#define LANEWISE_SIM_UNARY(name, kind, ...)                                               \
  LANEWISE_SIM_FOR(kind, Item)                                                            \
  Item name(Item value) {                                                                 \
    return lanewise::sim::detail::each_part([](double a) { return __VA_ARGS__; }, value); \
  }
#define LANEWISE_SIM_BINARY(name, kind, ...)                                                              \
  LANEWISE_SIM_FOR(kind, Item)                                                                            \
  Item name(Item left, lanewise::sim::detail::same_type<Item> right) {                                    \
    return lanewise::sim::detail::each_part([](double a, double b) { return __VA_ARGS__; }, left, right); \
  }
#define LANEWISE_SIM_TERNARY(name, kind, ...)                                                                         \
  LANEWISE_SIM_FOR(kind, Item)                                                                                        \
  Item name(Item left, lanewise::sim::detail::same_type<Item> right, lanewise::sim::detail::same_type<Item> addend) { \
    return lanewise::sim::detail::each_part([](double a, double b, double c) { return __VA_ARGS__; }, left, right,    \
                                            addend);                                                                  \
  }
#define LANEWISE_SIM_BOTH(define, single, pair, ...) \
  define(single, small_float, __VA_ARGS__) define(pair, small_pair, __VA_ARGS__)

// With operands of different types, the built-in operators take over and work in float.
#define LANEWISE_SIM_ARITHMETIC(name, op, assign)                                                    \
  LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, name, name##2, a op b)                                      \
  LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, name##_sat, name##2_sat, fmin(fmax(a op b, 0), 1))          \
  LANEWISE_SIM_FOR(small_value, Item)                                                                \
  Item operator op(Item left, Item right) {                                                          \
    return lanewise::sim::detail::each_part([](double a, double b) { return a op b; }, left, right); \
  }                                                                                                  \
  LANEWISE_SIM_FOR(small_value, Item)                                                                \
  Item& operator assign(Item & left, lanewise::sim::detail::if_small<Item> right) { return left = left op right; }

#define LANEWISE_SIM_STEP(step, op)                                                          \
  LANEWISE_SIM_FOR(small_value, Item)                                                        \
  Item& operator step(Item & value) {                                                        \
    return value = lanewise::sim::detail::each_part([](double a) { return a op 1; }, value); \
  }                                                                                          \
  LANEWISE_SIM_FOR(small_value, Item)                                                        \
  Item operator step(Item& value, int) {                                                     \
    const Item before = value;                                                               \
    step value;                                                                              \
    return before;                                                                           \
  }

#define LANEWISE_SIM_COMPARISON(name, ...)                                  \
  LANEWISE_SIM_FOR(small_float, Item)                                       \
  bool __h##name(Item left, lanewise::sim::detail::same_type<Item> right) { \
    const float a = left;                                                   \
    const float b = right;                                                  \
    return __VA_ARGS__;                                                     \
  }                                                                         \
  LANEWISE_SIM_BINARY(__h##name##2, small_pair, (__VA_ARGS__) ? 1 : 0)      \
  LANEWISE_SIM_FOR(small_pair, Item)                                        \
  bool __hb##name##2(Item left, Item right) { return __h##name(left.x, right.x) && __h##name(left.y, right.y); }

#define LANEWISE_SIM_FUNCTION(name, ...) LANEWISE_SIM_BOTH(LANEWISE_SIM_UNARY, h##name, h2##name, __VA_ARGS__)

// clang-format off
LANEWISE_SIM_ARITHMETIC(__hadd, +, +=)
LANEWISE_SIM_ARITHMETIC(__hsub, -, -=)
LANEWISE_SIM_ARITHMETIC(__hmul, *, *=)
LANEWISE_SIM_ARITHMETIC(__hdiv, /, /=)
LANEWISE_SIM_BINARY(__h2div, small_pair, a / b)
LANEWISE_SIM_UNARY(operator-, small_value, -a)
LANEWISE_SIM_BOTH(LANEWISE_SIM_UNARY, __hneg, __hneg2, -a)
LANEWISE_SIM_BOTH(LANEWISE_SIM_UNARY, __habs, __habs2, fabs(a))
LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, __hmin, __hmin2, fmin(a, b))
LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, __hmax, __hmax2, fmax(a, b))
LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, __hmin_nan, __hmin2_nan, isunordered(a, b) ? a + b : fmin(a, b))
LANEWISE_SIM_BOTH(LANEWISE_SIM_BINARY, __hmax_nan, __hmax2_nan, isunordered(a, b) ? a + b : fmax(a, b))
LANEWISE_SIM_UNARY(__hisnan2, small_pair, isnan(a) ? 1 : 0)
LANEWISE_SIM_UNARY(__hisinf2, small_pair, isinf(a) ? 1 : 0)
LANEWISE_SIM_STEP(++, +)
LANEWISE_SIM_STEP(--, -)
LANEWISE_SIM_BOTH(LANEWISE_SIM_TERNARY, __hfma, __hfma2, fma(a, b, c))
LANEWISE_SIM_BOTH(LANEWISE_SIM_TERNARY, __hfma_sat, __hfma2_sat, fmin(fmax(fma(a, b, c), 0), 1))

// A comparison whose name ends in u is true if either side is a NaN, and the others are false.
LANEWISE_SIM_COMPARISON(eq, a == b)
LANEWISE_SIM_COMPARISON(ne, a < b || a > b)
LANEWISE_SIM_COMPARISON(lt, a < b)
LANEWISE_SIM_COMPARISON(le, a <= b)
LANEWISE_SIM_COMPARISON(gt, a > b)
LANEWISE_SIM_COMPARISON(ge, a >= b)
LANEWISE_SIM_COMPARISON(equ, !(a < b) && !(a > b))
LANEWISE_SIM_COMPARISON(neu, a != b)
LANEWISE_SIM_COMPARISON(ltu, !(a >= b))
LANEWISE_SIM_COMPARISON(leu, !(a > b))
LANEWISE_SIM_COMPARISON(gtu, !(a <= b))
LANEWISE_SIM_COMPARISON(geu, !(a < b))

LANEWISE_SIM_FUNCTION(ceil, ceil(a))
LANEWISE_SIM_FUNCTION(floor, floor(a))
LANEWISE_SIM_FUNCTION(trunc, trunc(a))
LANEWISE_SIM_FUNCTION(rint, rint(a))
LANEWISE_SIM_FUNCTION(sin, sin(a))
LANEWISE_SIM_FUNCTION(cos, cos(a))
LANEWISE_SIM_FUNCTION(exp, exp(a))
LANEWISE_SIM_FUNCTION(exp2, exp2(a))
LANEWISE_SIM_FUNCTION(exp10, exp10(a))
LANEWISE_SIM_FUNCTION(log, log(a))
LANEWISE_SIM_FUNCTION(log2, log2(a))
LANEWISE_SIM_FUNCTION(log10, log10(a))
LANEWISE_SIM_FUNCTION(rcp, 1 / a)
LANEWISE_SIM_FUNCTION(sqrt, sqrt(a))
LANEWISE_SIM_FUNCTION(rsqrt, 1 / sqrt(a))
// clang-format on
#undef LANEWISE_SIM_FUNCTION
#undef LANEWISE_SIM_COMPARISON
#undef LANEWISE_SIM_STEP
#undef LANEWISE_SIM_ARITHMETIC
#undef LANEWISE_SIM_BOTH
#undef LANEWISE_SIM_TERNARY
#undef LANEWISE_SIM_BINARY
#undef LANEWISE_SIM_UNARY

LANEWISE_SIM_FOR(small_float, Item)
bool __hisnan(Item value) { return isnan(static_cast<float>(value)); }

/// -1 for the negative infinity, and 1 for the positive one.
LANEWISE_SIM_FOR(small_float, Item)
int __hisinf(Item value) { return __builtin_isinf_sign(static_cast<float>(value)); }

LANEWISE_SIM_FOR(small_pair, Item)
bool operator==(Item left, Item right) { return __hbeq2(left, right); }

LANEWISE_SIM_FOR(small_pair, Item)
bool operator!=(Item left, Item right) { return !__hbeq2(left, right); }

LANEWISE_SIM_FOR(small_pair, Item)
float __low2float(Item pair) { return pair.x; }

LANEWISE_SIM_FOR(small_pair, Item)
float __high2float(Item pair) { return pair.y; }

LANEWISE_SIM_FOR(small_pair, Item)
Item __lowhigh2highlow(Item pair) { return {pair.y, pair.x}; }

LANEWISE_SIM_FOR(small_value, Item)
LANEWISE_SIM_WRAPPER Item atomicAdd(Item* address, lanewise::sim::detail::same_type<Item> operand) {
  namespace detail = lanewise::sim::detail;
  using bits = detail::small_bits<Item>;
  return __builtin_bit_cast(
      Item, static_cast<bits>(detail::update_atomically({address, sizeof(Item)}, detail::add_small<Item>,
                                                        __builtin_bit_cast(bits, operand))));
}

LANEWISE_SIM_FOR(small_value, Item)
LANEWISE_SIM_WRAPPER Item unsafeAtomicAdd(Item* address, lanewise::sim::detail::same_type<Item> operand) {
  return atomicAdd(address, operand);
}

#define LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, Integer, integer)                          \
  inline Integer __##name##2##integer##_##mode(Item value) {                                    \
    return lanewise::sim::detail::to_integer<Integer>(lanewise::sim::detail::rounding::mode,    \
                                                      static_cast<float>(value));               \
  }                                                                                             \
  inline Item __##integer##2##name##_##mode(Integer value) {                                    \
    return lanewise::sim::detail::narrowed<Item>(value, lanewise::sim::detail::rounding::mode); \
  }

#define LANEWISE_SIM_SMALL_ROUNDING(Item, name, mode)                                           \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, short, short)                                    \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, unsigned short, ushort)                          \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, int, int)                                        \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, unsigned, uint)                                  \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, long long, ll)                                   \
  LANEWISE_SIM_SMALL_INTEGER(Item, name, mode, unsigned long long, ull)                         \
  inline Item __float2##name##_##mode(float value) {                                            \
    return lanewise::sim::detail::narrowed<Item>(value, lanewise::sim::detail::rounding::mode); \
  }

/// Defines the type `Item`, with its pair `T2`, its bits `T_raw` and the conversions that have `name` in theirs.
#define LANEWISE_SIM_SMALL_FLOAT(Item, name, exponent)                                                    \
  struct Item##_raw {                                                                                     \
    unsigned short x;                                                                                     \
  };                                                                                                      \
  struct Item {                                                                                           \
    static constexpr int exponent_bits = exponent;                                                        \
    unsigned short __x;                                                                                   \
    Item() = default;                                                                                     \
    constexpr Item(Item##_raw bits) : __x(bits.x) {}                                                      \
    LANEWISE_SIM_FOR(builtin_number, Number)                                                              \
    Item(Number value)                                                                                    \
        : __x(lanewise::sim::detail::to_16_bits(lanewise::sim::detail::rounding::rn, value, exponent)) {} \
    operator float() const { return lanewise::sim::detail::from_16_bits(__x, exponent); }                 \
    constexpr operator Item##_raw() const { return {__x}; }                                               \
  };                                                                                                      \
  struct Item##2_raw { unsigned short x, y; };                                                            \
  struct alignas(4) Item##2 {                                                                             \
    Item x, y;                                                                                            \
    Item##2() = default;                                                                                  \
    constexpr Item##2(Item low, Item high) : x(low), y(high) {}                                           \
    constexpr Item##2(Item##2_raw bits) : x(Item##_raw{bits.x}), y(Item##_raw{bits.y}) {}                 \
    constexpr operator Item##2_raw() const { return {x.__x, y.__x}; }                                     \
  };                                                                                                      \
  LANEWISE_SIM_SMALL_ROUNDING(Item, name, rn)                                                             \
  LANEWISE_SIM_SMALL_ROUNDING(Item, name, rz)                                                             \
  LANEWISE_SIM_SMALL_ROUNDING(Item, name, ru)                                                             \
  LANEWISE_SIM_SMALL_ROUNDING(Item, name, rd)                                                             \
  inline Item __float2##name(float value) { return value; }                                               \
  inline Item __double2##name(double value) { return value; }                                             \
  inline float __##name##2float(Item value) { return value; }                                             \
  constexpr short __##name##_as_short(Item value) { return __builtin_bit_cast(short, value); }            \
  constexpr unsigned short __##name##_as_ushort(Item value) { return value.__x; }                         \
  constexpr Item __short_as_##name(short bits) { return __builtin_bit_cast(Item, bits); }                 \
  constexpr Item __ushort_as_##name(unsigned short bits) { return __builtin_bit_cast(Item, bits); }       \
  constexpr Item##2 make_##name##2(Item x, Item y) { return {x, y}; }                                     \
  constexpr Item##2 __halves2##name##2(Item x, Item y) { return {x, y}; }                                 \
  constexpr Item##2 __##name##2##name##2(Item both) { return {both, both}; }                              \
  inline Item##2 __float2##name##2_rn(float both) { return {both, both}; }                                \
  inline Item##2 __floats2##name##2_rn(float x, float y) { return {x, y}; }                               \
  inline Item##2 __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; }                          \
  inline float2 __##name##22float2(Item##2 pair) { return {pair.x, pair.y}; }                             \
  constexpr Item __low2##name(Item##2 pair) { return pair.x; }                                            \
  constexpr Item __high2##name(Item##2 pair) { return pair.y; }                                           \
  constexpr Item##2 __low2##name##2(Item##2 pair) { return {pair.x, pair.x}; }                            \
  constexpr Item##2 __high2##name##2(Item##2 pair) { return {pair.y, pair.y}; }                           \
  constexpr Item##2 __lows2##name##2(Item##2 a, Item##2 b) { return {a.x, b.x}; }                         \
  constexpr Item##2 __highs2##name##2(Item##2 a, Item##2 b) { return {a.y, b.y}; }
// NOLINTEND(bugprone-macro-parentheses)

LANEWISE_SIM_END_HOST_DEVICE
