#pragma once

// The HIP compiler's atomic builtins, which take an order and a scope.

#include <lanewise/sim/hip/atomics.hpp>

#include <string_view>
#include <type_traits>

#ifndef __HIP_MEMORY_SCOPE_SYSTEM
// NOLINTBEGIN(modernize-macro-to-enum)
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
// NOLINTEND(modernize-macro-to-enum)
#endif

namespace lanewise::sim::detail {

constexpr ordering order_from(int order) {
  if (order == __ATOMIC_SEQ_CST) return ordering::sequential();
  if (order == __ATOMIC_RELAXED) return memory_order::relaxed;
  if (order == __ATOMIC_RELEASE) return memory_order::release;
  return order == __ATOMIC_ACQUIRE || order == __ATOMIC_CONSUME ? memory_order::acquire : memory_order::acq_rel;
}

/// The model has no scope narrower than a block.
constexpr memory_scope scope_from(int scope) {
  if (scope <= __HIP_MEMORY_SCOPE_WORKGROUP) return memory_scope::block;
  return scope == __HIP_MEMORY_SCOPE_AGENT ? memory_scope::device : memory_scope::system;
}

constexpr memory_scope scope_from(std::string_view scope) {
  if (scope.empty()) return memory_scope::system;
  return scope == "agent" ? memory_scope::device : memory_scope::block;
}

template <class T, only_if<atomic_number<T>> = 0>
LANEWISE_SIM_WRAPPER T ordered_load(const T* address, int order, int scope) {
  return from_bits<T>(load_atomically({address, sizeof(T), order_from(order), scope_from(scope)}));
}

template <class T, only_if<atomic_number<T>> = 0>
LANEWISE_SIM_WRAPPER void ordered_store(T* address, same_type<T> value, int order, int scope) {
  store_atomically({address, sizeof(T), order_from(order), scope_from(scope)}, to_bits(value));
}

template <atomic_operation Operation, class T, only_if<atomic_number<T>> = 0>
LANEWISE_SIM_WRAPPER T ordered_update(T* address, same_type<T> operand, int order, int scope) {
  return modify<Operation>(address, operand, order_from(order), scope_from(scope));
}

/// A failure takes the acquiring half of `order`.
template <class T, only_if<atomic_number<T>> = 0>
LANEWISE_SIM_WRAPPER bool ordered_compare_exchange(T* address, T* expected, same_type<T> desired, int order,
                                                   int /*failure_order*/, int scope) {
  const std::uint64_t wanted = to_bits(*expected);
  const std::uint64_t old =
      compare_exchange_atomically({address, sizeof(T), order_from(order), scope_from(scope)}, wanted, to_bits(desired));
  if (old != wanted) *expected = from_bits<T>(old);
  return old == wanted;
}

}  // namespace lanewise::sim::detail

#ifndef __HIP__
// Macros, because clang reserves these names for its builtins in every language.
#define LANEWISE_SIM_UPDATE(operation) \
  ::lanewise::sim::detail::ordered_update<::lanewise::sim::detail::atomic_operation::operation>
#define __hip_atomic_load ::lanewise::sim::detail::ordered_load
#define __hip_atomic_store ::lanewise::sim::detail::ordered_store
#define __hip_atomic_compare_exchange_strong ::lanewise::sim::detail::ordered_compare_exchange
#define __hip_atomic_compare_exchange_weak ::lanewise::sim::detail::ordered_compare_exchange
#define __hip_atomic_exchange LANEWISE_SIM_UPDATE(exchange)
#define __hip_atomic_fetch_add LANEWISE_SIM_UPDATE(add)
#define __hip_atomic_fetch_sub LANEWISE_SIM_UPDATE(subtract)
#define __hip_atomic_fetch_min LANEWISE_SIM_UPDATE(min)
#define __hip_atomic_fetch_max LANEWISE_SIM_UPDATE(max)
#define __hip_atomic_fetch_and LANEWISE_SIM_UPDATE(bit_and)
#define __hip_atomic_fetch_or LANEWISE_SIM_UPDATE(bit_or)
#define __hip_atomic_fetch_xor LANEWISE_SIM_UPDATE(bit_xor)
#endif

LANEWISE_SIM_WRAPPER void LANEWISE_SIM_BUILTIN(fence)(int order, const char* scope) {
  lanewise::sim::detail::issue_fence(lanewise::sim::detail::order_from(order),
                                     lanewise::sim::detail::scope_from(scope));
}
