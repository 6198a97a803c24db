#pragma once

#include <cstddef>
#include <cstdint>

#include "events/call_site.hpp"

namespace lanewise::sim::detail {

enum class allocation_kind : std::uint8_t { device, pinned, managed };

/// A block of memory from hipMalloc or its kin, with a red zone on each side. The record keeps its address, and the
/// memory is not handed out again, until well after it is freed.
struct allocation {
  std::uint64_t id = 0;    ///< Counts from 1, and is never used again.
  std::uint32_t slot = 0;  ///< A small index for observers' tables, used again by later allocations.
  allocation_kind kind = allocation_kind::device;
  bool freed = false;
  bool registered = false;      ///< The host's own memory, from hipHostRegister.
  bool stream_ordered = false;  ///< From hipMallocAsync.
  bool held_by_graph = false;   ///< A graph allocates it again at each launch, so a free keeps its address.
  std::uintptr_t base = 0;      ///< A multiple of 256, except for hipHostRegister.
  std::size_t size = 0;
  call_site allocated_at{};
  call_site freed_at{};
  int device = 0;
};

/// What pinned and managed memory holds at first. Where it differs, code without hooks, such as `fread`, has written.
/// Neighbours differ, and none is a common byte.
constexpr unsigned char fresh_host_byte(std::size_t offset) {
  return static_cast<unsigned char>(0x81 + offset % 61 * 37 % 61);
}

enum class region : std::uint8_t {
  allocation,      ///< In an allocation, live or freed, or in its red zones.
  unallocated,     ///< In the device's address range, near no allocation.
  static_shared,   ///< In the running block's thread-local storage, which holds the `__shared__` variables.
  dynamic_shared,  ///< In the running block's dynamic shared memory, or in its red zones.
  lane_stack,      ///< On the stack of a lane.
  lane_constants,  ///< Kernel arguments, and threadIdx and its kin.
  static_storage,  ///< In a loaded module: literals, constant tables, and device and host variables.
  other,           ///< The host's heap and stacks, or nothing at all.
};

/// What an address points at. `base` and `size` give the valid bytes of the allocation, the dynamic shared memory, the
/// module's thread-local block or the module's segment. The address may lie outside them, in a red zone.
struct place {
  detail::region region = detail::region::other;
  std::uintptr_t base = 0;
  std::size_t size = 0;
  const detail::allocation* allocation = nullptr;  ///< Set for region::allocation.
  std::uintptr_t module = 0;                       ///< The module's load bias, for static shared memory and storage.
};

constexpr bool is_shared(const place& where) {
  return where.region == region::static_shared || where.region == region::dynamic_shared;
}

}  // namespace lanewise::sim::detail
