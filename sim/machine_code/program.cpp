#include "machine_code/program.hpp"

#include <utility>

#include "machine_code/instructions/decode.hpp"
#include "machine_code/state/fault.hpp"

namespace lanewise::sim::machine_code {

program::program(std::string file_bytes) : object_(std::move(file_bytes)), decoded_(object_.text().size() / 4) {}

u64 program::run(wave& self) {
  const auto start = reinterpret_cast<u64>(object_.text().data());
  u64 steps = 0;
  for (self.pause = pause_reason::none; self.pause == pause_reason::none; ++steps) {
    const u64 offset = self.next - start;
    if (offset / 4 >= decoded_.size() || offset % 4 != 0) {
      throw fault(finding_kind::out_of_bounds, "jumps", "an address outside the code",
                  "a pointer to a function was never set, or is the host's");
    }
    self.current = self.next;
    const instruction& next = decoded_[offset / 4] ? *decoded_[offset / 4] : decode_at(offset, self.lanes);
    self.next += next.size;
    ++self.launch->counts.instructions[static_cast<std::size_t>(next.unit)];
    if (self.waits.awaits_results())
      for (const register_range used : next.touched) self.waits.require_ready(used);
    next.execute(self);
  }
  return steps;
}

const instruction& program::decode_at(u64 offset, unsigned wave_size) {
  if (!disassembler_) disassembler_.emplace(object_.gpu(), wave_size);
  decoded_[offset / 4] = decode(disassembler_->read(object_.text().subspan(offset)), object_.gpu());
  return *decoded_[offset / 4];
}

}  // namespace lanewise::sim::machine_code
