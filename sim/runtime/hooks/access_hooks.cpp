// What -fsanitize=thread calls before each load, store and copy.

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "base/hook_presence.hpp"
#include "runtime/instrumentation.hpp"

using lanewise::sim::detail::access_kind;
using lanewise::sim::detail::access_mode;
using lanewise::sim::detail::announce_access;

namespace {

/// Compilers call the aligned hooks for a type that is aligned to its size, or to 8 bytes or more.
constexpr std::size_t implied_alignment(std::size_t size) { return std::min<std::size_t>(size, 8); }

void announce_bulk(const void* address, std::size_t size, access_kind kind, const void* caller) {
  if (size != 0) announce_access({.address = address, .size = size, .kind = kind, .bulk = true}, caller);
}

}  // namespace

#define LANEWISE_ACCESS_HOOK(name, size, kind, mode, alignment)                                                     \
  void __tsan_##name(const void* address) {                                                                         \
    announce_access({address, size, access_kind::kind, access_mode::mode, alignment}, __builtin_return_address(0)); \
  }

#define LANEWISE_ACCESS_HOOKS(prefix, size, alignment)                                \
  LANEWISE_ACCESS_HOOK(prefix##read##size, size, read, plain, alignment)              \
  LANEWISE_ACCESS_HOOK(prefix##write##size, size, write, plain, alignment)            \
  LANEWISE_ACCESS_HOOK(prefix##volatile_read##size, size, read, volatile_, alignment) \
  LANEWISE_ACCESS_HOOK(prefix##volatile_write##size, size, write, volatile_, alignment)

#define LANEWISE_HOOKS_OF_SIZE(size)                     \
  LANEWISE_ACCESS_HOOKS(, size, implied_alignment(size)) \
  LANEWISE_ACCESS_HOOKS(unaligned_, size, 1)

extern "C" {

void __tsan_init() { lanewise::sim::detail::note_hooks(); }

LANEWISE_HOOKS_OF_SIZE(1)
LANEWISE_HOOKS_OF_SIZE(2)
LANEWISE_HOOKS_OF_SIZE(4)
LANEWISE_HOOKS_OF_SIZE(8)
LANEWISE_HOOKS_OF_SIZE(16)
LANEWISE_ACCESS_HOOK(vptr_read, sizeof(void*), read, plain, alignof(void*))

void __tsan_vptr_update(const void* address, const void* /*table*/) {
  announce_access({.address = address, .size = sizeof(void*), .kind = access_kind::write, .alignment = alignof(void*)},
                  __builtin_return_address(0));
}

void __tsan_read_range(const void* address, std::size_t size) {
  announce_bulk(address, size, access_kind::read, __builtin_return_address(0));
}

void __tsan_write_range(const void* address, std::size_t size) {
  announce_bulk(address, size, access_kind::write, __builtin_return_address(0));
}

// Compilers also copy a struct onto itself with this, which memcpy would not allow.
void* __tsan_memmove(void* destination, const void* source, std::size_t size) {
  announce_bulk(source, size, access_kind::read, __builtin_return_address(0));
  announce_bulk(destination, size, access_kind::write, __builtin_return_address(0));
  return std::memmove(destination, source, size);
}

[[gnu::alias("__tsan_memmove")]] void* __tsan_memcpy(void* destination, const void* source, std::size_t size);

void* __tsan_memset(void* destination, int byte, std::size_t size) {
  announce_bulk(destination, size, access_kind::write, __builtin_return_address(0));
  return std::memset(destination, byte, size);
}

}  // extern "C"
