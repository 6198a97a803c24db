#pragma once

// g++ includes this before every file that has hooks. Where clang calls a hook, g++ calls memcpy, memmove and memset
// themselves, or expands them in place after it has instrumented the code. Either way no check would see the access.

#if defined(__cplusplus) && !defined(__clang__)
#pragma GCC system_header

extern "C" {
void* memcpy(void*, const void*, __SIZE_TYPE__) noexcept __asm__("__tsan_memcpy");
void* memmove(void*, const void*, __SIZE_TYPE__) noexcept __asm__("__tsan_memmove");
void* memset(void*, int, __SIZE_TYPE__) noexcept __asm__("__tsan_memset");
}

/// A copy of one register becomes a load and a store early enough to be instrumented, and keeps locals in registers.
[[gnu::always_inline, gnu::artificial]] inline void* __lanewise_copy(void* to, const void* from,
                                                                     __SIZE_TYPE__ size) noexcept {
  if (__builtin_constant_p(size) && (size == 1 || size == 2 || size == 4 || size == 8 || size == 16))
    return __builtin_memmove(to, from, size);
  return memmove(to, from, size);
}

#define __builtin_memcpy(...) __lanewise_copy(__VA_ARGS__)
#define __builtin_memmove(...) __lanewise_copy(__VA_ARGS__)
#define __builtin_memset(...) memset(__VA_ARGS__)

#endif
