#include "engine/stacks.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <system_error>

namespace lanewise::sim::detail {
namespace {

constexpr std::size_t guard_bytes = 17 * std::size_t{4096};
constexpr std::size_t usable_bytes = 2 * lane_stack_bytes;

// Stack tops at a round stride would compete for a few sets of the TLB and of the cache. So the stride is an odd number
// of pages, and the tops are staggered within a page.
constexpr std::size_t stride = guard_bytes + usable_bytes;
constexpr std::size_t stagger_bytes = 256;
constexpr unsigned stagger_steps = 16;

std::uintptr_t reserve(std::uintptr_t at, std::size_t size) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK | (at == 0 ? 0 : MAP_FIXED);
  void* const mapped = mmap(reinterpret_cast<void*>(at), size, PROT_NONE, flags, -1, 0);
  if (mapped == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "cannot reserve stacks for lanes");
  return reinterpret_cast<std::uintptr_t>(mapped);
}

}  // namespace

stack_range::stack_range(unsigned count) : size_(count * stride) { base_ = reserve(0, size_); }

fiber_stack stack_range::open(unsigned index) const {
  const std::uintptr_t bottom = base_ + index * stride + guard_bytes;
  if (mprotect(reinterpret_cast<void*>(bottom), usable_bytes, PROT_READ | PROT_WRITE) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot map a lane's stack");
  }
  return {bottom, usable_bytes - index % stagger_steps * stagger_bytes};
}

void stack_range::close_all() const { reserve(base_, size_); }

}  // namespace lanewise::sim::detail
