#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>

#include "events/events.hpp"

namespace lanewise::sim::detail {

struct marked_buffer {
  std::size_t size = 0;
  bool is_live = true;
};

/// The buffers of one allocation, by their addresses. They do not overlap.
using buffer_pool = std::map<std::uintptr_t, marked_buffer>;

/// By the ids of their allocations.
using buffer_pools = std::map<std::uint64_t, buffer_pool>;

/// Forgets the dead buffers that a new one overlaps. Returns false if it overlaps a live one.
bool add_buffer(buffer_pool& pool, std::uintptr_t begin, std::size_t size);

/// Refuses what touches a pool outside its live buffers.
std::unique_ptr<observer> make_buffer_observer(const buffer_pools& pools, finding_sink& sink);

}  // namespace lanewise::sim::detail
