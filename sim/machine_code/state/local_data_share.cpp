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

void local_data_share::note_arrival(unsigned wave, u64 round, std::span<const unfinished_store> stores) {
  std::erase_if(late_, [&](const late_store& each) { return each.round + 1 < round; });
  for (const unfinished_store& store : stores) late_.push_back({wave, round, store});
}

void local_data_share::require_finished(unsigned wave, u64 round, std::span<const lane_access> accesses,
                                        unsigned size) const {
  for (const late_store& late : late_) {
    if (late.wave == wave || late.round != round) continue;
    for (const lane_access& access : accesses) {
      const auto overlaps = [&](u64 stored) {
        return stored < access.address + size && access.address < stored + late.store.size;
      };
      if (std::ranges::none_of(std::span(late.store.addresses).first(late.store.lanes), overlaps)) continue;
      throw fault(finding_kind::missing_wait, "read", describe_bytes(access.address, size),
                  "the writer did not wait for its store before the barrier, so the bytes may not be there yet")
          .in_lane(access.lane)
          .after({"write", late.store.instruction, late.wave});
    }
  }
}

void local_data_share::refuse(u64 address, unsigned size, const char* action, unsigned lane) const {
  throw fault(finding_kind::out_of_bounds, action, describe_bytes(address, size),
              fmt::format("the block has {} bytes of it", size_))
      .in_lane(lane);
}

}  // namespace lanewise::sim::machine_code
