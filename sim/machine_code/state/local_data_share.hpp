#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "machine_code/state/counts.hpp"

namespace lanewise::sim::machine_code {

/// What registers, LDS and private memory hold before they are written: a NaN as a float or a double, and no address.
inline constexpr u32 poison = 0xfff7bad1;

/// The most bytes that a lane moves at once. LDS and private memory have as many to spare at their end.
inline constexpr unsigned widest_access = 16;

/// A load, a store or an atomic for which its wave has not waited.
struct unfinished_access {
  u64 instruction = 0;
  u64 number = 0;  ///< Among its wave's LDS operations.
  unsigned size = 0;
  bool writes = false;
  std::size_t lanes = 0;
  std::array<u32, 64> addresses{};
};

/// A block's shared memory.
class local_data_share {
 public:
  void reset(std::size_t size);

  /// Throws a `fault` if the bytes lie outside it.
  std::byte* at(u64 address, unsigned size, const char* action, unsigned lane) {
    if (address + size > size_) refuse(address, size, action, lane);
    return reinterpret_cast<std::byte*>(words_.data()) + address;
  }

  /// A wave has reached its block's barrier for the `round`-th time, with these accesses still under way.
  void note_arrival(unsigned wave, u64 round, std::span<const unfinished_access> unfinished);

  /// Throws a `fault` if a wave that has passed `round` barriers relies on one of them to follow another wave's access.
  void require_finished(unsigned wave, u64 round, std::span<const lane_access> accesses, unsigned size,
                        bool writes) const;

 private:
  struct late_access {
    unsigned wave;
    u64 round;
    unfinished_access access;
  };

  [[noreturn]] void refuse(u64 address, unsigned size, const char* action, unsigned lane) const;

  std::vector<u32> words_;
  std::size_t size_ = 0;
  std::vector<late_access> late_;
};

}  // namespace lanewise::sim::machine_code
