#include "machine_code/instructions/access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "machine_code/instructions/arithmetic.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {
namespace {

constexpr auto formats = std::to_array<std::pair<std::string_view, data_format>>({
    {"byte ubyte b8 u8", {1}},
    {"sbyte i8", {1, true}},
    {"short ushort b16 u16", {2}},
    {"sshort i16", {2, true}},
    {"dword b32", {4}},
    {"dwordx2 b64", {8}},
    {"dwordx3 b96", {12}},
    {"dwordx4 b128", {16}},
    {"dwordx8 b256", {32}},
    {"dwordx16 b512", {64}},
});

const char* action_of(const access& made) {
  return made.kind == access_kind::load ? "read" : made.kind == access_kind::store ? "write" : "atomic";
}

/// The compiler may widen a load past the end of LDS or of the stack, so only its first byte has to lie inside.
unsigned needed_bytes(const access& made) { return made.kind == access_kind::load ? 1 : made.format.size; }

[[noreturn]] void refuse_misaligned(lane_access where, unsigned size) {
  throw fault(finding_kind::misaligned, "atomic", fmt::format("an atomic of {} bytes", size),
              fmt::format("its address is {} past a multiple of {}", where.address % size, size))
      .in_lane(where.lane);
}

/// Moves one lane's bytes between memory and registers. With the size a constant, each copy is a plain move.
template <unsigned Size>
class mover {
 public:
  mover(wave& self, const access& made) : made_(made), vectors_(self.vectors.data()), launch_(self.launch) {}

  void load(unsigned lane, const std::byte* from) const {
    for (unsigned index = 0; index < words; ++index) {
      u32 word = 0;
      std::memcpy(&word, from + index * sizeof word, word_bytes);
      u32& destination = vectors_[made_.destination.index + index][lane];
      destination = Size < 4 ? made_.format.merge(destination, word) : word;
    }
  }

  void store(unsigned lane, std::byte* to) const {
    for (unsigned index = 0; index < words; ++index) {
      const u32 word = vectors_[made_.data[0] + index][lane] >> (Size < 4 && made_.format.is_high ? 16U : 0U);
      if (!launch_->has_progressed)
        launch_->has_progressed = std::memcmp(to + index * sizeof word, &word, word_bytes) != 0;
      std::memcpy(to + index * sizeof word, &word, word_bytes);
    }
  }

  void update(lane_access where, std::byte* place) const {
    if constexpr (Size == 4 || Size == 8) {
      if (where.address % Size != 0) refuse_misaligned(where, Size);
      const auto given = [&](unsigned first) {
        return vectors_[first][where.lane] | (Size == 8 ? u64{vectors_[first + 1][where.lane]} << 32U : 0);
      };
      u64 old = 0;
      std::memcpy(&old, place, Size);
      const u64 updated =
          made_.atomic->update(old, given(made_.data[0]), made_.atomic->operand_count == 2 ? given(made_.data[1]) : 0);
      launch_->has_progressed |= updated != old;
      if (made_.destination.is_register()) load(where.lane, place);
      std::memcpy(place, &updated, Size);
    }
  }

  void apply(lane_access where, std::byte* place) const {
    if (made_.kind == access_kind::load) {
      load(where.lane, place);
    } else if (made_.kind == access_kind::store) {
      store(where.lane, place);
    } else {
      update(where, place);
    }
  }

 private:
  static constexpr unsigned words = (Size + 3) / 4;
  static constexpr unsigned word_bytes = std::min(Size, 4U);

  access made_;
  lane_words* vectors_;
  launch_context* launch_;
};

/// Calls `use` with the mover for an access.
template <class Use>
void with_mover(wave& self, const access& made, Use use) {
  const auto use_one_of = [&]<unsigned... Size>() {
    return ((made.format.size == Size && (use(mover<Size>(self, made)), true)) || ...);
  };
  use_one_of.template operator()<1, 2, 4, 8, 12, 16>();
}

/// The bytes that a load sees, which may have been copied to `buffer`.
const std::byte* look_through_caches(wave& self, u64 address, unsigned size, bypass skipped, std::byte* buffer) {
  const std::byte* const seen = self.caches.load(address, size, skipped, buffer);
  if (self.has_spun && std::memcmp(seen, reinterpret_cast<const void*>(address), size) != 0)
    self.stale_load = self.current;
  return seen;
}

}  // namespace

data_format data_format::named(std::string name) {
  const bool is_high = replace_part(name, "_hi");
  const bool is_half = replace_part(name, "_d16") || replace_part(name, "d16_");
  for (const auto& [names, format] : formats)
    if (is_among(name, names)) return {format.size, format.is_signed, is_half, is_high};
  throw unsupported_form{};
}

u32 data_format::merge(u32 old, u32 loaded) const {
  const u32 value = is_signed ? static_cast<u32>(bit_field(static_cast<i32>(loaded), 0, 8 * size)) : loaded;
  if (!is_half) return value;
  return is_high ? (old & 0xffffU) | value << 16U : (old & 0xffff0000U) | (value & 0xffffU);
}

void access::in_global_memory(wave& self, std::span<const lane_access> lanes) const {
  if (lanes.empty()) return;
  with_mover(self, *this, [&](const auto& move) {
    std::array<std::byte, widest_access> buffer;
    for (const lane_access& each : lanes) {
      self.launch->memory.require(each.address, format.size, action_of(*this), each.lane);
      if (kind == access_kind::load) {
        move.load(each.lane, look_through_caches(self, each.address, format.size, skipped, buffer.data()));
        continue;
      }
      move.apply(each, reinterpret_cast<std::byte*>(each.address));
      kind == access_kind::store ? self.caches.write_through(each.address, format.size)
                                 : self.caches.evict(each.address);
    }
  });
  // On some GPUs an atomic store is a plain one. That of a single lane is likely to be a flag.
  const bool publishes = kind == access_kind::atomic || skipped != bypass::none || lanes.size() == 1;
  self.pause = kind != access_kind::load && publishes ? pause_reason::publishing : pause_reason::in_grid;
  if (!self.launch->counts_accesses) return;
  counts& total = self.launch->counts;
  u64& transactions = kind == access_kind::load    ? total.loads
                      : kind == access_kind::store ? total.stores
                                                   : total.atomics;
  transactions += count_transactions(lanes, format.size);
}

void access::in_private_memory(wave& self, std::span<const lane_access> lanes) const {
  if (lanes.empty()) return;
  with_mover(self, *this, [&](const auto& move) {
    for (const lane_access& each : lanes)
      move.apply(each, private_bytes_at(self, each, needed_bytes(*this), action_of(*this)));
  });
}

void access::in_lds(wave& self, std::span<const lane_access> lanes, u64 number) const {
  if (lanes.empty()) return;
  local_data_share& lds = self.block->lds;
  const bool writes = kind != access_kind::load;
  lds.require_finished(self.index, self.barrier_arrivals, lanes, format.size, writes);
  with_mover(self, *this, [&, size = needed_bytes(*this), action = action_of(*this)](const auto& move) {
    for (const lane_access& each : lanes) move.apply(each, lds.at(each.address, size, action, each.lane));
  });
  std::vector<unfinished_access>& unfinished = self.lds_accesses;
  constexpr std::size_t most_unfinished = 64;  // A wave stalls rather than let its counter overflow.
  if (!unfinished.empty() && self.waits.has_finished(counter::lds, unfinished.back().number)) unfinished.clear();
  if (unfinished.size() == 2 * most_unfinished)
    unfinished.erase(unfinished.begin(), unfinished.begin() + most_unfinished);
  unfinished_access& added = unfinished.emplace_back(self.current, number, format.size, writes, lanes.size());
  std::ranges::transform(lanes, added.addresses.begin(),
                         [](lane_access each) { return static_cast<u32>(each.address); });
  self.pause = std::max(self.pause, pause_reason::in_block);
  if (self.launch->counts_accesses)
    self.launch->counts.bank_conflicts += count_bank_conflicts(lanes, format.size, kind == access_kind::atomic);
}

std::byte* private_bytes_at(wave& self, lane_access place, unsigned size, const char* action) {
  if (place.address + size <= self.private_bytes)
    return reinterpret_cast<std::byte*>(self.private_words.data()) + place.lane * self.private_bytes + place.address;
  throw fault(finding_kind::out_of_bounds, action,
              fmt::format("bytes {}..{} of private memory", place.address, place.address + size - 1),
              fmt::format("a thread has {} bytes of it", self.private_bytes))
      .in_lane(place.lane);
}

}  // namespace lanewise::sim::machine_code
