// The width of an access is not its type's: compilers split and merge them. These hooks bring the type's alignment.

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "runtime/instrumentation.hpp"

namespace {

/// What -fsanitize=alignment says about a check that failed.
struct type_check {
  const char* file;
  std::uint32_t line;
  std::uint32_t column;
  const void* type;
  std::uint8_t log2_alignment;
};

void expect_aligned(const void* address, std::size_t alignment, const void* caller) {
  namespace detail = lanewise::sim::detail;
  if (reinterpret_cast<std::uintptr_t>(address) % alignment != 0 && detail::running_lane())
    detail::announce_access({.address = address, .size = 1, .alignment = alignment}, caller);
}

}  // namespace

extern "C" {

// The linker's --wrap puts our handlers in front of UBSan's, which are there only if the user asked for them.
[[gnu::weak]] void __real___ubsan_handle_type_mismatch_v1(const type_check* check, const void* address);
[[gnu::weak]] void __real___ubsan_handle_type_mismatch_v1_abort(const type_check* check, const void* address);

void __wrap___ubsan_handle_type_mismatch_v1(const type_check* check, const void* address) {
  expect_aligned(address, std::size_t{1} << check->log2_alignment, __builtin_return_address(0));
  if (__real___ubsan_handle_type_mismatch_v1) __real___ubsan_handle_type_mismatch_v1(check, address);
}

[[noreturn]] void __wrap___ubsan_handle_type_mismatch_v1_abort(const type_check* check, const void* address) {
  expect_aligned(address, std::size_t{1} << check->log2_alignment, __builtin_return_address(0));
  if (__real___ubsan_handle_type_mismatch_v1_abort) __real___ubsan_handle_type_mismatch_v1_abort(check, address);
  std::abort();
}

}  // extern "C"
