// The instructions that wait until at most so many of a wave's memory operations are unfinished.

#include "machine_code/instructions/families.hpp"

namespace lanewise::sim::machine_code {
namespace {

struct wait {
  counter kind;
  u64 left;
};

/// Before RDNA 4, LDS operations and scalar loads share the count lgkmcnt.
void add_waits(std::vector<wait>& waits, std::string_view count, u64 left) {
  if (is_among(count, "vmcnt loadcnt")) waits.push_back({counter::load, left});
  if (is_among(count, "vscnt storecnt")) waits.push_back({counter::store, left});
  if (is_among(count, "lgkmcnt dscnt")) waits.push_back({counter::lds, left});
  if (is_among(count, "lgkmcnt kmcnt")) waits.push_back({counter::scalar, left});
}

}  // namespace

std::unique_ptr<instruction> decode_wait(statement& text, const architecture& /*gpu*/) {
  std::string count = text.mnemonic;
  std::vector<wait> waits;
  if (count == "s_waitcnt") {
    for (const std::string_view name : {"vmcnt", "expcnt", "lgkmcnt"})
      if (const std::optional<i64> left = text.take_number(name)) add_waits(waits, name, static_cast<u64>(*left));
  } else if (replace_part(count, "s_waitcnt_") || replace_part(count, "s_wait_")) {
    const u64 immediate = text.first_word & 0xffffU;
    if (replace_part(count, "_dscnt")) {
      add_waits(waits, count, immediate >> 8U & 0x3fU);
      add_waits(waits, "dscnt", immediate & 0x3fU);
    } else {
      add_waits(waits, count, immediate);
    }
    if (waits.empty() && !is_among(count, "expcnt samplecnt bvhcnt")) return nullptr;
  } else {
    return nullptr;
  }
  return make_instruction(unit::scalar, {}, [waits](wave& self) {
    for (const auto [kind, left] : waits) self.waits.wait(kind, left);
  });
}

}  // namespace lanewise::sim::machine_code
