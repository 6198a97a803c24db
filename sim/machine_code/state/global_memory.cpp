#include "machine_code/state/global_memory.hpp"

#include <fmt/core.h>

#include "debuginfo/describe.hpp"
#include "engine/address_space.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

fault diagnose(u64 address, unsigned size, const char* action, const detail::place& where) {
  constexpr u64 null_bytes = 1U << 20U;
  constexpr u64 host_address_limit = u64{1} << 47U;
  if (where.allocation != nullptr) {
    const std::string bytes = detail::describe(address, size, where);
    if (where.allocation->freed)
      return {finding_kind::use_after_free, action, bytes, "the pointer has outlived its allocation"};
    return {finding_kind::out_of_bounds, action, bytes,
            address < where.base
                ? fmt::format("it starts {} before the allocation", detail::byte_count(where.base - address))
                : fmt::format("it ends {} past the end of the allocation",
                              detail::byte_count(address + size - where.base - where.size))};
  }
  if (address < null_bytes)
    return {finding_kind::out_of_bounds, action, "a null pointer",
            "the pointer was never set, or its allocation failed"};
  if (where.region == detail::region::unallocated || address >= host_address_limit) {
    return {finding_kind::out_of_bounds, action, "an address where nothing lies",
            "the pointer was never set, or an index is far out of range"};
  }
  return {finding_kind::host_pointer, action, "host memory",
          "a kernel needs memory from hipMalloc, hipHostMalloc or hipMallocManaged"};
}

}  // namespace

void global_memory::look_up(u64 address, unsigned size, const char* action, unsigned lane) {
  const auto takes = [&](u64 begin, std::size_t bytes) {
    if (address - begin >= bytes || size > bytes - (address - begin)) return false;
    recent_begin_ = begin;
    recent_end_ = begin + bytes;
    return true;
  };
  for (const std::span<const std::byte> range : others_)
    if (takes(reinterpret_cast<u64>(range.data()), range.size())) return;
  const detail::place where = detail::classify(address);
  if (where.allocation != nullptr && !where.allocation->freed && takes(where.base, where.size)) return;
  throw diagnose(address, size, action, where).in_lane(lane).about(where.allocation);
}

}  // namespace lanewise::sim::machine_code
