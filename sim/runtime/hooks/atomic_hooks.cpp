// What -fsanitize=thread calls in place of std::atomic's operations and the __atomic built-ins, which have system
// scope.

#include <lanewise/core/memory_model.hpp>

#include <cstdint>

#include "runtime/instrumentation.hpp"

namespace {

using lanewise::memory_order;
using lanewise::memory_scope;
namespace detail = lanewise::sim::detail;

detail::ordering order_of(int built_in) {
  constexpr int without_lock_elision_hints = 0x7fff;
  switch (built_in & without_lock_elision_hints) {
    case __ATOMIC_RELAXED:
      return memory_order::relaxed;
    case __ATOMIC_CONSUME:
    case __ATOMIC_ACQUIRE:
      return memory_order::acquire;
    case __ATOMIC_RELEASE:
      return memory_order::release;
    case __ATOMIC_ACQ_REL:
      return memory_order::acq_rel;
    default:
      return detail::ordering::sequential();
  }
}

template <class Word>
detail::atomic_access access_to(const volatile Word* address, int order) {
  return {address, sizeof(Word), order_of(order), memory_scope::system};
}

template <class Word>
Word compare_exchange(volatile Word* address, Word expected, Word desired, int order, const void* caller) {
  return static_cast<Word>(detail::perform_compare_exchange(access_to(address, order), expected, desired, caller));
}

template <class Word>
bool try_exchange(volatile Word* address, Word& expected, Word desired, int order, const void* caller) {
  const Word hoped = expected;
  expected = compare_exchange(address, hoped, desired, order, caller);
  return expected == hoped;
}

}  // namespace

#define LANEWISE_UPDATE_HOOK(bits, name, result)                                                                     \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* address, std::uint##bits##_t value, \
                                                   int order) {                                                      \
    const auto update = []([[maybe_unused]] std::uint64_t old, std::uint64_t operand) { return (result); };          \
    return static_cast<std::uint##bits##_t>(                                                                         \
        detail::perform_update(access_to(address, order), update, value, __builtin_return_address(0)));              \
  }

#define LANEWISE_TRY_EXCHANGE_HOOK(bits, name)                                                            \
  bool __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* address, std::uint##bits##_t* expected, \
                                    std::uint##bits##_t desired, int order, int /*order_on_failure*/) {   \
    return try_exchange(address, *expected, desired, order, __builtin_return_address(0));                 \
  }

#define LANEWISE_ATOMIC_HOOKS(bits)                                                                                \
  std::uint##bits##_t __tsan_atomic##bits##_load(const volatile std::uint##bits##_t* address, int order) {         \
    return static_cast<std::uint##bits##_t>(                                                                       \
        detail::perform_load(access_to(address, order), __builtin_return_address(0)));                             \
  }                                                                                                                \
  void __tsan_atomic##bits##_store(volatile std::uint##bits##_t* address, std::uint##bits##_t value, int order) {  \
    detail::perform_store(access_to(address, order), value, __builtin_return_address(0));                          \
  }                                                                                                                \
  std::uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                                  \
      volatile std::uint##bits##_t* address, std::uint##bits##_t expected, std::uint##bits##_t desired, int order, \
      int /*order_on_failure*/) {                                                                                  \
    return compare_exchange(address, expected, desired, order, __builtin_return_address(0));                       \
  }                                                                                                                \
  LANEWISE_TRY_EXCHANGE_HOOK(bits, compare_exchange_strong)                                                        \
  LANEWISE_TRY_EXCHANGE_HOOK(bits, compare_exchange_weak)                                                          \
  LANEWISE_UPDATE_HOOK(bits, exchange, operand)                                                                    \
  LANEWISE_UPDATE_HOOK(bits, fetch_add, old + operand)                                                             \
  LANEWISE_UPDATE_HOOK(bits, fetch_sub, old - operand)                                                             \
  LANEWISE_UPDATE_HOOK(bits, fetch_and, old& operand)                                                              \
  LANEWISE_UPDATE_HOOK(bits, fetch_or, old | operand)                                                              \
  LANEWISE_UPDATE_HOOK(bits, fetch_xor, old ^ operand)                                                             \
  LANEWISE_UPDATE_HOOK(bits, fetch_nand, ~(old & operand))

extern "C" {

LANEWISE_ATOMIC_HOOKS(8)
LANEWISE_ATOMIC_HOOKS(16)
LANEWISE_ATOMIC_HOOKS(32)
LANEWISE_ATOMIC_HOOKS(64)

void __tsan_atomic_thread_fence(int order) {
  detail::perform_fence(order_of(order), memory_scope::system, __builtin_return_address(0));
}

// The call itself keeps the compiler from moving accesses across it.
void __tsan_atomic_signal_fence(int /*order*/) {}

}  // extern "C"
