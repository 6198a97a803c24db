#include "machine_code/state/local_data_share.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

std::string describe_bytes(u64 address, unsigned size) {
  return fmt::format("bytes {}..{} of LDS", address, address + size - 1);
}

}  // namespace

void local_data_share::reset(std::size_t size) {
  size_ = size;
  words_.assign((size + widest_access) / sizeof(u32), poison);
  late_.clear();
}

void local_data_share::note_arrival(unsigned wave, u64 round, std::span<const unfinished_access> unfinished) {
  std::erase_if(late_, [&](const late_access& each) { return each.round + 1 < round; });
  for (const unfinished_access& access : unfinished) late_.push_back({wave, round, access});
}

void local_data_share::require_finished(unsigned wave, u64 round, std::span<const lane_access> accesses, unsigned size,
                                        bool writes) const {
  for (const late_access& late : late_) {
    if (late.wave == wave || late.round != round || (!writes && !late.access.writes)) continue;
    for (const lane_access& access : accesses) {
      const auto overlaps = [&](u64 earlier) {
        return earlier < access.address + size && access.address < earlier + late.access.size;
      };
      if (std::ranges::none_of(std::span(late.access.addresses).first(late.access.lanes), overlaps)) continue;
      throw fault(finding_kind::missing_wait, writes ? "write" : "read", describe_bytes(access.address, size),
                  late.access.writes
                      ? "the writer did not wait for its store before the barrier, so the bytes may not be there yet"
                      : "the reader did not wait for its load before the barrier, so it may get the new bytes")
          .in_lane(access.lane)
          .after({late.access.writes ? "write" : "read", late.access.instruction, late.wave});
    }
  }
}

void local_data_share::refuse(u64 address, unsigned size, const char* action, unsigned lane) const {
  throw fault(finding_kind::out_of_bounds, action, describe_bytes(address, size),
              fmt::format("the block has {} bytes of it", size_))
      .in_lane(lane);
}

}  // namespace lanewise::sim::machine_code
