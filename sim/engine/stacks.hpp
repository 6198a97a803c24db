#pragma once

#include <boost/context/stack_context.hpp>

#include <cstddef>
#include <cstdint>

namespace lanewise::sim::detail {

/// What a kernel may use of a lane's stack. As much again lies below, for the checks and reports that run on it.
inline constexpr std::size_t lane_stack_bytes = std::size_t{512} << 10U;

/// One fiber's stack, and a Boost stack allocator that hands it out.
struct fiber_stack {
  std::uintptr_t bottom = 0;
  std::size_t size = 0;

  [[nodiscard]] std::uintptr_t top() const { return bottom + size; }

  [[nodiscard]] boost::context::stack_context allocate() const {
    return {.size = size, .sp = reinterpret_cast<void*>(top())};
  }
  static void deallocate(boost::context::stack_context& /*stack*/) {}
};

/// Address space for a number of stacks, each above a guard. A stack takes memory only as it is touched.
class stack_range {
 public:
  explicit stack_range(unsigned count);

  /// Makes a stack usable, which costs two of the process's memory mappings. Throws std::system_error.
  [[nodiscard]] fiber_stack open(unsigned index) const;

  /// Gives back the memory and mappings of every stack.
  void close_all() const;

  [[nodiscard]] bool contains(std::uintptr_t address) const { return address - base_ < size_; }

 private:
  std::uintptr_t base_ = 0;
  std::size_t size_;
};

}  // namespace lanewise::sim::detail
