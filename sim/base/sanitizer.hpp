#pragma once

// AddressSanitizer's interface. It is weak, because one build of the simulator is linked into programs with and
// without.

#include <cstddef>
#include <cstdint>

extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved_fake_stack, const void* bottom, std::size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom, std::size_t* old_size);
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* address, std::size_t size);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* address, std::size_t size);
[[gnu::weak]] extern int __asan_option_detect_stack_use_after_return;
}

namespace lanewise::sim::detail {

inline bool under_asan() { return __sanitizer_start_switch_fiber != nullptr; }

inline void poison(std::uintptr_t address, std::size_t size) {
  if (under_asan()) __asan_poison_memory_region(reinterpret_cast<const void*>(address), size);
}

inline void unpoison(std::uintptr_t address, std::size_t size) {
  if (under_asan()) __asan_unpoison_memory_region(reinterpret_cast<const void*>(address), size);
}

}  // namespace lanewise::sim::detail
