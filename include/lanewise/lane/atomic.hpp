#pragma once

// Atomic access to global or shared words. Order and scope are always spelled out.

#include <lanewise/backend.hpp>
#include <lanewise/core/attributes.hpp>
#include <lanewise/core/memory_model.hpp>

namespace lanewise {

template <memory_order Order, memory_scope Scope, atomic_word T>
  requires(Order == memory_order::relaxed || Order == memory_order::acquire)
LANEWISE_DEVICE T atomic_load(const T* address) {
  return detail::backend::atomic_load<Order, Scope>(address);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
  requires(Order == memory_order::relaxed || Order == memory_order::release)
LANEWISE_DEVICE void atomic_store(T* address, std::type_identity_t<T> value) {
  detail::backend::atomic_store<Order, Scope>(address, value);
}

/// Returns the value from before, as do the calls below.
template <memory_order Order, memory_scope Scope, atomic_addend T>
LANEWISE_DEVICE T atomic_add(T* address, std::type_identity_t<T> value) {
  return detail::backend::atomic_add<Order, Scope>(address, value);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_or(T* address, std::type_identity_t<T> value) {
  return detail::backend::atomic_or<Order, Scope>(address, value);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_min(T* address, std::type_identity_t<T> value) {
  return detail::backend::atomic_min<Order, Scope>(address, value);
}

template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_max(T* address, std::type_identity_t<T> value) {
  return detail::backend::atomic_max<Order, Scope>(address, value);
}

/// Stores `desired` if the word is `expected`.
template <memory_order Order, memory_scope Scope, atomic_word T>
LANEWISE_DEVICE T atomic_compare_and_swap(T* address, std::type_identity_t<T> expected,
                                          std::type_identity_t<T> desired) {
  return detail::backend::atomic_compare_and_swap<Order, Scope>(address, expected, desired);
}

template <memory_order Order, memory_scope Scope>
  requires(Order != memory_order::relaxed)
LANEWISE_DEVICE void fence() {
  detail::backend::fence<Order, Scope>();
}

}  // namespace lanewise
