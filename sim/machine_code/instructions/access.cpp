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

/// What one lane loads or stores.
struct lane_data {
  std::array<u32, 4> words{};

  std::byte* bytes() { return reinterpret_cast<std::byte*>(words.data()); }
};

/// As memcpy, but in line for the common sizes.
void copy_bytes(std::byte* to, const std::byte* from, unsigned size) {
  if (size == 4) {
    std::memcpy(to, from, 4);
  } else if (size == 8) {
    std::memcpy(to, from, 8);
  } else {
    std::memcpy(to, from, size);
  }
}

const char* action_of(const access& made) {
  return made.kind == access_kind::load ? "read" : made.kind == access_kind::store ? "write" : "atomic";
}

lane_data from_registers(const wave& self, unsigned first, const data_format& format, unsigned lane) {
  lane_data data;
  for (unsigned word = 0; word * 4 < format.size; ++word) data.words[word] = self.vectors[first + word][lane];
  if (format.is_high) data.words[0] >>= 16U;
  return data;
}

void to_registers(wave& self, const access& made, const lane_data& data, unsigned lane) {
  lane_words* const first = &self.vectors[made.destination.index];
  if (made.format.size < 4) (*first)[lane] = made.format.merge((*first)[lane], data.words[0]);
  for (unsigned word = 0; word < made.format.size / 4; ++word) first[word][lane] = data.words[word];
}

void note_store(wave& self, const std::byte* place, const std::byte* stored, unsigned size) {
  if (!self.launch->has_progressed && std::memcmp(place, stored, size) != 0) self.launch->has_progressed = true;
}

void update(wave& self, const access& made, lane_access where, std::byte* place) {
  const unsigned size = made.format.size;
  if (where.address % size != 0) {
    fault found(finding_kind::misaligned, "atomic", fmt::format("an atomic of {} bytes", size),
                fmt::format("its address is {} past a multiple of {}", where.address % size, size));
    found.lane = where.lane;
    throw found;
  }
  lane_data old;
  copy_bytes(old.bytes(), place, size);
  const auto value_of = [](const lane_data& data) { return data.words[0] | u64{data.words[1]} << 32U; };
  const auto given = [&](unsigned index) {
    return index < made.atomic->operand_count
               ? value_of(from_registers(self, made.data[index], made.format, where.lane))
               : 0;
  };
  const u64 updated = made.atomic->update(value_of(old), given(0), given(1));
  self.launch->has_progressed |= updated != value_of(old);
  copy_bytes(place, reinterpret_cast<const std::byte*>(&updated), size);
  if (made.destination.is_register()) to_registers(self, made, old, where.lane);
}

/// For the memories that have no cache.
void access_directly(wave& self, const access& made, lane_access where, std::byte* place) {
  if (made.kind == access_kind::load) {
    lane_data data;
    copy_bytes(data.bytes(), place, made.format.size);
    to_registers(self, made, data, where.lane);
  } else if (made.kind == access_kind::store) {
    lane_data data = from_registers(self, made.data[0], made.format, where.lane);
    note_store(self, place, data.bytes(), made.format.size);
    copy_bytes(place, data.bytes(), made.format.size);
  } else {
    update(self, made, where, place);
  }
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
  for (const lane_access& each : lanes) {
    self.launch->memory.require(each.address, format.size, action_of(*this), each.lane);
    auto* const place = reinterpret_cast<std::byte*>(each.address);
    if (kind == access_kind::load) {
      lane_data loaded;
      self.caches.load(each.address, format.size, skipped, loaded.bytes());
      if (self.has_spun && std::memcmp(loaded.bytes(), place, format.size) != 0) self.stale_load = self.current;
      to_registers(self, *this, loaded, each.lane);
    } else if (kind == access_kind::store) {
      lane_data stored = from_registers(self, data[0], format, each.lane);
      note_store(self, place, stored.bytes(), format.size);
      self.caches.store(each.address, format.size, stored.bytes());
    } else {
      update(self, *this, each, place);
      self.caches.evict(each.address);
    }
  }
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
  for (const lane_access& each : lanes)
    access_directly(self, *this, each, private_bytes_at(self, each, format.size, action_of(*this)));
}

void access::in_lds(wave& self, std::span<const lane_access> lanes, u64 number) const {
  if (lanes.empty()) return;
  local_data_share& lds = self.block->lds;
  if (kind != access_kind::store) lds.require_finished(self.index, self.barrier_arrivals, lanes, format.size);
  for (const lane_access& each : lanes)
    access_directly(self, *this, each, lds.at(each.address, format.size, action_of(*this), each.lane));
  if (kind != access_kind::load) {
    std::vector<unfinished_store>& stores = self.lds_stores;
    constexpr std::size_t most_unfinished = 64;  // A wave stalls rather than let its counter overflow.
    if (!stores.empty() && self.waits.has_finished(counter::lds, stores.back().number)) stores.clear();
    if (stores.size() == 2 * most_unfinished) stores.erase(stores.begin(), stores.begin() + most_unfinished);
    unfinished_store& store = stores.emplace_back(self.current, number, format.size, lanes.size());
    std::ranges::transform(lanes, store.addresses.begin(),
                           [](lane_access each) { return static_cast<u32>(each.address); });
  }
  self.pause = std::max(self.pause, pause_reason::in_block);
  if (self.launch->counts_accesses)
    self.launch->counts.bank_conflicts += count_bank_conflicts(lanes, format.size, kind == access_kind::atomic);
}

std::byte* private_bytes_at(wave& self, lane_access place, unsigned size, const char* action) {
  if (place.address + size <= self.private_bytes)
    return reinterpret_cast<std::byte*>(self.private_words.data()) + place.lane * self.private_bytes + place.address;
  fault found(finding_kind::out_of_bounds, action,
              fmt::format("bytes {}..{} of private memory", place.address, place.address + size - 1),
              fmt::format("a thread has {} bytes of it", self.private_bytes));
  found.lane = place.lane;
  throw found;
}

}  // namespace lanewise::sim::machine_code
