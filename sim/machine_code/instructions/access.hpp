#pragma once

// What loads, stores and atomics have in common, whichever memory they reach.

#include <array>
#include <optional>
#include <span>
#include <string>

#include "machine_code/instructions/atomics.hpp"
#include "machine_code/state/wave.hpp"

namespace lanewise::sim::machine_code {

/// How bytes of memory lie in registers.
struct data_format {
  unsigned size = 4;
  bool is_signed = false;
  bool is_half = false;  ///< It takes 16 bits of a register, and a load keeps the others.
  bool is_high = false;

  /// From a name such as "ubyte_d16_hi", "dwordx4" or "b128". Throws `unsupported_form`.
  static data_format named(std::string name);

  /// A register after a load of the 1 to 4 bytes in `loaded`.
  [[nodiscard]] u32 merge(u32 old, u32 loaded) const;
};

enum class access_kind : u8 { load, store, atomic };

/// The active lanes of one instruction that reach one memory, in order.
class lane_accesses {
 public:
  void add(unsigned lane, u64 address) { items_[count_++] = {lane, address}; }
  [[nodiscard]] std::span<const lane_access> items() const { return {items_.data(), count_}; }

 private:
  std::array<lane_access, 64> items_;
  std::size_t count_ = 0;
};

/// One access by each lane.
struct access {
  access_kind kind = access_kind::load;
  data_format format{};
  const atomic_operation* atomic = nullptr;
  std::array<unsigned, 2> data{};  ///< The first register of each operand.
  operand destination{};           ///< `off` if nothing comes back.
  bypass skipped = bypass::none;

  // These throw a `fault`. The caller has told the wave's wait counts of the access.
  void in_global_memory(wave& self, std::span<const lane_access> lanes) const;
  void in_private_memory(wave& self, std::span<const lane_access> lanes) const;
  /// `number` is what the wait counts gave it.
  void in_lds(wave& self, std::span<const lane_access> lanes, u64 number) const;
};

/// Throws a `fault` if the bytes lie outside the lane's private memory.
std::byte* private_bytes_at(wave& self, lane_access place, unsigned size, const char* action);

}  // namespace lanewise::sim::machine_code
