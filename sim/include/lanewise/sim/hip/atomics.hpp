#pragma once

// HIP's atomic functions. They are relaxed, and at device scope unless their names end in `_block` or `_system`.

#include <lanewise/sim/hip/device_calls.hpp>

#include <cstdint>
#include <type_traits>

namespace lanewise::sim::detail {

template <class T, bool = std::is_arithmetic_v<T>>
inline constexpr bool atomic_number = false;
template <class T>
inline constexpr bool atomic_number<T, true> = sizeof(T) <= sizeof(std::uint64_t);

template <class T>
using bits_of = std::conditional_t<
    sizeof(T) == 8, std::uint64_t,
    std::conditional_t<sizeof(T) == 4, std::uint32_t, std::conditional_t<sizeof(T) == 2, std::uint16_t, std::uint8_t>>>;

template <class T>
LANEWISE_SIM_WRAPPER std::uint64_t to_bits(T value) {
  return __builtin_bit_cast(bits_of<T>, value);
}

template <class T>
LANEWISE_SIM_WRAPPER T from_bits(std::uint64_t bits) {
  return __builtin_bit_cast(T, static_cast<bits_of<T>>(bits));
}

enum class atomic_operation : std::uint8_t {
  exchange,
  add,
  subtract,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  increment,
  decrement
};

template <atomic_operation Operation, class T>
std::uint64_t apply(std::uint64_t old, std::uint64_t operand) {
  using enum atomic_operation;
  const T left = from_bits<T>(old);
  const T right = from_bits<T>(operand);
  // Integers are added as bits, since signed ones must wrap too.
  if constexpr (Operation == add) return std::is_integral_v<T> ? old + operand : to_bits(static_cast<T>(left + right));
  if constexpr (Operation == subtract)
    return std::is_integral_v<T> ? old - operand : to_bits(static_cast<T>(left - right));
  if constexpr (Operation == min) return right < left ? operand : old;
  if constexpr (Operation == max) return left < right ? operand : old;
  if constexpr (Operation == bit_and) return old & operand;
  if constexpr (Operation == bit_or) return old | operand;
  if constexpr (Operation == bit_xor) return old ^ operand;
  if constexpr (Operation == increment) return old >= operand ? 0 : old + 1;
  if constexpr (Operation == decrement) return old == 0 || old > operand ? operand : old - 1;
  return operand;
}

template <atomic_operation Operation, class T>
LANEWISE_SIM_WRAPPER T modify(T* address, T operand, ordering order, memory_scope scope) {
  if constexpr (Operation == atomic_operation::add && std::is_same_v<T, float>) {
    return from_bits<T>(add_float_atomically({address, sizeof(T), order, scope}, to_bits(operand)));
  } else {
    return from_bits<T>(update_atomically({address, sizeof(T), order, scope}, apply<Operation, T>, to_bits(operand)));
  }
}

}  // namespace lanewise::sim::detail

// NOLINTBEGIN(bugprone-macro-parentheses): a constraint is a template.
#define LANEWISE_SIM_ATOMIC(name, operation, constraint, scope)                               \
  template <class T, lanewise::sim::detail::only_if<constraint<T>> = 0>                       \
  LANEWISE_SIM_WRAPPER T name(T* address, lanewise::sim::detail::same_type<T> operand) {      \
    return lanewise::sim::detail::modify<lanewise::sim::detail::atomic_operation::operation>( \
        address, operand, lanewise::memory_order::relaxed, lanewise::memory_scope::scope);    \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define LANEWISE_SIM_ATOMICS(suffix, scope)                                                          \
  LANEWISE_SIM_ATOMIC(atomicExch##suffix, exchange, lanewise::sim::detail::atomic_number, scope)     \
  LANEWISE_SIM_ATOMIC(atomicAdd##suffix, add, lanewise::sim::detail::atomic_number, scope)           \
  LANEWISE_SIM_ATOMIC(atomicSub##suffix, subtract, lanewise::sim::detail::atomic_number, scope)      \
  LANEWISE_SIM_ATOMIC(atomicMin##suffix, min, lanewise::sim::detail::atomic_number, scope)           \
  LANEWISE_SIM_ATOMIC(atomicMax##suffix, max, lanewise::sim::detail::atomic_number, scope)           \
  LANEWISE_SIM_ATOMIC(atomicAnd##suffix, bit_and, std::is_integral_v, scope)                         \
  LANEWISE_SIM_ATOMIC(atomicOr##suffix, bit_or, std::is_integral_v, scope)                           \
  LANEWISE_SIM_ATOMIC(atomicXor##suffix, bit_xor, std::is_integral_v, scope)                         \
  LANEWISE_SIM_ATOMIC(atomicInc##suffix, increment, std::is_unsigned_v, scope)                       \
  LANEWISE_SIM_ATOMIC(atomicDec##suffix, decrement, std::is_unsigned_v, scope)                       \
  template <class T, lanewise::sim::detail::only_if<lanewise::sim::detail::atomic_number<T>> = 0>    \
  LANEWISE_SIM_WRAPPER T atomicCAS##suffix(T* address, lanewise::sim::detail::same_type<T> expected, \
                                           lanewise::sim::detail::same_type<T> desired) {            \
    namespace detail = lanewise::sim::detail;                                                        \
    return detail::from_bits<T>(detail::compare_exchange_atomically(                                 \
        {address, sizeof(T), lanewise::memory_order::relaxed, lanewise::memory_scope::scope},        \
        detail::to_bits(expected), detail::to_bits(desired)));                                       \
  }

LANEWISE_SIM_ATOMICS(, device)
LANEWISE_SIM_ATOMICS(_block, block)
LANEWISE_SIM_ATOMICS(_system, system)
LANEWISE_SIM_ATOMIC(unsafeAtomicAdd, add, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(safeAtomicAdd, add, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(unsafeAtomicMin, min, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(safeAtomicMin, min, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(unsafeAtomicMax, max, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(safeAtomicMax, max, std::is_floating_point_v, device)
LANEWISE_SIM_ATOMIC(atomicAddNoRet, add, std::is_floating_point_v, device)
#undef LANEWISE_SIM_ATOMICS
#undef LANEWISE_SIM_ATOMIC
